package web

import (
	"bytes"
	"html/template"
	"net/http"
	"net/url"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
)

func (s *Server) boardRoutes() []route {
	return []route{
		{"GET /scoreboard", everyone, s.scoreboardPage},
		{"GET /scoreboard/table", everyone, withBoard(s.publicBoard, (*groupBoard).asTable)},
		{"GET /scoreboard/projector", everyone, withBoard(s.publicBoard, (*groupBoard).asProjector)},
		{"GET /scoreboard.csv", everyone, withBoard(s.publicBoard, (*groupBoard).asCSV)},
		{"GET /scoreboard.html", everyone, withBoard(s.publicBoard, (*groupBoard).asPage)},
		{"GET /jury/scoreboard", jury, s.juryScoreboardPage},
		{"GET /jury/scoreboard.csv", jury, withBoard(s.boardFor, (*groupBoard).asCSV)},
		{"GET /jury/scoreboard.html", jury, withBoard(s.boardFor, (*groupBoard).asPage)},
	}
}

type scoreboardData struct {
	Table template.HTML
	// Path is where this board is, without an extension.
	Path string
	// Group is the category that is shown, or the zero Group for the main board.
	Group      clics.Group
	Categories []clics.Group
}

// Link returns the address of the same category at a path.
func (d scoreboardData) Link(path string) string {
	if d.Group.ID == "" {
		return path
	}
	return path + "?group=" + url.QueryEscape(d.Group.ID)
}

// tablePlaceholder replaces the large table while the template runs, which would copy it several times. Users'
// text is escaped, so it cannot contain the placeholder.
const tablePlaceholder = "<table/>"

// scoreboardParts are a page of a public board for one viewer: what comes before the table, the table, and the rest.
func (s *Server) scoreboardParts(name string, v contest.View, st *standings, g *groupBoard) ([][]byte, error) {
	frame, err := execute(s, page{
		View:   v,
		layout: layout{Template: name, Title: g.title("Scoreboard"), Section: "/scoreboard", Wide: true},
		Stamp:  stamp{Page: s.pageStamp(v), Board: st.table.Tag},
		Data:   scoreboardData{tablePlaceholder, "/scoreboard", g.group, st.categories},
	})
	before, after, _ := bytes.Cut(frame, []byte(tablePlaceholder))
	return [][]byte{before, g.table.Body, after}, err
}

// scoreboardPage shows the public board even to the jury, whose browser may be on a projector.
func (s *Server) scoreboardPage(x *exchange) error {
	st := s.publicBoard(x.View)
	g, err := st.chosen(x)
	if err != nil {
		return err
	}
	if x.Viewer.Username == "" {
		return x.sendRendered(g.page)
	}
	parts, err := s.scoreboardParts("scoreboard", x.View, st, g)
	if err == nil {
		x.SendStatus(http.StatusOK, site.HTMLText, parts...)
	}
	return err
}

func (s *Server) juryScoreboardPage(x *exchange) error {
	st := s.boardFor(x.View)
	g, err := st.chosen(x)
	if err != nil {
		return err
	}
	data := scoreboardData{template.HTML(g.table.Body), "/jury/scoreboard", g.group, st.categories}
	return render(s, x, layout{
		Template: "scoreboard",
		Title:    g.title("Jury's scoreboard"),
		Section:  data.Path,
		Wide:     true,
	}, data)
}

// withBoard makes a handler that sends the board which the request chooses.
func withBoard(pick func(contest.View) *standings, send func(*groupBoard, *exchange) error) func(*exchange) error {
	return func(x *exchange) error {
		g, err := pick(x.View).chosen(x)
		if err != nil {
			return err
		}
		return send(g, x)
	}
}

func (g *groupBoard) asTable(x *exchange) error {
	x.SendPayload(g.table)
	return nil
}

// asProjector sends the same page whoever is logged in, so that the hall sees nothing private.
func (g *groupBoard) asProjector(x *exchange) error { return x.sendRendered(g.projector) }

func (x *exchange) sendRendered(render func() (*site.Payload, error)) error {
	p, err := render()
	if err == nil {
		x.SendPayload(p)
	}
	return err
}

func (s *Server) apiScoreboard(x *exchange) error {
	group := x.R.URL.Query().Get("group_id")
	render := s.boardFor(x.View).json[group]
	if render == nil {
		return refusal.Newf(refusal.Invalid, "this contest has no group %.40q", group)
	}
	return x.sendRendered(render)
}
