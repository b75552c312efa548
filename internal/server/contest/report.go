package contest

import (
	"context"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Files reads the source of a submission that the viewer owns.
func (c *Contest) Files(ctx context.Context, v View, id int) ([]problems.File, error) {
	if _, err := v.OwnSubmission(id); err != nil {
		return nil, err
	}
	return c.DB.Files(ctx, id)
}

// Report reads the report of the current judgement. The jury may name another attempt; 0 means the current
// one. A team's report has only the tests that it may see and, in a contest for points, the score of each group.
func (c *Contest) Report(ctx context.Context, v View, id, attempt int) (feedback.Report, error) {
	submission, err := v.OwnSubmission(id)
	if err != nil {
		return feedback.Report{}, err
	}
	if attempt == 0 || !v.Viewer.IsJury() {
		attempt = submission.CurrentAttempt
	}
	if attempt < 1 || attempt > len(submission.Judgements) {
		return feedback.Report{}, refusal.Newf(refusal.NotFound, "submission %d has no such verdict yet", id)
	}
	report, err := c.DB.Report(ctx, id, attempt)
	judgement := submission.Judgements[attempt-1]
	report.Verdict = judgement.Verdict
	c.wording().RewordReport(&report)
	if judgement.OverruledBy != "" {
		report.Notes = []string{"this is the jury's decision. Its reason: " + strings.TrimRight(judgement.Reason, ".")}
	}
	if v.Viewer.IsJury() {
		return feedback.Whole(report), err
	}
	if !v.Config.Scored {
		report.Score = 0
		report.MaxScore = 0
		report.Groups = nil
	}
	if report.Verdict == problems.JE {
		report.Message = ""
		report.Tests = nil
	}
	tests := feedback.SamplesOf(report)
	if p := v.Problem(submission.Problem); p != nil && p.Edition == judgement.Edition {
		tests = feedback.TestsOf(p.Job, false)
	}
	return feedback.ForContestant(tests, report), err
}
