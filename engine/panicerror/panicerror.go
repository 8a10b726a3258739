// Package panicerror converts a panic to an error that is safe to log.
package panicerror

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// FromRecovered returns an error with the stack trace for value, the result of recover.
func FromRecovered(value any) error {
	// Only the message of a runtime.Error is certain to contain no game secret.
	cause := fmt.Sprintf("%T", value)
	if runtimeError, ok := value.(runtime.Error); ok {
		cause = runtimeError.Error()
	}
	return fmt.Errorf("panic: %s\n%s", cause, debug.Stack())
}
