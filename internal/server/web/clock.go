package web

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

func (s *Server) clockRoutes() []route {
	c := s.contest
	plain := func(action func(actor store.Account) error) func(*exchange) error {
		return s.fromOverview(func(x *exchange) error { return action(x.Viewer) })
	}
	return []route{
		{"POST /jury/start", admins, plain(c.Start)},
		{"POST /jury/pause", admins, plain(c.Pause)},
		{"POST /jury/resume", admins, plain(c.Resume)},
		{"POST /jury/extend", admins, s.fromOverview(s.moveEnd(time.Minute))},
		{"POST /jury/shorten", admins, s.fromOverview(s.moveEnd(-time.Minute))},
		{"POST /jury/breaks", admins, s.fromOverview(s.removeOutage)},
		{"POST /jury/breaks/{id}/remove", admins, s.fromOverview(s.decideBreak(store.BreakRemoved))},
		{"POST /jury/breaks/{id}/count", admins, s.fromOverview(s.decideBreak(store.BreakCounted))},
		{"POST /jury/freeze", admins, plain(c.Freeze)},
		{"POST /jury/end", admins, plain(c.End)},
		{"POST /jury/thaw", admins, plain(c.Thaw)},
		{"POST /jury/finalize", admins, plain(c.Finalize)},
		{"POST /jury/reopen", admins, s.fromOverview(s.reopen)},
	}
}

// fromOverview returns a handler for a form of the overview. If action is refused, the overview says why and
// keeps what was typed.
func (s *Server) fromOverview(action func(*exchange) error) func(*exchange) error {
	return func(x *exchange) error {
		if err := x.ParseForm(); err != nil {
			return err
		}
		if err := action(x); err != nil {
			return s.showOverview(x, err)
		}
		return x.Redirect("/jury")
	}
}

// moveEnd moves the end by one step for each of the form's minutes.
func (s *Server) moveEnd(step time.Duration) func(*exchange) error {
	return func(x *exchange) error {
		minutes := site.ParsePositive(x.R.PostFormValue("minutes"))
		if minutes < 1 || minutes > int(folder.MaxDuration/time.Minute) {
			return refusal.New(refusal.Invalid, "give a number of minutes above 0 that keeps the contest within ten years")
		}
		return s.contest.Extend(x.Viewer, time.Duration(minutes)*step)
	}
}

func (s *Server) removeOutage(x *exchange) error {
	from, err := parseLength("the start of the outage", x.R.PostFormValue("from"))
	if err != nil {
		return err
	}
	length, err := parseLength("the length of the outage", x.R.PostFormValue("length"))
	if err != nil {
		return err
	}
	return s.contest.RemoveOutage(x.Viewer, from, length)
}

// parseLength reads a number of minutes, or a length of time as contest.yaml has them.
func parseLength(what, text string) (time.Duration, error) {
	text = strings.TrimSpace(text)
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "m"
	}
	var length folder.Length
	if length.UnmarshalText([]byte(text)) != nil {
		return 0, refusal.Newf(refusal.Invalid, "%s cannot be read; give minutes, such as 75, or a time such as 1:15:00", what)
	}
	return time.Duration(length), nil
}

func (s *Server) decideBreak(status store.BreakStatus) func(*exchange) error {
	return func(x *exchange) error { return s.contest.DecideBreak(x.Viewer, x.PathID(), status) }
}

func (s *Server) reopen(x *exchange) error {
	return s.contest.Reopen(x.Viewer, x.R.PostFormValue("reason"))
}

// clockStamp changes with what the viewer is shown of the clock, and of its own team.
func clockStamp(v contest.View) string {
	countdown := v.Countdown()
	team := v.Viewer.TeamID()
	return fmt.Sprint(v.Phase(), v.Frozen(), v.Paused(), v.Settings.Clock.Start.UnixMilli(), v.LengthFor(team),
		v.FreezeStart(), countdown.Until.UnixMilli(), countdown.Extra, countdown.Left > 0, v.Stops,
		v.TeamName(team), v.ChangeOf(team), v.IsFinal(), v.CheckPractice() == nil)
}
