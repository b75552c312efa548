// Package validate decides whether an input obeys its problem's rules.
package validate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	defaultTime = 10 * time.Second
	memory      = 2 << 30
	icpcValid   = 42
)

// overLimitError says that a validator ran out of time or memory.
type overLimitError string

func (e overLimitError) Error() string { return string(e) }

// ForTest returns the validator with the test's arguments and files, if it is one that takes them.
func ForTest(validator problems.Tool, procedure problems.Procedure) problems.Tool {
	if validator.SeesProcedure {
		validator.Args = slices.Concat(validator.Args, procedure.Args)
		validator.Files = procedure.Files
	}
	return validator
}

// With runs one validator, and returns why it refuses the input, or "" if it does not.
// A validator with no protocol may exit with 0 or 42 for a valid input.
func With(ctx context.Context, engine *judge.Engine, validator problems.Tool, input judge.Blob) (string, error) {
	refusal, _, err := timed(ctx, engine, validator, input)
	return refusal, err
}

// timed is [With], and also returns the CPU time of a validator that is a program.
func timed(
	ctx context.Context, engine *judge.Engine, validator problems.Tool, input judge.Blob,
) (refusal string, cpu time.Duration, err error) {
	limits := problems.Limits{Time: cmp.Or(validator.Time, defaultTime), Memory: memory}
	if IsCTD(validator) {
		refusal, err = withCTD(ctx, engine, validator.Program, input, limits.Time)
		return refusal, 0, err
	}
	run, err := engine.Run(ctx, validator.Command, input, limits)
	if err != nil {
		return "", 0, err
	}
	if run.Exceeded != "" {
		return "", 0, overLimitError(fmt.Sprintf("the validator %s %s", validator.Program.Name, run.Failure))
	}
	if run.ExitCode == icpcValid && validator.Protocol != problems.Testlib ||
		run.ExitCode == 0 && validator.Protocol != problems.ICPC {
		return "", run.CPU, nil
	}
	// The last line of a stack trace is its cause.
	message := strings.TrimSpace(cmp.Or(run.Stderr, string(run.Stdout)))
	message = message[strings.LastIndexByte(message, '\n')+1:]
	if run.OK() {
		message = "exited with code 0, where the ICPC protocol wants 42 for a valid input"
	}
	message = strings.ToValidUTF8(cmp.Or(message, run.Failure), "\uFFFD")
	return fmt.Sprintf("%s: %.300s", validator.Program.Name, message), run.CPU, nil
}
