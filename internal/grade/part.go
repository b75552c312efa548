package grade

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const defaultPoints = 100

// part is one problem of the assignment, ready to judge.
type part struct {
	marks.Problem
	source *problems.Problem
	job    judge.Job
	weight Weight
	// jobKey changes with anything that a report depends on but the program, and
	// testKeys, by name, with anything that one test's result does.
	jobKey   string
	testKeys map[string]string
}

func (s *Session) newPart(ctx context.Context, problem *problems.Problem) (*part, error) {
	job, err := s.Engine.Prepare(ctx, problem, nil)
	if err != nil {
		return nil, err
	}
	p := &part{
		Problem: marks.Problem{ID: problem.ID, Title: problem.Title}, source: problem, job: job,
		weight: s.Assignment.weightOf(problem.ID), testKeys: map[string]string{},
	}
	p.Points = p.weight.worth(problem)
	rules := job
	rules.Tests, rules.Groups = nil, nil
	rulesKey := keyOf(rules, len(job.Groups) > 0)
	for _, test := range job.Tests {
		p.Tests = append(p.Tests, marks.Test{Name: test.Name, Sample: test.Sample})
		name := test.Name
		test.Name, test.Group = "", ""
		p.testKeys[name] = keyOf(rulesKey, test)
	}
	p.jobKey = keyOf(job, "")
	return p, nil
}

func (w Weight) worth(problem *problems.Problem) (points float64) {
	switch {
	case w.Points != nil:
		return *w.Points
	case w.Groups != nil:
		for _, group := range problem.Groups {
			points += w.Groups[group.Name]
		}
		return round(points)
	case len(problem.Groups) > 0:
		return problem.Groups[0].MaxScore
	}
	return defaultPoints
}

// check refuses a weight that the problem's scores cannot be turned into.
func (w Weight) check(problem *problems.Problem) error {
	var scored []string
	for _, group := range problem.Groups {
		if group.Name != "" && group.MaxScore > 0 {
			scored = append(scored, group.Name)
		}
	}
	for name := range w.Groups {
		if !slices.Contains(scored, name) {
			return fmt.Errorf("%s has no group %q that scores: its groups are %q", problem.ID, name, scored)
		}
	}
	for _, group := range problem.Groups {
		_, listed := w.Groups[group.Name]
		if _, parentListed := w.Groups[group.Parent]; listed && parentListed {
			return fmt.Errorf("the group %s of %s is part of %s, and would count twice: list only one of them", group.Name, problem.ID, group.Parent)
		}
	}
	if w.Groups == nil && len(problem.Groups) > 0 && problem.Groups[0].MaxScore <= 0 {
		return fmt.Errorf("%s has no highest score, so its scores cannot become marks: give its tests a range of points", problem.ID)
	}
	return nil
}

func (p *part) points(report judge.Report) (points float64) {
	if p.weight.Groups == nil {
		return round(p.Points * report.Score / report.MaxScore)
	}
	for _, group := range report.Groups {
		if worth := p.weight.Groups[group.Name]; worth > 0 {
			points += worth * group.Score / group.MaxScore
		}
	}
	return round(points)
}

// round keeps two decimals, as gradebooks do.
func round(points float64) float64 { return math.Round(points*100+math.Copysign(1e-9, points)) / 100 }
