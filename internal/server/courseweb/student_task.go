package courseweb

// This file has the pages on which a student reads an assignment and its problems.

import (
	"net/url"
	"runtime"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// task is an assignment, and where the viewer stands on it.
type task struct {
	*course.Assignment
	course.Standing
	view course.View
}

func (x *exchange) taskOf(a *course.Assignment) (task, error) {
	standing, err := x.Standing(a, x.Viewer.Username)
	return task{Assignment: a, Standing: standing, view: x.View}, err
}

// task returns the assignment that the path names.
func (x *exchange) task() (task, error) {
	a, err := x.assignment()
	if err != nil {
		return task{}, err
	}
	return x.taskOf(a)
}

// Address is that of the assignment's page.
func (t task) Address() string { return assignmentPath(t.Assignment) }

// Link returns the address of a page below the assignment's, such as "/mark", in the same view.
func (t task) Link(below string) string { return linkIn(t.view, t.Address()+below) }

// ReceiptLink returns the address of a hand-in's page in the same view.
func (t task) ReceiptLink(id string) string { return linkIn(t.view, handInPath(id)) }

// ProblemAddress is that of a problem's page.
func (t task) ProblemAddress(part *course.Part) string {
	return t.Address() + "/problems/" + url.PathEscape(part.ID)
}

// AttemptsLeft means nothing unless there is a cap.
func (t task) AttemptsLeft() int { return max(t.Cap-t.Used, 0) }

// CountsBest reports whether the best attempt gives the mark, and not the last.
func (t task) CountsBest() bool { return t.Rules.Counting() == assignment.Best }

// MaxTestPoints is the sum of the problems' points.
func (t task) MaxTestPoints() (points float64) {
	for _, part := range t.Parts {
		points += part.Points
	}
	return points
}

type taskData struct {
	Task task
	// Points are those of the attempt that counts.
	Points ownPoints
	// History is newest first.
	History []historyRow
	Form    handInForm
	// HasAnswer says that the staff wrote the last message.
	HasAnswer bool
}

type historyRow struct {
	course.Attempt
	Points   ownPoints
	Comments int
}

func (s *Server) taskPage(x *exchange) error {
	t, err := x.task()
	if err != nil {
		return err
	}
	data := taskData{Task: t, Form: s.newHandInForm(x, t, ""), HasAnswer: hasAnswer(x.View, t.Assignment)}
	if data.Points, err = s.countedPoints(x, t); err != nil {
		return err
	}
	l := x.studentLayout(t.Assignment, "assignment", t.Title)
	l.Trail = l.Trail[:1]
	for _, attempt := range slices.Backward(t.Attempts) {
		row := historyRow{Attempt: attempt, Points: data.Points, Comments: x.CommentCount(t.Assignment, attempt.HandIn)}
		if !attempt.Counts {
			row.Points = ownPoints{Tests: attempt.TestPoints, MaxTests: t.MaxTestPoints(), IsWaiting: attempt.IsWaiting}
		}
		data.History = append(data.History, row)
		l.Refreshes = l.Refreshes || attempt.IsWaiting
	}
	return render(s, x, l, data)
}

func starterZip(x *exchange) error {
	a, err := x.assignment()
	if err != nil {
		return err
	}
	if len(a.Starter) == 0 {
		return refusal.New(refusal.NotFound, "this assignment has no starter files")
	}
	return x.SendZip(a.ID+"-starter.zip", a.Starter)
}

// part returns the problem that the path's wildcards "a" and "p" name.
func (x *exchange) part() (*course.Part, error) {
	a, err := x.assignment()
	if err != nil {
		return nil, err
	}
	part := a.Part(x.R.PathValue("p"))
	if part == nil {
		return nil, refusal.New(refusal.NotFound, "the assignment has no such problem")
	}
	return part, nil
}

type problemData struct {
	Statement site.Statement
	IsHeld    bool
	Form      handInForm
}

func (s *Server) problemPage(x *exchange) error {
	t, err := x.task()
	if err != nil {
		return err
	}
	part, err := x.part()
	if err != nil {
		return err
	}
	all, err := s.handoutOf(part)
	if err != nil {
		return err
	}
	data := problemData{
		Statement: s.logins.StatementFor(x.Exchange, all, t.ProblemAddress(part)+"/"),
		IsHeld:    part.Held != nil,
		Form:      s.newHandInForm(x, t, part.ID),
	}
	return render(s, x, x.studentLayout(t.Assignment, "problem", data.Statement.Title()), data)
}

// withPart makes a handler for a file of the problem in the request's path.
func withPart(send func(site.Exchange, *problems.Problem) error) func(*exchange) error {
	return func(x *exchange) error {
		part, err := x.part()
		if err != nil {
			return err
		}
		return send(x.Exchange, part.Source)
	}
}

// withHandout is [withPart] for a file of the rendered problem.
func (s *Server) withHandout(send func(site.Exchange, site.Translations) error) func(*exchange) error {
	return func(x *exchange) error {
		part, err := x.part()
		if err != nil {
			return err
		}
		defer runtime.KeepAlive(part) // Its samples are freed with it.
		all, err := s.handoutOf(part)
		if err != nil {
			return err
		}
		return send(x.Exchange, all)
	}
}

// handoutOf renders a problem, unless that is done. One whose tests are not ready gets no samples.
func (s *Server) handoutOf(part *course.Part) (site.Translations, error) {
	all, err := s.handouts.Slot(part, s.currentParts).Get(func() (*site.Translations, error) {
		ctx, cancel := s.UntilClosing()
		defer cancel()
		source := *part.Source
		job := part.Job
		if part.Held != nil {
			source.Tests = nil
			job = judge.Job{Limits: source.Limits, Languages: source.Languages}
		}
		return site.Translate(ctx, s.course.Engine, s.course.Log, &source, job, "", nil)
	})
	if err != nil {
		return nil, err
	}
	return *all, nil
}

func (s *Server) currentParts() (parts []*course.Part) {
	for _, a := range s.course.State().Assignments {
		parts = append(parts, a.Parts...)
	}
	return parts
}
