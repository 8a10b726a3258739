package app

import (
	"trackless/bot/message"
	"trackless/engine/gmview"
	"trackless/engine/playerview"
	"trackless/store"
)

// Result is what a handler returns. It says who may read each message; routeMessages decides who gets it.
type Result struct {
	// GM reaches a caller who is a GM, and the screen. Otherwise it waits in the journal for the next report.
	GM      *message.GMMessage
	Private *message.EphemeralMessage
	Public  *message.PublicMessage
	// Chart is drawn into the public message or, if there is none, the private one. TrueMap is drawn only into GM.
	Chart   *playerview.Chart
	TrueMap *gmview.TrueMap
	// Replace updates the private message whose button was pressed.
	Replace bool
	// LastUnreadID is the last of the unread journal entries that GM shows. They are marked read on delivery.
	LastUnreadID int64

	// Entries go in the journal, in place of the text of the messages.
	Entries []store.JournalEntry
	// SkipUndoRecord is for a handler that has saved its own changes, as ones that cannot be undone.
	SkipUndoRecord bool
}

// promptError rejects a request with buttons that answer a question. Like any other error, it changes nothing.
type promptError struct{ message.Message }

func (*promptError) Error() string { return "the request needs an answer to a prompt" }

// NewPrompt returns an error that asks the caller text, with rows of buttons.
func NewPrompt(text string, buttons [][]message.Button) error {
	return &promptError{message.Message{Text: text, Buttons: buttons, Color: message.ColorNotice}}
}
