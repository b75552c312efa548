package problems

import (
	"time"

	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

// LanguageRules are what a problem or a contest sets for some languages. They apply to submissions, solutions and
// the reference, and not to the problem's tools.
type LanguageRules struct {
	// Python is the id of the language that runs programs in Python 3, such as "pypy3". When empty, that is python3.
	Python string `json:"python,omitempty"`
	// TimeMultipliers scale the time limit, by language id. A variant, such as pypy3, that has none of its own
	// takes that of its language.
	TimeMultipliers map[string]float64 `json:"time_multipliers,omitempty"`
}

// TimeLimit scales a limit by the multiplier of the first of the languages that has one.
func (r LanguageRules) TimeLimit(limit time.Duration, languages ...string) time.Duration {
	for _, id := range languages {
		if multiplier := r.TimeMultipliers[id]; multiplier > 0 {
			scaled := time.Duration(float64(limit) * multiplier)
			return max(scaled.Round(time.Millisecond), time.Millisecond)
		}
	}
	return limit
}

func languageRulesFromSpec(spec yamlspec.Problem) LanguageRules {
	return LanguageRules{Python: spec.Python, TimeMultipliers: units.Factors(spec.TimeMultipliers)}
}
