package courseweb

// This file has a student's first page, which lists what is due.

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

type dueData struct {
	// Current has those whose deadline is to come, or that still take a first, late hand-in. Past has the others.
	Current, Past []dueRow
}

type dueRow struct {
	Task   task
	Points ownPoints
	// TimeLeft is empty unless the deadline is still to come.
	TimeLeft  string
	Comments  int
	HasAnswer bool
}

func (s *Server) duePage(x *exchange) error {
	if x.IsTrial() && !x.R.URL.Query().Has(viewParameter) {
		return x.Redirect("/staff")
	}
	var data dueData
	l := layout{Template: "due", Title: "Assignments", Section: linkIn(x.View, "/")}
	for _, a := range x.ShownAssignments() {
		row, err := s.dueRowOf(x, a)
		if err != nil {
			return err
		}
		if row.Task.isCurrent() {
			data.Current = append(data.Current, row)
		} else {
			data.Past = append(data.Past, row)
		}
		l.Refreshes = l.Refreshes || row.Points.IsWaiting
	}
	slices.SortStableFunc(data.Current, compareDeadlines)
	slices.SortStableFunc(data.Past, func(x, y dueRow) int { return compareDeadlines(y, x) })
	return render(s, x, l, data)
}

func (s *Server) dueRowOf(x *exchange, a *course.Assignment) (row dueRow, err error) {
	if row.Task, err = x.taskOf(a); err != nil {
		return row, err
	}
	row.HasAnswer = hasAnswer(x.View, a)
	row.TimeLeft = timeLeft(row.Task.Deadline, x.Now)
	if counted := row.Task.Counted(); counted != nil {
		row.Comments = x.CommentCount(a, counted.HandIn)
	}
	row.Points, err = s.countedPoints(x, row.Task)
	return row, err
}

func (t task) isCurrent() bool {
	if len(t.Attempts) == 0 {
		return t.Refusal == nil
	}
	return !t.IsLateNow && (t.Refusal == nil || !t.IsReleased)
}

// compareDeadlines puts an assignment without one last.
func compareDeadlines(x, y dueRow) int {
	never := time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)
	return cmp.Or(x.Task.Deadline, never).Compare(cmp.Or(y.Task.Deadline, never))
}

// timeLeft rounds down, so that nobody has less time than they are told.
func timeLeft(deadline, now time.Time) string {
	switch left := deadline.Sub(now); {
	case deadline.IsZero() || course.IsPast(now, deadline):
		return ""
	case left >= 2*units.Day:
		return fmt.Sprintf("in %d days", left/units.Day)
	case left >= 2*time.Hour:
		return fmt.Sprintf("in %d hours", left/time.Hour)
	case left >= 2*time.Minute:
		return fmt.Sprintf("in %d minutes", left/time.Minute)
	}
	return "in under 2 minutes"
}
