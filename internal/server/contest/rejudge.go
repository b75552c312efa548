package contest

import (
	"cmp"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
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
			if other := e.OpenRejudgeOf(s.ID); other != 0 {
				return refusal.Newf(refusal.Conflict, "submission %d is in rejudge %d; apply or discard that first",
					s.ID, other)
			}
			picked = append(picked, s.ID)
		}
		if len(picked) == 0 {
			return refusal.New(refusal.Invalid, "no submission matches; widen the choice")
		}
		id = e.StartRejudge(actor, filter.String(), picked)
		return e.checkNotFinal()
	})
	return id, err
}

var errNoRejudge = refusal.New(refusal.NotFound, "there is no such rejudge")

// Preview is what a rejudge has found so far.
type Preview struct {
	store.Rejudge
	core.Progress
	// Same counts the submissions that keep their verdicts.
	Same int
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
		return Preview{}, errNoRejudge
	}
	p := Preview{Rejudge: v.Rejudges[id-1], Progress: v.ProgressOf(id, v.editionOf)}
	after := v.Successor()
	after.Submissions = slices.Clone(after.Submissions)
	for _, number := range p.Submissions {
		s := v.Submission(number)
		before := v.VerdictBefore(s, id)
		result := s.Result(id)
		switch {
		case result == nil && v.Problem(s.Problem) != nil: // It is waiting.
		case result == nil, isSameResult(before, result, v.Config.Scored):
			p.Same++
		default:
			p.Changes = append(p.Changes, Change{s, before, result})
		}
		changed := *s
		core.ApplyResult(&changed, id)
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
	return c.change(func(e *edit) error {
		if !actor.IsJury() {
			return errNoRejudge
		}
		return e.DecideRejudge(actor, id, status, e.editionOf)
	})
}

// editionOf is a [core.Editions].
func (s *State) editionOf(id string) (edition string, exists bool) {
	if p := s.Problem(id); p != nil && p.Held == nil {
		return p.Edition, true
	}
	return "", s.Problem(id) != nil
}
