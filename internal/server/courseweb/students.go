package courseweb

import (
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// Each form here has a field "seen", which says what its page showed. A form that is sent twice is recognised by
// it, and changes nothing the second time.
func (s *Server) accountRoutes() []route {
	return []route{
		{"GET /staff/students", staff, func(x *exchange) error { return s.showStudents(x, nil) }},
		{"POST /staff/students", teacher, s.addPerson},
		{"GET /staff/students/{username}", staff, s.personPage},
		{"POST /staff/students/{username}/password", teacher, s.resetPassword},
		{"GET /staff/slips", teacher, s.slipsPage},
	}
}

func personPath(username string) string { return "/staff/students/" + url.PathEscape(username) }

type studentsData struct {
	Search string
	Found  paged[store.Account]
	Staff  []store.Account
	// SlipAddress is the one to print on the slips.
	SlipAddress string
}

// PathOf returns the address of a person's page.
func (studentsData) PathOf(username string) string { return personPath(username) }

// searchText is what the query's parameter "q" asks for.
func (x *exchange) searchText() string { return strings.TrimSpace(x.R.URL.Query().Get("q")) }

func matchesPerson(search, username, name string) bool {
	return site.ContainsFolded(username+"\n"+name, search)
}

func (s *Server) showStudents(x *exchange, failure error) error {
	data := studentsData{Search: x.searchText(), SlipAddress: x.SlipAddress(x.Config.URL)}
	data.Found = pageOf(x, slices.DeleteFunc(slices.Clone(x.Students), func(a store.Account) bool {
		return !matchesPerson(data.Search, a.Username, a.Name)
	}))
	data.Staff = slices.DeleteFunc(slices.Clone(x.Accounts), func(a store.Account) bool {
		return !a.IsJury() || a.Removed
	})
	l := layout{Template: "students", Title: "Students", Section: "/staff/students"}
	return render(s, x, s.withFailure(x, l, failure), data)
}

// addPerson takes the number of accounts as "seen".
func (s *Server) addPerson(x *exchange) error {
	if err := x.ParseForm(); err != nil {
		return err
	}
	roles := map[string]folder.Role{"student": folder.Team, "assistant": folder.Judge}
	role, isKnown := roles[x.R.PostFormValue("role")]
	if !isKnown {
		return s.showStudents(x, refusal.New(refusal.Invalid, "choose whether to add a student or an assistant"))
	}
	login, err := s.course.AddPerson(x.View, role, x.R.PostFormValue("username"), x.R.PostFormValue("name"))
	if err == nil {
		return s.showIssued(x, login)
	}
	state := s.course.State()
	if seen, bad := strconv.Atoi(x.R.PostFormValue("seen")); bad == nil && state.WasAddedSince(seen, login) &&
		state.Account(login.Username).Role == role {
		return x.Redirect(personPath(login.Username) + "?password")
	}
	return s.showStudents(x, err)
}

// resetPassword takes the account's [core.Base.PasswordStamp] as "seen".
func (s *Server) resetPassword(x *exchange) error {
	if err := x.ParseForm(); err != nil {
		return err
	}
	username := x.R.PathValue("username")
	login, err := s.course.ResetPassword(x.Viewer, username, x.R.PostFormValue("seen"))
	switch {
	case errors.Is(err, core.ErrAlreadyReset):
		return x.Redirect(personPath(username) + "?password")
	case err != nil:
		return err
	case login.Username == x.Viewer.Username:
		s.logins.StartSession(x.Exchange, x.Viewer) // The reset has ended this browser's session too.
	}
	return s.showIssued(x, login)
}

// showIssued answers a form that has made a password.
func (s *Server) showIssued(x *exchange, login folder.Login) error {
	if slips, err := s.course.Slips(x.R.Context(), login.Username); err == nil && len(slips.Logins) > 0 {
		return x.Redirect(personPath(login.Username) + "?password")
	}
	// The password could not be kept, so this reply is the only chance to show it.
	x.View = s.course.View(x.Viewer)
	return s.showPerson(x, personData{Account: x.Account(login.Username), Password: login.Password})
}

type personData struct {
	store.Account
	Path string
	// Password is empty unless the teacher has asked for it. Warnings say why it cannot be shown.
	Password string
	Warnings []string
	Work     []personWork
}

// personWork is where a student stands on one assignment.
type personWork struct {
	Assignment *course.Assignment
	course.Standing
	Mark     markSummary
	IsLate   bool
	Messages int
}

func (s *Server) personPage(x *exchange) error {
	username := x.R.PathValue("username")
	data := personData{Account: x.Account(username)}
	if !data.IsJury() || data.Removed {
		if _, err := x.Student(username); err != nil {
			return err
		}
	}
	if x.IsTeacher() && x.R.URL.Query().Has("password") {
		slips, err := s.course.Slips(x.R.Context(), data.Username)
		if err != nil {
			return err
		}
		data.Warnings = slips.Warnings
		if len(slips.Logins) > 0 {
			data.Password = slips.Logins[0].Password
		}
	}
	return s.showPerson(x, data)
}

func (s *Server) showPerson(x *exchange, data personData) error {
	data.Path = personPath(data.Username)
	for _, a := range x.ShownAssignments() {
		class, err := s.course.Class(x.R.Context(), x.View, a)
		if err != nil {
			return err
		}
		i := class.Index(data.Username)
		if i < 0 {
			continue
		}
		standing, err := x.Standing(a, data.Username)
		if err != nil {
			return err
		}
		data.Work = append(data.Work, personWork{
			Assignment: a,
			Standing:   standing,
			Mark:       summarizeMark(class.Students[i], class.Counted[i].IsWaiting).outOf(a),
			IsLate:     class.Students[i].Late,
			Messages:   len(x.Entry(a, data.Username).Messages),
		})
	}
	return render(s, x, layout{
		Template: "students_person", Title: data.Name, Section: "/staff/students",
		Trail: []link{{Path: "/staff/students", Text: "Students"}},
	}, data)
}

func (s *Server) slipsPage(x *exchange) error {
	slips, err := s.course.Slips(x.R.Context(), x.R.URL.Query().Get("account"))
	if err != nil {
		return err
	}
	return x.SendSlips(slips, x.Config.URL)
}
