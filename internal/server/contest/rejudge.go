package contest

import (
	"cmp"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Rejudge judges submissions again, and returns the rejudge's id. No verdict changes until it is applied.
func (c *Contest) Rejudge(actor store.Account, filter Filter) (id int, err error) {
	err = c.change(func(e *edit) error {
		filter.Team = cmp.Or(e.TeamIDOf(filter.Team), filter.Team)
		matches := e.Select(filter)
		var picked []int
		for _, s := range e.Submissions {
			if !matches(s) || e.Problem(s.Problem) == nil || !e.Counts(s) && filter.Submission == 0 {
				continue
			}
			if other := e.openRejudgeOf(s.ID); other != 0 {
				return refusal.Newf(refusal.Conflict, "submission %d is in rejudge %d; apply or discard that first",
					s.ID, other)
			}
			picked = append(picked, s.ID)
		}
		if len(picked) == 0 {
			return refusal.New(refusal.Invalid, "no submission matches; widen the choice")
		}
		id = e.startRejudge(actor, filter.String(), picked)
		return e.checkNotFinal()
	})
	return id, err
}

// startRejudge queues the submissions, which are in order, and returns the rejudge's id.
func (e *edit) startRejudge(actor store.Account, subject string, submissions []int) int {
	rejudge := store.Rejudge{
		ID: len(e.Rejudges) + 1, At: e.now, Actor: actor.Username,
		Subject: subject, Status: store.Undecided, Submissions: submissions,
	}
	for _, id := range submissions {
		e.tasks = append(e.tasks, newTask(e.Submission(id), rejudge.ID))
	}
	e.Rejudges = append(e.Rejudges, rejudge)
	e.tx.AddRejudge(rejudge)
	e.logAction(actor, "started rejudge %d of %s", rejudge.ID, subject)
	return rejudge.ID
}

func (s *State) openRejudgeOf(submission int) int {
	for _, rejudge := range s.Rejudges {
		if _, found := slices.BinarySearch(rejudge.Submissions, submission); found &&
			rejudge.Status == store.Undecided {
			return rejudge.ID
		}
	}
	return 0
}

// Preview is what a rejudge has found so far.
type Preview struct {
	store.Rejudge
	// Waiting counts the submissions that have no new verdict yet, and Same those that keep theirs.
	Waiting, Same int
	// Stale counts the new verdicts that a problem's change has since outdated. With any, it cannot be applied.
	Stale int
	// Changes include the judge errors, which leave the old verdict standing.
	Changes []Change
	// Moves are the teams whose result would change, by their new rank.
	Moves []Move
}

// Change is a verdict or a score that a rejudge changes. Before is nil if there was none.
type Change struct {
	Submission    *store.Submission
	Before, After *store.Judgement
}

// Move is a team's row before and after a rejudge.
type Move struct{ Before, After board.Row }

// Preview is for the jury. Of a rejudge that is decided, it has the changes but no moves.
func (v View) Preview(id int) (Preview, error) {
	if id < 1 || id > len(v.Rejudges) || !v.Viewer.IsJury() {
		return Preview{}, refusal.New(refusal.NotFound, "there is no such rejudge")
	}
	p := Preview{Rejudge: v.Rejudges[id-1]}
	after := v.successor()
	after.Submissions = slices.Clone(after.Submissions)
	for _, number := range p.Submissions {
		s := v.Submission(number)
		before := v.verdictBefore(s, id)
		result := s.Result(id)
		if problem := v.Problem(s.Problem); problem != nil && problem.isNewerThan(result) {
			p.Stale++
		}
		switch {
		case result == nil && v.Problem(s.Problem) != nil:
			p.Waiting++
		case result == nil, isSameResult(before, result, v.Config.Scored):
			p.Same++
		default:
			p.Changes = append(p.Changes, Change{s, before, result})
		}
		changed := *s
		applyResult(&changed, id)
		after.Submissions[number-1] = &changed
	}
	if p.Status == store.Undecided {
		p.Moves = movesBetween(v.Board(), View{after, v.Viewer, v.Now}.Board())
	}
	return p, nil
}

// isSameResult reports whether a rejudge confirms the old judgement. A judge error confirms nothing.
func isSameResult(before, after *store.Judgement, scored bool) bool {
	if before == nil || after.Verdict == problems.JE {
		return false
	}
	sameScore := func(a, b judge.GroupResult) bool { return a.Name == b.Name && a.Score == b.Score }
	return before.Verdict == after.Verdict &&
		(!scored || before.Score == after.Score && slices.EqualFunc(before.Groups, after.Groups, sameScore))
}

// verdictBefore returns the judgement that a rejudge replaces: the current one while the rejudge is open, and
// otherwise the one that was current before it.
func (s *State) verdictBefore(submission *store.Submission, rejudge int) *store.Judgement {
	if s.Rejudges[rejudge-1].Status == store.Undecided {
		return submission.Judged()
	}
	for _, earlier := range slices.Backward(s.Rejudges[:rejudge-1]) {
		if j := submission.Result(earlier.ID); earlier.Status == store.Applied && j != nil && j.Verdict != problems.JE {
			return j
		}
	}
	return submission.Result(0)
}

// applyResult makes the result of a rejudge the current verdict, unless it is a judge error.
func applyResult(s *store.Submission, rejudge int) {
	if result := s.Result(rejudge); result != nil && result.Verdict != problems.JE {
		s.SetJudged(result.Attempt)
	}
}

func movesBetween(before, after board.Board) (moves []Move) {
	rows := map[string]board.Row{}
	for _, row := range before.Rows {
		rows[row.Team.ID] = row
	}
	for _, row := range after.Rows {
		was := rows[row.Team.ID]
		// Every team that has nothing shares the last rank, and would be listed whenever another scores.
		hasScored := row.Solved > 0 || row.Score > 0
		if hasScored && was.Rank != row.Rank || was.Solved != row.Solved || was.Minutes != row.Minutes || was.Score != row.Score {
			moves = append(moves, Move{was, row})
		}
	}
	return moves
}

// Decide applies a rejudge that has finished, all at once, or discards one.
func (c *Contest) Decide(actor store.Account, id int, status store.RejudgeStatus) error {
	err := c.change(func(e *edit) error {
		p, err := e.viewOf(actor).Preview(id)
		switch {
		case err != nil:
			return err
		case p.Status != store.Undecided:
			return refusal.Newf(refusal.Conflict, "rejudge %d is already %s", id, p.Status)
		case status == store.Applied && p.Stale > 0:
			return refusal.Newf(refusal.Conflict,
				"rejudge %d has verdicts from before a problem last changed; discard it, and rejudge again", id)
		case status == store.Applied && p.Waiting > 0:
			return refusal.Newf(refusal.Conflict, "%d submissions of rejudge %d have no new verdict yet; wait for them",
				p.Waiting, id)
		case status == store.Applied:
			for _, submission := range p.Submissions {
				e.update(submission, func(s *store.Submission) { applyResult(s, id) })
			}
		}
		e.Rejudges = slices.Clone(e.Rejudges)
		e.Rejudges[id-1].Status = status
		e.tx.DecideRejudge(e.Rejudges[id-1])
		e.logAction(actor, "%s rejudge %d", status, id)
		return nil
	})
	if err == nil {
		c.queue.DropRejudge(id)
	}
	return err
}
