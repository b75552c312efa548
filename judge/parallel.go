package judge

import (
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// forEach calls work for 0 to n-1, starting them in order on as many goroutines
// as there are slots. The first error cancels the rest.
func (e *Engine) forEach(ctx context.Context, n int, work func(ctx context.Context, i int) error) error {
	var next atomic.Int64
	loop := func(ctx context.Context) error {
		for i := int(next.Add(1) - 1); i < n && ctx.Err() == nil; i = int(next.Add(1) - 1) {
			if err := work(ctx, i); err != nil {
				return err
			}
		}
		return ctx.Err()
	}
	workers := min(n, e.runner.Slots)
	if workers <= 1 {
		return loop(ctx)
	}
	group, ctx := errgroup.WithContext(ctx)
	for range workers {
		group.Go(func() error { return loop(ctx) })
	}
	return group.Wait()
}

// progress sends the events of one stage, one at a time.
type progress struct {
	mu      sync.Mutex
	onEvent func(Event)
	event   Event
}

func newProgress(onEvent func(Event), stage Stage, total int) *progress {
	p := &progress{onEvent: onEvent, event: Event{Stage: stage, Total: total}}
	if onEvent != nil {
		onEvent(p.event)
	}
	return p
}

func (p *progress) advance(result *TestResult) {
	if p.onEvent == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.event.Done++
	p.event.Result = result
	p.onEvent(p.event)
}
