package judge

import (
	"cmp"
	"context"
	"strings"
	"syscall"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/internal/warm"
	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/judge/internal/tool"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// maxShownInput is the size of the largest input that a result quotes.
const maxShownInput = 1 << 10

// checkResult is the verdict on one output, with the first difference if a built-in checker found one.
type checkResult struct {
	tool.Result
	difference *Difference
}

// testRun is the outcome of running and checking one test. Tests with the same [Test.Key] share one.
type testRun struct {
	checkResult
	outcome sandbox.Outcome
	stderr  string
	// passInput is the input of the last pass of a multi-pass test.
	passInput *Blob
}

// runTest runs the submission on the test and checks its output.
func (t *judging) runTest(ctx context.Context, test Test) (testRun, error) {
	limits := runLimits(t.job.Limits, test.Answer.Size)
	switch {
	case t.outputs != nil:
		return t.checkSentOutput(ctx, test, limits)
	case test.Procedure.Suite != "":
		return t.runOfCase(test)
	case test.Procedure.Call:
		return t.runCall(ctx, test, limits)
	case t.job.Passes > 0 && (t.interactor != nil || len(t.checkersOf(test)) > 0):
		return t.runPasses(warm.Forbid(ctx), test, limits)
	case t.interactor != nil:
		return t.interact(ctx, test, limits)
	}
	return t.runPlainTest(ctx, test, limits)
}

// runProgram runs the submission once on the test's input, and calls check if it ends normally.
func (t *judging) runProgram(
	ctx context.Context, test Test, limits sandbox.Limits,
	check func(context.Context, Test, *execution) (checkResult, error),
) (tested testRun, err error) {
	var run execution
	defer run.close()
	err = t.runTimed(ctx, limits, &run.Outcome, func(limits sandbox.Limits) error {
		spec := t.submission.Spec(limits, test.Procedure.Args...)
		return t.executeBuilt(ctx, t.submission, spec, setupOf(t.job, test.Procedure), test.Input, &run)
	})
	if err != nil {
		return tested, err
	}
	tested = testRun{outcome: run.Outcome, stderr: t.submission.RestoreNames(run.stderr.String())}
	output, err := run.output()
	if err == nil {
		err = t.inspection.keep(output, tested.stderr)
	}
	if err != nil {
		return testRun{}, err
	}
	if run.endedNormally(test.Procedure.ExitCode) {
		tested.checkResult, err = check(ctx, test, &run)
	} else {
		var advice string
		tested.Verdict, tested.Message = tested.failure(t.submission, limits)
		advice, err = t.adviceOnCrash(test, tested, output)
		tested.Message += advice
	}
	if err != nil {
		return tested, err
	}
	return t.checkMemory(ctx, test, tested)
}

// result converts the run to a TestResult with the test's name and points.
func (o testRun) result(test Test) TestResult {
	result := TestResult{
		Name: test.Name, Sample: test.Sample, Verdict: o.Verdict, Score: o.Score(test.Points),
		CPUMillis: milliseconds(o.outcome.CPU), WallMillis: milliseconds(o.outcome.Wall), MemoryBytes: o.outcome.Memory,
		Message: o.Message, Difference: o.difference, MaxScore: test.maxScore(),
	}
	if hasFailed(result) {
		result.Score = test.FailPoints
		result.Stderr = o.stderr
		result.Command = strings.ToValidUTF8(escape.Command(test.Procedure.Args), "\uFFFD")
		if input := cmp.Or(o.passInput, &test.Input); input.Size <= maxShownInput {
			result.Input = strings.ToValidUTF8(string(input.Data), "\uFFFD")
		}
	}
	return result
}

// failure gives the verdict of a run that was not OK. A signal alone never
// means that memory ran out: the kernel or the language's runtime must say so.
func (o testRun) failure(built *build.Built, limits sandbox.Limits) (problems.Verdict, string) {
	run := o.outcome
	message := runner.Describe(run, limits)
	if verdict, ok := runner.LimitVerdicts[run.Exceeded]; ok {
		return verdict, message
	}
	if run.Exceeded != "" {
		return problems.RTE, message
	}
	for _, text := range built.Language.OutOfMemory {
		if strings.Contains(o.stderr, text) {
			limit := units.FormatSize(limits.Memory)
			return problems.MLE, "ran out of memory under the limit of " + limit + " (" + text + ")"
		}
	}
	if run.Signal == syscall.SIGSEGV && built.StaticDataTooLarge(limits.Memory) {
		return problems.MLE, "its global variables are far larger than the memory limit of " +
			units.FormatSize(limits.Memory)
	}
	if limits.ReadOnly && wasRefused.MatchString(o.stderr) {
		message += readOnlyAdvice
	}
	return problems.RTE, message
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
