package model

import (
	"errors"
	"fmt"
)

// ErrorCode identifies a reason for rejecting a request, which package render converts to a message. A code whose
// message has no arguments is itself returned as the error.
type ErrorCode string

func (c ErrorCode) Error() string { return string(c) }

// With returns the code as a UserError with the arguments of its message.
func (c ErrorCode) With(args ...any) error { return &UserError{Code: c, Args: args} }

// UserError is an error that the user can correct. Args may hold users' text, or another user error.
type UserError struct {
	Code ErrorCode
	Args []any
}

func (e *UserError) Error() string { return fmt.Sprintf("%s %v", e.Code, e.Args) }

// Unwrap lets errors.Is match the code.
func (e *UserError) Unwrap() error { return e.Code }

// AsUserError returns the user error in err, and false if err is an internal error.
func AsUserError(err error) (*UserError, bool) {
	if userError, ok := errors.AsType[*UserError](err); ok {
		return userError, true
	}
	code, ok := errors.AsType[ErrorCode](err)
	return &UserError{Code: code}, ok
}
