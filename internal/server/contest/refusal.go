package contest

import "fmt"

// Refusal is an error that the asker is meant to read. Any other is the server's own failure.
type Refusal struct {
	Reason  Reason
	Message string
}

func (r *Refusal) Error() string { return r.Message }

// Reason is the kind of a [Refusal].
type Reason uint8

// The reasons.
const (
	Invalid Reason = iota
	NotLoggedIn
	Forbidden
	NotFound
	// Conflict is a request that the contest's state does not allow.
	Conflict
	TooLarge
	TooMany
	NoSpace
)

func refuse(reason Reason, format string, args ...any) error {
	return &Refusal{reason, fmt.Sprintf(format, args...)}
}
