package queue

import (
	"context"
	"slices"
	"time"
)

// Priority ranks tasks. A task never waits for one of a later priority, which is stopped if the judges are full.
type Priority uint8

// The priorities, the most urgent first.
const (
	// Contest is for the contest's own submissions, and for rejudges.
	Contest Priority = iota
	// Practice is for submissions after the end.
	Practice
	// Try is for runs that are no submissions. A team has one running at most.
	Try
)

// maxTries is how many tries may run at once: on half of the judges, so that most submissions need stop none.
func maxTries(capacity int) int { return (capacity + 1) / 2 }

// MakeRoom stops tasks of later priorities than t's, the least urgent and newest first, until no more than
// capacity are left running. A task calls it once it is sure that it needs a judge.
func (q *Queue) MakeRoom(t *Task, capacity int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	active := slices.DeleteFunc(slices.Clone(q.running), func(other *Task) bool { return other.stopped })
	slices.SortStableFunc(active, func(a, b *Task) int { return int(a.Priority) - int(b.Priority) })
	for _, other := range active[min(capacity, len(active)):] {
		if other.Priority > t.Priority {
			other.stop()
		}
	}
}

// stop ends the context of a running task. The queue's lock must be held.
func (t *Task) stop() {
	t.stopped = true
	if t.cancel != nil {
		t.cancel()
	}
}

// Run calls work for a task that [Queue.Next] has started, and then [Queue.Finish] with the time that work returns.
// The context of work also ends when the task must make room for a more urgent one, or is dropped.
func (q *Queue) Run(ctx context.Context, t *Task, work func(context.Context, *Task) (retryAt time.Time)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	q.mu.Lock()
	t.cancel = cancel
	if t.stopped {
		cancel()
	}
	q.mu.Unlock()
	q.Finish(t, work(ctx, t))
}

// Drop removes a task that waits, and stops one that runs. It is not started again.
func (q *Queue) Drop(t *Task) {
	q.mu.Lock()
	defer q.mu.Unlock()
	t.dropped = true
	t.stop()
	q.removeWaiting(t)
}
