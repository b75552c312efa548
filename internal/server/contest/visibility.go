package contest

import (
	"context"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// View is a state as one viewer may see it. Pages and the API must read the contest only through a View.
type View struct {
	*State
	Viewer store.Account
	Now    time.Time
}

// View is the contest as the viewer may know it now.
func (c *Contest) View(viewer store.Account) View { return View{c.State(), viewer, Now()} }

// Phase is how far the contest has come.
func (v View) Phase() Phase { return v.phaseAt(v.Now) }

// ShownProblems is empty before the start, except for the jury.
func (v View) ShownProblems() []*Problem {
	if v.Phase() == Waiting && !v.Viewer.IsJury() {
		return nil
	}
	return v.Problems
}

// ShownProblem returns a problem that the viewer may see. A hidden and an unknown one get the same error.
func (v View) ShownProblem(id string) (*Problem, error) {
	if p := v.Problem(id); p != nil && v.ShownProblems() != nil {
		return p, nil
	}
	return nil, refusal.Newf(refusal.NotFound, "there is no problem %q, or the contest has not started", id)
}

// Counts reports whether a submission is part of the contest.
func (s *State) Counts(submission *store.Submission) bool {
	return !submission.Ignored && s.Problem(submission.Problem) != nil
}

// IsFrozen reports whether the verdict on a submission is kept from the public.
func (s *State) IsFrozen(submission *store.Submission) bool {
	clock := s.Settings.Clock
	return clock.Freeze > 0 && s.Settings.Thawed.IsZero() && !submission.At.Before(s.FreezeTime()) &&
		!s.revealed[board.CellID{Team: submission.Team, Problem: submission.Problem}]
}

// Owns reports whether the viewer may read a submission's source and details.
func (v View) Owns(submission *store.Submission) bool {
	return v.Viewer.IsJury() || v.Viewer.IsTeam() && v.Viewer.TeamID() == submission.Team
}

// OwnSubmission returns a submission that the viewer owns. Another team's and an unknown one get the same
// error.
func (v View) OwnSubmission(id int) (*store.Submission, error) {
	if submission := v.Submission(id); submission != nil && v.Owns(submission) {
		return submission, nil
	}
	return nil, refusal.New(refusal.NotFound, "you have no submission with that number")
}

// Verdict is nil while a submission is pending, or frozen for this viewer.
func (v View) Verdict(submission *store.Submission) *store.Judgement {
	if v.IsFrozen(submission) && !v.Owns(submission) {
		return nil
	}
	return submission.Current()
}

// Board is the true board for the jury, and the public one for all others.
func (v View) Board() board.Board { return v.GroupBoard(v.Config.MainGroup.Value) }

// GroupBoard is [View.Board] for the teams of one group, or for "" for all.
func (v View) GroupBoard(group string) board.Board {
	log := board.Log{Teams: v.boardTeams(group), Rules: board.Rules{
		Scored:   v.Config.Scored,
		Penalty:  v.Config.Penalty,
		Duration: v.Settings.Clock.Duration,
	}}
	for _, p := range v.ShownProblems() {
		log.Problems = append(log.Problems, board.Problem{
			ID: p.ID, Label: p.Label, Name: p.Name, Color: p.Color, MaxScore: p.MaxScore,
		})
	}
	log.Attempts = make([]board.Attempt, 0, len(v.Submissions))
	for _, s := range v.Submissions {
		attempt := board.Attempt{Team: s.Team, Problem: s.Problem, At: v.ContestTime(s.At)}
		if j := s.Current(); j != nil && (v.Viewer.IsJury() || !v.IsFrozen(s)) {
			attempt.Outcome = TypeOf(j.Verdict).Outcome()
			attempt.Score = j.Score
		}
		if !s.Ignored {
			log.Attempts = append(log.Attempts, attempt)
		}
	}
	return board.Compute(log)
}

// ShownClarifications are the viewer's own and those to all, oldest first.
// They refer to no question and no problem that the viewer cannot see.
func (v View) ShownClarifications() (shown []store.Clarification) {
	own := func(c store.Clarification) bool {
		return v.Viewer.IsJury() || v.Viewer.IsTeam() && (c.From == v.Viewer.TeamID() || c.To == v.Viewer.TeamID())
	}
	for _, c := range v.Clarifications {
		if !own(c) && (c.From != "" || c.To != "") {
			continue
		}
		if c.ReplyTo != 0 && !own(v.Clarifications[c.ReplyTo-1]) {
			c.ReplyTo = 0
		}
		if v.ShownProblems() == nil || v.Problem(c.Problem) == nil {
			c.Problem = ""
		}
		shown = append(shown, c)
	}
	return shown
}

// Files reads the source of a submission that the viewer owns.
func (c *Contest) Files(ctx context.Context, v View, id int) ([]problems.File, error) {
	if _, err := v.OwnSubmission(id); err != nil {
		return nil, err
	}
	return c.db.Files(ctx, id)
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
	report, err := c.db.Report(ctx, id, attempt)
	report.Verdict = submission.Judgements[attempt-1].Verdict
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
	if p := v.Problem(submission.Problem); p != nil && p.Edition == submission.Judgements[attempt-1].Edition {
		tests = feedback.TestsOf(p.Job, false)
	}
	return feedback.ForContestant(tests, report), err
}
