package web

import (
	"bytes"
	"encoding/json"
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// A board that is costly to compute may lag behind the verdicts, so that
// computing it takes at most a tenth of a core. It never lags behind the jury or the clock.
const (
	largeContestSize = 2000 // teams and submissions
	lagFactor        = 10
	maxLag           = 2 * time.Second
)

// standings is a board with its renderings, each of which is made at most once.
type standings struct {
	view  contest.View
	board board.Board
	table *payload
	page  func() (*payload, error)
	// json is by the id of a group, with "" for the main board.
	json map[string]func() (*payload, error)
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
	st := &standings{view: v, board: v.Board()}
	var picked board.CellID
	if n := len(v.Revealed); n > 0 && v.Frozen() && !v.Viewer.IsJury() {
		picked = v.Revealed[n-1]
	}
	st.table = newPayload(htmlText, []byte(st.board.Table(picked)))
	st.page = sync.OnceValues(func() (*payload, error) {
		parts, err := s.scoreboardParts(v, st)
		return newPayload(htmlText, bytes.Join(parts, nil)), err
	})
	asJSON := func(compute func() board.Board) func() (*payload, error) {
		return sync.OnceValues(func() (*payload, error) {
			body, err := json.Marshal(clics.Scoreboard{Moment: momentOf(v), Rows: clics.RowsOf(compute())})
			return newPayload(jsonText, body), err
		})
	}
	st.json = map[string]func() (*payload, error){"": asJSON(func() board.Board { return st.board })}
	for _, group := range v.Roster.Groups {
		st.json[group.ID] = asJSON(func() board.Board { return v.GroupBoard(group.ID) })
	}
	return st
}

// momentOf dates a board by its last submission, because the time of a frozen verdict must stay hidden.
func momentOf(v contest.View) clics.Moment {
	at := v.Settings.Clock.Start
	if n := len(v.Submissions); n > 0 {
		at = v.Submissions[n-1].At
	} else if at.IsZero() {
		at = time.Unix(0, 0)
	}
	return clics.Moment{Time: clics.Time(at), ContestTime: contestTime(v, at), State: v.Milestones()}
}

func contestTime(v contest.View, at time.Time) clics.RelTime { return clics.RelTime(v.ContestTime(at)) }

func (st *standings) asCSV(x *exchange) error {
	var b bytes.Buffer
	err := st.board.WriteCSV(&b)
	if err == nil {
		x.saveAs(x.Config.ID + "-scoreboard.csv")
		x.send(csvText, b.Bytes())
	}
	return err
}

func (st *standings) asPage(x *exchange) error {
	note := "Standings while the contest runs."
	switch v := st.view; {
	case v.Frozen() && !v.Viewer.IsJury():
		note = "Standings as frozen at " + clics.RelTime(v.FreezeStart()).String() + "."
	case v.Phase() == contest.Waiting:
		note = "The contest has not started."
	case v.Phase() == contest.Ended:
		note = "Standings at the end of the contest."
	}
	var b bytes.Buffer
	err := st.board.WritePage(&b, x.Config.FormalName, note)
	if err == nil {
		x.saveAs(x.Config.ID + "-scoreboard.html")
		x.send(htmlText, b.Bytes())
	}
	return err
}
