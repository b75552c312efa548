package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat"
	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// maxTestsNamed bounds the tests that one note lists.
const maxTestsNamed = 3

// checkConstraints gives the violations of each group's constraints. It passes over the tests that break the
// format itself, which have an entry in violations.
func (v *verifier) checkConstraints(ctx context.Context, violations []string) (findings []string, err error) {
	var tests []judge.Test
	for i, test := range v.job.Tests {
		if i < len(violations) && violations[i] == "" && hasInputToCheck(test) {
			tests = append(tests, test)
		}
	}
	for _, subtask := range validate.Subtasks(v.problem) {
		format, err := subtask.Narrow(v.problem.Format)
		if err != nil {
			findings = append(findings, err.Error())
		}
		if format == nil {
			continue
		}
		own := slices.DeleteFunc(slices.Clone(tests), func(test judge.Test) bool {
			return !slices.ContainsFunc(subtask.Tests, func(t problems.Test) bool { return t.Name == test.Name })
		})
		broken, err := v.violationsOf(ctx, format, own)
		if err != nil {
			return nil, err
		}
		for i, violation := range broken {
			if violation != "" {
				findings = append(findings, fmt.Sprintf("%s does not fit group %s: %s", own[i].Name, subtask.Name, violation))
			}
		}
	}
	return findings, nil
}

// violationsOf gives each test's violation of a format, or "".
func (v *verifier) violationsOf(ctx context.Context, format problems.Format, tests []judge.Test) ([]string, error) {
	return mapParallel(ctx, tests, func(ctx context.Context, test judge.Test) (string, error) {
		input, err := v.engine.Open(test.Input)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return "", err
		}
		if err = format.Validate(input); isViolation(err) {
			return err.Error(), nil
		}
		return "", err
	})
}

func isViolation(err error) bool {
	_, broken := errors.AsType[*inputformat.Violation](err)
	return broken || errors.Is(err, inputformat.ErrTooCostly)
}

// noteGroups notes the groups that nothing checks, and the tests that fit a group which does not count them.
func (v *verifier) noteGroups(ctx context.Context) error {
	if v.problem.Format == nil && len(v.problem.Validators) == 0 {
		return nil
	}
	distinct, rest := validate.Distinct(v.problem, validate.Scoring(v.problem))
	if len(rest) > 0 {
		v.result.Warnings = append(v.result.Warnings, "nothing checks which inputs belong in these groups, "+
			"as they have no constraints or validator flags of their own: "+validate.Names(rest))
	}
	// With flags, finding the tests that fit would take a run of the validators on every test for every group.
	if slices.ContainsFunc(v.problem.Tests, func(t problems.Test) bool { return t.Validators != nil }) {
		return v.noteLaxGroups(ctx, distinct)
	}
	if !slices.ContainsFunc(distinct, func(s validate.Subtask) bool { return len(s.Constraints) > 0 }) {
		return nil
	}
	for _, subtask := range slices.Backward(distinct) {
		if err := v.noteFittingTests(ctx, subtask); err != nil {
			return err
		}
	}
	return nil
}

func (v *verifier) noteLaxGroups(ctx context.Context, distinct []validate.Subtask) error {
	if len(distinct) < 2 || !v.result.Checks[0].OK { // What broke the check of the inputs would break this too.
		return nil
	}
	rules, err := validate.NewRules(ctx, v.engine, v.problem, "")
	if err != nil {
		return err
	}
	lax, err := rules.Lax(ctx)
	if len(lax) > 0 {
		v.result.Warnings = append(v.result.Warnings, validate.LaxWarning(lax))
	}
	return err
}

func (v *verifier) noteFittingTests(ctx context.Context, subtask validate.Subtask) error {
	format, err := subtask.Narrow(v.problem.Format)
	if err != nil {
		return nil //nolint:nilerr // checkConstraints has reported it.
	}
	if format == nil {
		format = v.problem.Format
	}
	groups := validate.WithRequired(v.problem, subtask.Group())
	seen := map[string]bool{}
	for _, test := range v.job.Tests {
		seen[test.Input.Hash] = seen[test.Input.Hash] || slices.Contains(groups, test.Group)
	}
	var others []judge.Test
	for _, test := range v.job.Tests {
		if !seen[test.Input.Hash] && !test.Sample && !test.HasExample && hasInputToCheck(test) {
			seen[test.Input.Hash] = true
			others = append(others, test)
		}
	}
	violations, err := v.violationsOf(ctx, format, others)
	var names []string
	for i, violation := range violations {
		if violation == "" {
			names = append(names, others[i].Name)
		}
	}
	if err != nil || len(names) == 0 {
		return err
	}
	list := suggest.List(names, maxTestsNamed)
	v.result.Warnings = append(v.result.Warnings,
		fmt.Sprintf("these tests also fit group %s, which does not count them: %s", subtask.Name, list))
	return nil
}
