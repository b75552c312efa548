package assignment

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Check refuses rules that name a student or a problem that is not there, since
// a typing mistake in one would silently cost someone marks.
func (a *Assignment) Check(studentIDs []string, graded []*problems.Problem) error {
	var problemIDs []string
	for _, problem := range graded {
		problemIDs = append(problemIDs, problem.ID)
	}
	errs := []error{a.checkRubric(problemIDs), a.checkAliases(problemIDs)}
	checkNames := func(at strictyaml.Position, student, problem string, needsProblem bool) {
		switch {
		case !slices.Contains(studentIDs, student):
			errs = append(errs, at.Errorf(
				`there is no student with the id %q%s; the ids are the roster's, or else the download's, `+
					`which "judge grade --dry-run" lists without this file`,
				student, suggest.Hint(student, studentIDs)))
		case a.isItem(problem):
			errs = append(errs, at.Errorf(`%s is an item of the rubric: type its mark in the sheet of hand marks`, problem))
		case problem != "" && !slices.Contains(problemIDs, problem),
			problem == "" && needsProblem && len(problemIDs) > 1:
			errs = append(errs, at.Errorf(`"problem" must be one of %q`, problemIDs))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(a.Extensions)) {
		checkNames(a.Extensions[id].Pos, id, "", false)
	}
	for _, adjustment := range a.Adjustments {
		value := adjustment.Value
		checkNames(adjustment.Pos, value.Student, value.Problem, value.Set != nil)
		errs = append(errs, adjustment.Pos.Wrap(a.CheckMark(adjustment.Value, graded)))
	}
	for _, choice := range a.Files {
		checkNames(choice.Pos, choice.Value.Student, choice.Value.Problem, true)
	}
	for i, problem := range graded {
		if slices.Index(problemIDs, problem.ID) < i {
			errs = append(errs, fmt.Errorf("the problem %s is given twice; remove one", problem.ID))
		}
		errs = append(errs, a.weightOf(problem.ID).check(problem))
	}
	return errors.Join(errs...)
}

// CheckMark refuses an adjustment that sets a mark outside its problem's range.
func (a *Assignment) CheckMark(change Adjustment, graded []*problems.Problem) error {
	for _, problem := range graded {
		worth := a.MaxPoints(problem)
		applies := change.Set != nil && cmp.Or(change.Problem, problem.ID) == problem.ID
		if applies && (*change.Set < 0 || *change.Set > worth) {
			return fmt.Errorf(`a mark for %s is from 0 to %g: correct "set", or give a bonus with "add"`,
				problem.ID, worth)
		}
	}
	return nil
}
