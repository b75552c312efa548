package courseweb

import (
	"net/url"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
)

// access says who may request a route. [course.View] decides what the reply shows them.
type access uint8

const (
	everyone access = iota
	// members are all who have logged in, each with their own view.
	members
	// students are members too, but the staff get a student's view; see [exchange.takeStudentView].
	students
	// staff are the assistants and the teacher.
	staff
	teacher
)

func (a access) check(v course.View) error {
	switch {
	case a == everyone:
	case v.Viewer.Username == "":
		return site.ErrNotLoggedIn
	case a == staff:
		return v.CheckStaff()
	case a == teacher:
		return v.CheckTeacher()
	}
	return nil
}

// bodyLimit bounds a request's body. handInSize is the course's limit on a hand-in.
func (a access) bodyLimit(handInSize int64) int64 {
	const maxSheet = 16 << 20
	forHandIn := site.MaxForm + 3*handInSize // Encoding a text makes it up to three times as long.
	switch a {
	case students:
		return forHandIn
	case staff, teacher:
		return forHandIn + maxSheet
	}
	return site.MaxForm
}

type route struct {
	pattern string
	access  access
	handle  func(*exchange) error
}

func (s *Server) routes() []route {
	all := []route{
		{"/", everyone, func(x *exchange) error { return x.NotFound() }},
		{"GET /healthz", everyone, s.health},
		{"GET /static/{name}", everyone, func(x *exchange) error { return s.assets.Send(x.Exchange) }},
		{"GET /login", everyone, s.loginPage},
		{"POST /login", everyone, s.login},
		{"POST /logout", everyone, s.logout},
	}
	return slices.Concat(all, s.studentRoutes(), s.markerRoutes(), s.teacherRoutes())
}

// assignmentPath is the address of an assignment's page for students.
func assignmentPath(a *course.Assignment) string { return "/assignments/" + url.PathEscape(a.ID) }

// staffPath is the address of an assignment's overview, below which its other pages for the staff are.
func staffPath(a *course.Assignment) string { return "/staff" + assignmentPath(a) }

// markingPath is the address of the page on which a student's work is marked.
func markingPath(a *course.Assignment, username string) string {
	return staffPath(a) + "/students/" + url.PathEscape(username)
}

func handInPath(id string) string { return "/hand-ins/" + url.PathEscape(id) }
