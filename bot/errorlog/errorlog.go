// Package errorlog logs internal errors under ids that users can pass on to the operator.
package errorlog

import (
	"crypto/rand"
	"log/slog"

	"trackless/engine/panicerror"
)

const idLength = 8

// Write logs an error with a new id, and returns the id.
func Write(log *slog.Logger, summary string, attributes ...any) string {
	id := rand.Text()[:idLength]
	log.Error(summary, append([]any{"reference", id}, attributes...)...)
	return id
}

// RecoverPanic recovers a panic, logs it, and calls onPanic with its id unless onPanic is nil. Call it with defer.
func RecoverPanic(log *slog.Logger, onPanic func(errorID string)) {
	value := recover()
	if value == nil {
		return
	}
	id := Write(log, "panic", "error", panicerror.FromRecovered(value))
	if onPanic != nil {
		onPanic(id)
	}
}
