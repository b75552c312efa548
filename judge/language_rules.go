package judge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/onlinejudge/onlinejudge/problems"
)

// withOwnPython returns the problem with the engine's choice of a Python, if it has one, in place of the problem's.
func (e *Engine) withOwnPython(problem *problems.Problem) *problems.Problem {
	changed := *problem
	changed.Languages.Python = cmp.Or(e.python, problem.Languages.Python)
	return &changed
}

// checkLanguageIDs returns an error if the problem's settings name a language that the engine does not know.
func (e *Engine) checkLanguageIDs(problem *problems.Problem) error {
	known := e.builder.Languages
	check := func(place string, ids []string) error {
		for _, id := range ids {
			if _, err := known.Find(id); err != nil {
				return fmt.Errorf("problem %s%s: %w", problem.ID, place, err)
			}
		}
		return nil
	}
	if _, err := known.FindPython(problem.Languages.Python); err != nil {
		return fmt.Errorf(`problem %s or its contest, under "python": %w`, problem.ID, err)
	}
	return cmp.Or(check(`, under "flags"`, slices.Sorted(maps.Keys(problem.Flags))),
		check(` or its contest, under "time_multipliers"`, slices.Sorted(maps.Keys(problem.Languages.TimeMultipliers))))
}
