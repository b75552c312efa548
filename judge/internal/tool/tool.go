// Package tool runs a problem's own checkers and interactors in the sandbox,
// and reads their replies by the ICPC protocol or by testlib's.
package tool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/judge/internal/spool"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

const (
	defaultTime = 10 * time.Second
	messageKept = 2 << 10
	// feedbackDir is the tool's working folder, in the form that the ICPC protocol wants.
	feedbackDir = "./"
)

// Tool is a checker or an interactor that is ready to run.
type Tool struct {
	problems.Tool
	// Role is "checker" or "interactor", for messages.
	Role  string
	Built *build.Built
	// Scores is set when the problem has groups, as only then do partial scores count.
	Scores bool
	// MultiPass is set when the tool may ask for another pass.
	MultiPass bool
}

// Limits bound one run of the tool.
func (t Tool) Limits() sandbox.Limits {
	cpu := cmp.Or(t.Time, defaultTime)
	return sandbox.Limits{CPU: cpu, Wall: 2 * cpu, Memory: 2 << 30, Output: 1 << 30, Disk: 512 << 20, Processes: 128}
}

// spec describes a run of the tool on a test. outputFile is passed only to a testlib tool, which takes it
// between the input and the answer.
func (t Tool) spec(
	testDir *TestDir, outputFile string, testArgs []string,
) (spec sandbox.Spec, stderr *spool.Ends, err error) {
	files := []string{testDir.path(inputFile), testDir.path(answerFile), feedbackDir}
	if t.Protocol == problems.Testlib {
		files = []string{testDir.path(inputFile), outputFile, testDir.path(answerFile)}
	}
	spec = t.Built.ToolSpec(t.Limits(), slices.Concat(files, t.Args, testArgs)...)
	stderr = &spool.Ends{Size: messageKept}
	spec.Read = append(spec.Read, testDir.dir)
	spec.Stderr = stderr
	if testDir.isLaterPass { // That folder also holds any files of its own that the tool started with.
		spec.CopyIn = testDir.path(earlierFeedback)
	}
	spec.CopyOut, err = testDir.resetFeedbackDir()
	return spec, stderr, err
}

// Check runs a checker on an output.
func (t Tool) Check(
	ctx context.Context, pool *sandbox.Pool, testDir *TestDir, output *io.SectionReader, testArgs []string,
) (Result, error) {
	var stdin io.Reader = io.NewSectionReader(output, 0, output.Size())
	if t.Protocol == problems.Testlib {
		if err := testDir.write(outputFile, stdin); err != nil {
			return Result{}, err
		}
		stdin = nil
	}
	spec, stderr, err := t.spec(testDir, testDir.path(outputFile), testArgs)
	if err != nil {
		return Result{}, err
	}
	spec.Stdin = stdin
	spec.Stdout = stderr
	outcome, err := pool.Run(ctx, spec)
	if err != nil {
		return Result{}, t.wrapStartError(err)
	}
	return t.parseResult(outcome, stderr.String(), testDir)
}

// wrapStartError reports a tool that cannot start as a failure of that tool. Callers would otherwise take
// [sandbox.ErrCannotExecute] to be about the submission.
func (t Tool) wrapStartError(err error) error {
	if errors.Is(err, sandbox.ErrCannotExecute) {
		return t.failed(err.Error())
	}
	return err
}

// failed returns the error for a failure of the tool itself, which is not retried.
func (t Tool) failed(cause string) error {
	return runner.Permanent(fmt.Errorf("the %s %s failed: %s", t.Role, t.Program.Name, strings.TrimSpace(cause)))
}
