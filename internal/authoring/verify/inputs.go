package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat"
	"github.com/onlinejudge/onlinejudge/internal/judging/sample"
	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// validation is one validator on one input.
type validation struct {
	validator problems.Tool
	test      judge.Test
}

func (v *verifier) checkInputs(ctx context.Context) error {
	const name = "inputs"
	work, broken := v.validations(ctx)
	hasConstraints := slices.ContainsFunc(v.problem.Groups, func(g problems.Group) bool { return len(g.Constraints) > 0 })
	if len(work) == 0 && len(broken) == 0 && v.problem.Format == nil && !hasConstraints {
		v.skip(name, "there is no validator to run, and no format")
		return nil
	}
	findings, err := v.findInvalid(ctx, work)
	if err == nil {
		v.add(name, "every input is valid", "not every input is valid", slices.Concat(broken, findings))
	}
	return err
}

// Inputs checks only the inputs of a problem, which the engine has prepared as job. It returns the name and the
// fault of each invalid test, and the reason for each validator that could not be run.
func Inputs(
	ctx context.Context, engine *judge.Engine, problem *problems.Problem, job judge.Job,
) (invalid, unchecked []string, err error) {
	v := &verifier{engine: engine, problem: problem, job: job, result: &Result{}}
	work, broken := v.validations(ctx)
	invalid, err = v.findInvalid(ctx, work)
	invalid = slices.DeleteFunc(invalid, func(finding string) bool { return finding == "" })
	return invalid, slices.Concat(broken, v.result.Warnings), errors.Join(err, ctx.Err())
}

// findInvalid checks the format and the constraints, and runs the validators. A finding is empty for a valid input.
func (v *verifier) findInvalid(ctx context.Context, work []validation) ([]string, error) {
	violations, err := v.checkFormat(ctx)
	if err != nil {
		return nil, err
	}
	outOfGroup, err := v.checkConstraints(ctx, violations)
	if err != nil {
		return nil, err
	}
	findings, err := mapParallel(ctx, work, func(ctx context.Context, w validation) (string, error) {
		refusal, err := v.validate(ctx, w.validator, w.test.Input)
		if refusal != "" {
			refusal = w.test.Name + ": " + refusal
		}
		return refusal, err
	})
	return slices.Concat(violations, outOfGroup, findings), err
}

func hasInputToCheck(test judge.Test) bool {
	return !isUnitTest(test) && sample.HasInput(test.Procedure, test.Input.Size)
}

// checkFormat gives each test's violation of the format, or "", and notes the bounds that none reaches.
func (v *verifier) checkFormat(ctx context.Context) ([]string, error) {
	format, ok := v.problem.Format.(*inputformat.Format)
	if !ok {
		return nil, nil
	}
	coverage := format.NewCoverage()
	findings, err := mapParallel(ctx, v.job.Tests, func(ctx context.Context, test judge.Test) (string, error) {
		if !hasInputToCheck(test) {
			return "", nil
		}
		input, err := v.engine.Open(test.Input)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return "", err
		}
		if err = coverage.Add(input); isViolation(err) {
			return test.Name + ": " + err.Error(), nil
		}
		return "", err
	})
	// Coverage ignores invalid inputs, so with any of those it could list a bound that a test does reach.
	if err == nil && strings.Join(findings, "") == "" {
		v.result.Unreached = coverage.Unreached()
	}
	return findings, err
}

// validations lists the distinct runs to make, and the validators that do not compile.
func (v *verifier) validations(ctx context.Context) (work []validation, broken []string) {
	unusable := map[string]error{}
	seen := map[string]bool{}
	own := map[string][]problems.Tool{}
	for _, test := range v.problem.Tests {
		own[test.Name] = test.Validators
	}
	for _, test := range v.job.Tests {
		validators := own[test.Name]
		if validators == nil {
			validators = v.problem.Validators
		}
		for _, validator := range validators {
			if !hasInputToCheck(test) && !validator.SeesProcedure {
				continue
			}
			name := validator.Program.Name
			validator = validate.ForTest(validator, test.Procedure)
			if _, tried := unusable[name]; !tried {
				_, err := v.validate(ctx, validator, test.Input)
				unusable[name] = err
				switch {
				case errors.Is(err, judge.ErrNoToolchain):
					v.result.Warnings = append(v.result.Warnings,
						fmt.Sprintf("the validator %s was skipped: %v", name, err))
				case err != nil:
					broken = append(broken, err.Error())
				}
			}
			given := judge.Test{Input: test.Input, Procedure: problems.Procedure{Args: validator.Args, Files: validator.Files}}
			key := name + " " + given.Key()
			if unusable[name] == nil && !seen[key] {
				seen[key] = true
				work = append(work, validation{validator, test})
			}
		}
	}
	return work, broken
}

// duplicates returns the sets of tests that have the same input and procedure. It ignores repeats in different groups, which
// is how subtasks nest, and a sample that is also a secret test.
func duplicates(tests []judge.Test) [][]string {
	type content struct {
		group, input string
		sample       bool
	}
	index := map[content]int{}
	var sets [][]string
	for _, test := range tests {
		given := judge.Test{Input: test.Input, Procedure: test.Procedure}
		key := content{test.Group, given.Key(), test.Sample || test.HasExample}
		if _, known := index[key]; !known {
			index[key] = len(sets)
			sets = append(sets, nil)
		}
		sets[index[key]] = append(sets[index[key]], test.Name)
	}
	return slices.DeleteFunc(sets, func(names []string) bool { return len(names) == 1 })
}
