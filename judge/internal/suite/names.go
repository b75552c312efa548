package suite

// This file names cases as tests, and finds them by the names that a teacher writes.

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
)

// TestNames returns a short, printable and distinct name for each case.
func (l Listing) TestNames() (names []string) {
	taken := map[string]bool{}
	for _, c := range l.Cases {
		base := fmt.Sprintf("%.100s", strings.Map(func(r rune) rune {
			if !unicode.IsPrint(r) {
				return '_'
			}
			return r
		}, c.Name))
		name := base
		for n := 2; taken[name]; n++ {
			name = fmt.Sprintf("%s (%d)", base, n)
		}
		taken[name] = true
		names = append(names, name)
	}
	return names
}

// spellings lists the names that select a case, the most specific first. The class may be left out, and a
// function's name selects all its parameters or subtests.
func (c Case) spellings() []string {
	function := c.Name
	if at := strings.IndexAny(c.Name, "[/"); at > 0 {
		function = c.Name[:at]
	}
	start := strings.LastIndex(function, ".") + 1
	names := []string{c.Name, c.Name[start:], function, function[start:]}
	if start > 1 {
		names = append(names, function[:start-1])
	}
	return names
}

// Weights returns each case's weight: the one for its name, else usual, else 1.
// A name that selects no case is an error.
func (l Listing) Weights(usual *float64, byName map[string]float64) ([]float64, error) {
	weights := make([]float64, len(l.Cases))
	var known []string
	for i, c := range l.Cases {
		weights[i] = 1
		if usual != nil {
			weights[i] = *usual
		}
		for _, name := range slices.Backward(c.spellings()) {
			if weight, given := byName[name]; given {
				weights[i] = weight
			}
			known = append(known, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if !slices.Contains(known, name) {
			return weights, fault.Invalidf(`"weights" has %.100q, which names no case%s; the cases are %.600s`, name,
				suggest.Hint(name, known), strings.Join(l.TestNames(), ", "))
		}
	}
	if len(byName) > 0 && slices.Max(weights) == 0 {
		return weights, fault.Invalidf(`"weights" leaves every case with 0; give one of them more`)
	}
	return weights, nil
}
