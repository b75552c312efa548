package courseweb

// This file has the pages of a student's results: a hand-in's receipt, and the released mark.

import (
	"fmt"
	"html/template"
	"strconv"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/pages"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// ownPoints is the little that a list shows of a result.
type ownPoints struct {
	// Tests is the sum of the programs' points. It is nil while one of them has none, or if nothing was handed in.
	Tests    *float64
	MaxTests float64
	// Mark is nil until it is settled and released.
	Mark      *float64
	MaxMark   float64
	IsWaiting bool
}

func ownPointsOf(t task, r course.Result) ownPoints {
	points := ownPoints{MaxTests: t.MaxTestPoints(), MaxMark: t.MaxTotal, IsWaiting: r.IsWaiting}
	if r.HasMark {
		points.Mark = r.Student.Total
	}
	sum := 0.0
	for _, work := range r.Student.Work {
		switch {
		case work.Points != nil:
			sum += *work.Points
		case work.Status != marks.Missing:
			return points
		}
	}
	if r.HandIn != nil {
		points.Tests = &sum
	}
	return points
}

// countedResult returns the result that gives the viewer's mark. It is empty if there is none to show.
func (s *Server) countedResult(x *exchange, t task) (course.Result, error) {
	switch counted := t.Counted(); {
	case counted != nil:
		return s.course.Result(x.R.Context(), x.View, counted.ID)
	case t.IsReleased:
		return s.course.ResultWithoutHandIn(x.R.Context(), x.View, t.Assignment)
	}
	return course.Result{}, nil
}

func (s *Server) countedPoints(x *exchange, t task) (ownPoints, error) {
	r, err := s.countedResult(x, t)
	return ownPointsOf(t, r), err
}

// ownProgram is what a student's page shows of one problem of a hand-in.
type ownProgram struct {
	store.Program
	Part     *course.Part
	Progress course.Progress
	// Results and Source are empty until the program is judged.
	Results, Source template.HTML
	Comments        int
	// SentIn is the attempt that brought a program which was kept.
	SentIn course.Attempt
}

// Anchor is the id of the program's section.
func (p ownProgram) Anchor() string { return problemAnchor(p.Part.ID) }

func problemAnchor(problemID string) string { return "problem-" + problemID }

func ownPrograms(t task, r course.Result) ([]ownProgram, error) {
	var all []ownProgram
	for i, part := range t.Parts {
		p := ownProgram{Program: r.Program(part.ID), Part: part, Progress: r.Progress[i]}
		for _, earlier := range t.Attempts[:r.Number-1] {
			if sent := earlier.Program(part.ID); p.Kept && !sent.Kept && sent.Submission == p.Submission {
				p.SentIn = earlier
			}
		}
		if work := r.Student.Work[i]; p.Submission != 0 && p.Progress != course.Waiting {
			files, err := work.Source()
			if err != nil {
				return nil, err
			}
			comments := ownComments(r, part.ID)
			p.Comments = len(comments)
			p.Source = pages.Source("source-"+strconv.Itoa(i), files, comments)
			if p.Progress != course.Failed {
				p.Results = pages.Results(r.Class.Problems[i], work, pages.ResultsOptions{})
			}
		}
		all = append(all, p)
	}
	return all, nil
}

// ownComments leaves out who wrote each, and which remark it shares with other students.
func ownComments(r course.Result, problemID string) (comments []pages.Comment) {
	for _, c := range r.Comments {
		if c.Problem == problemID {
			comments = append(comments, pages.Comment{File: c.File, Line: c.Line, Text: c.Text})
		}
	}
	return comments
}

type receiptData struct {
	Task     task
	Attempt  course.Attempt
	Points   ownPoints
	Programs []ownProgram
	// IsRepeated says that the student has just sent the same files again.
	IsRepeated bool
}

// repeatedParameter marks the address of a receipt for files that were sent again.
const repeatedParameter = "again"

func (s *Server) receiptPage(x *exchange) error {
	id := x.R.PathValue("id")
	_, a, err := x.HandIn(id)
	if err != nil {
		// One of the staff has followed a student's link.
		if h, _, err := s.course.View(x.Viewer).HandIn(id); err == nil && x.IsTrial() && x.Account(h.Student).IsTeam() {
			return x.Redirect(viewAs(handInPath(id), h.Student))
		}
		return err
	}
	t, err := x.taskOf(a)
	if err != nil {
		return err
	}
	r, err := s.course.Result(x.R.Context(), x.View, id)
	if err != nil {
		return err
	}
	data := receiptData{
		Task: t, Attempt: r.Attempt, Points: ownPointsOf(t, r), IsRepeated: x.R.URL.Query().Has(repeatedParameter),
	}
	if data.Programs, err = ownPrograms(t, r); err != nil {
		return err
	}
	l := x.studentLayout(a, "receipt", fmt.Sprintf("Attempt %d", r.Number))
	l.Refreshes = !r.IsFinal()
	return render(s, x, l, data)
}

func (s *Server) sentZip(x *exchange) error {
	h, a, err := x.HandIn(x.R.PathValue("id"))
	if err != nil {
		return err
	}
	files, err := s.course.SentFiles(x.R.Context(), x.View, h.ID)
	if err != nil {
		return err
	}
	return x.SendZip(a.ID+"-"+h.ID+".zip", files)
}

type ownMarkData struct {
	Task task
	// Attempt has no HandIn if nothing was handed in.
	Attempt course.Attempt
	Points  ownPoints
	// Sum and Comment are empty until the marks are released.
	Sum      template.HTML
	Comment  string
	Programs []ownProgram
}

func (s *Server) ownMarkPage(x *exchange) error {
	t, err := x.task()
	if err != nil {
		return err
	}
	l := x.studentLayout(t.Assignment, "mark", "Your mark")
	data := ownMarkData{Task: t}
	if !t.IsReleased {
		return render(s, x, l, data)
	}
	r, err := s.countedResult(x, t)
	if err != nil {
		return err
	}
	data.Attempt = r.Attempt
	data.Points = ownPointsOf(t, r)
	data.Comment = r.Student.Comment
	var options pages.MarkOptions
	if r.HandIn != nil {
		options.Link = func(p marks.Problem) string { return t.ReceiptLink(r.ID) + "#" + problemAnchor(p.ID) }
		if data.Programs, err = ownPrograms(t, r); err != nil {
			return err
		}
	}
	data.Sum = pages.Mark(r.Class, r.Student, options)
	return render(s, x, l, data)
}
