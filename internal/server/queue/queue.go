// Package queue decides which submission is judged next. Each team and each rejudge has
// its own lane, and the lanes take turns, so that a long lane does not hold up the others.
// Practice and tries use only the judges that the contest leaves idle; see [Priority].
//
// The queue is only in memory. A server refills it from its database at each start.
package queue

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"
)

// Task is a submission or a try that waits to be judged, or is being judged.
type Task struct {
	Priority Priority
	// Submission is 0 for a try.
	Submission int
	// Rejudge is 0 for the first judging.
	Rejudge  int
	Team     string
	Language string
	Queued   time.Time
	// Running is set by the queue.
	Running bool

	// notBefore delays a retry.
	notBefore time.Time
	// cancel ends the context of the latest run, and stopped says that this was asked for.
	cancel  context.CancelFunc
	stopped bool
	dropped bool
}

// lane identifies a team or a rejudge.
type lane struct {
	priority Priority
	team     string
	rejudge  int
}

func (t *Task) lane() lane {
	if t.Rejudge != 0 {
		return lane{rejudge: t.Rejudge}
	}
	return lane{priority: t.Priority, team: t.Team}
}

// Queue holds the waiting and running tasks. It is safe for concurrent use.
type Queue struct {
	changed chan struct{}

	mu      sync.Mutex
	waiting map[lane][]*Task
	running []*Task
	// turn counts the tasks started, and lastTurn is its value when each lane last started one.
	turn     int
	lastTurn map[lane]int
}

// New returns an empty queue.
func New() *Queue {
	return &Queue{changed: make(chan struct{}, 1), waiting: map[lane][]*Task{}, lastTurn: map[lane]int{}}
}

// Add puts each task at the end of its lane.
func (q *Queue) Add(tasks ...*Task) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, t := range tasks {
		q.waiting[t.lane()] = append(q.waiting[t.lane()], t)
		q.signal()
	}
}

// Changed receives a value after a task is added or finished, when [Queue.Next] may have a new one.
func (q *Queue) Changed() <-chan struct{} { return q.changed }

func (q *Queue) signal() {
	select {
	case q.changed <- struct{}{}:
	default:
	}
}

// anyLanguage stands for all languages together.
const anyLanguage = ""

// Next starts a task and returns it, or returns nil if none can start. The caller must call [Queue.Run] or
// [Queue.Finish]. capacity tells how many tasks in a language the judges can run at once, and for "" how many in all.
func (q *Queue) Next(now time.Time, capacity func(language string) int) *Task {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, priority := range []Priority{Contest, Practice, Try} {
		if t := q.choose(priority, now, capacity); t != nil {
			q.start(t)
			return t
		}
	}
	return nil
}

// choose returns the task of that priority that should start, or nil. Running tasks of later priorities do not
// count. q.mu must be held.
//
// It prefers the lane with the fewest running tasks, and then the one whose last turn is longest ago.
// A lane with nothing running may use up to twice the capacity, so that it need not wait while another team's
// slow programs occupy every judge. That does not hold for a try, nor beside a more urgent task.
func (q *Queue) choose(priority Priority, now time.Time, capacity func(language string) int) (best *Task) {
	runningByLane, runningByLanguage, peers := q.countRunning(priority)
	if priority == Try && peers >= maxTries(capacity(anyLanguage)) {
		return nil
	}
	mayOverfill := priority != Try && peers == runningByLanguage[anyLanguage]
	capacities := map[string]int{}
	hasRoom := func(language string, factor int) bool {
		if _, known := capacities[language]; !known {
			capacities[language] = capacity(language)
		}
		return runningByLanguage[language] < factor*capacities[language]
	}
	mayOverfill = mayOverfill && hasRoom(anyLanguage, 2) && len(runningByLane) <= capacities[anyLanguage]
	if !mayOverfill && !hasRoom(anyLanguage, 1) {
		return nil // This spares a look at every lane each time that a task joins a long queue.
	}
	precedes := func(a, b *Task) bool {
		return cmp.Or(
			runningByLane[a.lane()]-runningByLane[b.lane()],
			q.lastTurn[a.lane()]-q.lastTurn[b.lane()],
			a.Submission-b.Submission,
			a.Queued.Compare(b.Queued),
		) < 0
	}
	for l, tasks := range q.waiting {
		if l.priority != priority || priority == Try && runningByLane[l] > 0 {
			continue
		}
		factor := 1
		if mayOverfill && runningByLane[l] == 0 {
			factor = 2
		}
		if !hasRoom(anyLanguage, factor) {
			continue
		}
		canStart := func(t *Task) bool { return !now.Before(t.notBefore) && hasRoom(t.Language, factor) }
		if i := slices.IndexFunc(tasks, canStart); i >= 0 && (best == nil || precedes(tasks[i], best)) {
			best = tasks[i]
		}
	}
	return best
}

// countRunning counts the running tasks of that priority or a more urgent one. peers are those of that very priority.
// q.mu must be held.
func (q *Queue) countRunning(priority Priority) (byLane map[lane]int, byLanguage map[string]int, peers int) {
	byLane = map[lane]int{}
	byLanguage = map[string]int{}
	for _, t := range q.running {
		if t.Priority <= priority {
			byLane[t.lane()]++
			byLanguage[t.Language]++
			byLanguage[anyLanguage]++
		}
		if t.Priority == priority {
			peers++
		}
	}
	return byLane, byLanguage, peers
}

// start moves a task from waiting to running. q.mu must be held.
func (q *Queue) start(t *Task) {
	q.removeWaiting(t)
	q.turn++
	q.lastTurn[t.lane()] = q.turn
	t.Running = true
	t.stopped = false
	q.running = append(q.running, t)
}

// removeWaiting takes a task out of its lane. q.mu must be held.
func (q *Queue) removeWaiting(t *Task) {
	l := t.lane()
	q.waiting[l] = without(q.waiting[l], t)
	if len(q.waiting[l]) == 0 {
		delete(q.waiting, l)
	}
}

func without(tasks []*Task, t *Task) []*Task {
	return slices.DeleteFunc(tasks, func(other *Task) bool { return other == t })
}

// Finish ends a running task. Unless retryAt is zero, the task goes back to the front of
// its lane, and does not start before that time.
func (q *Queue) Finish(t *Task, retryAt time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.running = without(q.running, t)
	if !retryAt.IsZero() && !t.dropped {
		t.Running = false
		t.notBefore = retryAt
		q.waiting[t.lane()] = slices.Insert(q.waiting[t.lane()], 0, t)
	}
	q.signal()
}

// DropRejudge removes the waiting tasks of a rejudge.
func (q *Queue) DropRejudge(rejudge int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	delete(q.waiting, lane{rejudge: rejudge})
}

// List returns copies of the running tasks, and then of the waiting ones, oldest first. It leaves out tries.
func (q *Queue) List() (tasks []Task) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, t := range q.running {
		tasks = append(tasks, *t)
	}
	for _, waiting := range q.waiting {
		for _, t := range waiting {
			tasks = append(tasks, *t)
		}
	}
	slices.SortFunc(tasks[len(q.running):], func(a, b Task) int {
		return cmp.Or(a.Queued.Compare(b.Queued), a.Submission-b.Submission)
	})
	return slices.DeleteFunc(tasks, func(t Task) bool { return t.Priority == Try })
}
