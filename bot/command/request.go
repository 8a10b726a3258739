package command

import (
	"context"

	"trackless/bot/message"
)

// Request is a slash command, a button press or a typed line.
type Request struct {
	// ID is the interaction's snowflake, by which a duplicate is recognized. It is zero where none can happen.
	ID             int64
	Guild, Channel string
	// Parent is the channel that holds Channel, when that is a thread.
	Parent string
	User   string
	// Admin is whether the user administers the guild.
	Admin     bool
	Responder message.Responder

	// Command is the full name, such as "watch advance". Options holds every value as text: a user or a channel
	// as its id, and a boolean as true or false.
	Command string
	Options map[string]string
	// Attachment is the value of the command's file option.
	Attachment *Attachment

	// CustomID is that of the button or select menu that was used, in place of Command and Options.
	CustomID, SelectedValue string
}

// Attachment is a file that came with a request.
type Attachment struct {
	Name string
	Size int64
	// Fetch returns the content, and fails rather than read more than maxBytes.
	Fetch func(ctx context.Context, maxBytes int64) ([]byte, error)
}
