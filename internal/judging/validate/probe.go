package validate

// This file finds the validators that cannot be relied on here.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/judging/sample"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// probesPerKind is how many samples, and how many secret tests, a validator is tried on.
	probesPerKind = 3
	maxProbeSize  = 64 << 10
	// emptyInputTime bounds a run whose result is not used, as a validator may loop on an empty input.
	emptyInputTime = time.Second
)

// probe is one of the problem's own tests, with its input.
type probe struct {
	test  problems.Test
	input []byte
}

// findUnusable returns the names of the validators to leave out, and adds a warning for each.
func (r *Rules) findUnusable(ctx context.Context, problem *problems.Problem) (map[string]bool, error) {
	if len(problem.Validators) == 0 {
		return nil, nil
	}
	unusable := map[string]bool{}
	probes := append(smallestTests(problem, true), smallestTests(problem, false)...)
	for i, validator := range problem.Validators {
		if validator.Protocol == "" {
			continue // It was named on the command line, perhaps to allow less than the tests do.
		}
		reason, err := r.whyUnusable(ctx, problem, i, probes)
		if errors.Is(err, judge.ErrInvalid) || errors.Is(err, judge.ErrNoToolchain) {
			reason = strings.TrimSpace(fmt.Sprintf("%.600s", err))
		} else if err != nil {
			return nil, err
		}
		if reason != "" {
			unusable[validator.Program.Name] = true
			r.Warnings = append(r.Warnings, fmt.Sprintf("the validator %s is left out: %s", validator.Program.Name, reason))
		}
	}
	return unusable, nil
}

// whyUnusable returns "" unless the validator at index refuses every probe. With no probes it only checks that
// the validator can be run.
func (r *Rules) whyUnusable(
	ctx context.Context, problem *problems.Problem, index int, probes []probe,
) (reason string, err error) {
	if len(probes) == 0 && !IsCTD(problem.Validators[index]) {
		limits := problems.Limits{Time: emptyInputTime, Memory: memory}
		_, err = r.engine.Run(ctx, problem.Validators[index].Command, judge.NewBlob(nil), limits)
		return "", err
	}
	for _, p := range probes {
		validator := validatorsOf(problem, p.test)[index]
		refusal, cpu, err := timed(ctx, r.engine, validator, judge.NewBlob(p.input))
		if refusal == "" || err != nil {
			r.usualTimes[validator.Program.Name] = cpu
			return "", err
		}
		reason = cmp.Or(reason, fmt.Sprintf("it refuses the problem's own tests, such as %s (%s)", p.test.Name, refusal))
	}
	return reason, nil
}

// startOf returns up to limit bytes of a test's input. ok is false if that is generated or cannot be read.
func startOf(test problems.Test, limit int) (start []byte, ok bool) {
	if test.Input == nil {
		return nil, false
	}
	data, err := test.Input.Open()
	if err != nil {
		return nil, false
	}
	start, err = io.ReadAll(io.LimitReader(data, int64(limit)))
	return start, errors.Join(err, data.Close()) == nil
}

// smallestTests returns a few of the secret tests, or of the others. It passes over inputs that are large,
// generated or unreadable.
func smallestTests(problem *problems.Problem, secret bool) (probes []probe) {
	limit := maxProbeSize
	for _, test := range problem.Tests {
		if isSecret(test) != secret {
			continue
		}
		input, ok := startOf(test, limit)
		if !ok || len(input) == limit || !sample.HasInput(test.Procedure, int64(len(input))) {
			continue
		}
		probes = append(probes, probe{test, input})
		slices.SortStableFunc(probes, func(a, b probe) int { return len(a.input) - len(b.input) })
		if len(probes) >= probesPerKind {
			probes = probes[:probesPerKind]
			limit = len(probes[probesPerKind-1].input)
		}
	}
	return probes
}
