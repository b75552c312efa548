// Package runner shares a sandbox pool among all the work of an engine.
package runner

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/onlinejudge/onlinejudge/sandbox"
)

// attempts is how often a run is tried when the sandbox fails under it.
const attempts = 3

// Runner limits how many programs run at once. It has a fixed number of slots, given out first come, first
// served.
type Runner struct {
	Pool  *sandbox.Pool
	Slots int

	free   *semaphore.Weighted
	mu     sync.Mutex
	active int
	starts int
}

// New returns a runner with the given number of slots.
func New(pool *sandbox.Pool, slots int) *Runner {
	return &Runner{Pool: pool, Slots: slots, free: semaphore.NewWeighted(int64(slots))}
}

// WithSlot waits for a free slot and calls work in it. work must not ask for another, which could
// deadlock.
func (r *Runner) WithSlot(ctx context.Context, work func() error) error {
	_, err := r.WithSlotOverlap(ctx, work)
	return err
}

// WithSlotOverlap is [Runner.WithSlot], and also reports whether other work overlapped it.
func (r *Runner) WithSlotOverlap(ctx context.Context, work func() error) (overlapped bool, err error) {
	if err := r.free.Acquire(ctx, 1); err != nil {
		return false, err
	}
	defer r.free.Release(1)
	r.mu.Lock()
	overlapped = r.active > 0
	r.active++
	r.starts++
	before := r.starts
	r.mu.Unlock()

	err = work()

	r.mu.Lock()
	defer r.mu.Unlock()
	r.active--
	return overlapped || r.starts != before, err
}

// WithAllSlots takes every slot and calls work, so that nothing else runs meanwhile.
func (r *Runner) WithAllSlots(ctx context.Context, work func() error) error {
	if err := r.free.Acquire(ctx, int64(r.Slots)); err != nil {
		return err
	}
	defer r.free.Release(int64(r.Slots))
	return work()
}

// Retry calls run again after a failure of the sandbox, such as a helper that died.
func Retry(ctx context.Context, run func() error) (err error) {
	for range attempts {
		err = run()
		_, permanent := errors.AsType[permanentError](err)
		if err == nil || permanent || ctx.Err() != nil || errors.Is(err, sandbox.ErrCannotExecute) {
			break
		}
	}
	return err
}

type permanentError struct{ error }

func (f permanentError) Unwrap() error { return f.error }

// Permanent marks an error that [Retry] must not try again.
func Permanent(err error) error { return permanentError{err} }
