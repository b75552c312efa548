package stress

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// timeoutsToGiveUp is how often the reference may run out of time before longer inputs are no longer tried.
const timeoutsToGiveUp = 2

// guesses is what a tester has learnt of inferred inputs. They may be illegal, or too large for a brute force, so
// the reference gets only a short time on them.
type guesses struct {
	// areValidated says that a validator checks each of them.
	areValidated bool

	mu              sync.Mutex
	longestAnswered int
	// timeouts holds the lengths of the inputs on which the reference ran out of time.
	timeouts []int
}

// isHopeless reports whether the reference has run out of time on shorter inputs, and answered none as long.
func (g *guesses) isHopeless(length int) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	shorter := 0
	for _, timeout := range g.timeouts {
		if g.longestAnswered < timeout && timeout <= length {
			shorter++
		}
	}
	return shorter >= timeoutsToGiveUp
}

func (g *guesses) record(length int, verdict problems.Verdict) {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch verdict {
	case "":
		g.longestAnswered = max(g.longestAnswered, length)
	case problems.TLE:
		g.timeouts = append(g.timeouts, length)
	}
}

var referenceTooSlow = judge.Execution{Verdict: problems.TLE, Failure: "it ran out of time"}

// runReference runs the reference, with less time for an inferred input.
func (t *Tester) runReference(ctx context.Context, input []byte) (judge.Execution, error) {
	if t.guesses == nil {
		return t.engine.Answer(ctx, t.job, *t.reference, judge.NewBlob(input))
	}
	if t.guesses.isHopeless(len(input)) {
		return referenceTooSlow, nil
	}
	brief, cancel := context.WithTimeout(ctx, t.briefTime())
	defer cancel()
	run, err := t.engine.Answer(brief, t.job, *t.reference, judge.NewBlob(input))
	if err != nil && ctx.Err() == nil && errors.Is(brief.Err(), context.DeadlineExceeded) {
		run, err = referenceTooSlow, nil
	}
	if err != nil {
		return run, err
	}
	t.guesses.record(len(input), run.Verdict)
	if run.Verdict == "" && t.job.Checker.Kind == problems.Custom {
		// On an input that breaks a promise, the checker often rejects the reference's output, or gives up.
		result, err := t.engine.Check(ctx, t.jobOn(input, run.Stdout), 0, judge.NewBlob(run.Stdout))
		if err != nil {
			result.Message = err.Error()
		}
		if err != nil || result.Verdict != problems.AC {
			run = judge.Execution{Verdict: problems.WA, Failure: "the checker does not accept its output: " + result.Message}
		}
	}
	return run, ctx.Err()
}

// briefTime is how long the reference is given for an input that may be illegal.
func (t *Tester) briefTime() time.Duration { return 2*t.limit.atLeast() + time.Second }
