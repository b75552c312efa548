package contest

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/queue"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// retryDelays are the waits after the first and the second judge error. The third error is final.
var retryDelays = []time.Duration{time.Second, 4 * time.Second}

// pollInterval is how often the queue is tried for retries that are due and for new workers.
const pollInterval = 250 * time.Millisecond

// stoppedDelay is the wait of a task that was stopped for a more urgent one, in which that takes its place.
const stoppedDelay = time.Second

// permanent marks a failure of the [Judges] that another try would only repeat.
type permanent interface {
	error
	Permanent()
}

func newTask(s *store.Submission, rejudge int) *queue.Task {
	t := &queue.Task{Submission: s.ID, Rejudge: rejudge, Team: s.Team, Language: s.Language, Queued: time.Now()}
	if s.Practice && rejudge == 0 {
		t.Priority = queue.Practice
	}
	return t
}

// Queue lists the submissions that are being judged, and then those that wait.
func (c *Contest) Queue() []queue.Task { return c.queue.List() }

// requeue queues the submissions and rejudges that were unfinished when the server last stopped.
func (c *Contest) requeue() {
	state := c.State()
	add := func(s *store.Submission, rejudge int) {
		if state.Problem(s.Problem) != nil && s.Result(rejudge) == nil {
			c.queue.Add(newTask(s, rejudge))
		}
	}
	for _, s := range state.Submissions {
		if s.JudgedAttempt == 0 {
			add(s, 0)
		}
	}
	for _, rejudge := range state.Rejudges {
		if rejudge.Status != store.Undecided {
			continue
		}
		for _, id := range rejudge.Submissions {
			add(state.Submission(id), rejudge.ID)
		}
	}
}

// runQueue judges until ctx ends.
func (c *Contest) runQueue(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	tick := time.NewTicker(pollInterval)
	defer tick.Stop()
	for ctx.Err() == nil {
		if t := c.queue.Next(time.Now(), c.Judges.Capacity); t != nil {
			work := c.judgeTask
			if t.Priority == queue.Try {
				work = c.runTry
			}
			running.Go(func() { c.queue.Run(ctx, t, work) })
			continue
		}
		select {
		case <-ctx.Done():
		case <-tick.C:
		case <-c.queue.Changed():
		}
	}
}

// judgeTask judges a task and stores the result. It returns when to retry, or the zero time for never.
func (c *Contest) judgeTask(ctx context.Context, t *queue.Task) (retry time.Time) {
	state := c.State()
	started := Now()
	submission := state.Submission(t.Submission)
	problem, release := c.Hold(submission.Problem)
	defer release()
	if problem.Held != nil {
		return time.Now().Add(heldRetryDelay)
	}
	c.queue.MakeRoom(t, c.Judges.Capacity(t.Language))
	failures := 0
	for _, earlier := range submission.Judgements {
		if earlier.Rejudge == t.Rejudge && earlier.OverruledBy == "" {
			failures++
		}
	}
	if failures == 0 && !submission.Practice {
		c.metrics.waiting.Observe(time.Since(t.Queued).Seconds())
	}
	report, err := c.judge(ctx, submission, problem)
	if ctx.Err() != nil {
		return time.Now().Add(stoppedDelay)
	}
	j := judgementOf(problem.Source, report, c.Config.Scored)
	if err != nil {
		_, isPermanent := errors.AsType[permanent](err)
		j = store.Judgement{
			Verdict: problems.JE,
			Failure: strings.ToValidUTF8(err.Error(), "\uFFFD"),
			Final:   isPermanent || failures >= len(retryDelays),
		}
		c.Log.Error("judge error", "submission", t.Submission, "final", j.Final, "error", err)
	}
	j.Rejudge = t.Rejudge
	j.Started = started
	j.Ended = Now()
	j.Edition = problem.Edition
	if !c.changeUntilStored(ctx, "a verdict", func(e *edit) { e.record(t.Submission, j, report) }) {
		return time.Now().Add(stoppedDelay)
	}
	c.metrics.verdicts.WithLabelValues(string(j.Verdict)).Inc()
	if !j.Final {
		return time.Now().Add(retryDelays[failures])
	}
	c.Log.Info("verdict", "submission", t.Submission, "rejudge", t.Rejudge, "verdict", j.Verdict, "took",
		j.Ended.Sub(j.Started))
	return time.Time{}
}

func (c *Contest) judge(ctx context.Context, submission *store.Submission, problem *Problem) (judge.Report, error) {
	files, err := c.db.Files(ctx, submission.ID)
	if err == nil && len(files) == 0 {
		err = errors.New("the submission's files are missing from the database")
	}
	if err != nil {
		return judge.Report{}, err
	}
	job := problem.Job
	var notes []string
	job.Submission, notes, err = c.programOf(problem, submission.Language, submission.Entry, files)
	if err != nil {
		return judge.Report{}, err
	}
	report, err := c.Judges.Judge(ctx, job, nil)
	report.Notes = slices.Concat(notes, report.Notes)
	return report, err
}

// record stores a judgement. A first judging becomes the current verdict, unless a rejudge was applied before
// it finished.
func (e *edit) record(id int, j store.Judgement, report judge.Report) {
	if e.Submission(id).Result(j.Rejudge) != nil {
		return
	}
	e.update(id, func(s *store.Submission) {
		j.Attempt = len(s.Judgements) + 1
		s.Judgements = append(slices.Clip(s.Judgements), j)
		if j.Final && j.Rejudge == 0 && s.JudgedAttempt == 0 {
			s.SetJudged(j.Attempt)
		}
	})
	e.tx.AddJudgement(id, j, report)
}
