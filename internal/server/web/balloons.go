package web

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

type balloonsData struct {
	// Own are on their way with the viewer, and Taken with other runners.
	Own, Withdrawn, Waiting, Taken []balloonRow
	Delivered                      doneList[balloonRow]
}

type balloonRow struct {
	contest.Balloon
	TeamName, TeamLabel, ProblemLabel, ActorName string
	Color                                        board.Color
	// OffBoard reports that the team is hidden, disqualified or removed.
	OffBoard bool
}

func newBalloonRow(v contest.View, b contest.Balloon) balloonRow {
	row := balloonRow{
		Balloon: b, TeamName: v.TeamName(b.Team), TeamLabel: v.TeamLabel(b.Team), ProblemLabel: b.Problem,
		ActorName: v.Account(b.Actor).Name, OffBoard: v.Team(b.Team).Hidden,
	}
	if p := v.Problem(b.Problem); p != nil {
		row.ProblemLabel = p.Label
		row.Color = p.Color
	}
	return row
}

func (s *Server) balloonsPage(x *exchange) error {
	var data balloonsData
	var delivered []balloonRow
	for _, b := range x.Balloons() {
		row := newBalloonRow(x.View, b)
		switch {
		case b.Status == store.BalloonTaken && b.Actor == x.Viewer.Username:
			data.Own = append(data.Own, row)
		case b.Withdrawn:
			data.Withdrawn = append(data.Withdrawn, row)
		case b.Status == store.BalloonWaiting:
			data.Waiting = append(data.Waiting, row)
		case b.Status == store.BalloonDelivered:
			delivered = append(delivered, row)
		default:
			data.Taken = append(data.Taken, row)
		}
	}
	slices.SortStableFunc(delivered, func(a, b balloonRow) int { return b.Changed.Compare(a.Changed) })
	data.Delivered = shortenDone(x, delivered)
	return render(s, x, layout{Template: "balloons", Title: "Balloons", Section: "/balloons"}, data)
}

func (s *Server) markBalloon(x *exchange) error {
	version, err := x.postedVersion()
	if err == nil {
		form := x.R.PostForm
		cell := board.CellID{Team: form.Get("team"), Problem: form.Get("problem")}
		err = s.contest.MarkBalloon(x.Viewer, cell, version, store.BalloonStatus(form.Get("status")))
	}
	return s.backToQueue(x, "/balloons", err)
}
