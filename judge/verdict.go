package judge

import (
	"context"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/units"
	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/compare"
	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// maxShownInput is the size of the largest input that a result quotes.
const maxShownInput = 1 << 10

var limitVerdicts = map[sandbox.Limit]problems.Verdict{
	sandbox.CPULimit:    problems.TLE,
	sandbox.WallLimit:   problems.TLE,
	sandbox.MemoryLimit: problems.MLE,
	sandbox.OutputLimit: problems.OLE,
}

func (e *Engine) runTest(ctx context.Context, job Job, built *build.Built, test Test) (TestResult, error) {
	limits := runLimits(job.Limits, test.Answer.Size)
	var run execution
	defer run.close()
	err := e.timed(ctx, limits, &run.Outcome, func(limits sandbox.Limits) error {
		return e.execute(ctx, built.Spec(limits), test.Input, &run)
	})
	if err != nil {
		return TestResult{}, err
	}
	result := TestResult{
		Name: test.Name, Sample: test.Sample,
		CPUMillis: milliseconds(run.CPU), WallMillis: milliseconds(run.Wall), MemoryBytes: run.Memory,
	}
	if run.OK() {
		err = e.check(job.Checker, test, &run, &result)
	} else {
		result.Verdict, result.Message = failure(&run, built, limits)
	}
	if hasFailed(result) {
		result.Stderr = run.stderr.String()
		if test.Input.Size <= maxShownInput {
			result.Input = strings.ToValidUTF8(string(test.Input.Data), "\uFFFD")
		}
	}
	return result, err
}

func (e *Engine) check(checker problems.Checker, test Test, run *execution, result *TestResult) error {
	answer, err := e.Open(test.Answer)
	if err != nil {
		return err
	}
	d, err := compare.Compare(checker, answer, run.stdout.Reader())
	result.Verdict = problems.AC
	if d != nil {
		result.Verdict, result.Message = problems.WA, d.Message
		result.Difference = &Difference{Line: d.Line, Token: d.Token, Answer: d.Answer, Output: d.Output, Hint: d.Hint}
	}
	return err
}

// failure gives the verdict of a run that was not OK. A signal alone never
// means that memory ran out: the kernel or the language's runtime must say so.
func failure(run *execution, built *build.Built, limits sandbox.Limits) (problems.Verdict, string) {
	message := runner.Describe(run.Outcome, limits)
	if verdict, ok := limitVerdicts[run.Exceeded]; ok {
		return verdict, message
	}
	if run.Exceeded != "" {
		return problems.RTE, message
	}
	stderr, signs := run.stderr.String(), built.Language.OutOfMemory
	if i := slices.IndexFunc(signs, func(sign string) bool { return strings.Contains(stderr, sign) }); i >= 0 {
		return problems.MLE, "ran out of memory under the limit of " + units.FormatSize(limits.Memory) + " (" + signs[i] + ")"
	}
	if run.Signal == syscall.SIGSEGV && built.IsStillborn(limits.Memory) {
		return problems.MLE, "its global variables are far larger than the memory limit of " + units.FormatSize(limits.Memory)
	}
	return problems.RTE, message
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
