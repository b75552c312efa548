// Package fault marks the errors that callers of package judge tell apart.
package fault

import (
	"errors"
	"fmt"
)

// The kinds of error. Package judge exports and documents them.
var (
	ErrInvalid     = errors.New("invalid input")
	ErrNoToolchain = errors.New("missing toolchain")
)

// marked wraps an error so that it also matches kind, without changing its text.
type marked struct{ kind, err error }

func (m marked) Error() string   { return m.err.Error() }
func (m marked) Unwrap() []error { return []error{m.kind, m.err} }

// Invalidf is [fmt.Errorf] for an [ErrInvalid].
func Invalidf(format string, args ...any) error {
	return marked{ErrInvalid, fmt.Errorf(format, args...)}
}

// NoToolchainf is [fmt.Errorf] for an [ErrNoToolchain].
func NoToolchainf(format string, args ...any) error {
	return marked{ErrNoToolchain, fmt.Errorf(format, args...)}
}
