package message

import (
	"context"
	"errors"
)

// The failures that the outbox and the transports tell apart. Any other error is permanent.
var (
	// ErrTransient means that the request is safe to repeat, and may then succeed.
	ErrTransient = errors.New("temporary failure")
	// ErrAmbiguous means that the message may have been sent, and that a repeat could send it twice.
	ErrAmbiguous = errors.New("the message may not have been delivered")
	// ErrAlreadyAnswered means that the interaction is a duplicate of one that has had its answer.
	ErrAlreadyAnswered = errors.New("the interaction has been answered already")
	// ErrDuplicate means that the interaction has been applied before, so nothing was sent.
	ErrDuplicate = errors.New("the interaction has been applied already")
	// ErrDelayed means that delivery goes on in the background.
	ErrDelayed = errors.New("delivery is delayed")
	// ErrNeverAnswered means that the interaction expired with no response.
	ErrNeverAnswered = errors.New("the interaction expired unanswered")
	// ErrResponseIsPrivate means that the interaction's response cannot be public, as after a deferral.
	ErrResponseIsPrivate = errors.New("the interaction's response is private")
)

// Responder answers one interaction. Its two Respond methods are safe to repeat.
type Responder interface {
	// GetToken returns what Sender.ResumeResponder needs after a restart, or "" if there is no way to resume.
	GetToken() string
	// RespondPrivately answers the caller alone. With replace set, m may replace the private message whose button
	// was pressed.
	RespondPrivately(ctx context.Context, m Message, replace bool) error
	// RespondPublicly answers for the whole channel, which then also sees the command's options.
	RespondPublicly(ctx context.Context, m Message) error
	// ShouldFollowUp reports whether permissions or the rate limit rule out Sender.Post for the public part.
	// Call it once for each message, because it spends from the rate budget.
	ShouldFollowUp() bool
	// FollowUp sends a public message after a private response. It is not safe to repeat.
	FollowUp(ctx context.Context, m Message) error
}

// Sender sends messages outside an interaction.
type Sender interface {
	// Post sends m to channel. Repeating it with the same nonce sends nothing more. The error's text is fit for a GM.
	Post(ctx context.Context, channel, nonce string, m Message) error
	// ResumeResponder returns the Responder whose GetToken returned token in an earlier process.
	ResumeResponder(token string) Responder
}
