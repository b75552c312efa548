// Package trial runs programs on one input that has no answer, and keeps what they write.
package trial

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/authoring/stress"
	"github.com/onlinejudge/onlinejudge/internal/judging/interactive"
	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Trial is an input, ready for programs to run on.
type Trial struct {
	// Answer is the reference's output, or the interactor's answer file.
	Answer []byte
	// Unchecked says why outputs are not checked. It is empty if they are.
	Unchecked string

	engine *judge.Engine
	job    judge.Job // with the input as its only test
}

// Run is what a program did on the input. If the output is not checked, AC means only that it ended normally.
type Run struct {
	Report judge.Report
	Output []byte
	Stderr string
	// Dialogue is nil unless the problem is interactive.
	Dialogue *interactive.Dialogue
}

// ErrNoInput says that a problem's programs read no input.
var ErrNoInput = errors.New("its tests are unit tests or calls, so its programs read no input")

// New prepares an input. With compare, outputs are checked where that is possible; an interactor always checks.
func New(
	ctx context.Context, engine *judge.Engine, problem *problems.Problem, input []byte, compare bool,
) (*Trial, error) {
	if !ReadsInput(problem) {
		return nil, fmt.Errorf("problem %s: %w", problem.ID, ErrNoInput)
	}
	input, _ = io.ReadAll(problem.Checker.Clean(bytes.NewReader(input))) // Reading memory cannot fail.
	bare := *problem
	if bare.Limits.Time != 0 {
		bare.Tests = nil // They are needed only to derive the limit.
	}
	job, err := engine.Prepare(ctx, &bare, nil)
	if err != nil {
		return nil, err
	}
	t := &Trial{engine: engine, job: job}
	t.job.Groups = nil
	t.job.Tests = []judge.Test{{Name: "input", Input: judge.NewBlob(input)}}
	switch {
	case !compare && problem.Interactor == nil:
		t.Unchecked = "this is the reference"
	case problem.Reference == nil && problem.Interactor == nil:
		t.Unchecked = "the problem has no reference"
	default:
		bare = *problem
		bare.Limits = job.Limits
		err = t.findAnswer(ctx, &bare, input)
	}
	if t.Unchecked != "" && problem.Interactor == nil {
		t.job = Unchecked(job, input)
	}
	return t, err
}

// findAnswer treats the input as a search for a failing one does. It sets either Answer or Unchecked.
func (t *Trial) findAnswer(ctx context.Context, problem *problems.Problem, input []byte) error {
	tester, err := stress.NewTester(ctx, t.engine, problem)
	var rules *validate.Rules
	if err == nil {
		rules, err = validate.NewRules(ctx, t.engine, problem, "")
	}
	var failure *stress.Failure
	if err == nil {
		tester.Check = rules.Refusal
		t.Answer, failure, err = tester.Answer(ctx, input)
	}
	obstacles := []error{stress.ErrCannotStress, judge.ErrInvalid, judge.ErrNoToolchain, validate.ErrBadConstraints}
	switch {
	case slices.ContainsFunc(obstacles, func(obstacle error) bool { return errors.Is(err, obstacle) }):
		t.Unchecked = strings.TrimPrefix(err.Error(), fmt.Sprintf("%v %s: ", stress.ErrCannotStress, problem.ID))
	case err != nil:
		return err
	case failure != nil && failure.Kind == stress.InvalidInput:
		t.Unchecked = "the input is invalid: " + failure.Test.Message
	case failure != nil:
		t.Unchecked = fmt.Sprintf("the reference gets %s: %s", failure.Test.Verdict, failure.Test.Message)
	default:
		t.job.Checker = tester.Checker()
		t.job.Tests[0] = tester.Test(input, t.Answer)
		t.job.Tests[0].Name = "input"
		return t.checkAnswer(ctx)
	}
	return nil
}

// checkAnswer sets Unchecked if a checker program rejects the answer as an output. Such a checker expects notes,
// and not an output, in the answer file.
func (t *Trial) checkAnswer(ctx context.Context) error {
	if t.job.Checker.Kind != problems.Custom || t.job.Interactor != nil {
		return nil
	}
	result, err := t.engine.Check(ctx, t.job, 0, t.job.Tests[0].Answer)
	if err == nil && result.Verdict != problems.AC {
		t.Unchecked = "the checker rejects the reference's own output: " + result.Message
	}
	return err
}

// Limits are those that programs run under.
func (t *Trial) Limits() problems.Limits { return t.job.Limits }

// Run runs a program on the input. After an error, the report has the verdict JE.
func (t *Trial) Run(ctx context.Context, program problems.Program) (Run, error) {
	job := t.job
	job.Submission = program
	if job.Interactor == nil {
		run, err := t.engine.Inspect(ctx, job)
		return Run{Report: run.Report, Output: run.Output, Stderr: run.Stderr}, err
	}
	report, err := t.engine.Judge(ctx, job, nil)
	run := Run{Report: report}
	if len(report.Tests) > 0 {
		run.Dialogue = interactive.Record(ctx, t.engine, job, job.Tests[0], report.Verdict)
		run.Stderr = cmp.Or(report.Tests[0].Stderr, run.Dialogue.Stderr)
	}
	return run, err
}

// HasVerdict is false for a run that ended normally and was not checked. An interactor that lacks its answer file
// may reject a right program, so that gives no verdict either.
func (t *Trial) HasVerdict(run Run) bool {
	return t.Unchecked == "" || run.Report.Verdict != problems.AC && run.Report.Verdict != problems.WA
}
