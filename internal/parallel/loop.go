// Package parallel runs bounded loops, and reports their progress.
package parallel

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// Work does item i of a loop.
type Work func(ctx context.Context, i int) error

// ForEach calls work for 0 to n-1, starting them in order, at most limit at a time.
// The first error cancels the rest, and is returned. So is the end of ctx.
func ForEach(ctx context.Context, limit, n int, work Work) error {
	var next atomic.Int64
	loop := func(ctx context.Context) error {
		for ctx.Err() == nil {
			i := int(next.Add(1) - 1)
			if i >= n {
				return nil
			}
			if err := work(ctx, i); err != nil {
				return err
			}
		}
		return ctx.Err()
	}
	workers := min(n, limit)
	if workers <= 1 {
		return loop(ctx)
	}
	group, ctx := errgroup.WithContext(ctx)
	for range workers {
		group.Go(func() error { return loop(ctx) })
	}
	return group.Wait()
}

// limitPeriod is how often a loop that is at its limit asks whether that has risen.
const limitPeriod = 100 * time.Millisecond

// ForEachUpTo is [ForEach] with a limit that changes, as it does when machines join and leave.
func ForEachUpTo(ctx context.Context, limit func() int, n int, work Work) error {
	group, groupCtx := errgroup.WithContext(ctx)
	finished := make(chan struct{}, n)
	running := 0
	for i := 0; i < n && groupCtx.Err() == nil; {
		if running >= limit() {
			select {
			case <-finished:
				running--
			case <-time.After(limitPeriod):
			}
			continue
		}
		item := i
		group.Go(func() error {
			defer func() { finished <- struct{}{} }()
			return work(groupCtx, item)
		})
		running++
		i++
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}
