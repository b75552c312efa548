package contest

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// Balloon is owed to a team for a solved problem, or is out although it is no longer owed.
type Balloon struct {
	board.CellID
	store.BalloonMark
	// Minute is that of the solve. First marks the first solve of the problem.
	Minute int
	First  bool
	// Withdrawn reports that a runner has taken or delivered it, and that the board no longer has the solve.
	Withdrawn bool
}

// CheckRunsRoom refuses unless the account may work on the queues of balloons and printouts.
func CheckRunsRoom(account store.Account) error {
	if !account.RunsRoom() {
		return refusal.New(refusal.Forbidden, "this is for the staff and the jury only")
	}
	return nil
}

// TeamLabel is what a runner finds a team by: its label, or else its id.
func (s *State) TeamLabel(id string) string { return cmp.Or(s.Team(id).Label, id) }

// Balloons lists the withdrawn balloons, and then the others with the oldest solve first. They follow the public
// board even for the jury, because the whole room sees a balloon.
func (v View) Balloons() []Balloon {
	balloons := View{State: v.State, Now: v.Now}.owedBalloons()
	unowed := maps.Clone(v.BalloonMarks)
	for _, balloon := range balloons {
		delete(unowed, balloon.CellID)
	}
	for cell, mark := range unowed {
		if mark.Status != store.BalloonWaiting {
			balloons = append(balloons, Balloon{CellID: cell, BalloonMark: mark, Minute: -1, Withdrawn: true})
		}
	}
	order := v.orderWithinMinutes()
	slices.SortFunc(balloons, func(a, b Balloon) int {
		if a.Minute != b.Minute {
			return a.Minute - b.Minute
		}
		return cmp.Or(order[cellMinute{a.CellID, a.Minute}]-order[cellMinute{b.CellID, b.Minute}],
			cmp.Compare(a.Team, b.Team), cmp.Compare(a.Problem, b.Problem))
	})
	return balloons
}

// owedBalloons has one balloon for each solved cell of the viewer's board of all teams. The marks of first solves
// are those of the main board.
func (v View) owedBalloons() (balloons []Balloon) {
	all := v.GroupBoard("")
	main := all
	if v.Config.MainGroup.IsSet() {
		main = v.Board()
	}
	mainCells := make(map[string][]board.Cell, len(main.Rows))
	for _, row := range main.Rows {
		mainCells[row.Team.ID] = row.Cells
	}
	for _, row := range all.Rows {
		for i, cell := range row.Cells {
			if !cell.Solved {
				continue
			}
			id := board.CellID{Team: row.Team.ID, Problem: all.Problems[i].ID}
			mark := v.BalloonMarks[id]
			mark.Status = cmp.Or(mark.Status, store.BalloonWaiting)
			first := mainCells[id.Team] != nil && mainCells[id.Team][i].First
			balloons = append(balloons, Balloon{CellID: id, BalloonMark: mark, Minute: cell.Minute, First: first})
		}
	}
	return balloons
}

type cellMinute struct {
	board.CellID
	minute int
}

// orderWithinMinutes gives the id of each cell's last submission in each minute. The board has only the minute of
// a solve, so this orders the solves that share one.
func (s *State) orderWithinMinutes() map[cellMinute]int {
	order := make(map[cellMinute]int, len(s.Submissions))
	for _, submission := range s.Submissions {
		if s.Counts(submission) {
			cell := board.CellID{Team: submission.Team, Problem: submission.Problem}
			order[cellMinute{cell, int(s.ContestTime(submission.At) / time.Minute)}] = submission.ID
		}
	}
	return order
}

// MarkBalloon sets the status of a balloon. version is the one that the runner saw: if the balloon has changed
// since, it refuses, so that two runners cannot both take one, even if they share an account.
func (c *Contest) MarkBalloon(actor store.Account, cell board.CellID, version int, status store.BalloonStatus) error {
	if status != store.BalloonWaiting && status != store.BalloonTaken && status != store.BalloonDelivered {
		return refusal.Newf(refusal.Invalid, "%.20q is not a status of a balloon; use the page's buttons", status)
	}
	return c.change(func(e *edit) error {
		if err := CheckRunsRoom(actor); err != nil {
			return err
		}
		balloons := e.viewOf(actor).Balloons()
		i := slices.IndexFunc(balloons, func(b Balloon) bool { return b.CellID == cell })
		if i < 0 {
			return refusal.New(refusal.NotFound, "that balloon is not in the queue, or no longer; do not deliver it")
		}
		if b := balloons[i]; b.Version != version {
			if b.Version == 0 {
				return refusal.New(refusal.Conflict, "the page is out of date; look at the queue again")
			}
			return refusal.Newf(refusal.Conflict, "someone was quicker: %s marked that balloon as %s %s ago; "+
				"look at the queue again", e.Account(b.Actor).Name, b.Status, e.Now.Sub(b.Changed).Round(time.Second))
		}
		mark := store.BalloonMark{Status: status, Actor: actor.Username, Changed: e.Now, Version: version + 1}
		e.BalloonMarks = maps.Clone(e.BalloonMarks)
		e.BalloonMarks[cell] = mark
		e.Tx.PutBalloonMark(cell, mark)
		return nil
	})
}
