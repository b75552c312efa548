package courseweb

import (
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
)

func (s *Server) releaseRoutes() []route {
	page := func(x *exchange, a *course.Assignment) error { return s.showRelease(x, a, nil) }
	return []route{
		{"GET /staff/assignments/{a}/release", teacher, forAssignment(page)},
		{"POST /staff/assignments/{a}/release", teacher, forAssignment(s.release)},
	}
}

type releaseData struct {
	*course.Assignment
	// Released is zero until the marks are released.
	Released time.Time
	Settled  int
	// Lists has only those with students.
	Lists    []releaseList
	Warnings []string
	// IsReady says that nothing speaks against the release.
	IsReady bool
}

// releaseList is the students who have one thing in common, which the teacher should know before the release.
type releaseList struct {
	Title, Effect string
	Students      []marks.Student
}

func (s *Server) showRelease(x *exchange, a *course.Assignment, failure error) error {
	class, err := s.course.Class(x.R.Context(), x.View, a)
	if err != nil {
		return err
	}
	data := releaseData{Assignment: a, Released: x.Released(a)}
	data.Warnings = slices.Concat(x.ProblemWarnings(a), x.MarkWarnings(a, class))
	unmarked := releaseList{Title: "Not fully marked", Effect: "They get no total until their marking is finished."}
	attention := releaseList{
		Title: "Need attention, or wait to be judged", Effect: "They get no total until each program has a mark.",
	}
	inTime := releaseList{
		Title:  "Still have time",
		Effect: "They can hand in until their deadline, and may by then have seen marks and comments.",
	}
	missing := releaseList{Title: "Handed in nothing", Effect: "They get no mark, and not a zero."}
	for _, student := range class.Students {
		switch student.Status {
		case marks.Graded:
			data.Settled++
		case marks.Unmarked:
			unmarked.Students = append(unmarked.Students, student)
		case marks.NeedsAttention:
			attention.Students = append(attention.Students, student)
		case marks.Missing:
			missing.Students = append(missing.Students, student)
		}
		if deadline := x.Schedule(a, student.ID).Deadline; !deadline.IsZero() && !course.IsPast(x.Now, deadline) {
			inTime.Students = append(inTime.Students, student)
		}
	}
	data.IsReady = len(unmarked.Students)+len(attention.Students)+len(inTime.Students)+len(data.Warnings) == 0
	data.Lists = slices.DeleteFunc([]releaseList{unmarked, attention, inTime, missing}, func(list releaseList) bool {
		return len(list.Students) == 0
	})
	return render(s, x, s.withFailure(x, manageLayout(a, "release", "Release the marks"), failure), data)
}

func (s *Server) release(x *exchange, a *course.Assignment) (err error) {
	switch x.R.PostFormValue("action") {
	case "release":
		err = s.course.Release(x.View, a)
	case "take-back":
		err = s.course.Unrelease(x.View, a)
	default:
		err = refusal.New(refusal.Invalid, "choose whether to release the marks or to take the release back")
	}
	if err != nil {
		return s.showRelease(x, a, err)
	}
	return x.Redirect(staffPath(a) + "/release")
}
