package stress

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// usualTolerance is what most statements allow.
const usualTolerance = 1e-6

// IsOnlyRounding reports whether the tokens checker rejected an output that a tolerance would accept.
func (t *Tester) IsOnlyRounding(ctx context.Context, f *Failure) bool {
	if f == nil || f.Test.Verdict != problems.WA || t.job.Checker.Kind != problems.Tokens || !t.needsAnswers() {
		return false
	}
	job := t.jobOn(f.Input, f.Answer)
	job.Checker = problems.Checker{Kind: problems.Floats, Absolute: usualTolerance, Relative: usualTolerance}
	result, err := t.engine.Check(ctx, job, 0, judge.NewBlob(f.Output))
	return err == nil && result.Verdict == problems.AC
}

// checkerForNewInputs returns the checker that judges an output against the reference's: the problem's, unless
// every test has one and the same checker of its own.
func checkerForNewInputs(problem *problems.Problem) (problems.Checker, error) {
	checker := problem.Checker
	usesOwn := func(test problems.Test) bool { return test.Procedure.Checker != nil }
	if len(problem.Tests) > 0 && !slices.ContainsFunc(problem.Tests, func(t problems.Test) bool { return !usesOwn(t) }) {
		checker = *problem.Tests[0].Procedure.Checker
		if slices.ContainsFunc(problem.Tests, func(t problems.Test) bool {
			return !reflect.DeepEqual(*t.Procedure.Checker, checker)
		}) {
			return checker, fmt.Errorf("%w %s: its tests have different checkers, so a new input has none; "+
				"give the problem the checker that most tests use, and remove it from them", ErrCannotStress, problem.ID)
		}
	}
	// Written answers for contains are parts of an output, and the reference's whole output would ask for more.
	hasWrittenAnswer := slices.ContainsFunc(problem.Tests, func(t problems.Test) bool { return t.Answer != nil })
	if checker.Kind == problems.Matches || checker.Kind == problems.Contains && hasWrittenAnswer {
		return checker, fmt.Errorf("%w %s: the checker %s needs an answer written for each input, and the reference "+
			"prints a whole output; use a checker such as numbers or tokens", ErrCannotStress, problem.ID, checker.Kind)
	}
	return checker, nil
}
