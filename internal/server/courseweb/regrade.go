package courseweb

import (
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

func (s *Server) regradeRoutes() []route {
	page := func(x *exchange, a *course.Assignment) error { return s.showRegrade(x, a, nil) }
	return []route{
		{"GET /staff/assignments/{a}/regrade", teacher, forAssignment(page)},
		{"POST /staff/assignments/{a}/regrade", teacher, forAssignment(s.startRegrade)},
		{"POST /staff/assignments/{a}/regrade/{id}", teacher, forAssignment(s.decideRegrade)},
	}
}

type regradeData struct {
	*course.Assignment
	Warnings []string
	// Last, unless nil, is the latest regrade, which has been decided.
	Last *store.Rejudge
	// Preview is nil unless a regrade is undecided.
	Preview *course.Preview
	Changes []regradeRow
	// Raised and Lowered count the students whose points would go up and down.
	Raised, Lowered int
}

type regradeRow struct {
	ID, Name      string
	Before, After markSummary
	// Difference has a sign. It is empty unless there are points both before and after.
	Difference string
	Problems   []problemChange
}

// problemChange has a problem's points before and after. Either is nil where it has no mark.
type problemChange struct {
	ID            string
	Before, After *float64
}

func (s *Server) showRegrade(x *exchange, a *course.Assignment, failure error) error {
	data := regradeData{Assignment: a, Warnings: x.AssignmentWarnings(a)}
	l := s.withFailure(x, manageLayout(a, "regrade", "Regrade"), failure)
	if x.OpenRegrade(a) == 0 {
		for _, rejudge := range x.Rejudges {
			if rejudge.Subject == a.ID {
				data.Last = &rejudge
			}
		}
		return render(s, x, l, data)
	}
	preview, err := s.course.Preview(x.R.Context(), x.View, a)
	if err != nil {
		return err
	}
	data.Preview = &preview
	data.Warnings = append(data.Warnings, preview.Warnings...)
	for _, change := range preview.Changes {
		row := regradeRowOf(change)
		data.Changes = append(data.Changes, row)
		switch {
		case row.Difference == "":
		case *row.After.Points > *row.Before.Points:
			data.Raised++
		case *row.After.Points < *row.Before.Points:
			data.Lowered++
		}
	}
	l.Refreshes = preview.Waiting > 0
	return render(s, x, l, data)
}

func regradeRowOf(change course.Change) regradeRow {
	row := regradeRow{
		ID: change.Before.ID, Name: change.Before.Name,
		Before: summarizeMark(change.Before, false), After: summarizeMark(change.After, false),
	}
	if row.Before.Points != nil && row.After.Points != nil {
		row.Difference = fmt.Sprintf("%+g", marks.Round(*row.After.Points-*row.Before.Points))
	}
	for i, work := range change.Before.Work {
		before, after := work.Points, change.After.Work[i].Points
		if !course.SamePoints(before, after) {
			row.Problems = append(row.Problems, problemChange{work.Problem, before, after})
		}
	}
	return row
}

func (s *Server) startRegrade(x *exchange, a *course.Assignment) error {
	ctx, cancel := x.AllowLongWork()
	defer cancel()
	return s.afterRegradeStep(x, a, s.course.Regrade(ctx, x.View, a.ID, x.R.PostForm.Has("all")))
}

func (s *Server) decideRegrade(x *exchange, a *course.Assignment) error {
	decisions := map[string]store.RejudgeStatus{"apply": store.Applied, "discard": store.Discarded}
	status, isKnown := decisions[x.R.PostFormValue("decision")]
	if !isKnown {
		return refusal.New(refusal.Invalid, "choose whether to apply or to discard the regrade")
	}
	id := x.PathID()
	return s.afterRegradeStep(x, a, s.course.DecideRegrade(x.R.Context(), x.View, a, id, status))
}

// afterRegradeStep shows a failure on the course as it is now, since the assignment may have been reloaded.
func (s *Server) afterRegradeStep(x *exchange, a *course.Assignment, failure error) error {
	if failure == nil {
		return x.Redirect(staffPath(a) + "/regrade")
	}
	x.View = s.course.View(x.Viewer)
	a, err := x.assignment()
	if err != nil {
		return err
	}
	return s.showRegrade(x, a, failure)
}
