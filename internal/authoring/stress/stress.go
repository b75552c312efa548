// Package stress searches for an input on which a program is wrong, and shrinks it.
//
// Case n depends only on the seed and n, and the search reports the lowest case
// that fails, so the result is the same at any parallelism.
package stress

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/parallel"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// shortExample is the length up to which a test is tried before any new case.
	shortExample = 2 << 10
	// casesBeforeLongExamples is how many new cases come before the longer tests, which are slow to shrink.
	casesBeforeLongExamples = 150
	// readableInput is the length of a failing input that is short enough to end the search.
	readableInput = 200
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
	// Examples, shortest first, are tried besides the source's cases.
	Examples []Example
	Seed     uint64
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
	start    time.Time
}

// Progress is the state of a search.
type Progress struct {
	Runs int
	// Smallest is the size of the smallest failing input; -1 until there is one.
	Smallest int
}

// Result is what a search found.
type Result struct {
	// Runs counts the cases up to the one that failed, that one included. Examples do not count.
	Runs int
	// TooSlow counts the cases on which a program that may be slow was not compared.
	TooSlow int
	// Skipped counts, by cause, the cases on which no program was judged.
	Skipped map[SkipCause]Skipped
	// Passed and Untried count the examples that were passed, and those for which time ran out.
	Passed, Untried int
	// Exhausted says that the search ended because its cases only repeated.
	Exhausted bool
	// Elapsed is the time of the search, without the shrinking.
	Elapsed time.Duration
	// Failure is nil when every case passed.
	Failure *Failure
	// Example names the test from which the failing input was shrunk, if any.
	Example string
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
	s.start = time.Now()
	if !s.Tester.JudgesNewInputs() {
		return s.runOnExamples(ctx)
	}
	state := newSearchState()
	s.find(ctx, state)
	result, err := s.conclude(ctx, state)
	if err != nil || !s.wantsShorter(result) {
		return result, err
	}
	s.start = time.Now().Add(-result.Elapsed) // Shrinking has a time of its own.
	state.resume(len(result.Failure.Input))
	s.tryCases(ctx, state, s.Runs)
	second, err := s.conclude(ctx, state)
	if f := second.Failure; f != nil && f.Kind == Wrong {
		return second, err
	}
	return result, ctx.Err()
}

// wantsShorter reports whether the rest of the time should go to finding a shorter failure. Shrinking a real test
// can get stuck where a new input would not.
func (s Search) wantsShorter(result Result) bool {
	f := result.Failure
	return len(s.Examples) > 0 && f != nil && f.Kind == Wrong && len(f.Input) > readableInput &&
		f.Test.Verdict != problems.TLE && f.Test.Verdict != problems.MLE
}

// find tries the short examples, the first cases, the long examples and the remaining cases, until one fails.
func (s Search) find(ctx context.Context, state *searchState) {
	long := slices.IndexFunc(s.Examples, func(e Example) bool { return e.Input.Size > shortExample })
	if long < 0 {
		long = len(s.Examples)
	}
	s.tryExamples(ctx, state, s.Examples[:long])
	if long < len(s.Examples) {
		first := casesBeforeLongExamples
		if s.Runs > 0 {
			first = min(first, s.Runs)
		}
		early := s
		early.Duration /= 4
		early.tryCases(ctx, state, first)
		s.tryExamples(ctx, state, s.Examples[long:])
	}
	s.tryCases(ctx, state, s.Runs)
}

// conclude reports the state of the search, and confirms and shrinks its failure.
func (s Search) conclude(ctx context.Context, state *searchState) (Result, error) {
	result := state.result()
	result.Elapsed = time.Since(s.start)
	err := state.err
	if ctx.Err() != nil {
		err = ctx.Err()
	}
	if result.Failure == nil {
		if err == nil {
			err = checkSomeWereJudged(result)
		}
		return result, err
	}
	result.Example = result.Failure.Example
	result.FirstSize = len(result.Failure.Input)
	if err == nil && result.Failure.Kind != InvalidInput {
		err = s.confirmAndShrink(ctx, state.failing, &result)
	}
	return result, err
}

// checkSomeWereJudged returns an error if every new input was left out, as the search then shows nothing.
func checkSomeWereJudged(result Result) error {
	judged := result.Runs
	var commonest Skipped
	for _, cause := range SkipCauses {
		skipped := result.Skipped[cause]
		judged -= skipped.Count
		if cause != Repeated && skipped.Count > commonest.Count {
			commonest = skipped
		}
	}
	if judged > 0 || commonest.Count == 0 {
		return nil
	}
	return fmt.Errorf("%w: no new input could be used, of %d tried. On the first, %s\nDescribe the legal inputs "+
		"with --format FILE, or make them with --generator FILE", ErrCannotStress, result.Runs, commonest.Reason)
}
