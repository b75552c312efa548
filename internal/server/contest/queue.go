package contest

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// Task is a submission that waits to be judged, or is being judged.
type Task struct {
	Submission int
	// Rejudge is 0 for the first judging.
	Rejudge  int
	Language string
	Queued   time.Time
	Running  bool
}

type task struct {
	Task
	lane lane
	// notBefore holds back the next try after a judge error.
	notBefore time.Time
}

// lane is one of those who take turns: a team, or a rejudge.
type lane struct {
	team    string
	rejudge int
}

func newTask(s *store.Submission, rejudge int) *task {
	t := &task{Task: Task{Submission: s.ID, Rejudge: rejudge, Language: s.Language, Queued: time.Now()}, lane: lane{rejudge: rejudge}}
	if rejudge == 0 {
		t.lane.team = s.Team
	}
	return t
}

// queue decides what is judged next. It is rebuilt from the database at each start.
type queue struct {
	// changed has a value when a task may have become ready.
	changed chan struct{}

	mu      sync.Mutex
	waiting map[lane][]*task
	running []*task
	// served is the turn that each lane last had.
	served map[lane]int
	turn   int
}

func newQueue() *queue {
	return &queue{changed: make(chan struct{}, 1), waiting: map[lane][]*task{}, served: map[lane]int{}}
}

func (q *queue) add(tasks ...*task) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, t := range tasks {
		q.waiting[t.lane] = append(q.waiting[t.lane], t)
		q.signal()
	}
}

func (q *queue) signal() {
	select {
	case q.changed <- struct{}{}:
	default:
	}
}

// next takes the task of the lane that has the fewest running, and then that was served
// longest ago. It returns nil if the judges are busy. A lane with nothing running may
// start a task beyond their capacity, so that it need not wait for slow programs of a flood.
func (q *queue) next(now time.Time, capacity func(language string) int) (best *task) {
	q.mu.Lock()
	defer q.mu.Unlock()
	byLane, byLanguage := map[lane]int{}, map[string]int{"": len(q.running)}
	for _, t := range q.running {
		byLane[t.lane]++
		byLanguage[t.Language]++
	}
	room := map[string]int{}
	fits := func(language string, stretch int) bool {
		if _, asked := room[language]; !asked {
			room[language] = capacity(language)
		}
		return byLanguage[language] < stretch*room[language]
	}
	for l, tasks := range q.waiting {
		stretch := 1
		if byLane[l] == 0 && fits("", 2) && len(byLane) <= room[""] {
			stretch = 2
		}
		if !fits("", stretch) {
			continue
		}
		i := slices.IndexFunc(tasks, func(t *task) bool { return !now.Before(t.notBefore) && fits(t.Language, stretch) })
		if i >= 0 && (best == nil || cmp.Or(byLane[l]-byLane[best.lane], q.served[l]-q.served[best.lane], tasks[i].Submission-best.Submission) < 0) {
			best = tasks[i]
		}
	}
	if best != nil {
		q.start(best)
	}
	return best
}

func (q *queue) start(t *task) {
	if q.waiting[t.lane] = slices.DeleteFunc(q.waiting[t.lane], func(other *task) bool { return other == t }); len(q.waiting[t.lane]) == 0 {
		delete(q.waiting, t.lane)
	}
	q.turn++
	t.Running, q.running, q.served[t.lane] = true, append(q.running, t), q.turn
}

// finish ends a task, or with a time puts it back at the head of its lane until then.
func (q *queue) finish(t *task, retry time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.running = slices.DeleteFunc(q.running, func(other *task) bool { return other == t })
	if !retry.IsZero() {
		t.Running, t.notBefore = false, retry
		q.waiting[t.lane] = slices.Insert(q.waiting[t.lane], 0, t)
	}
	q.signal()
}

// drop forgets the waiting tasks of a rejudge.
func (q *queue) drop(rejudge int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	delete(q.waiting, lane{rejudge: rejudge})
}

// list has the running tasks first, and then the oldest.
func (q *queue) list() (tasks []Task) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, t := range q.running {
		tasks = append(tasks, t.Task)
	}
	for _, lane := range q.waiting {
		for _, t := range lane {
			tasks = append(tasks, t.Task)
		}
	}
	slices.SortFunc(tasks[len(q.running):], func(a, b Task) int { return cmp.Or(a.Queued.Compare(b.Queued), a.Submission-b.Submission) })
	return tasks
}

// Queue lists what is being judged, and then what waits.
func (c *Contest) Queue() []Task { return c.queue.list() }
