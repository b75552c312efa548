package web

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// access says who may request a route. [contest.View] decides what the reply shows them.
type access uint8

const (
	everyone access = iota
	accounts
	teams
	// runners are the staff and the jury.
	runners
	jury
	admins
)

func (a access) check(viewer store.Account) error {
	switch {
	case a == everyone:
	case viewer.Username == "":
		return site.ErrNotLoggedIn
	case a == teams && !viewer.IsTeam():
		return refusal.New(refusal.Forbidden, "only a team can do this")
	case a == runners:
		return contest.CheckRunsRoom(viewer)
	case a == jury && !viewer.IsJury():
		return refusal.New(refusal.Forbidden, "this is for the jury only")
	case a == admins && !viewer.IsAdmin():
		return refusal.New(refusal.Forbidden, "this is for an admin only")
	}
	return nil
}

type route struct {
	pattern string
	access  access
	handle  func(*exchange) error
}

func (s *Server) routes() []route {
	all := []route{
		{"/", everyone, notFound},
		{"GET /{$}", everyone, home},
		{"GET /healthz", everyone, s.health},
		{"GET /static/{name}", everyone, s.asset},
		{"GET /events", everyone, s.events},
		{"GET /login", everyone, s.loginPage},
		{"POST /login", everyone, s.login},
		{"POST /logout", everyone, s.logout},

		{"GET /problems", everyone, s.problemsPage},
		{"GET /problems/{id}", everyone, s.withProblem(s.problemPage)},
		{"GET /problems/{id}/statement.pdf", everyone, s.statementPDF},
		{"GET /problems/{id}/figures/{name...}", everyone, s.withProblem(figure)},
		{"GET /problems/{id}/attachments/{name...}", everyone, attachment},
		{"GET /problems/{id}/samples.zip", everyone, s.withProblem(samplesZip)},
		{"GET /problems/{id}/samples/{name}", everyone, s.withProblem(sampleFile)},
		{"GET /problemset.html", everyone, s.problemSetPage},
		{"GET /problemset.pdf", everyone, s.problemSetPDF},

		{"GET /jury", jury, s.juryPage},
		{"GET /jury/log", jury, s.logPage},
		{"GET /jury/rejudges", jury, s.rejudgesPage},
		{"POST /jury/rejudges", jury, s.rejudge},
		{"GET /jury/rejudges/{id}", jury, s.rejudgePage},
		{"POST /jury/rejudges/{id}/apply", jury, s.decide(store.Applied)},
		{"POST /jury/rejudges/{id}/discard", jury, s.decide(store.Discarded)},
		{"POST /jury/submissions/{id}/ignore", jury, s.ignore(true)},
		{"POST /jury/submissions/{id}/count", jury, s.ignore(false)},
		{"POST /jury/submissions/{id}/overrule", jury, s.overrule},
		{"POST /jury/submissions/{id}/withdraw", jury, s.withdrawOverrule},
		{"POST /jury/problems/{id}/reload", jury, s.reload},
		{"POST /jury/problems/{id}/keep", jury, s.keepVerdicts},
		{"GET /jury/reveal", admins, s.revealPage},
		{"POST /jury/reveal", admins, s.reveal},
		{"GET /metrics", jury, s.metrics},
	}
	return slices.Concat(all, s.submissionRoutes(), s.clarificationRoutes(), s.boardRoutes(), s.accountRoutes(),
		s.clockRoutes(), s.teamRoutes(), s.roomRoutes(), s.apiRoutes())
}

func notFound(x *exchange) error { return x.NotFound() }

func home(x *exchange) error {
	switch {
	case x.Viewer.IsJury():
		return x.Redirect("/jury")
	case x.Viewer.IsStaff():
		return x.Redirect("/balloons")
	case x.Viewer.IsTeam():
		return x.Redirect("/problems")
	}
	return x.Redirect("/scoreboard")
}

func (s *Server) metrics(x *exchange) error {
	x.Send(core.MetricsFormat, s.contest.Metrics())
	return nil
}
