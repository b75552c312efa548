package course

import (
	"context"
	"runtime"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/marking"
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// jobFor implements [core.Work.Hold]. A program waits while the course lacks its problem, which may come back.
func (c *Course) jobFor(submission *store.Submission) (core.Job, bool) {
	_, part := c.State().partOf(submission)
	if part == nil || part.Held != nil {
		return core.Job{}, false
	}
	var program problems.Program
	return core.Job{
		Edition: part.JobKey,
		Judge: func(ctx context.Context, files []problems.File) (judge.Report, error) {
			job := part.Job
			program = programOf(files)
			job.Submission = program
			report, err := c.Judges.Judge(ctx, job, nil)
			for i, test := range report.Tests {
				report.Tests[i] = marking.TrimForStorage(test)
			}
			return report, err
		},
		Judgement: func(report judge.Report) store.Judgement {
			j := core.JudgementOf(report)
			j.Score = report.Score // It may be negative.
			j.Failure = outcome.PlatformCause(program, report)
			return j
		},
		Release: func() { runtime.KeepAlive(part) },
	}, true
}

// logResult returns a [core.Work.Stored] that logs the marks which a program's first result changes.
func (c *Course) logResult(ctx context.Context) func(int, store.Judgement) {
	return func(submission int, j store.Judgement) {
		if j.Final && j.Rejudge == 0 {
			assignmentID, _ := splitProblemKey(c.State().Submission(submission).Problem)
			c.logResults(ctx, assignmentID)
		}
	}
}

// checkReferences judges each problem's reference once after each load, until ctx ends.
func (c *Course) checkReferences(ctx context.Context) {
	tick := time.NewTicker(watchInterval)
	defer tick.Stop()
	for {
		for _, a := range c.State().Assignments {
			for _, part := range a.Parts {
				if part.Held == nil && part.Source.Reference != nil && part.referenceWarning.Load() == nil {
					c.checkReference(ctx, part)
				}
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		}
	}
}

func (c *Course) checkReference(ctx context.Context, part *Part) {
	job := part.Job
	job.Submission = *part.Source.Reference
	report, err := c.Engine.Judge(ctx, job, nil)
	if ctx.Err() != nil {
		return
	}
	warning := outcome.ReferenceWarning(part.ID, report, err)
	if warning != "" {
		c.Log.Warn(warning)
	}
	part.referenceWarning.Store(&warning)
}
