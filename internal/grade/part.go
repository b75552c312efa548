package grade

import (
	"context"

	"github.com/onlinejudge/onlinejudge/internal/course/marking"
	"github.com/onlinejudge/onlinejudge/problems"
)

// part is one problem of the assignment, ready to judge.
type part struct {
	*marking.Part
	// testKeys has, by test name, a hash of all that the test's result depends on, apart from the program.
	testKeys map[string]string
}

func (s *Session) newPart(ctx context.Context, problem *problems.Problem) (*part, error) {
	job, err := s.Engine.Prepare(ctx, problem, nil)
	if err != nil {
		return nil, err
	}
	p := &part{marking.NewPart(s.Assignment, problem), map[string]string{}}
	p.SetJob(job, s.Reveal)
	// These keys are stored, so unlike [judge.Test.Key] they must stay the same from release to release.
	rules := job
	rules.Tests, rules.Groups = nil, nil
	rulesKey := marking.KeyOf(rules, len(job.Groups) > 0)
	for _, test := range job.Tests {
		name := test.Name
		test.Name, test.Group = "", "" // Renaming or regrouping a test keeps its result.
		test.Weight = nil              // So does a new weight, by which the engine scores the result again.
		p.testKeys[name] = marking.KeyOf(rulesKey, test)
	}
	return p, nil
}
