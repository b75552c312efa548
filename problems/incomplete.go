package problems

import (
	"errors"
	"fmt"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/message"
)

// ErrIncomplete is in the error for a package that lacks some of its files.
var ErrIncomplete = errors.New("the package is incomplete")

// missingTestsError is the error for a package that lacks files of its tests.
type missingTestsError struct {
	root    filetree.Path
	missing []string
	remedy  string
	// partial is the problem without those tests; nil if it does not load.
	partial *Problem
}

func (e *missingTestsError) Error() string {
	return fmt.Sprintf("%s: %v: it lacks %s; %s", e.root, ErrIncomplete, message.List(e.missing), e.remedy)
}

func (e *missingTestsError) Unwrap() error { return ErrIncomplete }

// Partial takes an error of [Load]. If the package lacks only tests, it returns the problem with the tests that are
// whole, which may be none. Otherwise it returns nil. The caller must not give verdicts or scores by those tests.
func Partial(err error) *Problem {
	if incomplete, ok := errors.AsType[*missingTestsError](err); ok {
		return incomplete.partial
	}
	return nil
}
