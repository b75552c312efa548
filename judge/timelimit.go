package judge

import (
	"context"
	"encoding/json"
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
// that cannot be built or run here. The timing is cached, so the limit stays the same
// until a solution, a toolchain or a test changes.
func (e *Engine) deriveTimeLimit(
	ctx context.Context, problem *problems.Problem, job Job, onEvent func(Event),
) (time.Duration, error) {
	job.Limits.Time = timingLimit
	slowest := time.Duration(-1)
	cause := ""
	for _, solution := range problem.Solutions {
		if !solution.SetsTime {
			continue
		}
		job.Submission = job.Program(solution.Program)
		taken, err := e.slowestTest(ctx, job, onEvent)
		if errors.Is(err, ErrInvalid) || errors.Is(err, ErrNoToolchain) {
			cause = "\n" + err.Error()
			continue
		}
		if err != nil {
			return 0, fmt.Errorf("problem %s: timing %s: %w", problem.ID, solution.Program.Name, err)
		}
		slowest = max(slowest, taken)
	}
	if slowest < 0 {
		return 0, fault.Invalidf("problem %s states no time limit, "+
			"and has no accepted solution that runs here to derive one from; "+
			"give --time, or put the seconds in a file named .timelimit%s", problem.ID, cause)
	}
	return problem.Timing.Limit(slowest), nil
}

// slowestTest returns the solution's longest CPU time on a test, or a negative time if it finishes no
// test.
func (e *Engine) slowestTest(ctx context.Context, job Job, onEvent func(Event)) (time.Duration, error) {
	key, err := e.timingKey(job)
	if err != nil {
		return 0, err
	}
	stored, err := e.blobs.derive(ctx, key, func(ctx context.Context, to io.Writer) error {
		report, err := e.Judge(ctx, job, asPreparing(onEvent))
		if err != nil {
			return err
		}
		slowest := -1.0
		for _, test := range report.Tests {
			if test.Verdict == problems.AC || test.Verdict == problems.WA {
				slowest = max(slowest, test.CPUMillis)
			}
		}
		slowest *= float64(job.Limits.Time) / float64(report.Limits.Time) // undoes the language's multiplier
		_, err = fmt.Fprint(to, time.Duration(slowest*float64(time.Millisecond)))
		return err
	})
	if err != nil {
		return 0, err
	}
	return time.ParseDuration(string(stored.Data))
}

// timingKey covers all that a solution's running time depends on.
func (e *Engine) timingKey(job Job) (cache.Key, error) {
	program, err := e.builder.Key(job.Submission)
	if err != nil {
		return "", err
	}
	interactor, err := json.Marshal(job.Interactor)
	parts := []string{"timing-2" + setupOf(job, problems.Procedure{}).key(), string(program), string(interactor), fmt.Sprint(job.Limits)}
	if multipliers := job.Languages.TimeMultipliers; len(multipliers) > 0 {
		parts = append(parts, fmt.Sprint(multipliers))
	}
	if job.Passes > 0 { // The checker then writes inputs.
		parts = append(parts, fmt.Sprint(job.Passes), hashOfProcedure(problems.Procedure{Checker: &job.Checker}))
	}
	for _, test := range job.Tests {
		parts = append(parts, test.Key())
	}
	return cache.KeyOf(parts...), err
}

// asPreparing passes events on to onEvent as events of the stage [Preparing].
func asPreparing(onEvent func(Event)) func(Event) {
	if onEvent == nil {
		return nil
	}
	return func(event Event) { onEvent(Event{Stage: Preparing, Done: event.Done, Total: event.Total}) }
}
