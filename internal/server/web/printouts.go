package web

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

type printoutsData struct {
	// Open are the printouts that are neither delivered nor cancelled, oldest first.
	Open []printoutRow
	Done doneList[printoutRow]
}

type printoutRow struct {
	store.Printout
	TeamName, TeamLabel string
	Moves               []store.PrintoutStatus
	// Readable reports that the viewer may read the text.
	Readable bool
}

func (s *Server) printoutsPage(x *exchange) error {
	var data printoutsData
	var done []printoutRow
	for _, p := range x.ShownPrintouts() {
		row := printoutRow{p, x.TeamName(p.Team), x.TeamLabel(p.Team), x.PrintoutMoves(p), x.Viewer.IsJury()}
		if p.Status == store.PrintoutDelivered || p.Status == store.PrintoutCancelled {
			done = append(done, row)
		} else {
			data.Open = append(data.Open, row)
		}
	}
	slices.Reverse(done)
	data.Done = shortenDone(x, done)
	return render(s, x, layout{Template: "printouts", Title: "Printouts", Section: "/printouts"}, data)
}

func (s *Server) markPrintout(x *exchange) error {
	version, err := x.postedVersion()
	if err == nil {
		err = s.contest.MarkPrintout(x.Viewer, x.PathID(), version, store.PrintoutStatus(x.R.PostFormValue("status")))
	}
	return s.backToQueue(x, "/printouts", err)
}

func (s *Server) printoutText(x *exchange) error {
	text, err := s.contest.PrintoutText(x.R.Context(), x.View, x.PathID())
	if err == nil {
		x.Send(site.PlainText, []byte(text))
	}
	return err
}
