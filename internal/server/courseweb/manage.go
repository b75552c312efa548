package courseweb

// This file has the page that leads to all that only the teacher does with an assignment, and what those pages share.

import (
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
)

func (s *Server) manageRoutes() []route {
	return []route{{"GET /staff/assignments/{a}/manage", teacher, forAssignment(s.managePage)}}
}

// forAssignment gives a handler the assignment that the path names. It parses the form first.
func forAssignment(handle func(*exchange, *course.Assignment) error) func(*exchange) error {
	return func(x *exchange) error {
		a, err := x.assignment()
		if err == nil {
			err = x.ParseForm()
		}
		if err != nil {
			return err
		}
		return handle(x, a)
	}
}

func (s *Server) managePage(x *exchange, a *course.Assignment) error {
	summary, err := s.summarize(x, a)
	if err != nil {
		return err
	}
	l := manageLayout(a, "manage", "Manage")
	l.Trail = l.Trail[:len(l.Trail)-1]
	return render(s, x, l, summary)
}

// manageLayout is that of a page to which the page Manage leads.
func manageLayout(a *course.Assignment, template, title string) layout {
	return layout{Template: template, Title: title, Section: "/staff", Trail: []link{
		{Path: "/staff", Text: "Assignments"},
		{Path: staffPath(a), Text: a.Title},
		{Path: staffPath(a) + "/manage", Text: "Manage"},
	}}
}

// markSummary is a student's mark in a few words. The template "mark summary" shows it.
type markSummary struct {
	// Points is nil if there are none to show. Note is empty for a settled mark.
	Points *float64
	Note   string
	// Max, unless 0, is shown after the points.
	Max float64
}

func (m markSummary) outOf(a *course.Assignment) markSummary {
	m.Max = a.MaxTotal
	return m
}

func summarizeMark(student marks.Student, isWaiting bool) markSummary {
	summary := markSummary{Points: course.PointsOf(student)}
	switch {
	case student.Status == marks.Missing:
		summary.Note = "nothing handed in"
	case student.Status == marks.Unmarked:
		summary.Note = "before hand marks"
	case student.Status == marks.NeedsAttention && isWaiting:
		summary.Note = "being judged"
	case student.Status == marks.NeedsAttention:
		summary.Note = "needs attention"
	}
	return summary
}
