// Package messagetest records replies, for tests and benchmarks that run commands with no transport.
package messagetest

import (
	"context"

	"trackless/bot/message"
)

// Recorder is a message.Responder that keeps what it is sent. The zero value is ready for use.
type Recorder struct{ Private, Public *message.Message }

// GetToken returns "", because a Recorder cannot be resumed.
func (*Recorder) GetToken() string { return "" }

// ShouldFollowUp returns true, so that the public part is recorded too.
func (*Recorder) ShouldFollowUp() bool { return true }

// RespondPrivately sets Private.
func (r *Recorder) RespondPrivately(_ context.Context, m message.Message, _ bool) error {
	r.Private = &m
	return nil
}

// RespondPublicly sets Public.
func (r *Recorder) RespondPublicly(_ context.Context, m message.Message) error {
	r.Public = &m
	return nil
}

// FollowUp sets Public.
func (r *Recorder) FollowUp(ctx context.Context, m message.Message) error {
	return r.RespondPublicly(ctx, m)
}

// IsRejection reports whether the reply was an error or a prompt.
func (r *Recorder) IsRejection() bool { return r.Private != nil && r.Private.IsRejection }
