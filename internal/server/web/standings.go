package web

import (
	"bytes"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// A board that is costly to compute may lag behind the verdicts, so that
// computing it takes at most a tenth of a core. It never lags behind the jury or the clock.
const (
	largeContestSize = 2000 // teams and submissions
	lagFactor        = 10
	maxLag           = 2 * time.Second
)

// standings are the boards of one view. Each is computed, and rendered in each form, at most once.
type standings struct {
	// groupBoard is the main board.
	*groupBoard
	// groups has a board for the id of each group, and the main one for "".
	groups     map[string]func() *groupBoard
	categories []clics.Group
	// json is by the same keys as groups.
	json map[string]func() (*site.Payload, error)
	// balloonsTag is shared by the streams of all runners.
	balloonsTag func() string
}

// groupBoard is the board of one group, or the main board if that is the zero Group.
type groupBoard struct {
	view  contest.View
	group clics.Group
	board board.Board
	table *site.Payload
	// page and projector are as the public gets them.
	page, projector func() (*site.Payload, error)
}

type boardCache struct {
	mu        sync.Mutex
	latest    *standings
	goodUntil time.Time
}

func (s *Server) publicBoard(contest.View) *standings {
	return s.cachedBoard(&s.public, store.Account{})
}

// boardFor gives the jury the true board, and all others the public one.
func (s *Server) boardFor(v contest.View) *standings {
	if v.Viewer.IsJury() {
		return s.cachedBoard(&s.jury, store.Account{Role: folder.Judge})
	}
	return s.publicBoard(v)
}

func (s *Server) cachedBoard(cache *boardCache, viewer store.Account) *standings {
	cache.mu.Lock()
	defer cache.mu.Unlock()
	v := s.contest.View(viewer)
	if last := cache.latest; last != nil && v.SameStage(last.view) {
		mayLag := len(v.Accounts)+len(v.Submissions) >= largeContestSize && len(last.view.Actions) == len(v.Actions)
		if last.view.State == v.State || mayLag && v.Now.Before(cache.goodUntil) {
			return last
		}
	}
	start := time.Now()
	cache.latest = s.newStandings(v)
	cache.goodUntil = time.Now().Add(min(lagFactor*time.Since(start), maxLag))
	return cache.latest
}

func (s *Server) newStandings(v contest.View) *standings {
	st := &standings{categories: v.Categories(), json: map[string]func() (*site.Payload, error){}}
	st.balloonsTag = sync.OnceValue(func() string { return balloonsTag(v) })
	st.groupBoard = s.newGroupBoard(st, v, clics.Group{}, v.Board())
	if v.Config.MainGroup.IsSet() {
		// Every open board refreshes when this tag changes, so it must also cover the teams of other groups.
		st.table.Tag = site.HashOf([]byte(st.table.Tag + string(v.GroupBoard("").Table(pickedCell(v)))))
	}
	st.groups = map[string]func() *groupBoard{"": func() *groupBoard { return st.groupBoard }}
	for _, group := range v.Roster.Groups {
		st.groups[group.ID] = sync.OnceValue(func() *groupBoard {
			return s.newGroupBoard(st, v, group, v.GroupBoard(group.ID))
		})
	}
	for id, get := range st.groups {
		st.json[id] = sync.OnceValues(func() (*site.Payload, error) {
			body, err := json.Marshal(clics.Scoreboard{Moment: momentOf(v), Rows: clics.RowsOf(get().board)})
			return site.NewPayload(site.JSONText, body), err
		})
	}
	return st
}

func (s *Server) newGroupBoard(st *standings, v contest.View, group clics.Group, b board.Board) *groupBoard {
	table := site.NewPayload(site.HTMLText, []byte(b.Table(pickedCell(v))))
	g := &groupBoard{view: v, group: group, board: b, table: table}
	publicPage := func(template string) func() (*site.Payload, error) {
		return sync.OnceValues(func() (*site.Payload, error) {
			parts, err := s.scoreboardParts(template, v, st, g)
			return site.NewPayload(site.HTMLText, bytes.Join(parts, nil)), err
		})
	}
	g.page = publicPage("scoreboard")
	g.projector = publicPage("projector")
	return g
}

// pickedCell is the cell that the reveal has just shown, or the zero CellID.
func pickedCell(v contest.View) board.CellID {
	if n := len(v.Revealed); n > 0 && v.Frozen() && !v.Viewer.IsJury() {
		return v.Revealed[n-1]
	}
	return board.CellID{}
}

// chosen returns the board of the category that the request names, or else the main board.
func (st *standings) chosen(x *exchange) (*groupBoard, error) {
	id := x.R.URL.Query().Get("group")
	if id != "" && !slices.ContainsFunc(st.categories, func(g clics.Group) bool { return g.ID == id }) {
		return nil, refusal.Newf(refusal.NotFound, "there is no category %.40q; choose one on the scoreboard", id)
	}
	return st.groups[id](), nil
}

// momentOf dates a board by its last submission, because the time of a frozen verdict must stay hidden. It passes
// over those that the API leaves out, such as practice.
func momentOf(v contest.View) clics.Moment {
	at := v.Settings.Clock.Start
	if at.IsZero() {
		at = time.Unix(0, 0)
	}
	for _, submission := range slices.Backward(v.Submissions) {
		if isListed(v, submission) {
			at = submission.At
			break
		}
	}
	return clics.Moment{Time: clics.Time(at), ContestTime: contestTime(v, at), State: v.Milestones()}
}

func contestTime(v contest.View, at time.Time) clics.RelTime { return clics.RelTime(v.ContestTime(at)) }

// title adds the name of the group, if there is one.
func (g *groupBoard) title(text string) string {
	if g.group.ID == "" {
		return text
	}
	return text + ": " + g.group.Name
}

func (g *groupBoard) fileName(extension string) string {
	name := g.view.Config.ID + "-scoreboard"
	if g.group.ID != "" {
		name += "-" + g.group.ID
	}
	return name + extension
}

func (g *groupBoard) asCSV(x *exchange) error {
	var b bytes.Buffer
	err := g.board.WriteCSV(&b)
	if err == nil {
		x.SaveAs(g.fileName(".csv"))
		x.Send(site.CSVText, b.Bytes())
	}
	return err
}

func (g *groupBoard) asPage(x *exchange) error {
	note := "Standings while the contest runs."
	switch v := g.view; {
	case v.Frozen() && !v.Viewer.IsJury():
		note = "Standings as frozen at " + clics.RelTime(v.FreezeStart()).String() + "."
	case v.Phase() == contest.Waiting:
		note = "The contest has not started."
	case v.Phase() == contest.Ended:
		note = "Standings at the end of the contest."
	}
	var b bytes.Buffer
	err := g.board.WritePage(&b, g.title(x.Config.FormalName), note)
	if err == nil {
		x.SaveAs(g.fileName(".html"))
		x.Send(site.HTMLText, b.Bytes())
	}
	return err
}
