package judge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/problems"
)

// timingLimit is the time limit while the real one is being found.
const timingLimit = time.Minute

// deriveTimeLimit times the solutions that set the limit. It passes over those
// that cannot be built here. The timing is cached, so the limit stays the same
// until a solution, a toolchain or a test changes.
func (e *Engine) deriveTimeLimit(ctx context.Context, problem *problems.Problem, job Job, onEvent func(Event)) (time.Duration, error) {
	job.Limits.Time = timingLimit
	slowest := time.Duration(-1)
	for _, solution := range problem.Solutions {
		if !solution.SetsTime {
			continue
		}
		job.Submission = solution.Program
		job.Submission.Include = job.Include
		taken, err := e.slowestTest(ctx, job, onEvent)
		if err != nil && !errors.Is(err, errUnfit) {
			return 0, fmt.Errorf("problem %s: timing %s: %w", problem.ID, solution.Program.Name, err)
		}
		if err == nil {
			slowest = max(slowest, taken)
		}
	}
	if slowest < 0 {
		return 0, fault.Invalidf("problem %s states no time limit, and has no accepted solution that runs here to derive one from; "+
			"give --time, or put the seconds in a file named .timelimit", problem.ID)
	}
	return problem.Timing.Limit(slowest), nil
}

var errUnfit = errors.New("the solution cannot be timed")

func (e *Engine) slowestTest(ctx context.Context, job Job, onEvent func(Event)) (time.Duration, error) {
	program, err := e.builder.Key(job.Submission)
	if err != nil {
		return 0, errors.Join(errUnfit, err)
	}
	parts := []string{"timing", string(program), fmt.Sprint(job.Limits.Memory)}
	for _, test := range job.Tests {
		parts = append(parts, test.Input.Hash)
	}
	stored, err := e.blobs.derive(ctx, cache.KeyOf(parts...), func(to io.Writer) error {
		report, err := e.Judge(ctx, job, asPreparing(onEvent))
		if err != nil {
			return err
		}
		slowest := -1.0
		for _, test := range report.Tests {
			if test.Verdict != problems.TLE {
				slowest = max(slowest, test.CPUMillis)
			}
		}
		if slowest < 0 {
			return errUnfit
		}
		_, err = fmt.Fprint(to, time.Duration(slowest*float64(time.Millisecond)))
		return err
	})
	if err != nil {
		return 0, err
	}
	return time.ParseDuration(string(stored.Data))
}

func asPreparing(onEvent func(Event)) func(Event) {
	if onEvent == nil {
		return nil
	}
	return func(event Event) { onEvent(Event{Stage: Preparing, Done: event.Done, Total: event.Total}) }
}
