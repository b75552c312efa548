package stress

import (
	"context"
	"fmt"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/parallel"
	"github.com/onlinejudge/onlinejudge/internal/warm"
)

// maxIdle is how many cases in a row may be repeats, or too long, before the source counts as exhausted.
const maxIdle = 3000

// SkipCause is why no program was judged on a case.
type SkipCause string

// The causes of skipping a case.
const (
	// Refused is an input that a validator refuses.
	Refused SkipCause = "refused"
	// Unanswered is an inferred input on which the reference fails, or is too slow.
	Unanswered SkipCause = "unanswered"
	// Disputed is an input on which another accepted solution fails too.
	Disputed SkipCause = "disputed"
	// Repeated is an inferred input that has been tried before.
	Repeated SkipCause = "repeated"
)

// SkipCauses lists the causes, in the order of a report.
var SkipCauses = []SkipCause{Refused, Unanswered, Disputed, Repeated}

// Skipped sums up the cases that were skipped for one cause.
type Skipped struct {
	Count int
	// Reason is that of the lowest such case.
	Reason string
}

// searchState hands out the case numbers in order, and keeps the lowest that went wrong.
type searchState struct {
	sync.Mutex
	next int
	// counted has the cases below settled, which have all ended. Later ones wait in pending, so that the counts
	// never include a case above the one that fails, and do not depend on the order in which cases end.
	counted Result
	settled int
	pending map[int]attempt
	// tried has the inferred inputs of the settled cases, and idle counts the latest run of repeats among those.
	tried inputSet
	idle  int
	// shorterThan, unless 0, leaves out the inputs of this length or more.
	shorterThan int
	// isCold says that warm runs have led to a failure that cold runs do not show, and so are no longer used.
	isCold atomic.Bool

	// stopAt is the lowest case or example with a failure or an error. It holds only if stopped.
	stopAt  int
	stopped bool
	failing Case
	failure *Failure
	err     error
}

func newSearchState() *searchState {
	return &searchState{
		pending: map[int]attempt{}, tried: inputSet{}, counted: Result{Skipped: map[SkipCause]Skipped{}},
	}
}

// stop records a failure or an error, unless there is one with a lower number. The lock must be held.
func (t *searchState) stop(n int, c Case, failure *Failure, err error) {
	if t.stopped && t.stopAt < n {
		return
	}
	t.stopAt = n
	t.stopped = true
	t.failing = c
	t.failure = failure
	t.err = err
}

// resume goes on after a failure, to look for a shorter one.
func (t *searchState) resume(shorterThan int) {
	t.shorterThan = shorterThan
	t.next = t.settled
	clear(t.pending)
	t.stopped = false
	t.failure = nil
}

// settle counts a case that has ended. The lock must be held.
func (t *searchState) settle(n int, ended attempt) {
	t.pending[n] = ended
	for t.idle <= maxIdle && (!t.stopped || t.settled <= t.stopAt) {
		ended, ok := t.pending[t.settled]
		if !ok {
			break
		}
		delete(t.pending, t.settled)
		t.settled++
		t.count(ended)
	}
}

func (t *searchState) count(ended attempt) {
	if hash := ended.inferred; hash != nil && ended.failure == nil {
		if t.tried[*hash] { // It ran at the same time as the case that it repeats.
			ended = attempt{skipped: Repeated}
		}
		t.tried.addHash(*hash)
	}
	t.idle++
	if ended.skipped != Repeated {
		t.idle = 0
	}
	if ended.tooSlow {
		t.counted.TooSlow++
	}
	if ended.skipped != "" {
		skipped := t.counted.Skipped[ended.skipped]
		if skipped.Count++; skipped.Count == 1 {
			skipped.Reason = ended.reason
		}
		t.counted.Skipped[ended.skipped] = skipped
	}
}

func (t *searchState) result() Result {
	result := t.counted
	result.Skipped = maps.Clone(result.Skipped)
	result.Runs = t.settled
	result.Exhausted = t.idle > maxIdle && t.shorterThan == 0
	result.Failure = t.failure
	if t.failure != nil && t.failure.Example == "" {
		result.Runs = t.stopAt + 1 // After an interrupt, lower cases may not have ended.
	}
	return result
}

// untilStopped calls step on each worker until it returns false. A failing case must not cancel the lower ones in
// progress, so errors go into the state.
func (s Search) untilStopped(ctx context.Context, step func() bool) {
	workers := max(s.Workers, 1)
	_ = parallel.ForEach(ctx, workers, workers, func(ctx context.Context, _ int) error {
		for ctx.Err() == nil && step() {
			continue
		}
		return nil
	})
}

// tryCases goes on with the source's cases, up to the number end unless that is 0.
func (s Search) tryCases(ctx context.Context, t *searchState, end int) {
	s.untilStopped(ctx, func() bool {
		t.Lock()
		n := t.next
		isOver := t.stopped || end > 0 && n >= end || t.idle > maxIdle ||
			s.Duration > 0 && n > 0 && time.Since(s.start) >= s.Duration
		if !isOver {
			t.next++
		}
		t.Unlock()
		if !isOver {
			s.step(ctx, t, n)
		}
		return !isOver
	})
}

func (s Search) step(ctx context.Context, t *searchState, n int) {
	tried := attempt{skipped: Repeated}
	fast, scope := warm.Allow(ctx)
	if t.isCold.Load() {
		fast = ctx
	}
	c, err := s.Source.Case(fast, s.Seed, n)
	t.Lock()
	isIdle := t.tried.has(c.Input) || t.shorterThan > 0 && len(c.Input) >= t.shorterThan
	t.Unlock()
	if err == nil && !isIdle {
		tried, err = s.Tester.try(fast, c)
		if scope.Used() && (err != nil || tried.failure != nil) {
			if c, tried, err = s.tryCold(ctx, c, tried.failure); tried.failure == nil {
				t.isCold.Store(true)
			}
		}
		if err != nil {
			err = fmt.Errorf("case %d of seed %d, on the input %.200q: %w", n+1, s.Seed, c.Input, err)
		}
		if s.Tester.guesses != nil {
			tried.inferred = new(hashOf(c.Input))
		}
	}

	t.Lock()
	defer t.Unlock()
	if ctx.Err() != nil {
		return
	}
	if tried.failure != nil {
		tried.failure.Args = c.Args
	}
	if err != nil || tried.failure != nil {
		t.stop(n, c, tried.failure, err)
	}
	t.settle(n, tried)
	s.progress.Update(func(p *Progress) { p.Runs = t.settled })
}

// tryExamples tries the examples in order, in at most half the search's duration.
func (s Search) tryExamples(ctx context.Context, t *searchState, examples []Example) {
	if t.stopped {
		return
	}
	budget := ctx
	if s.Duration > 0 {
		var cancel context.CancelFunc
		budget, cancel = context.WithTimeout(ctx, max(s.Duration/2, 2*s.Tester.briefTime()))
		defer cancel()
	}
	next, passed := 0, 0
	s.untilStopped(budget, func() bool {
		t.Lock()
		i := next
		next++
		isOver := t.stopped || i >= len(examples)
		t.Unlock()
		if isOver {
			return false
		}
		failure, err := s.Tester.tryExample(budget, examples[i])
		t.Lock()
		defer t.Unlock()
		switch {
		case failure != nil:
			t.stop(i, Case{Input: failure.Input}, failure, nil)
		case err == nil:
			passed++
		case budget.Err() == nil:
			t.stop(i, Case{}, nil, fmt.Errorf("test %s: %w", examples[i].Name, err))
		}
		return true
	})
	t.counted.Passed += passed
	if !t.stopped {
		t.counted.Untried += len(examples) - passed
	}
}
