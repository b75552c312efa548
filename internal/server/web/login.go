package web

import (
	"net/http"
	"net/url"
	"regexp"

	"github.com/onlinejudge/onlinejudge/internal/server/auth"
)

type loginForm struct{ Username, Next string }

// cookieName keeps apart two contests on one host, as cookies ignore the port.
func (s *Server) cookieName() string { return "judge-" + s.contest.Config.ID }

// token returns the session token from the request's cookie, or "".
func (s *Server) token(x *exchange) string {
	if cookie, err := x.r.Cookie(s.cookieName()); err == nil {
		return cookie.Value
	}
	return ""
}

// isStillLoggedIn reports whether the login of a long request is still valid. A logout, a change to the
// account or the removal of its team ends it.
func (s *Server) isStillLoggedIn(x *exchange) bool {
	if x.isAPI() || x.Viewer.Username == "" {
		state := s.contest.State()
		return state.Account(x.Viewer.Username) == x.Viewer && !state.IsLockedOut(x.Viewer)
	}
	return s.contest.Session(s.token(x)) == x.Viewer
}

func loginPath(next string) string { return "/login?next=" + url.QueryEscape(next) }

// ownPath matches paths on this server, so that a login cannot redirect to another site.
var ownPath = regexp.MustCompile(`^/\w[\w/.?&=%-]*$`)

func (s *Server) loginPage(x *exchange) error {
	return render(s, x, layout{Template: "login", Title: "Log in"}, loginForm{Next: x.r.URL.Query().Get("next")})
}

func (s *Server) login(x *exchange) error {
	if err := x.parseForm(); err != nil {
		return err
	}
	form := loginForm{x.r.PostFormValue("username"), x.r.PostFormValue("next")}
	account, err := s.contest.Authenticate(x.r.Context(), addressOf(x.r), form.Username, x.r.PostFormValue("password"))
	if err != nil {
		return render(s, x, s.withFailure(x, layout{Template: "login", Title: "Log in"}, err), form)
	}
	s.contest.Log.Info("login", "username", account.Username, "address", addressOf(x.r))
	s.setCookie(x, s.contest.StartSession(account), int(auth.SessionLife.Seconds()))
	if !ownPath.MatchString(form.Next) {
		form.Next = "/"
	}
	return x.redirect(form.Next)
}

func (s *Server) logout(x *exchange) error {
	s.contest.EndSession(s.token(x))
	s.setCookie(x, "", -1)
	return x.redirect("/login")
}

func (s *Server) setCookie(x *exchange, token string, seconds int) {
	http.SetCookie(x.w, x.cookie(s.cookieName(), token, seconds))
}

func (x *exchange) cookie(name, value string, seconds int) *http.Cookie {
	return &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: x.isSecure(),
	}
}

// isSecure reports whether the browser uses HTTPS, to this server or to a proxy before it.
func (x *exchange) isSecure() bool {
	return x.r.TLS != nil || x.r.Header.Get("X-Forwarded-Proto") == "https"
}
