// Package reply builds the results, buttons and charts that several handlers share.
package reply

import (
	"slices"

	"trackless/bot/app"
	"trackless/bot/message"
	"trackless/bot/render"
	"trackless/store"
)

// NewGMMessage formats a message for GMs.
func NewGMMessage(format string, args ...any) *message.GMMessage {
	return &message.GMMessage{Text: render.FormatMarkdown(format, args...), Color: message.ColorSecret}
}

// NewEphemeralMessage formats a message for the caller.
func NewEphemeralMessage(format string, args ...any) *message.EphemeralMessage {
	return &message.EphemeralMessage{Text: render.FormatMarkdown(format, args...), Color: message.ColorDefault}
}

// NewPublicMessage formats a message for the channel.
func NewPublicMessage(format string, args ...any) *message.PublicMessage {
	return &message.PublicMessage{Text: render.FormatMarkdown(format, args...), Color: message.ColorDefault}
}

// NewSharedResult sends m, which holds no secret, to the channel if share is set and otherwise to the caller.
func NewSharedResult(m message.Message, share bool) app.Result {
	if share {
		return app.Result{Public: (*message.PublicMessage)(&m)}
	}
	return app.Result{Private: (*message.EphemeralMessage)(&m)}
}

// NewCallerResult sends m to the caller alone. It may hold secrets only if the caller is a GM.
func NewCallerResult(c *app.Context, m message.Message) app.Result {
	if c.IsGM {
		m.Color = message.ColorSecret
		return app.Result{GM: (*message.GMMessage)(&m), Replace: true}
	}
	return app.Result{Private: (*message.EphemeralMessage)(&m), Replace: true}
}

// ListInReadingOrder reverses entries, which the store lists latest first.
func ListInReadingOrder(entries []store.JournalEntry) []render.JournalEntry {
	ordered := make([]render.JournalEntry, 0, len(entries))
	for _, e := range slices.Backward(entries) {
		ordered = append(ordered, render.JournalEntry{Clock: e.Clock, Public: e.Public, Secret: e.Secret})
	}
	return ordered
}

// FormatSecrets dates each secret, and puts the latest first so that truncation keeps it.
func FormatSecrets(entries []store.JournalEntry) (lines render.Lines) {
	for _, e := range slices.Backward(entries) {
		lines.Add(render.FormatClock(e.Clock) + ": " + e.Secret)
	}
	return lines
}

// GetLastID returns the id of the last of entries, or zero.
func GetLastID(entries []store.JournalEntry) int64 {
	if len(entries) == 0 {
		return 0
	}
	return entries[len(entries)-1].ID
}

// ShareOptions is the option that makes a private view public.
type ShareOptions struct {
	Share bool `name:"share" help:"Post the party's own view for everyone"`
}
