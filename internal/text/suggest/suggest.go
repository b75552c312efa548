// Package suggest finds what a mistyped word was meant to be, and lists names for a message.
package suggest

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Closest returns the option nearest to word, if one is near enough to be a
// likely typo. It ignores letter case, and the earlier option wins a tie.
func Closest(word string, options []string) (string, bool) {
	word = strings.ToLower(word)
	var best string
	var fewestEdits int
	found := false
	for _, option := range options {
		edits, near := distance(word, strings.ToLower(option))
		if near && (!found || edits < fewestEdits) {
			best = option
			fewestEdits = edits
			found = true
		}
	}
	return best, found
}

// Hint returns ` (did you mean "option"?)` to end a message with, or "".
func Hint(word string, options []string) string {
	if option, ok := Closest(word, options); ok {
		return fmt.Sprintf(" (did you mean %q?)", option)
	}
	return ""
}

// IsOneSlip reports whether two words differ by at most one edit. It is stricter than [Closest], for where a
// word that is not among the options may well be meant.
func IsOneSlip(a, b string) bool {
	edits, near := distance(a, b)
	return near && edits <= 1
}

// distance counts the edits from a to b, and reports whether they are few enough for a typo.
func distance(a, b string) (edits int, near bool) {
	na, nb := utf8.RuneCountInString(a), utf8.RuneCountInString(b)
	short, long := min(na, nb), max(na, nb)
	if short >= 3 && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a)) {
		return long - short, true
	}
	allowed := min(long/2, 2+long/10)
	if long-short > allowed {
		return 0, false
	}
	edits = levenshtein.ComputeDistance(a, b)
	if edits == 2 && slices.Equal(sortedRunes(a), sortedRunes(b)) {
		edits = 1 // swapped letters are one typo
	}
	return edits, edits <= allowed
}

func sortedRunes(s string) []rune {
	return slices.Sorted(slices.Values([]rune(s)))
}
