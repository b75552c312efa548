// Package validate decides whether an input obeys its problem's rules.
package validate

import (
	"cmp"
	"context"
	"fmt"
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

// With runs one validator, and returns why it refuses the input, or "" if it does not.
// A validator with no protocol may speak either.
func With(ctx context.Context, engine *judge.Engine, validator problems.Tool, input judge.Blob) (refusal string, err error) {
	run, err := engine.Run(ctx, validator.Command, input, problems.Limits{Time: cmp.Or(validator.Time, defaultTime), Memory: memory})
	if err != nil {
		return "", err
	}
	if run.Exceeded != "" {
		return "", fmt.Errorf("the validator %s %s", validator.Program.Name, run.Failure)
	}
	if run.ExitCode == icpcValid && validator.Protocol != problems.Testlib || run.ExitCode == 0 && validator.Protocol != problems.ICPC {
		return "", nil
	}
	// The last line of a stack trace is its cause.
	said := strings.TrimSpace(cmp.Or(run.Stderr, string(run.Stdout)))
	said = said[strings.LastIndexByte(said, '\n')+1:]
	if run.OK() {
		said = "exited with code 0, where the ICPC protocol wants 42 for a valid input"
	}
	return fmt.Sprintf("%s: %.300s", validator.Program.Name, strings.ToValidUTF8(cmp.Or(said, run.Failure), "\uFFFD")), nil
}
