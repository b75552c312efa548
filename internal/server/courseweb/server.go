// Package courseweb serves a course: the students' pages, the staff's below /staff, and the API of "judge submit".
package courseweb

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/pages"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// Server is the [http.Handler] of one course.
type Server struct {
	*site.Server

	course   *course.Course
	logins   site.Logins
	failures site.Failures
	pages    site.Templates
	assets   site.Assets
	handouts site.Handouts[*course.Part]
}

// New makes the server of a course.
func New(c *course.Course) *Server {
	s := &Server{
		Server:   site.NewServer(c.Log),
		course:   c,
		logins:   site.Logins{ID: c.State().Config.ID, Accounts: c, Log: c.Log},
		failures: site.Failures{Log: c.Log, Realm: "course", Contact: "the teacher"},
		pages:    loadTemplates(c),
		assets:   site.LoadAssets(files, pages.CSS),
	}
	for _, r := range s.routes() {
		s.Handle(r.pattern, func(x site.Exchange) { s.handle(r, x) })
	}
	return s
}

// exchange is one request, with the course as its sender may see it.
type exchange struct {
	course.View
	site.Exchange
	// arrived is when the last byte of the request came. It is zero for a GET.
	arrived time.Time
}

// assignment returns the one that the path's wildcard "a" names, if the viewer may see it.
func (x *exchange) assignment() (*course.Assignment, error) {
	return x.ShownAssignment(x.R.PathValue("a"))
}

func (s *Server) handle(route route, request site.Exchange) {
	x := &exchange{View: s.course.View(store.Account{}), Exchange: request}
	err := s.authorize(x, route)
	if err == nil {
		err = route.handle(x)
	}
	if err == nil || x.R.Context().Err() != nil {
		return
	}
	s.failures.Send(x.Exchange, err, func(failure site.Failure) error {
		return render(s, x, layout{Template: "error", Title: http.StatusText(failure.Code), Failure: failure}, struct{}{})
	})
}

// authorize identifies the sender, checks access to the route, and reads the body.
//
// Checking a password can wait for long when a class logs in at once, and must not make a hand-in late. So the API
// reads the body first. A page first checks its cookie, which does not wait, so that only the staff can send much.
func (s *Server) authorize(x *exchange, route route) error {
	if err := x.CheckOrigin("course"); err != nil {
		return err
	}
	limit := route.access.bodyLimit(x.Config.SubmissionSize)
	if x.IsAPI() {
		if err := x.receive(limit); err != nil {
			return err
		}
		if !x.arrived.IsZero() { // A hand-in that has arrived is stored, even if its sender stops waiting.
			x.R = x.R.WithContext(context.WithoutCancel(x.R.Context()))
		}
		return s.admit(x, route.access)
	}
	if err := s.admit(x, route.access); err != nil {
		return err
	}
	if err := x.receive(limit); err != nil || x.arrived.IsZero() {
		return err
	}
	return s.admit(x, route.access) // The course may have changed during a slow upload.
}

// admit gives the exchange its sender's view, and refuses a sender who lacks the access.
func (s *Server) admit(x *exchange, needed access) error {
	viewer, err := s.logins.Identify(x.Exchange)
	if err != nil {
		return err
	}
	x.View = s.course.View(viewer)
	if err := needed.check(x.View); err != nil || needed != students {
		return err
	}
	return x.takeStudentView()
}

// receive reads the body into memory, and notes when it ended. If it passes the limit, parsing it will say so.
func (x *exchange) receive(limit int64) error {
	if x.R.Method == http.MethodGet || x.R.Method == http.MethodHead {
		return nil
	}
	body, err := io.ReadAll(io.LimitReader(x.R.Body, limit+1))
	x.arrived = core.Now()
	x.R.Body = io.NopCloser(bytes.NewReader(body))
	x.LimitBody(limit)
	return site.BodyRefusal(err)
}

func (s *Server) health(x *exchange) error {
	if err := s.course.Check(x.R.Context()); err != nil {
		return err
	}
	x.Send(site.PlainText, []byte("ok\n"))
	return nil
}
