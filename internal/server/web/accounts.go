package web

import (
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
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
	if username := x.R.FormValue("show"); username != "" {
		slips, err := s.contest.Slips(x.R.Context(), username)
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
	data.Address = x.SlipAddress(x.Config.URL)
	data.Filter = strings.TrimSpace(x.R.FormValue("q"))
	data.Listed = slices.DeleteFunc(slices.Clone(x.Accounts), func(a store.Account) bool {
		return !site.ContainsFolded(a.Username+"\n"+a.Name+"\n"+x.NameOf(a), data.Filter)
	})
	if team := x.Account(data.Shown.Username).TeamID(); team != "" {
		if other := x.Namesake(team, data.Shown.Name); other != "" {
			data.Warnings = append(data.Warnings, "the team "+other+" has the same name; rename one on the page Teams")
		}
	}
	return render(s, x, s.withFailure(x, l, err), data)
}

// showIssued answers a form that has made a password. login lacks the password if the form was sent before.
func (s *Server) showIssued(x *exchange, login folder.Login) error {
	if x.R.PostForm.Has("seen") {
		slips, err := s.contest.Slips(x.R.Context(), login.Username)
		// If the password could not be kept, this reply is the only chance to show it.
		if login.Password == "" || err == nil && len(slips.Logins) > 0 {
			query := url.Values{"show": {login.Username}}
			if filter := x.R.PostFormValue("q"); filter != "" {
				query.Set("q", filter)
			}
			return x.Redirect("/jury/accounts?" + query.Encode())
		}
	}
	return s.showAccounts(x, accountsData{Shown: login}, nil)
}

// addTeam takes the number of accounts as "seen".
func (s *Server) addTeam(x *exchange) error {
	if err := x.ParseForm(); err != nil {
		return err
	}
	typed := folder.Login{Username: x.R.PostFormValue("username"), Name: x.R.PostFormValue("name")}
	seen, err := strconv.Atoi(x.R.PostFormValue("seen"))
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
	if err := x.ParseForm(); err != nil {
		return err
	}
	username := x.R.PathValue("username")
	login, err := s.contest.ResetPassword(x.Viewer, username, x.R.PostFormValue("seen"))
	switch {
	case errors.Is(err, contest.ErrAlreadyReset):
		login = folder.Login{Username: username}
	case err != nil:
		return s.showAccounts(x, accountsData{}, err)
	case login.Username == x.Viewer.Username && x.R.PostForm.Has("seen"):
		// The reset has ended this browser's session too.
		s.logins.StartSession(x.Exchange, x.Viewer)
	}
	return s.showIssued(x, login)
}

func (s *Server) slipsPage(x *exchange) error {
	slips, err := s.contest.Slips(x.R.Context(), x.R.FormValue("account"))
	if err != nil {
		return err
	}
	return x.SendSlips(slips, x.Config.URL)
}
