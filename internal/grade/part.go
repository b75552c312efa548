package grade

import (
	"context"

	"github.com/onlinejudge/onlinejudge/internal/course/marking"
	"github.com/onlinejudge/onlinejudge/internal/judging/reuse"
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
	p := &part{marking.NewPart(s.Assignment, problem), reuse.TestKeys(job)}
	p.SetJob(job, s.Reveal)
	return p, nil
}
