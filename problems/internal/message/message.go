// Package message holds the wording that the loaders of all formats share.
package message

import (
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
)

// List joins names for a message, cutting a long list short.
func List(names []string) string {
	const most = 30
	return suggest.List(names, most)
}

// Unsupported returns the error for a feature that the judge lacks and that verdicts depend on.
func Unsupported(place fmt.Stringer, feature string) error {
	return fmt.Errorf("%s: %s is not supported, and verdicts depend on it: "+
		"use a judge that has it, or rework the problem without it", place, feature)
}
