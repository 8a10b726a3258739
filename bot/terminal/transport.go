package terminal

import (
	"context"
	"errors"

	"trackless/bot/command"
	"trackless/bot/message"
	"trackless/bot/render"
)

// responder prints the reply to a typed line.
type responder struct {
	setupResponder
	display *display
}

func (r responder) RespondPrivately(_ context.Context, m message.Message, _ bool) error {
	heading := render.TextTerminalPrivate
	if m.IsRejection {
		heading = render.TextTerminalRejection
	}
	r.display.printMessage(heading, m, true)
	return nil
}

func (r responder) RespondPublicly(_ context.Context, m message.Message) error {
	r.display.printMessage(render.TextTerminalPublic, m, false)
	return nil
}

func (r responder) FollowUp(ctx context.Context, m message.Message) error {
	return r.RespondPublicly(ctx, m)
}

// setupResponder prints nothing, and turns a rejection into an error.
type setupResponder struct{}

func (setupResponder) GetToken() string                                       { return "" }
func (setupResponder) ShouldFollowUp() bool                                   { return true }
func (setupResponder) RespondPublicly(context.Context, message.Message) error { return nil }
func (setupResponder) FollowUp(context.Context, message.Message) error        { return nil }

func (setupResponder) RespondPrivately(_ context.Context, m message.Message, _ bool) error {
	if m.IsRejection {
		return errors.New(stripMarkdown(m.Text, false))
	}
	return nil
}

// GetChannelAccess treats every channel as the GM's alone. Package app rules out those in which a party plays.
func (*session) GetChannelAccess(context.Context, string, string, []string, []string) (command.ChannelAccess, error) {
	return command.ChannelAccess{CanPost: true}, nil
}

// ResumeResponder is never called, because no responder of the terminal has a token.
func (*session) ResumeResponder(string) message.Responder { return nil }

// Post queues a message from a timer or for a screen, to be printed after the reply.
func (s *session) Post(_ context.Context, channel, _ string, m message.Message) error {
	s.postsMutex.Lock()
	defer s.postsMutex.Unlock()
	s.posts = append(s.posts, post{channel, m})
	return nil
}

type post struct {
	channel string
	message.Message
}

// printPosts waits for the outbox, and prints the posts that the current user could read.
func (s *session) printPosts() {
	s.service.WaitForPosts()
	for _, p := range s.posts {
		if p.channel != s.channel {
			p.Buttons = nil // They would be pressed in the wrong channel.
		}
		if p.channel == s.channel || s.user == gmUser {
			s.display.printMessage("#"+p.channel, p.Message, false)
		}
	}
	s.posts = nil
}
