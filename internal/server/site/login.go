package site

import (
	"context"
	"log/slog"
	"net/http"
	"net/url"
	"regexp"

	"github.com/onlinejudge/onlinejudge/internal/server/auth"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// ErrNotLoggedIn refuses the public a route that needs an account.
var ErrNotLoggedIn = refusal.New(refusal.NotLoggedIn,
	"you are not logged in, or your login has expired; log in and try again")

// Accounts checks passwords and keeps sessions.
type Accounts interface {
	Authenticate(ctx context.Context, address, username, password string) (store.Account, error)
	StartSession(account store.Account) (token string)
	EndSession(token string)
	Session(token string) store.Account
}

// Logins identifies the senders of requests.
type Logins struct {
	// ID is that of the contest or the course. It keeps apart two servers on one host, as cookies ignore the port.
	ID       string
	Accounts Accounts
	Log      *slog.Logger
}

func (l Logins) cookieName() string { return "judge-" + l.ID }

// Token returns the session token from the request's cookie, or "".
func (l Logins) Token(x Exchange) string {
	if cookie, err := x.R.Cookie(l.cookieName()); err == nil {
		return cookie.Value
	}
	return ""
}

// Identify returns the sender's account, or the zero Account for the public. The API takes only Basic
// authentication, which may wait for its turn to hash the password. The pages take only a cookie.
func (l Logins) Identify(x Exchange) (store.Account, error) {
	if !x.IsAPI() {
		return l.Accounts.Session(l.Token(x)), nil
	}
	if username, password, given := x.R.BasicAuth(); given {
		return l.Accounts.Authenticate(x.R.Context(), addressOf(x.R), username, password)
	}
	return store.Account{}, nil
}

// LoginPath is the address of the login page, which then leads to next.
func LoginPath(next string) string { return "/login?next=" + url.QueryEscape(next) }

// LoginForm is the data of the template "login".
type LoginForm struct{ Username, Next string }

// NewLoginForm returns the empty form, which leads to the page that the request names.
func NewLoginForm(x Exchange) LoginForm { return LoginForm{Next: x.R.URL.Query().Get("next")} }

// ownPath matches paths on this server, so that a login cannot redirect to another site.
var ownPath = regexp.MustCompile(`^/\w[\w/.?&=%@+~-]*$`)

// LogIn handles the login form. If the login is refused, it calls showAgain.
func (l Logins) LogIn(x Exchange, showAgain func(LoginForm, error) error) error {
	if err := x.ParseForm(); err != nil {
		return err
	}
	form := LoginForm{Username: x.R.PostFormValue("username"), Next: x.R.PostFormValue("next")}
	account, err := l.Accounts.Authenticate(x.R.Context(), addressOf(x.R), form.Username, x.R.PostFormValue("password"))
	if err != nil {
		return showAgain(form, err)
	}
	l.Log.Info("login", "username", account.Username, "address", addressOf(x.R))
	l.StartSession(x, account)
	if !ownPath.MatchString(form.Next) {
		form.Next = "/"
	}
	return x.Redirect(form.Next)
}

// StartSession logs the browser in to the account.
func (l Logins) StartSession(x Exchange, account store.Account) {
	x.SetCookie(l.cookieName(), l.Accounts.StartSession(account), int(auth.SessionLife.Seconds()))
}

// LogOut handles the button "Log out".
func (l Logins) LogOut(x Exchange) error {
	l.Accounts.EndSession(l.Token(x))
	x.SetCookie(l.cookieName(), "", -1)
	return x.Redirect("/login")
}

// SetCookie sets a cookie that scripts cannot read. A negative number of seconds deletes it.
func (x Exchange) SetCookie(name, value string, seconds int) {
	http.SetCookie(x.W, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: x.IsSecure(),
	})
}

// IsSecure reports whether the browser uses HTTPS, to this server or to a proxy before it.
func (x Exchange) IsSecure() bool {
	return x.R.TLS != nil || x.R.Header.Get("X-Forwarded-Proto") == "https"
}
