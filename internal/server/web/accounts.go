package web

import (
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
)

func (s *Server) accountRoutes() []route {
	return []route{
		{"GET /jury/accounts", admins, s.accountsPage},
		{"POST /jury/accounts", admins, s.addTeam},
		{"POST /jury/accounts/{username}/password", admins, s.resetPassword},
	}
}

func (s *Server) accountsPage(x *exchange) error { return s.showAccounts(x, folder.Login{}, nil) }

// showAccounts shows a login that was just made, the one time that its password is known.
func (s *Server) showAccounts(x *exchange, login folder.Login, err error) error {
	l := layout{Template: "accounts", Title: "Accounts", Section: "/jury/accounts"}
	if err != nil {
		l.Failure = s.failureOf(x, err)
		login.Password = ""
	}
	x.View = s.contest.View(x.Viewer)
	return render(s, x, l, login)
}

func (s *Server) addTeam(x *exchange) error {
	if err := x.parseForm(); err != nil {
		return err
	}
	login, err := s.contest.AddTeam(x.Viewer, x.r.PostFormValue("username"), x.r.PostFormValue("name"))
	return s.showAccounts(x, login, err)
}

func (s *Server) resetPassword(x *exchange) error {
	login, err := s.contest.ResetPassword(x.Viewer, x.r.PathValue("username"))
	return s.showAccounts(x, login, err)
}
