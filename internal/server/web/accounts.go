package web

import (
	"errors"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
	"github.com/onlinejudge/onlinejudge/internal/render/style"
	"github.com/onlinejudge/onlinejudge/internal/server/auth"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// Each form of the accounts page has a field "seen", which says what the page showed. A form that is sent twice is
// recognised by it, and changes nothing the second time. Both times it leads to a page that shows the valid password.
// A script that posts without the field gets the password in the reply.
func (s *Server) accountRoutes() []route {
	return []route{
		{"GET /jury/accounts", admins, s.accountsPage},
		{"POST /jury/accounts", admins, s.addTeam},
		{"POST /jury/accounts/{username}/password", admins, s.resetPassword},
		{"GET /jury/slips", admins, s.slipsPage},
	}
}

type accountsData struct {
	// Shown is the login to show with its password, if it has one. Warnings are about it.
	Shown           folder.Login
	Warnings        []string
	Filter, Address string
	Listed          []store.Account
}

func (s *Server) accountsPage(x *exchange) error {
	var data accountsData
	if username := x.r.FormValue("show"); username != "" {
		slips, err := s.contest.Slips(x.r.Context(), username)
		if err != nil {
			return s.showAccounts(x, data, err)
		}
		data.Warnings = slips.Warnings
		if len(slips.Logins) > 0 {
			data.Shown = slips.Logins[0]
		}
	}
	return s.showAccounts(x, data, nil)
}

func (s *Server) showAccounts(x *exchange, data accountsData, err error) error {
	l := layout{Template: "accounts", Title: "Accounts", Section: "/jury/accounts"}
	x.View = s.contest.View(x.Viewer)
	data.Address = slipAddress(x)
	data.Filter = strings.TrimSpace(x.r.FormValue("q"))
	data.Listed = slices.DeleteFunc(slices.Clone(x.Accounts), func(a store.Account) bool {
		return !containsFolded(a.Username+"\n"+a.Name+"\n"+x.NameOf(a), data.Filter)
	})
	if team := x.Account(data.Shown.Username).TeamID(); team != "" {
		if other := x.Namesake(team, data.Shown.Name); other != "" {
			data.Warnings = append(data.Warnings, "the team "+other+" has the same name; rename one on the page Teams")
		}
	}
	return render(s, x, s.withFailure(x, l, err), data)
}

// containsFolded ignores letter case, and accents and punctuation too unless part has nothing else.
func containsFolded(text, part string) bool {
	if folded := sheet.Fold(part); folded != "" {
		return strings.Contains(sheet.Fold(text), folded)
	}
	return strings.Contains(text, part)
}

// showIssued answers a form that has made a password. login lacks the password if the form was sent before.
func (s *Server) showIssued(x *exchange, login folder.Login) error {
	if x.r.PostForm.Has("seen") {
		slips, err := s.contest.Slips(x.r.Context(), login.Username)
		// If the password could not be kept, this reply is the only chance to show it.
		if login.Password == "" || err == nil && len(slips.Logins) > 0 {
			query := url.Values{"show": {login.Username}}
			if filter := x.r.PostFormValue("q"); filter != "" {
				query.Set("q", filter)
			}
			return x.redirect("/jury/accounts?" + query.Encode())
		}
	}
	return s.showAccounts(x, accountsData{Shown: login}, nil)
}

// addTeam takes the number of accounts as "seen".
func (s *Server) addTeam(x *exchange) error {
	if err := x.parseForm(); err != nil {
		return err
	}
	typed := folder.Login{Username: x.r.PostFormValue("username"), Name: x.r.PostFormValue("name")}
	seen, err := strconv.Atoi(x.r.PostFormValue("seen"))
	fromPage := err == nil
	if other := x.Namesake(strings.TrimSpace(typed.Username), typed.Name); fromPage && other != "" {
		return s.showAccounts(x, accountsData{},
			refusal.Newf(refusal.Conflict, "the team %s already has that name; choose another", other))
	}
	login, err := s.contest.AddTeam(x.Viewer, typed.Username, typed.Name)
	switch {
	case err != nil && fromPage && s.contest.State().WasAddedSince(seen, login):
		login.Password = ""
	case err != nil:
		return s.showAccounts(x, accountsData{}, err)
	}
	return s.showIssued(x, login)
}

// resetPassword takes the account's [contest.State.PasswordStamp] as "seen".
func (s *Server) resetPassword(x *exchange) error {
	if err := x.parseForm(); err != nil {
		return err
	}
	username := x.r.PathValue("username")
	login, err := s.contest.ResetPassword(x.Viewer, username, x.r.PostFormValue("seen"))
	switch {
	case errors.Is(err, contest.ErrAlreadyReset):
		login = folder.Login{Username: username}
	case err != nil:
		return s.showAccounts(x, accountsData{}, err)
	case login.Username == x.Viewer.Username && x.r.PostForm.Has("seen"):
		// The reset has ended this browser's session too.
		s.setCookie(x, s.contest.StartSession(x.Viewer), int(auth.SessionLife.Seconds()))
	}
	return s.showIssued(x, login)
}

func (s *Server) slipsPage(x *exchange) error {
	slips, err := s.contest.Slips(x.r.Context(), x.r.FormValue("account"))
	if err != nil {
		return err
	}
	slips.Address = slipAddress(x)
	body, err := slips.HTML()
	if err != nil {
		return err
	}
	policy := strings.Replace(contentPolicy, "style-src 'self'", "style-src "+style.HashSource(folder.SlipsCSS), 1)
	x.w.Header().Set("Content-Security-Policy", policy)
	x.send(htmlText, body)
	return nil
}

// slipAddress returns the address that the request asks for on the slips. By default it is the contest's url, or
// else the one that the admin uses, unless only the server's own machine can reach that.
func slipAddress(x *exchange) string {
	if query := x.r.URL.Query(); query.Has("url") {
		return strings.TrimSpace(query.Get("url"))
	}
	if x.Config.URL != "" {
		return x.Config.URL
	}
	address := url.URL{Scheme: "http", Host: x.r.Host}
	if x.isSecure() {
		address.Scheme = "https"
	}
	ip, _ := netip.ParseAddr(address.Hostname())
	if ip.IsLoopback() || ip.IsUnspecified() || address.Hostname() == "localhost" {
		return ""
	}
	return address.String()
}
