package strengthen

import (
	"context"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/parallel"
)

// forEach calls work for 0 to n-1 in parallel. It makes every call even after ctx has ended,
// so that work can record that its item was not done.
func forEach(ctx context.Context, workers, n int, work func(i int)) {
	// Nothing can cancel the loop, and no item returns an error.
	_ = parallel.ForEach(context.WithoutCancel(ctx), workers, n, func(_ context.Context, i int) error {
		work(i)
		return nil
	})
}

// inOrder is [forEach], but also calls commit for each item after its work, one at a time and in order.
// The workers make those calls too, so that the number of running programs stays within workers,
// and a short run never waits behind a compiler.
func inOrder(ctx context.Context, workers, n int, work, commit func(i int)) {
	var (
		mu         sync.Mutex
		done       = make([]bool, n)
		next       int // the next item to commit
		committing bool
	)
	forEach(ctx, workers, n, func(i int) {
		work(i)
		mu.Lock()
		defer mu.Unlock()
		done[i] = true
		for !committing && next < n && done[next] {
			committing = true
			item := next
			mu.Unlock()
			commit(item)
			mu.Lock()
			committing = false
			next++
		}
	})
}
