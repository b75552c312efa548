package web

import (
	"fmt"
	"strconv"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// recentlyDone is how many finished balloons or printouts a queue shows, unless it is asked for all.
const recentlyDone = 20

func (s *Server) roomRoutes() []route {
	return []route{
		{"GET /balloons", runners, s.balloonsPage},
		{"POST /balloons", runners, s.markBalloon},
		{"GET /printouts", runners, s.printoutsPage},
		{"POST /printouts/{id}", runners, s.markPrintout},
		{"GET /printouts/{id}", accounts, s.printoutText},
		{"GET /print", teams, s.printPage},
		{"POST /print", teams, s.print},
	}
}

// roomLinks lists the pages for balloons and printouts that the viewer has.
func roomLinks(v contest.View) (links []link) {
	if v.Viewer.IsTeam() && v.HasPrinter {
		return []link{{Path: "/print", Text: "Print"}}
	}
	if v.Viewer.RunsRoom() {
		links = append(links, link{Path: "/balloons", Text: "Balloons"})
	}
	if v.Viewer.RunsRoom() && (v.HasPrinter || len(v.Printouts) > 0) {
		printouts := link{Path: "/printouts", Text: "Printouts"}
		for _, p := range v.Printouts {
			// The jury is called only by a failure, as it may leave the deliveries unmarked.
			if p.Status == store.PrintoutFailed || p.Status == store.PrintoutPrinted && v.Viewer.IsStaff() {
				printouts.Count++
			}
		}
		links = append(links, printouts)
	}
	return links
}

// roomStamp changes with what a team is shown of its printouts, and with what the staff is shown of both queues.
func (s *Server) roomStamp(v contest.View) string {
	if v.Viewer.Username == "" {
		return ""
	}
	text := fmt.Append(nil, v.HasPrinter)
	for _, p := range v.ShownPrintouts() {
		text = fmt.Appendln(text, p.ID, p.Version, v.TeamName(p.Team))
	}
	if v.Viewer.IsStaff() {
		changes := 0 // The board may lag behind the marks, which runners must see at once.
		for _, mark := range v.BalloonMarks {
			changes += mark.Version
		}
		text = fmt.Appendln(text, changes, s.publicBoard(v).balloonsTag())
	}
	return string(text)
}

// balloonsTag changes with the balloons that are owed. It computes a board.
func balloonsTag(v contest.View) string {
	var text []byte
	for _, b := range v.Balloons() {
		text = fmt.Appendln(text, b.CellID, b.Minute, b.First, b.Withdrawn, v.TeamName(b.Team))
	}
	return site.HashOf(text)
}

// doneList is the finished part of a queue, newest first.
type doneList[T any] struct {
	Shown []T
	Total int
}

// shortenDone keeps the first recentlyDone items, unless the address asks for all.
func shortenDone[T any](x *exchange, done []T) doneList[T] {
	if x.R.URL.Query().Has("all") {
		return doneList[T]{done, len(done)}
	}
	return doneList[T]{done[:min(len(done), recentlyDone)], len(done)}
}

// postedVersion reads a queue's form, and returns the version of the item that the sender saw.
func (x *exchange) postedVersion() (int, error) {
	if err := x.ParseForm(); err != nil {
		return 0, err
	}
	version, err := strconv.Atoi(x.R.PostFormValue("version"))
	if err != nil {
		return 0, refusal.New(refusal.Invalid, "the form has no version; use the page's buttons")
	}
	return version, nil
}

// backToQueue answers a queue's form. A refusal gets a page of its own, which a hurried runner cannot overlook.
func (s *Server) backToQueue(x *exchange, path string, err error) error {
	if err == nil {
		return x.Redirect(path)
	}
	l := layout{Template: "queue_refusal", Title: "Not done", Section: path}
	return render(s, x, s.withFailure(x, l, err), struct{}{})
}
