package contest

import (
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// View is a state as one viewer may see it. Pages and the API must read the contest only through a View.
type View struct {
	*State
	Viewer store.Account
	Now    time.Time
}

// View is the contest as the viewer may know it now.
func (c *Contest) View(viewer store.Account) View { return View{c.State(), viewer, Now()} }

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
	return !submission.Ignored && !submission.Practice && s.Problem(submission.Problem) != nil
}

// IsFrozen reports whether the verdict on a submission is kept from the public.
func (s *State) IsFrozen(submission *store.Submission) bool {
	clock := s.Settings.Clock
	return clock.Freeze > 0 && s.Settings.Thawed.IsZero() && s.ContestTime(submission.At) >= s.FreezeStart() &&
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
