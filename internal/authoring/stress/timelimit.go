package stress

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// timeLimit is a problem's time limit. Deriving it from the solutions can take minutes, so a search starts with
// the lowest that it could be, and derives it only when a program runs out of that.
type timeLimit struct {
	value atomic.Int64

	mu sync.Mutex
	// underived is nil once the value is final.
	underived *problems.Problem
	// onDerive, unless nil, is called before the solutions are first timed.
	onDerive func()
}

func newTimeLimit(problem *problems.Problem) *timeLimit {
	limit := &timeLimit{}
	limit.value.Store(int64(withoutTests(problem).Limits.Time))
	if problem.Limits.Time == 0 {
		limit.underived = problem
	}
	return limit
}

// OnDerivingLimit sets a function to call before the solutions are timed to derive the time limit.
func (t *Tester) OnDerivingLimit(call func()) { t.limit.onDerive = call }

// atLeast returns the limit as far as it is known.
func (l *timeLimit) atLeast() time.Duration { return time.Duration(l.value.Load()) }

// exactly returns the limit, and derives it if need be.
func (l *timeLimit) exactly(ctx context.Context, engine *judge.Engine) (time.Duration, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.underived != nil {
		if l.onDerive != nil {
			l.onDerive()
			l.onDerive = nil
		}
		job, err := engine.Prepare(ctx, l.underived, nil)
		if err != nil {
			return 0, err
		}
		l.value.Store(int64(job.Limits.Time))
		l.underived = nil
	}
	return l.atLeast(), nil
}
