package web

import (
	"bytes"
	"html/template"
	"net/http"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
)

func (s *Server) boardRoutes() []route {
	return []route{
		{"GET /scoreboard", everyone, s.scoreboardPage},
		{"GET /scoreboard/table", everyone, s.scoreboardTable},
		{"GET /scoreboard.csv", everyone, s.export(s.publicBoard, (*standings).asCSV)},
		{"GET /scoreboard.html", everyone, s.export(s.publicBoard, (*standings).asPage)},
		{"GET /jury/scoreboard", jury, s.juryScoreboardPage},
		{"GET /jury/scoreboard.csv", jury, s.export(s.boardFor, (*standings).asCSV)},
		{"GET /jury/scoreboard.html", jury, s.export(s.boardFor, (*standings).asPage)},
	}
}

type scoreboardData struct {
	Table template.HTML
	// Path is where this board is, without an extension.
	Path string
}

// tablePlaceholder replaces the large table while the template runs, which would copy it several times. Users'
// text is escaped, so it cannot contain the placeholder.
const tablePlaceholder = "<table/>"

// scoreboardParts are the public board's page for one viewer: what comes before the table, the table, and the rest.
func (s *Server) scoreboardParts(v contest.View, st *standings) ([][]byte, error) {
	frame, err := execute(s, page[scoreboardData]{
		View: v, layout: layout{Template: "scoreboard", Title: "Scoreboard", Section: "/scoreboard", Wide: true},
		Stamp: stamp{Page: pageStamp(v), Board: st.table.tag}, Data: scoreboardData{tablePlaceholder, "/scoreboard"},
	})
	before, after, _ := bytes.Cut(frame, []byte(tablePlaceholder))
	return [][]byte{before, st.table.body, after}, err
}

// scoreboardPage shows the public board even to the jury, whose browser may be on a projector.
func (s *Server) scoreboardPage(x *exchange) error {
	st := s.publicBoard(x.View)
	if x.Viewer.Username == "" {
		p, err := st.page()
		if err == nil {
			x.sendPayload(p)
		}
		return err
	}
	parts, err := s.scoreboardParts(x.View, st)
	if err == nil {
		x.sendStatus(http.StatusOK, htmlText, parts...)
	}
	return err
}

func (s *Server) scoreboardTable(x *exchange) error {
	x.sendPayload(s.publicBoard(x.View).table)
	return nil
}

func (s *Server) juryScoreboardPage(x *exchange) error {
	data := scoreboardData{template.HTML(s.boardFor(x.View).table.body), "/jury/scoreboard"}
	return render(s, x, layout{
		Template: "scoreboard",
		Title:    "Jury's scoreboard",
		Section:  data.Path,
		Wide:     true,
	}, data)
}

func (s *Server) export(pick func(contest.View) *standings,
	write func(*standings, *exchange) error) func(*exchange) error {
	return func(x *exchange) error { return write(pick(x.View), x) }
}

func (s *Server) apiScoreboard(x *exchange) error {
	group := x.r.URL.Query().Get("group_id")
	render := s.boardFor(x.View).json[group]
	if render == nil {
		return refusal.Newf(refusal.Invalid, "this contest has no group %.40q", group)
	}
	p, err := render()
	if err == nil {
		x.sendPayload(p)
	}
	return err
}
