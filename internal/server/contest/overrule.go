package contest

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Ignore takes a submission out of the contest, or puts it back.
func (c *Contest) Ignore(actor store.Account, id int, ignored bool) error {
	return c.change(func(e *edit) error {
		switch submission := e.Submission(id); {
		case submission == nil:
			return refusal.Newf(refusal.NotFound, "there is no submission %d", id)
		case !ignored && !submission.Practice && e.isLate(submission):
			return refusal.Newf(refusal.Conflict,
				"submission %d came after its team's end, as the clock now stands; give the time back first", id)
		}
		e.UpdateSubmission(id, func(s *store.Submission) { s.Ignored = ignored })
		if ignored {
			e.LogAction(actor, "ignored submission %d", id)
		} else {
			e.LogAction(actor, "counted submission %d again", id)
		}
		return e.checkNotFinal()
	})
}

// Overrule sets a submission's verdict, whatever the judge has said or will say. score counts only under points.
// Its team can read the reason.
func (c *Contest) Overrule(actor store.Account, id int, verdict problems.Verdict, score float64, reason string) error {
	reason, err := checkReason(reason)
	if err != nil {
		return err
	}
	if verdict == problems.JE || TypeOf(verdict).ID != string(verdict) {
		return refusal.Newf(refusal.Invalid, "%.20q is not a verdict that the jury can give; choose another", verdict)
	}
	return c.change(func(e *edit) error {
		submission := e.Submission(id)
		if submission == nil || e.Problem(submission.Problem) == nil {
			return refusal.Newf(refusal.NotFound, "there is no submission %d to a problem of the contest", id)
		}
		problem := e.Problem(submission.Problem)
		j := store.Judgement{
			Attempt: len(submission.Judgements) + 1, Started: e.Now, Ended: e.Now, Verdict: verdict,
			OverruledBy: actor.Username, Reason: reason,
		}
		result := string(verdict)
		if e.Config.Scored {
			if err := checkScore(verdict, score, problem); err != nil {
				return err
			}
			j.Score = score
			j.Groups = problem.groupsKept(submission.Judged(), score)
			result += " with " + board.Points(score) + " points"
		}
		e.UpdateSubmission(id, func(s *store.Submission) {
			s.Judgements = append(slices.Clip(s.Judgements), j)
			s.CurrentAttempt = j.Attempt
		})
		e.Tx.AddJudgement(id, j, judge.Report{Verdict: verdict, Score: j.Score, MaxScore: problem.MaxScore})
		e.LogAction(actor, "overruled submission %d to %s: %s", id, result, reason)
		return e.checkNotFinal()
	})
}

// groupsKept returns the groups for a verdict of the jury. Unless that lowers the score, the subtasks that the judge
// has given still count, so that more points for a submission take none from its team. The root is added to them,
// with the score that they add up to.
func (p *Problem) groupsKept(judged *store.Judgement, score float64) []judge.GroupResult {
	if judged == nil || len(judged.Groups) == 0 || score < judged.Score {
		return nil
	}
	return append(slices.Clip(judged.Groups), judge.GroupResult{Score: judged.Score, MaxScore: p.MaxScore})
}

func checkScore(verdict problems.Verdict, score float64, problem *Problem) error {
	switch {
	case math.IsNaN(score) || math.IsInf(score, 0) || score < 0:
		return refusal.New(refusal.Invalid, "give the points as a number from 0")
	case problem.MaxScore > 0 && score > problem.MaxScore:
		return refusal.Newf(refusal.Invalid, "problem %s has %s points; give no more", problem.Label,
			board.Points(problem.MaxScore))
	case verdict == problems.CE && score > 0:
		return refusal.New(refusal.Invalid, "a compile error earns no points; give 0, or another verdict")
	}
	return nil
}

// WithdrawOverrule lets the judge's latest verdict on a submission count again.
func (c *Contest) WithdrawOverrule(actor store.Account, id int) error {
	return c.change(func(e *edit) error {
		switch submission := e.Submission(id); {
		case submission == nil:
			return refusal.Newf(refusal.NotFound, "there is no submission %d", id)
		case !submission.IsOverruled():
			return refusal.Newf(refusal.Conflict, "submission %d is not overruled", id)
		}
		e.UpdateSubmission(id, func(s *store.Submission) { s.CurrentAttempt = s.JudgedAttempt })
		e.LogAction(actor, "withdrew the overruling of submission %d", id)
		return e.checkNotFinal()
	})
}

// MaxReason bounds the characters of the reason for a decision.
const MaxReason = 500

// typedLine returns the text of a form's field as one line of valid UTF-8.
func typedLine(text string) string { return juryfolder.OneLine(strings.ToValidUTF8(text, "\uFFFD")) }

// checkReason returns the reason for a decision as one line. It refuses an empty one.
func checkReason(reason string) (string, error) {
	reason = typedLine(reason)
	if reason == "" || utf8.RuneCountInString(reason) > MaxReason {
		return "", refusal.Newf(refusal.Invalid, "give a reason, of at most %d characters", MaxReason)
	}
	return reason, nil
}
