// Package refusal defines the errors that a server shows to the user who made a request.
// Any other error is the server's own failure, and only its log gets the text.
package refusal

import (
	"errors"
	"fmt"
)

// Error is a refused request. Message gives the cause and the remedy.
type Error struct {
	Reason  Reason
	Message string
}

func (e *Error) Error() string { return e.Message }

// Reason is the kind of an [Error].
type Reason uint8

// The reasons.
const (
	Invalid Reason = iota
	NotLoggedIn
	Forbidden
	NotFound
	// Conflict is a request that the server's current state does not allow.
	Conflict
	TooLarge
	TooMany
	NoSpace
)

// Is reports whether err is a refusal for the reason.
func Is(err error, reason Reason) bool {
	r, refused := errors.AsType[*Error](err)
	return refused && r.Reason == reason
}

// New returns an [*Error] with the message.
func New(reason Reason, message string) error {
	return &Error{Reason: reason, Message: message}
}

// Newf is [New] with a formatted message.
func Newf(reason Reason, format string, args ...any) error {
	return New(reason, fmt.Sprintf(format, args...))
}
