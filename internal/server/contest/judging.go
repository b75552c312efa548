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

// retryPauses come after the first and the second judge error. The third stands, until the jury rejudges.
var retryPauses = []time.Duration{time.Second, 4 * time.Second}

// lookAgain is how often the queue is tried for retries that are due and for new workers.
const lookAgain = 250 * time.Millisecond

// permanent marks a failure of the [Judges] that another try would only repeat.
type permanent interface {
	error
	Permanent()
}

func newTask(s *store.Submission, rejudge int) *queue.Task {
	return &queue.Task{Submission: s.ID, Rejudge: rejudge, Team: s.Team, Language: s.Language, Queued: time.Now()}
}

// Queue lists the running tasks, and then the waiting ones.
func (c *Contest) Queue() []queue.Task { return c.queue.List() }

// requeue finds the work that the last server left undone.
func (c *Contest) requeue() {
	state := c.State()
	add := func(s *store.Submission, rejudge int) {
		if state.Problem(s.Problem) != nil && s.Result(rejudge) == nil {
			c.queue.Add(newTask(s, rejudge))
		}
	}
	for _, s := range state.Submissions {
		if s.Standing == 0 {
			add(s, 0)
		}
	}
	for _, rejudge := range state.Rejudges {
		for i := 0; rejudge.Status == store.Undecided && i < len(rejudge.Submissions); i++ {
			add(state.Submission(rejudge.Submissions[i]), rejudge.ID)
		}
	}
}

// Run judges until ctx ends. What it is judging then is left for the next start.
func (c *Contest) Run(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	running.Go(func() { c.checkReferences(ctx) })
	tick := time.NewTicker(lookAgain)
	defer tick.Stop()
	for ctx.Err() == nil {
		if t := c.queue.Next(time.Now(), c.Judges.Capacity); t != nil {
			running.Go(func() { c.queue.Finish(t, c.perform(ctx, t)) })
			continue
		}
		select {
		case <-ctx.Done():
		case <-tick.C:
		case <-c.queue.Changed():
		}
	}
}

// perform judges one task, and returns when to try it again, if at all.
func (c *Contest) perform(ctx context.Context, t *queue.Task) (retry time.Time) {
	state, started := c.State(), Now()
	submission := state.Submission(t.Submission)
	problem, release := c.Hold(submission.Problem)
	defer release()
	failures := len(slices.DeleteFunc(slices.Clone(submission.Judgements), func(j store.Judgement) bool { return j.Rejudge != t.Rejudge }))
	if failures == 0 {
		c.metrics.waiting.Observe(time.Since(t.Queued).Seconds())
	}
	report, err := c.judge(ctx, submission, problem)
	if ctx.Err() != nil {
		return time.Time{}
	}
	j := judgementOf(problem.Source, report, c.Config.Scored)
	if err != nil {
		_, hopeless := errors.AsType[permanent](err)
		j = store.Judgement{Verdict: problems.JE, Failure: strings.ToValidUTF8(err.Error(), "\uFFFD"), Final: hopeless || failures >= len(retryPauses)}
		c.Log.Error("judge error", "submission", t.Submission, "final", j.Final, "error", err)
	}
	j.Rejudge, j.Started, j.Ended, j.Edition = t.Rejudge, started, Now(), problem.Edition
	// The verdict is kept until the disk has room for it.
	for err := c.record(t.Submission, j, report); err != nil; err = c.record(t.Submission, j, report) {
		c.Log.Error("cannot store a verdict yet", "submission", t.Submission, "error", err)
		select {
		case <-ctx.Done():
			return time.Time{}
		case <-time.After(2 * time.Second):
		}
	}
	c.metrics.verdicts.WithLabelValues(string(j.Verdict)).Inc()
	if !j.Final {
		return time.Now().Add(retryPauses[failures])
	}
	c.Log.Info("verdict", "submission", t.Submission, "rejudge", t.Rejudge, "verdict", j.Verdict, "took", j.Ended.Sub(j.Started))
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
	job.Submission, err = c.programOf(submission.Problem, submission.Language, submission.Entry, files)
	if err != nil {
		return judge.Report{}, err
	}
	return c.Judges.Judge(ctx, job, nil)
}

// record stores a judgement. That of a first judging stands unless a rejudge got there first.
func (c *Contest) record(id int, j store.Judgement, report judge.Report) error {
	return c.change(func(e *edit) error {
		if e.Submission(id).Result(j.Rejudge) != nil {
			return nil
		}
		e.update(id, func(s *store.Submission) {
			j.Attempt = len(s.Judgements) + 1
			s.Judgements = append(slices.Clip(s.Judgements), j)
			if j.Final && j.Rejudge == 0 && s.Standing == 0 {
				s.Standing = j.Attempt
			}
		})
		e.tx.AddJudgement(id, j, report)
		return nil
	})
}
