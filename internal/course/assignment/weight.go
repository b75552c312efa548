package assignment

import (
	"errors"
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// defaultPoints is what a problem is worth if neither it nor the assignment says.
const defaultPoints = 100

// Weight is what a problem is worth.
type Weight struct {
	ID string `yaml:"id,required"`
	// Points is nil to keep the problem's own maximum.
	Points *float64 `yaml:"points"`
	// Groups gives the points of each group, in place of Points.
	Groups map[string]float64 `yaml:"groups"`
	// Aliases are other names that students may give the problem's file or folder.
	Aliases []string `yaml:"aliases"`

	// loadedID is the id of the loaded problem, which differs from ID if that is a path.
	loadedID string
}

// UnmarshalNode accepts an id alone.
func (w *Weight) UnmarshalNode(node strictyaml.Node) error {
	if node.IsScalar() {
		return strictyaml.Decode(node, &w.ID)
	}
	type fields Weight
	return strictyaml.Decode(node, (*fields)(w))
}

func (w Weight) validate() error {
	if w.Points != nil && w.Groups != nil {
		return errors.New(`a problem takes "points" or "groups", whose points add up to it: remove one`)
	}
	negative := w.Points != nil && *w.Points < 0
	for _, points := range w.Groups {
		negative = negative || points < 0
	}
	if negative {
		return errors.New("points cannot be negative")
	}
	return nil
}

func (a *Assignment) weightOf(id string) Weight {
	for _, w := range a.Problems {
		if w.Value.loadedID == id {
			return w.Value
		}
	}
	return Weight{}
}

// MaxPoints is the mark for a perfect solution of the problem.
func (a *Assignment) MaxPoints(problem *problems.Problem) (points float64) {
	w := a.weightOf(problem.ID)
	switch {
	case w.Points != nil:
		return *w.Points
	case w.Groups != nil:
		for _, group := range problem.Groups {
			points += w.Groups[group.Name]
		}
		return marks.Round(points)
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
			return fmt.Errorf("the group %s of %s is part of %s, and would count twice: list only one of them",
				group.Name, problem.ID, group.Parent)
		}
	}
	if w.Groups == nil && len(problem.Groups) > 0 && problem.Groups[0].MaxScore <= 0 {
		return fmt.Errorf(
			"%s has no highest score, so its scores cannot become marks: give its tests a range of points", problem.ID)
	}
	return nil
}

// Points turns a report on the problem into a mark.
func (a *Assignment) Points(problem *problems.Problem, report judge.Report) (points float64) {
	w := a.weightOf(problem.ID)
	if w.Groups == nil {
		return marks.Round(a.MaxPoints(problem) * report.Score / report.MaxScore)
	}
	for _, group := range report.Groups {
		if worth := w.Groups[group.Name]; worth > 0 {
			points += worth * group.Score / group.MaxScore
		}
	}
	return marks.Round(points)
}
