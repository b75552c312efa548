package judge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/onlinejudge/onlinejudge/internal/units"
	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// fullScore is shared equally among the tests.
const fullScore = 100

// Judge implements [Judger].
func (e *Engine) Judge(ctx context.Context, job Job, onEvent func(Event)) (Report, error) {
	report := Report{
		Problem: job.Problem, Submission: job.Submission.Name, MaxScore: fullScore,
		Limits: job.Limits, Isolation: e.Host().Level, Tests: []TestResult{},
	}
	err := e.judge(ctx, job, onEvent, &report)
	if errors.Is(err, sandbox.ErrCannotExecute) && report.Language == "executable" {
		err = fault.Invalidf("%s: %w; submit its source, or link it statically", job.Submission.Name, err)
	}
	if err != nil {
		report.Verdict, report.Score, report.Message = problems.JE, 0, strings.ToValidUTF8(err.Error(), "\uFFFD")
	}
	return report, err
}

func (e *Engine) judge(ctx context.Context, job Job, onEvent func(Event), report *Report) error {
	if len(job.Tests) == 0 {
		return fault.Invalidf("problem %s: there are no tests", job.Problem)
	}
	if err := job.Limits.Validate(); err != nil {
		return fault.Invalidf("problem %s: %w", job.Problem, err)
	}
	l, err := e.builder.Languages.Identify(job.Submission)
	if err != nil {
		return err
	}
	report.Language = l.ID
	newProgress(onEvent, Compiling, len(job.Tests))
	built, err := e.builder.Build(ctx, job.Submission)
	if err != nil {
		return err
	}
	defer built.Release()
	report.Notes, report.Message = slices.Clone(built.Notes), built.Log
	if built.Failed {
		report.Verdict = problems.CE
		return nil
	}
	if limit := e.Host().MaxStack; limit != 0 && limit < job.Limits.Memory {
		report.Notes = append(report.Notes, "this host caps the stack at "+units.FormatSize(limit)+", below the memory limit")
	}
	report.Tests, err = e.runTests(ctx, job, built, newProgress(onEvent, Testing, len(job.Tests)))
	report.Verdict, report.Score = score(report.Tests, len(job.Tests))
	return err
}

// runTests gives the same results at any parallelism: with FailFast, exactly
// the tests up to the first that fails.
func (e *Engine) runTests(ctx context.Context, job Job, built *build.Built, progress *progress) ([]TestResult, error) {
	results := make([]TestResult, len(job.Tests))
	var failed atomic.Int64 // one more than the index of a test that failed
	err := e.forEach(ctx, len(job.Tests), func(ctx context.Context, i int) error {
		if at := int(failed.Load()); job.FailFast && at != 0 && i >= at {
			return nil
		}
		result, err := e.runTest(ctx, job, built, job.Tests[i])
		if err != nil {
			return fmt.Errorf("test %s: %w", job.Tests[i].Name, err)
		}
		if result.Verdict != problems.AC {
			failed.CompareAndSwap(0, int64(i+1))
		}
		results[i] = result
		progress.advance(&result)
		return nil
	})
	results = slices.DeleteFunc(results, func(result TestResult) bool { return result.Verdict == "" })
	if first := slices.IndexFunc(results, hasFailed); job.FailFast && first >= 0 {
		results = results[:first+1]
	}
	return results, err
}

func hasFailed(result TestResult) bool { return result.Verdict != problems.AC }

func score(results []TestResult, tests int) (problems.Verdict, float64) {
	verdict, passed := problems.AC, 0
	for _, result := range slices.Backward(results) {
		if hasFailed(result) {
			verdict = result.Verdict
		} else {
			passed++
		}
	}
	return verdict, fullScore * float64(passed) / float64(tests)
}
