package judge

// This file runs the tests that call a Python function. The input of such a test is the call, and its answer is
// the expected value.

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/pyvalue"
	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/pycall"
	"github.com/onlinejudge/onlinejudge/judge/internal/tool"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// callFormat is part of the key of a cached answer. Change it when the driver would write another.
const callFormat = "call-1"

// wrongLanguageForCalls returns a message if the tests call functions that a program in the language cannot have.
func wrongLanguageForCalls(tests []Test, built *build.Built) string {
	if built.CanCall() || !slices.ContainsFunc(tests, func(test Test) bool { return test.Procedure.Call }) {
		return ""
	}
	return "the tests of this problem call Python 3 functions, but this program is " +
		cmp.Or(built.Language.Name, built.Language.ID) + ": submit a .py file that defines them"
}

// entryForCalls returns the program's entry. A folder of Python files that is only called needs none, so any of
// its files will do: the driver finds the one that defines the function.
func entryForCalls(tests []Test, program problems.Program) string {
	isPython := func(file problems.File) bool { return strings.HasSuffix(file.Name, ".py") }
	first := slices.IndexFunc(program.Files, isPython)
	if program.Entry != "" || first < 0 || !slices.ContainsFunc(program.Files[first+1:], isPython) ||
		len(tests) == 0 || slices.ContainsFunc(tests, func(test Test) bool { return !test.Procedure.Call }) {
		return program.Entry
	}
	return program.Files[first].Name
}

// runCall has the submission evaluate the test's call, and checks the value.
func (t *judging) runCall(ctx context.Context, test Test, limits sandbox.Limits) (tested testRun, err error) {
	var run execution
	defer run.close()
	err = t.runTimed(ctx, limits, &run.Outcome, func(limits sandbox.Limits) error {
		return t.executeCall(ctx, t.submission, test, limits, &run)
	})
	if err != nil {
		return tested, err
	}
	tested, report, err := readCall(t.submission, &run, limits)
	if err != nil || tested.Verdict != "" {
		return tested, err
	}
	value := report.Text + "\n"
	if report.Kind == pycall.Unfit {
		value = "<" + report.Text + ">\n"
	}
	output := io.NewSectionReader(strings.NewReader(value), 0, int64(len(value)))
	if err := t.inspection.keep(output, tested.stderr); err != nil {
		return tested, err
	}
	switch {
	case len(t.checkersOf(test)) == 0:
		tested.checkResult, err = t.compareValue(test, report)
	case report.Kind == pycall.Unfit:
		tested.Verdict, tested.Message = problems.WA, "returned "+report.Text+", which cannot be checked"
	default:
		tested.checkResult, err = t.check(ctx, test, output)
	}
	return tested, err
}

// executeCall is [Engine.execute] for the driver, with the test's files.
func (e *Engine) executeCall(
	ctx context.Context, built *build.Built, test Test, limits sandbox.Limits, run *execution,
) error {
	limits.Output = 2 * pyvalue.MaxSize // Only the driver's report counts.
	return e.executeWith(ctx, built.AsCall(built.Spec(limits)), runSetup{Files: test.Procedure.Files}, test.Input, run)
}

// readCall interprets a run of the driver. The result has a verdict only if the call returned nothing.
func readCall(built *build.Built, run *execution, limits sandbox.Limits) (testRun, pycall.Report, error) {
	tested := testRun{outcome: run.Outcome, stderr: built.RestoreNames(run.stderr.String())}
	if !run.OK() {
		tested.Verdict, tested.Message = tested.failure(built, limits)
		return tested, pycall.Report{}, nil
	}
	report, err := pycall.ReadReport(run.stdout.Reader())
	if report.Printed != "" {
		tested.stderr = "The call printed:\n" + strings.TrimSuffix(report.Printed, "\n") + "\n" + tested.stderr
	}
	switch report.Kind {
	case pycall.Setup:
		err = fmt.Errorf("%s", built.RestoreNames(report.Text))
	case pycall.Failed:
		tested.Verdict, tested.Message = problems.RTE, built.RestoreNames(report.Text)
	}
	return tested, report, err
}

// compareValue compares the value that a call returned with the test's answer.
func (t *judging) compareValue(test Test, report pycall.Report) (checkResult, error) {
	answer, err := t.blobs.open(test.Answer)
	if err != nil {
		return checkResult{}, err
	}
	text, err := io.ReadAll(io.LimitReader(answer, pyvalue.MaxSize+2))
	if err != nil {
		return checkResult{}, err
	}
	want, err := pyvalue.Parse(strings.TrimSuffix(string(text), "\n"))
	if err != nil {
		return checkResult{}, fmt.Errorf("the answer is not a Python value: %w", err)
	}
	d := pycall.Compare(t.checkerOf(test), want, report)
	if d == nil {
		return checkResult{Result: tool.Result{Verdict: problems.AC}}, nil
	}
	return checkResult{
		tool.Result{Verdict: problems.WA, Message: d.Message},
		&Difference{Line: 1, Token: 1, Answer: d.Answer, Output: d.Output, Hint: d.Hint},
	}, nil
}

// compareWrittenValue is [judging.compareValue] for an output that holds the value as a literal.
func (t *judging) compareWrittenValue(test Test, output io.Reader) (checkResult, error) {
	text, err := io.ReadAll(io.LimitReader(output, pyvalue.MaxSize+2))
	if err != nil {
		return checkResult{}, err
	}
	return t.compareValue(test, pycall.Report{Kind: pycall.Returned, Text: strings.TrimSuffix(string(text), "\n")})
}

// callReference has the reference evaluate a call. If the result has no Verdict, its Stdout is the value.
func (e *Engine) callReference(
	ctx context.Context, reference problems.Program, test Test, problemLimits problems.Limits,
) (Execution, error) {
	built, err := e.buildProblemProgram(ctx, reference)
	if err != nil {
		return Execution{}, err
	}
	defer built.Release()
	if !built.CanCall() {
		return Execution{}, fault.Invalidf("the reference %s cannot be called: write it in Python 3", reference.Name)
	}
	limits := runLimits(producerLimits(problemLimits), 0)
	var run execution
	defer run.close()
	err = e.blobs.withRebuild(ctx, func() error {
		return e.runner.WithSlot(ctx, func() error {
			return e.executeCall(ctx, built, test, limits, &run)
		})
	})
	if err := cmp.Or(built.CheckFiles(err != nil || !run.OK()), err); err != nil {
		return Execution{}, err
	}
	tested, report, err := readCall(built, &run, limits)
	if report.Kind == pycall.Setup {
		err = fault.Invalidf("%w", err)
	}
	result := Execution{Outcome: run.Outcome, Verdict: tested.Verdict, Failure: tested.Message, Stderr: tested.stderr}
	if report.Kind == pycall.Unfit {
		result.Verdict = problems.WA
		result.Failure = "returned " + report.Text + ", which cannot be compared; " +
			"have the call turn it into plain values, as list(...) or len(...) would"
	}
	if result.Verdict == "" {
		result.Stdout = []byte(report.Text + "\n")
	}
	return result, err
}

// produceValue returns the value that the reference gives for the test's call, which is cached.
func (e *Engine) produceValue(ctx context.Context, problem *problems.Problem, test Test) (Blob, error) {
	reference := jobFor(problem).Program(*problem.Reference)
	program, err := e.builder.Key(reference)
	if err != nil {
		return Blob{}, err
	}
	key := cache.KeyOf(callFormat, string(program), test.Key())
	return e.blobs.derive(ctx, key, func(ctx context.Context, to io.Writer) error {
		result, err := e.callReference(ctx, reference, test, problem.Limits)
		if err != nil {
			return err
		}
		if result.Verdict != "" {
			return fault.Invalidf("the reference %s failed: %s", reference.Name,
				strings.TrimSpace(result.Failure+"\n"+result.Stderr))
		}
		_, err = to.Write(result.Stdout)
		return err
	})
}
