package courseweb

import (
	"errors"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/cluster/status"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
)

func (s *Server) staffHomeRoutes() []route {
	return []route{
		{"GET /staff", staff, func(x *exchange) error { return s.showStaffHome(x, nil) }},
		{"POST /staff/reload", teacher, s.reloadCourse},
	}
}

type staffHomeData struct {
	Assignments []assignmentSummary
	// Queued counts the programs that wait or are being judged, the first of them since OldestQueued.
	Queued       int
	OldestQueued time.Time
	// Cluster is nil if the server judges alone.
	Cluster    *status.Cluster
	IsReloaded bool
}

// assignmentSummary is where an assignment stands. Its counts are of students.
type assignmentSummary struct {
	*course.Assignment
	course.Schedule
	Stage                   string
	HandedIn, Late, Settled int
	// ToJudge, ToMark and NeedAttention do not overlap.
	ToJudge, ToMark, NeedAttention int
	ToAnswer                       int
	IsPreparing, HasRegrade        bool
	Warnings                       []string
}

func (s *Server) showStaffHome(x *exchange, failure error) error {
	data := staffHomeData{Cluster: s.course.Workers(), IsReloaded: x.R.URL.Query().Has("reloaded")}
	for _, task := range s.course.Queue.List() {
		data.Queued++
		if data.OldestQueued.IsZero() || task.Queued.Before(data.OldestQueued) {
			data.OldestQueued = task.Queued
		}
	}
	l := layout{Template: "home_staff", Title: "Assignments", Section: "/staff", Refreshes: data.Queued > 0}
	for _, a := range x.ShownAssignments() {
		summary, err := s.summarize(x, a)
		if err != nil {
			return err
		}
		l.Refreshes = l.Refreshes || summary.IsPreparing
		data.Assignments = append(data.Assignments, summary)
	}
	return render(s, x, s.withFailure(x, l, failure), data)
}

func (s *Server) summarize(x *exchange, a *course.Assignment) (assignmentSummary, error) {
	class, err := s.course.Class(x.R.Context(), x.View, a)
	if err != nil {
		return assignmentSummary{}, err
	}
	summary := assignmentSummary{
		Assignment: a,
		Schedule:   x.Schedule(a, ""),
		Stage:      stageOf(x.View, a),
		HasRegrade: x.OpenRegrade(a) != 0,
		Warnings:   slices.Concat(x.AssignmentWarnings(a), x.MarkWarnings(a, class)),
		IsPreparing: slices.ContainsFunc(a.Parts, func(p *course.Part) bool {
			return errors.Is(p.Held, course.ErrPreparing)
		}),
	}
	for i, student := range class.Students {
		if class.Counted[i].HandIn != nil {
			summary.HandedIn++
		}
		if student.Late {
			summary.Late++
		}
		switch {
		case class.Counted[i].IsWaiting:
			summary.ToJudge++
		case student.Status == marks.NeedsAttention:
			summary.NeedAttention++
		case x.NeedsMarking(a, class, i):
			summary.ToMark++
		case student.Status == marks.Graded:
			summary.Settled++
		}
	}
	for _, conversation := range x.Conversations() {
		if conversation.Assignment == a && conversation.Waits() {
			summary.ToAnswer++
		}
	}
	return summary, nil
}

func stageOf(v course.View, a *course.Assignment) string {
	switch schedule := v.Schedule(a, ""); {
	case v.Now.Before(schedule.Opens):
		return "Not open yet"
	case !v.Released(a).IsZero():
		return "Marks released"
	case course.IsPast(v.Now, schedule.Closes):
		return "Closed"
	case course.IsPast(v.Now, schedule.Deadline):
		return "Past the deadline"
	}
	return "Open"
}

func (s *Server) reloadCourse(x *exchange) error {
	ctx, cancel := x.AllowLongWork()
	defer cancel()
	if err := s.course.Reload(ctx, x.View, ""); err != nil {
		x.View = s.course.View(x.Viewer)
		return s.showStaffHome(x, err)
	}
	return x.Redirect("/staff?reloaded")
}
