package courseweb

import (
	"net/url"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

func (s *Server) extensionRoutes() []route {
	page := func(x *exchange, a *course.Assignment) error { return s.showExtensions(x, a, nil) }
	return []route{
		{"GET /staff/assignments/{a}/extensions", teacher, forAssignment(page)},
		{"POST /staff/assignments/{a}/extensions", teacher, forAssignment(s.extend)},
		{"POST /staff/assignments/{a}/attempts", teacher, forAssignment(s.addAttempts)},
	}
}

type extensionsData struct {
	*course.Assignment
	course.Schedule
	Extended []extensionRow
	// MoreAttempts are the students who have extra attempts.
	MoreAttempts []attemptsRow
	// Changed, unless nil, is the student whose extension was just changed.
	Changed *extensionRow
	// Student and Until are what the form starts with.
	Student, Until string
}

type attemptsRow struct {
	store.Account
	Extra int
}

type extensionRow struct {
	store.Account
	course.Schedule
	// IsFromFile says that the extension is in the assignment file, and so cannot be withdrawn here.
	IsFromFile bool
}

func (s *Server) showExtensions(x *exchange, a *course.Assignment, failure error) error {
	query := x.R.URL.Query()
	data := extensionsData{Assignment: a, Schedule: x.Schedule(a, ""), Student: query.Get("student")}
	for _, student := range x.Students {
		row := extensionRow{Account: student, Schedule: x.Schedule(a, student.Username)}
		row.IsFromFile = x.Entry(a, student.Username).Marking.Extension.IsZero()
		if row.IsExtended || !row.IsFromFile {
			data.Extended = append(data.Extended, row)
			if student.Username == data.Student {
				data.Until = row.Deadline.Format("2006-01-02 15:04")
			}
		}
		if extra := x.Entry(a, student.Username).Marking.ExtraAttempts; extra > 0 {
			data.MoreAttempts = append(data.MoreAttempts, attemptsRow{student, extra})
		}
		if student.Username == query.Get("changed") {
			data.Changed = &row
		}
	}
	return render(s, x, s.withFailure(x, manageLayout(a, "extensions", "Extensions"), failure), data)
}

func (s *Server) addAttempts(x *exchange, a *course.Assignment) error {
	err := s.course.AddAttempts(x.R.Context(), x.View, a, x.R.PostFormValue("student"), x.R.PostFormValue("extra"))
	if err != nil {
		return s.showExtensions(x, a, err)
	}
	return x.Redirect(staffPath(a) + "/extensions#attempts")
}

// extend grants or changes an extension, or withdraws it if the form has the field "withdraw".
func (s *Server) extend(x *exchange, a *course.Assignment) error {
	student, err := x.Student(x.R.PostFormValue("student"))
	until := strings.TrimSpace(x.R.PostFormValue("until"))
	switch {
	case err != nil:
	case x.R.PostForm.Has("withdraw"):
		err = s.course.Extend(x.R.Context(), x.View, a, student.Username, "")
	case until == "":
		err = refusal.New(refusal.Invalid, "give the new deadline, or a length of extra time such as 48h")
	default:
		err = s.course.Extend(x.R.Context(), x.View, a, student.Username, until)
	}
	if err != nil {
		return s.showExtensions(x, a, err)
	}
	return x.Redirect(staffPath(a) + "/extensions?changed=" + url.QueryEscape(student.Username))
}
