package web

import (
	marks "github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// result is a verdict with its points, as the template part "judgement" shows it.
type result struct {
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

// ResultOfGroup returns the result of a group for the part "judgement".
func (submissionRow) ResultOfGroup(group judge.GroupResult) result {
	return result{group.Verdict, true, group.Score, group.MaxScore}
}
