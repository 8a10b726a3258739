package discordtest

import (
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

var (
	// ErrClient means that Discord's client would reject the action, so no event was dispatched.
	ErrClient = errors.New("rejected by the client")
	// ErrOffline means that the guild's shard has no session. A disconnected, resumable session still queues events.
	ErrOffline = errors.New("the bot is offline")
)

// Actor is a user in a channel, thread or DM.
type Actor struct {
	User    *User
	Channel *Channel
}

// In returns an Actor for the user in channel c.
func (u *User) In(c *Channel) Actor { return Actor{u, c} }

// SendCommand sends a slash command by its full name, such as "watch advance", and does not wait.
func (actor Actor) SendCommand(name string, options Options) (*Interaction, error) {
	return actor.sendCommand(CommandInteraction, name, "", maps.Clone(options))
}

// RunCommand is [Actor.Run] followed by [Interaction.All].
func (actor Actor) RunCommand(name string, options Options) ([]Message, error) {
	i, err := actor.SendCommand(name, options)
	if err != nil {
		return nil, err
	}
	return i.AwaitAllMessages()
}

// RequestAutocomplete sends an autocomplete interaction and returns its choices. options[focused] is the partial input.
func (actor Actor) RequestAutocomplete(name, focused string, options Options) ([]Choice, error) {
	input := Options{focused: ""}
	maps.Copy(input, options)
	i, err := actor.sendCommand(AutocompleteInteraction, name, focused, input)
	if err != nil {
		return nil, err
	}
	response, err := i.AwaitResponse()
	return response.Choices, err
}

func (actor Actor) sendCommand(kind InteractionType, name, focused string, options Options) (*Interaction, error) {
	i := &Interaction{kind: kind, name: strings.TrimPrefix(name, "/"), options: options}
	return actor.sendInteraction(i, func() (any, error) {
		c := commandBuilder{Actor: actor, input: options, focused: focused}
		err := c.buildData(i.name)
		i.focusedType = c.focusedType
		return c.data, err
	})
}

// PressButton clicks the button with this label or custom id. m may be an outdated version of the message.
func (actor Actor) PressButton(m Message, button string) (*Interaction, error) {
	for _, c := range m.ListControls() {
		if c.Type == buttonComponent && c.Style != linkButton && (c.Label == button || c.CustomID == button) {
			return actor.sendComponentInteraction(m, c, nil)
		}
	}
	return nil, fmt.Errorf("%w: the message has no button %q", ErrClient, button)
}

// SelectOptions selects entries, by label or value, from the first select menu in m that contains them all.
func (actor Actor) SelectOptions(m Message, entries ...string) (*Interaction, error) {
	for _, c := range m.ListControls() {
		values := []string{}
		for _, option := range c.Options {
			if slices.Contains(entries, option.Label) || slices.Contains(entries, option.Value) {
				values = append(values, option.Value)
			}
		}
		minimum, maximum := c.getValueCountRange()
		if c.Type == menuComponent && len(values) == len(entries) && minimum <= len(values) && len(values) <= maximum {
			return actor.sendComponentInteraction(m, c, values)
		}
	}
	return nil, fmt.Errorf("%w: the message has no select menu that accepts %q", ErrClient, entries)
}

func (actor Actor) sendComponentInteraction(m Message, c Component, values []string) (*Interaction, error) {
	i := &Interaction{kind: ComponentInteraction, name: c.CustomID, source: &m}
	return actor.sendInteraction(i, func() (any, error) {
		if m.Channel != actor.Channel || actor.User.server.getCurrentVersion(&m) == nil || !m.isVisibleTo(actor.User) {
			return nil, fmt.Errorf("%s cannot view the message in this channel", actor.User.Name)
		}
		if c.Disabled {
			return nil, errors.New("the component is disabled")
		}
		data := object{"custom_id": c.CustomID, "component_type": c.Type}
		if values != nil {
			data["values"] = values
		}
		return data, nil
	})
}

// SendRawInteraction sends an interaction with unvalidated data, such as a command that is no longer registered.
func (actor Actor) SendRawInteraction(kind InteractionType, data map[string]any) (*Interaction, error) {
	i := &Interaction{kind: kind, name: fmt.Sprint(data["name"]), focusedType: stringOption}
	return actor.sendInteraction(i, func() (any, error) { return data, nil })
}

// sendInteraction dispatches i with the result of buildData, which runs under the lock.
func (actor Actor) sendInteraction(i *Interaction, buildData func() (any, error)) (*Interaction, error) {
	s := actor.User.server
	c := actor.Channel
	i.actor = actor
	s.mu.Lock()
	defer s.mu.Unlock()
	if !c.exists() || !c.isVisibleTo(actor.User) || c.guild != nil && (c.guild.unavailable || !c.guild.hasMember(s.bot)) {
		return nil, fmt.Errorf("%w: %s cannot reach the bot in #%s", ErrClient, actor.User.Name, c.Name)
	}
	data, err := buildData()
	if err != nil {
		return nil, fmt.Errorf("%w: %s: %w", ErrClient, i.name, err)
	}
	i.ID = s.newBackdatedID(s.faults.interactionAge)
	i.Token = rand.Text() + "-" + i.ID
	i.createdAt = time.Now().Add(-s.faults.interactionAge)
	i.event = mustMarshal(i.toPayload(data))
	if err := s.dispatchInteraction(i); err != nil {
		return nil, err
	}
	s.storeInteraction(i)
	s.injectInteractionFaults(i)
	return i, nil
}

// lightRetentionCount is the number of finished interactions, and of nonces, that a channel retains in light mode.
const lightRetentionCount = 8

// findInteraction returns the interaction that has this token, or nil. A token ends with its interaction's id.
func (s *Server) findInteraction(token string) *Interaction {
	_, id, _ := strings.Cut(token, "-")
	if i := s.interactions[id]; i != nil && i.Token == token {
		return i
	}
	return nil
}

func (s *Server) storeInteraction(i *Interaction) {
	s.interactions[i.ID] = i
	if !s.config.Light {
		return
	}
	// An interaction is assumed to be finished once later ones in its channel have been acknowledged.
	c := i.actor.Channel
	c.recentInteractions = append(c.recentInteractions, i)
	for len(c.recentInteractions) > lightRetentionCount &&
		c.recentInteractions[lightRetentionCount/2].isAcknowledgedOrExpired() {
		delete(s.interactions, c.recentInteractions[0].ID)
		c.recentInteractions = slices.Delete(c.recentInteractions, 0, 1)
	}
}
