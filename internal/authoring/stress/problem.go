package stress

import (
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
	"github.com/onlinejudge/onlinejudge/problems"
)

// CheckKind returns an [ErrCannotStress] for a kind of problem that takes no new inputs.
func CheckKind(problem *problems.Problem) error {
	switch {
	case problem.Passes > 0:
		return fmt.Errorf("%w %s: it is multi-pass, and nothing says what answer file its validator expects with a new "+
			`input; add a test to the package, and use "judge run"`, ErrCannotStress, problem.ID)
	case problem.OutputOnly:
		return fmt.Errorf(`%w %s: it is output-only, so its inputs are fixed; use "judge run"`, ErrCannotStress, problem.ID)
	}
	return nil
}

// CandidatesOf returns the problem's solutions that must never be wrong, apart from
// a reference that gives the answers, with the brute forces first.
func CandidatesOf(problem *problems.Problem) (candidates []Candidate) {
	if problem.Interactor != nil && problem.Reference != nil {
		candidates = append(candidates, Candidate{Program: *problem.Reference})
	}
	for _, solution := range problem.Solutions {
		rule := solution.Expected
		switch {
		case problem.Reference != nil && solution.Program.Name == problem.Reference.Name:
		case rule.Name == "brute_force":
			excused := slices.DeleteFunc(slices.Clone(rule.Permitted), func(v problems.Verdict) bool {
				return v == problems.AC || v == problems.WA
			})
			candidates = slices.Insert(candidates, 0, Candidate{solution.Program, excused})
		case mustPass(rule):
			candidates = append(candidates, Candidate{Program: solution.Program})
		}
	}
	return candidates
}

// Accepted returns the reference, and then the other solutions that must pass every test.
func Accepted(problem *problems.Problem) (programs []problems.Program) {
	if problem.Reference != nil {
		programs = append(programs, *problem.Reference)
	}
	for _, solution := range problem.Solutions {
		if mustPass(solution.Expected) &&
			(problem.Reference == nil || solution.Program.Name != problem.Reference.Name) {
			programs = append(programs, solution.Program)
		}
	}
	return programs
}

func mustPass(rule problems.Expectation) bool {
	return rule.Name == "accepted" || slices.Equal(rule.Permitted, []problems.Verdict{problems.AC})
}

// IncludedTests returns the problem's tests that are in the rules' group.
func IncludedTests(problem *problems.Problem, rules *validate.Rules) []problems.Test {
	return slices.DeleteFunc(slices.Clone(problem.Tests), func(test problems.Test) bool { return !rules.Includes(test) })
}
