package web

import (
	"slices"

	marks "github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// result is a verdict with its points, as the template part "judgement" shows it.
type result struct {
	// Verdict is empty for points that come from several runs, or from none.
	Verdict problems.Verdict
	// HasPoints is false in a contest without points, and for a program that did not run.
	HasPoints bool
	// MaxScore is 0 when the score has no bound.
	Score, MaxScore float64
}

// IsFull reports whether no points are missing.
func (r result) IsFull() bool { return marks.IsFullScore(r.Score, r.MaxScore) }

// ResultOf returns one of the submission's judgements for the part "judgement".
func (r submissionRow) ResultOf(j store.Judgement) result {
	return result{j.Verdict, r.Scored && j.Verdict != problems.CE && j.Verdict != problems.JE, j.Score, r.MaxScore}
}

// pointsOf is a result that has no verdict of its own, such as the best of several submissions.
func pointsOf(score, maxScore float64) result { return result{"", true, score, maxScore} }

// subtaskRow is a line of a submission's table of subtasks.
type subtaskRow struct {
	judge.GroupResult
	// Best is the team's best on the subtask over all its submissions. It is nil unless that is what counts.
	Best *result
}

// Result is for the part "judgement".
func (r subtaskRow) Result() result { return result{r.Verdict, true, r.Score, r.MaxScore} }

// subtaskRows returns the subtasks of a report. Where the score cannot be divided among them, the jury gets the
// groups as they are.
func subtaskRows(v contest.View, submission *store.Submission, report judge.Report) (rows []subtaskRow) {
	var groups []judge.GroupResult
	if p := v.Problem(submission.Problem); p != nil {
		groups = p.Subtasks(report.Score, report.Groups)
	}
	if groups == nil && v.Viewer.IsJury() {
		groups = report.Groups
	}
	if len(groups) == 0 {
		return nil
	}
	best := v.OwnResult().Of(submission.Problem).Subtasks
	for _, group := range groups {
		row := subtaskRow{GroupResult: group}
		if i := slices.IndexFunc(best, func(b judge.GroupResult) bool { return b.Name == group.Name }); i >= 0 {
			row.Best = new(pointsOf(best[i].Score, best[i].MaxScore))
		}
		rows = append(rows, row)
	}
	return rows
}
