package parallel

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
)

type loop func(ctx context.Context, limit, n int, work Work) error

var loops = map[string]loop{
	"ForEach": ForEach,
	"ForEachUpTo": func(ctx context.Context, limit, n int, work Work) error {
		return ForEachUpTo(ctx, func() int { return limit }, n, work)
	},
}

func TestALoopDoesEachItemOnceWithinItsLimit(t *testing.T) {
	const limit, n = 3, 200
	for name, each := range loops {
		var running atomic.Int32
		var firstOnes sync.WaitGroup
		firstOnes.Add(limit)
		calls := make([]int, n)
		err := each(t.Context(), limit, n, func(_ context.Context, i int) error {
			defer running.Add(-1)
			if running.Add(1) > limit {
				return errors.New("too many at once")
			}
			if i < limit { // These end only if they all run at once.
				firstOnes.Done()
				firstOnes.Wait()
			}
			calls[i]++
			return nil
		})
		if err != nil || !slices.Equal(calls, slices.Repeat([]int{1}, n)) {
			t.Errorf("%s: %v, with the calls %v", name, err, calls)
		}
	}
}

func TestTheFirstErrorCancelsTheRest(t *testing.T) {
	broken := errors.New("broken")
	for name, each := range loops {
		err := each(t.Context(), 2, 100, func(ctx context.Context, i int) error {
			if i == 1 {
				return broken
			}
			<-ctx.Done()
			return ctx.Err()
		})
		if !errors.Is(err, broken) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestALoopFollowsALimitThatRises(t *testing.T) {
	var limit atomic.Int32
	limit.Store(1)
	second := make(chan struct{})
	err := ForEachUpTo(t.Context(), func() int { return int(limit.Load()) }, 2, func(_ context.Context, i int) error {
		if i == 0 {
			limit.Store(2)
			<-second
		} else {
			close(second)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestProgressIsReportedInOrder(t *testing.T) {
	var seen []int
	progress := NewProgress(0, func(done int) { seen = append(seen, done) })
	err := ForEach(t.Context(), 4, 4, func(context.Context, int) error {
		progress.Update(func(done *int) { *done++ })
		return nil
	})
	if err != nil || !slices.Equal(seen, []int{0, 1, 2, 3, 4}) {
		t.Errorf("%v, with the reports %v", err, seen)
	}
}
