package gateway

import (
	"errors"
	"fmt"

	"github.com/gorilla/websocket"
)

// Discord's close codes.
const (
	closeAuthenticationFailed = 4004
	closeInvalidSequence      = 4007
	closeSessionTimedOut      = 4009
	closeInvalidShard         = 4010
	closeShardingRequired     = 4011
	closeInvalidVersion       = 4012
	closeInvalidIntents       = 4013
	closeDisallowedIntents    = 4014
)

// FatalError is a failure that reconnecting cannot fix. Its message includes instructions for the operator.
type FatalError struct {
	// Code is Discord's close code.
	Code                int
	cause, instructions string
}

func (e *FatalError) Error() string {
	return fmt.Sprintf("Discord %s (code %d). %s", e.cause, e.Code, e.instructions)
}

// NewTokenRejectedError is the error for a token that Discord does not accept.
func NewTokenRejectedError() *FatalError {
	return &FatalError{closeAuthenticationFailed, "rejected the token", "Open your application at " +
		"https://discord.com/developers/applications, choose Bot, press Reset Token, and put the new one in DISCORD_TOKEN."}
}

// toFatalError returns a *FatalError if the close code in cause forbids reconnecting, and otherwise nil.
func toFatalError(cause error) error {
	switch code := getCloseCode(cause); code {
	case closeAuthenticationFailed:
		return NewTokenRejectedError()
	case closeInvalidShard, closeShardingRequired:
		return &FatalError{code, "refused the number of shards that it had advised",
			"If DISCORD_API_URL names a proxy, check that it does not cache /gateway/bot. Then start Trackless again."}
	case closeInvalidVersion, closeInvalidIntents:
		return &FatalError{code, "no longer accepts the way that this version connects", "Upgrade Trackless."}
	case closeDisallowedIntents:
		return &FatalError{code, "has not granted this application the Guilds intent",
			"Look for a notice on its Bot page at https://discord.com/developers/applications, or upgrade Trackless."}
	}
	return nil
}

// endsSession reports whether cause invalidates the session, so that it cannot be resumed.
func endsSession(cause error) bool {
	code := getCloseCode(cause)
	return code == closeInvalidSequence || code == closeSessionTimedOut || errors.Is(cause, errInvalidSession)
}

func getCloseCode(err error) int {
	if closeErr, ok := errors.AsType[*websocket.CloseError](err); ok {
		return closeErr.Code
	}
	return 0
}
