package courseweb

import "github.com/onlinejudge/onlinejudge/internal/server/site"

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
