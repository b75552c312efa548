package stress

import (
	"context"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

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

// InputCheckOf returns a [Tester.Check] from the problem's format and validators, or nil if it has neither.
func InputCheckOf(engine *judge.Engine, problem *problems.Problem) func(context.Context, []byte) (string, error) {
	if problem.Format == nil && len(problem.Validators) == 0 {
		return nil
	}
	validators := secretValidators(problem)
	return func(ctx context.Context, input []byte) (string, error) {
		if problem.Format != nil {
			if err := problem.Format.Validate(strings.NewReader(string(input))); err != nil {
				return err.Error(), nil //nolint:nilerr // Reading a string cannot fail, so this is the violation.
			}
		}
		for _, validator := range validators {
			if refusal, err := validate.With(ctx, engine, validator, judge.NewBlob(input)); refusal != "" ||
				err != nil {
				return refusal, err
			}
		}
		return "", nil
	}
}

// secretValidators are the problem's, with the arguments that all its secret tests give them, if they agree.
func secretValidators(problem *problems.Problem) []problems.Tool {
	validators := slices.Clone(problem.Validators)
	secret := slices.DeleteFunc(slices.Clone(problem.Tests), func(t problems.Test) bool { return t.Sample })
	for i, validator := range validators {
		var given [][]string
		for _, test := range secret {
			args := validator.Args
			if i < len(test.Validators) && test.Validators[i].Program.Name == validator.Program.Name {
				args = test.Validators[i].Args
			}
			given = append(given, args)
		}
		given = slices.CompactFunc(given, slices.Equal)
		if len(given) == 1 {
			validators[i].Args = given[0]
		}
	}
	return validators
}
