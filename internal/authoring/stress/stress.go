// Package stress searches for an input on which a program is wrong, and shrinks it.
//
// Case n depends only on the seed and n, and the search reports the lowest case
// that fails, so the result is the same at any parallelism.
package stress

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/parallel"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Source makes inputs, and smaller ones like them.
type Source interface {
	// Case returns case number n. It is safe for concurrent use.
	Case(ctx context.Context, seed uint64, n int) (Case, error)
	// Shrink offers valid inputs that are smaller than the last for which fails
	// was true, until it has no more or there is an error.
	Shrink(ctx context.Context, failing Case, fails func(input []byte) (bool, error)) error
}

// Case is one generated input.
type Case struct {
	Input []byte
	// Args are those that the generator was given, if it is a program.
	Args []string

	argValues argValues
	// answer, unless nil, is the reference's, which the source has already run.
	answer []byte
}

// Search is one stress test.
type Search struct {
	Tester *Tester
	Source Source
	Seed   uint64
	// Runs and Duration each end the search, unless zero.
	Runs     int
	Duration time.Duration
	// ShrinkTime bounds the shrinking.
	ShrinkTime time.Duration
	// Workers is how many cases are in progress at once.
	Workers int
	// OnProgress, unless nil, is called one call at a time.
	OnProgress func(Progress)

	progress *parallel.Progress[Progress]
}

// Progress is the state of a search.
type Progress struct {
	Runs int
	// Smallest is the size of the smallest failing input; -1 until there is one.
	Smallest int
}

// Result is what a search found.
type Result struct {
	// Runs counts the cases up to the one that failed, that one included.
	Runs int
	// TooSlow counts the cases on which a program that may be slow was not compared.
	TooSlow int
	// Elapsed is the time of the search, without the shrinking.
	Elapsed time.Duration
	// Failure is nil when every case passed.
	Failure *Failure
	// FirstSize is the size of the failing input before it was shrunk.
	FirstSize int
	// Unfinished says that the shrinking ran out of time, or was interrupted.
	Unfinished bool
}

// Run searches and shrinks. When ctx ends it returns what it has, with the context's error.
func (s Search) Run(ctx context.Context) (Result, error) {
	if err := s.Tester.compileAll(ctx); err != nil {
		return Result{}, err
	}
	s.progress = parallel.NewProgress(Progress{Smallest: -1}, s.OnProgress)
	start := time.Now()
	result, failing, err := s.find(ctx)
	result.Elapsed = time.Since(start)
	if result.Failure == nil {
		return result, err
	}
	result.FirstSize = len(failing.Input)
	if err == nil && result.Failure.Kind != InvalidInput {
		err = s.confirmAndShrink(ctx, failing, &result)
	}
	return result, err
}

// searchState hands out the case numbers in order, and keeps the lowest that went wrong.
type searchState struct {
	sync.Mutex
	next, passed int
	tooSlow      []int
	stopAt       int // -1 until a case has a failure or an error
	failing      Case
	failure      *Failure
	err          error
}

func (s Search) find(ctx context.Context) (Result, Case, error) {
	t := &searchState{stopAt: -1}
	start := time.Now()
	workers := max(s.Workers, 1)
	// A failing case must not cancel the lower ones in progress, so errors go into t. That of ctx is read below.
	_ = parallel.ForEach(ctx, workers, workers, func(ctx context.Context, _ int) error {
		for ctx.Err() == nil && (s.Duration == 0 || time.Since(start) < s.Duration) {
			if !s.step(ctx, t) {
				break
			}
		}
		return nil
	})
	result := Result{Runs: t.passed, Failure: t.failure}
	if t.failure != nil {
		result.Runs = t.stopAt + 1
	}
	for _, n := range t.tooSlow {
		if t.stopAt < 0 || n < t.stopAt {
			result.TooSlow++
		}
	}
	if ctx.Err() != nil {
		t.err = ctx.Err()
	}
	return result, t.failing, t.err
}

// step does the next case, and reports whether there was one.
func (s Search) step(ctx context.Context, t *searchState) bool {
	t.Lock()
	n := t.next
	over := t.stopAt >= 0 || s.Runs > 0 && t.next >= s.Runs
	t.next++
	t.Unlock()
	if over {
		return false
	}
	var tried attempt
	c, err := s.Source.Case(ctx, s.Seed, n)
	if err == nil {
		if tried, err = s.Tester.try(ctx, c); err != nil {
			err = fmt.Errorf("case %d of seed %d, on the input %.200q: %w", n+1, s.Seed, c.Input, err)
		}
	}

	t.Lock()
	defer t.Unlock()
	switch {
	case ctx.Err() != nil:
	case err == nil && tried.failure == nil:
		t.passed++
		if tried.tooSlow {
			t.tooSlow = append(t.tooSlow, n)
		}
		s.progress.Update(func(p *Progress) { p.Runs = t.passed })
	case t.stopAt < 0 || n < t.stopAt:
		t.stopAt = n
		t.failing = c
		t.failure = tried.failure
		t.err = err
		if t.failure != nil {
			t.failure.Args = c.Args
		}
	}
	return true
}

// Kind says whose fault a failure is.
type Kind string

// The kinds of failure.
const (
	// Wrong is a program under test that fails, every time.
	Wrong Kind = "wrong"
	// Flaky is a program that does not always do the same on one input.
	Flaky Kind = "flaky"
	// ReferenceFailed is a reference that gives no answer.
	ReferenceFailed Kind = "reference_failed"
	// InvalidInput is a generated input that breaks the problem's rules.
	InvalidInput Kind = "invalid_input"
)

// Failure is an input on which something went wrong.
type Failure struct {
	Kind Kind
	// Program is the one at fault; empty for [InvalidInput].
	Program problems.Program
	// Test has the verdict, the message and the difference.
	Test judge.TestResult
	// Output is from the run that Test describes. It is empty for a program that ran out of time.
	Input, Answer, Output []byte
	// Args are those that made the input, until it is shrunk.
	Args []string

	candidate Candidate
}
