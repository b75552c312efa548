package sample

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems"
)

// LanguageNotes returns phrases to follow a problem's limits: each language's own time limit, and the Python if it
// is not the usual one. limit is 0 if it is yet to be derived.
func LanguageNotes(rules problems.LanguageRules, limit time.Duration) (notes []string) {
	for _, id := range slices.Sorted(maps.Keys(rules.TimeMultipliers)) {
		allowed := fmt.Sprintf("%g times the limit", rules.TimeMultipliers[id])
		if limit > 0 {
			allowed = units.FormatDuration(rules.TimeLimit(limit, id))
		}
		notes = append(notes, allowed+" for "+id)
	}
	if rules.Python != "" && rules.Python != "python3" {
		notes = append(notes, "Python runs with "+rules.Python)
	}
	return notes
}
