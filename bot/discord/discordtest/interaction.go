package discordtest

import (
	"encoding/json"
	"fmt"
	"time"
)

// InteractionType is Discord's interaction type.
type InteractionType int

// The supported interaction types.
const (
	CommandInteraction      InteractionType = 2
	ComponentInteraction    InteractionType = 3
	AutocompleteInteraction InteractionType = 4
)

// Interaction is a dispatched interaction, with the bot's responses so far.
type Interaction struct {
	ID, Token string

	actor       Actor
	kind        InteractionType
	name        string // the command's full name, or the component's custom id
	options     Options
	focusedType int
	source      *Message // the message whose component was used
	event       json.RawMessage
	createdAt   time.Time

	changed      notifier
	response     Response
	responseLost bool // the callback took effect but returned 502, so a retry is no violation
	original     *Message
	messages     []*Message
}

// Response is an interaction's first response.
type Response struct {
	Type ResponseType
	// Latency is the latency from dispatch to response.
	Latency time.Duration
	Choices []Choice
	Raw     json.RawMessage
}

// String names the interaction in errors.
func (i *Interaction) String() string { return fmt.Sprintf("%q by %s", i.name, i.actor.User.Name) }

func (i *Interaction) getServer() *Server { return i.actor.User.server }

func (i *Interaction) isAcknowledged() bool { return i.response.Type != 0 }

func (i *Interaction) isPastAckDeadline() bool {
	return time.Since(i.createdAt) > i.getServer().config.AckTimeout
}

func (i *Interaction) isAcknowledgedOrExpired() bool {
	return i.isAcknowledged() || i.isPastAckDeadline()
}

// AwaitResponse waits for the first response, which may be a deferral.
func (i *Interaction) AwaitResponse() (Response, error) {
	if err := i.getServer().waitUntil(&i.changed, i.isAcknowledged); err != nil {
		return Response{}, fmt.Errorf("response to %v: %w", i, err)
	}
	return i.response, nil
}

// AwaitMessage waits for the nth message, counting from 1. Replies, updates, edits, follow-ups and channel messages
// whose
// nonce is the interaction's id count; the placeholder of a deferred response does not.
func (i *Interaction) AwaitMessage(n int) (Message, error) {
	var m *Message
	err := i.getServer().waitUntil(&i.changed, func() bool {
		if len(i.messages) >= n {
			m = i.messages[n-1]
		}
		return m != nil
	})
	if err != nil {
		return Message{}, fmt.Errorf("message %d for %v: %w", n, i, err)
	}
	return *m, nil
}

// ListMessages returns the messages received so far, without blocking.
func (i *Interaction) ListMessages() []Message {
	s := i.getServer()
	s.mu.Lock()
	defer s.mu.Unlock()
	messages := make([]Message, len(i.messages))
	for n, m := range i.messages {
		messages[n] = *m
	}
	return messages
}

// AwaitAllMessages waits for the first response, calls [Channel.Settle], and returns every message of the interaction.
func (i *Interaction) AwaitAllMessages() ([]Message, error) {
	if _, err := i.AwaitResponse(); err != nil {
		return nil, err
	}
	err := i.actor.Channel.WaitUntilIdle()
	return i.ListMessages(), err
}

// Redeliver delivers the same event again, as Discord sometimes does.
func (i *Interaction) Redeliver() error {
	s := i.getServer()
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.dispatchInteraction(i)
}

// WaitUntilIdle waits until a bot that processes each channel in order has finished all earlier interactions in c. It
// runs
// [Config.Barrier] as a probe user, whose messages are excluded from the history, and waits for the reply.
func (c *Channel) WaitUntilIdle() error {
	s := c.server
	s.mu.Lock()
	probe := &User{ID: s.newEventID(), Name: "Probe", server: s} // A new user avoids rate limits.
	s.mu.Unlock()
	i, err := probe.In(c).SendCommand(s.config.BarrierCommand, nil)
	if err == nil {
		_, err = i.AwaitMessage(1)
	}
	return err
}

// isProbe reports whether u is a probe user of Settle, which has no account and can act in any channel.
func (u *User) isProbe() bool { return u.server.users[u.ID] == nil }
