package contest

import (
	"context"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/queue"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Queue lists the submissions that are being judged, and then those that wait.
func (c *Contest) Queue() []queue.Task { return c.Server.Queue.List() }

// judgeQueue judges until ctx ends.
func (c *Contest) judgeQueue(ctx context.Context) {
	c.RunQueue(ctx, core.Work{Hold: c.holdJob, Try: c.runTry})
}

func (c *Contest) holdJob(submission *store.Submission) (_ core.Job, ok bool) {
	problem, release := c.Hold(submission.Problem)
	if problem.Held != nil {
		release()
		return core.Job{}, false
	}
	return core.Job{
		Edition: problem.Edition,
		Judge: func(ctx context.Context, files []problems.File) (judge.Report, error) {
			return c.judge(ctx, submission, problem, files)
		},
		Judgement: func(report judge.Report) store.Judgement {
			return judgementOf(problem.Source, report, c.Config.Scored)
		},
		Release: release,
	}, true
}

func (c *Contest) judge(ctx context.Context, submission *store.Submission, problem *Problem, files []problems.File) (
	judge.Report, error,
) {
	program, notes, err := c.programOf(problem, submission.Language, submission.Entry, files)
	if err != nil {
		return judge.Report{}, err
	}
	job := problem.Job
	job.Submission = program
	report, err := c.Judges.Judge(ctx, job, nil)
	report.Notes = slices.Concat(notes, report.Notes)
	return report, err
}
