package web

import "github.com/onlinejudge/onlinejudge/internal/server/site"

// isStillLoggedIn reports whether the login of a long request is still valid. A logout, a change to the
// account or the removal of its team ends it.
func (s *Server) isStillLoggedIn(x *exchange) bool {
	if x.IsAPI() || x.Viewer.Username == "" {
		state := s.contest.State()
		return state.Account(x.Viewer.Username) == x.Viewer && !state.IsLockedOut(x.Viewer)
	}
	return s.contest.Session(s.logins.Token(x.Exchange)) == x.Viewer
}

func (s *Server) loginPage(x *exchange) error {
	return s.showLogin(x, site.NewLoginForm(x.Exchange), nil)
}

func (s *Server) showLogin(x *exchange, form site.LoginForm, err error) error {
	return render(s, x, s.withFailure(x, layout{Template: "login", Title: "Log in"}, err), form)
}

func (s *Server) login(x *exchange) error {
	return s.logins.LogIn(x.Exchange, func(form site.LoginForm, err error) error { return s.showLogin(x, form, err) })
}

func (s *Server) logout(x *exchange) error { return s.logins.LogOut(x.Exchange) }
