package core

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

// RetryDelays are the waits after the first and the second judge error. The third error is final.
// A test binary may shorten them before its first test.
var RetryDelays = []time.Duration{time.Second, 4 * time.Second}

// PollInterval is how often the queue is tried for retries that are due and for new workers.
const PollInterval = 250 * time.Millisecond

// StoppedDelay is the wait of a task that was stopped for a more urgent one, in which that takes its place.
const StoppedDelay = time.Second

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

// heldRetryDelay is how often a waiting submission looks whether its problem can be judged.
const heldRetryDelay = time.Second

// Work is the part of judging that differs between a contest and a course.
type Work struct {
	// Hold returns the job for a submission. If its problem cannot be judged now, ok is false, and it waits.
	Hold func(*store.Submission) (job Job, ok bool)
	// Stored, unless nil, is called after a judgement has been stored, also a judge error that will be tried again.
	Stored func(submission int, j store.Judgement)
	// Try runs a task of the priority [queue.Try], as for [queue.Queue.Run]. It may be nil if there are none.
	Try func(context.Context, *queue.Task) (retry time.Time)
}

// Job judges one submission on one edition of its problem.
type Job struct {
	Edition string
	// Judge has the [Judges] judge the submission's stored files. An error is a judge error.
	Judge func(ctx context.Context, files []problems.File) (judge.Report, error)
	// Judgement returns the result for a report that came without an error; see [JudgementOf].
	Judgement func(judge.Report) store.Judgement
	// Release is called once the problem's tests are no longer needed.
	Release func()
}

// JudgementOf returns the verdict, the scores and the longest time of a report.
func JudgementOf(report judge.Report) store.Judgement {
	j := store.Judgement{
		Verdict: report.Verdict, Score: max(report.Score, 0), MaxScore: report.MaxScore, Final: true,
		Groups: report.Groups,
	}
	for _, test := range report.Tests {
		j.Slowest = max(j.Slowest, time.Duration(test.CPUMillis)*time.Millisecond)
	}
	return j
}

// Requeue queues the submissions and rejudges that were unfinished when the server last stopped, leaving out the
// submissions for which isWanted is false. Call it once, before any submission or rejudge is added.
func (s *Server[S]) Requeue(isWanted func(*store.Submission) bool) {
	state := s.State().Common()
	add := func(submission *store.Submission, rejudge int) {
		if isWanted(submission) && submission.Result(rejudge) == nil {
			s.Queue.Add(newTask(submission, rejudge))
		}
	}
	for _, submission := range state.Submissions {
		if submission.JudgedAttempt == 0 {
			add(submission, 0)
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

// RunQueue judges until ctx ends. What it is judging then is left for the next start.
func (s *Server[S]) RunQueue(ctx context.Context, work Work) {
	var running sync.WaitGroup
	defer running.Wait()
	tick := time.NewTicker(PollInterval)
	defer tick.Stop()
	run := func(ctx context.Context, t *queue.Task) time.Time {
		if t.Priority == queue.Try {
			return work.Try(ctx, t)
		}
		return s.judgeTask(ctx, t, work)
	}
	for ctx.Err() == nil {
		if t := s.Queue.Next(time.Now(), s.judges.Capacity); t != nil {
			running.Go(func() { s.Queue.Run(ctx, t, run) })
			continue
		}
		select {
		case <-ctx.Done():
		case <-tick.C:
		case <-s.Queue.Changed():
		}
	}
}

// judgeTask judges a task and stores the result. It returns when to retry, or the zero time for never.
func (s *Server[S]) judgeTask(ctx context.Context, t *queue.Task, work Work) (retry time.Time) {
	state := s.State().Common()
	if t.Rejudge != 0 && state.Rejudges[t.Rejudge-1].Status != store.Undecided {
		return time.Time{} // It was running when the rejudge's waiting tasks were dropped.
	}
	started := Now()
	submission := state.Submission(t.Submission)
	job, ok := work.Hold(submission)
	if !ok {
		return time.Now().Add(heldRetryDelay)
	}
	defer job.Release()
	s.Queue.MakeRoom(t, s.judges.Capacity(t.Language))
	failures := countFailures(submission, t.Rejudge)
	if failures == 0 && !submission.Practice {
		s.metrics.addWait(time.Since(t.Queued))
	}
	report, err := s.judge(ctx, submission.ID, job)
	if ctx.Err() != nil {
		return time.Now().Add(StoppedDelay)
	}
	var j store.Judgement
	if err == nil {
		j = job.Judgement(report)
		j.Final = true
	} else {
		j = judgeError(err, failures)
		s.log.Error("judge error", "submission", t.Submission, "final", j.Final, "error", err)
	}
	j.Rejudge = t.Rejudge
	j.Started = started
	j.Ended = Now()
	j.Edition = job.Edition
	if !s.ChangeUntilStored(ctx, "a verdict", func(e *Edit[S]) { e.record(t.Submission, j, report) }) {
		return time.Now().Add(StoppedDelay)
	}
	s.metrics.addVerdicts(j.Verdict, 1)
	if work.Stored != nil {
		work.Stored(t.Submission, j)
	}
	if !j.Final {
		return time.Now().Add(RetryDelays[failures])
	}
	s.log.Info("verdict", "submission", t.Submission, "rejudge", t.Rejudge, "verdict", j.Verdict, "took",
		j.Ended.Sub(j.Started))
	return time.Time{}
}

// countFailures counts the judge errors so far of a judging that has no final result yet.
func countFailures(submission *store.Submission, rejudge int) (failures int) {
	for _, earlier := range submission.Judgements {
		if earlier.Rejudge == rejudge && earlier.OverruledBy == "" {
			failures++
		}
	}
	return failures
}

func judgeError(err error, earlierFailures int) store.Judgement {
	_, isPermanent := errors.AsType[permanent](err)
	return store.Judgement{
		Verdict: problems.JE,
		Failure: strings.ToValidUTF8(err.Error(), "\uFFFD"),
		Final:   isPermanent || earlierFailures >= len(RetryDelays),
	}
}

func (s *Server[S]) judge(ctx context.Context, submission int, job Job) (judge.Report, error) {
	files, err := s.DB.Files(ctx, submission)
	if err == nil && len(files) == 0 {
		err = errors.New("the submission's files are missing from the database")
	}
	if err != nil {
		return judge.Report{}, err
	}
	return job.Judge(ctx, files)
}

// record stores a judgement. A first judging becomes the current verdict, unless a rejudge was applied before
// it finished.
func (e *Edit[S]) record(id int, j store.Judgement, report judge.Report) {
	if e.Next.Common().Submission(id).Result(j.Rejudge) != nil {
		return
	}
	e.UpdateSubmission(id, func(s *store.Submission) {
		j.Attempt = len(s.Judgements) + 1
		s.Judgements = append(slices.Clip(s.Judgements), j)
		if j.Final && j.Rejudge == 0 && s.JudgedAttempt == 0 {
			s.SetJudged(j.Attempt)
		}
	})
	e.Tx.AddJudgement(id, j, report)
}
