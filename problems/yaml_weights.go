package problems

// This file reads the "points" of tests, which are weights.

import (
	"cmp"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

// weight returns nil if the entry has no "points".
func (l testList) weight(spec yamlspec.Test) (*float64, error) {
	points := spec.Points
	if !points.IsSet() {
		return nil, nil
	}
	if !validPoints(points.Value) {
		return nil, points.Pos.Errorf("the points are %g: give from 0 to %g", points.Value, maxPoints)
	}
	for _, group := range l.problem.Groups {
		if group.Name == spec.Group.Value && group.Combine == Min && group.MaxScore > 0 && points.Value != 1 {
			return nil, points.Pos.Errorf(`group %q scores its worst test, so a test's "points" have no effect: `+
				`write score: sum on the group, or remove them`, group.Name)
		}
	}
	return &points.Value, nil
}

// checkWeights refuses a problem or a group whose points no test could earn.
func checkWeights(p *Problem, spec yamlspec.Problem) error {
	canScore := func(group string) bool {
		return slices.ContainsFunc(p.Tests, func(test Test) bool {
			return test.Group == group && (test.Weight == nil || *test.Weight > 0)
		})
	}
	refuse := func(at strictyaml.Position, owner string) error {
		return at.Errorf("every test of %s has 0 points, so nothing can score: give one of them more", owner)
	}
	if p.Groups == nil && !canScore("") {
		return refuse(cmp.Or(spec.Tests.Pos, spec.ID.Pos), "the problem")
	}
	for _, group := range spec.Groups {
		if group.Points.Value > 0 && !canScore(group.Name.Value) {
			return refuse(group.Name.Pos, "group "+group.Name.Value)
		}
	}
	return nil
}
