package web

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
)

// seenField returns the field "seen" of the form on the accounts page that posts to action.
func (s *testSite) seenField(action string) string {
	pattern := regexp.MustCompile(`(?s)method="post" action="` + action + `".*?name="seen" value="(\w+)"`)
	return field("seen", pattern.FindStringSubmatch(s.expect(s.get(admin, "/jury/accounts"), 200))[1])
}

// shownPassword follows a redirect, and returns the password on the page after it has checked that it is valid.
func (s *testSite) shownPassword(got reply, username string) string {
	s.t.Helper()
	if got.Code == http.StatusSeeOther {
		got = s.get(admin, got.Header().Get("Location"))
	}
	page := s.expect(got, 200, `id="password"`)
	password := regexp.MustCompile(`id="password">([^<]+)`).FindStringSubmatch(page)[1]
	must(s.Authenticate(s.t.Context(), "here", username, password))
	return password
}

func TestAFormThatIsSentTwiceMakesOnePassword(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		for username, action := range map[string]string{alpha: "/jury/accounts/alpha/password", "late": "/jury/accounts"} {
			sent := form("username=late&name=Owls" + s.seenField(action))
			first := s.shownPassword(s.post(admin, action, sent), username)
			before := s.State()
			if second := s.shownPassword(s.post(admin, action, sent), username); second != first || s.State() != before {
				s.t.Errorf("%s: the password %s became %s, or the contest changed", action, first, second)
			}
			s.expect(s.get(admin, "/jury/slips"), 200, first, "http://contest.test")
			if page := s.expect(s.get(admin, "/jury/slips?account="+username), 200, first); strings.Count(page, "<section>") != 1 {
				s.t.Errorf("want one slip:\n%s", page)
			}
		}
		seen := s.seenField("/jury/accounts")
		s.expect(s.post(admin, "/jury/accounts", form("username=late&name=Owls"+seen)), 409, "is taken")
		s.expect(s.post(admin, "/jury/accounts", form("username=later&name=owls"+seen)), 409, "already has that name", `value="later"`)
		s.expect(s.post(admin, "/jury/accounts", form("username=later&name=owls")), 200, "has the same name")
		s.expect(s.get(admin, "/jury/accounts?q=%C3%96WL"), 200, "2 of ")
		s.expect(s.get(admin, "/jury/slips?account=nobody"), 404)
	})
}

func TestAPasswordThatCannotBeKeptIsShownAtOnce(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		check(s.t, os.Mkdir(filepath.Join(s.Dir, folder.DataDir, folder.IssuedFile), 0o700))
		const action = "/jury/accounts/alpha/password"
		sent := form(s.seenField(action))
		password := s.shownPassword(s.post(admin, action, sent), alpha)
		s.expect(s.get(admin, s.post(admin, action, sent).Header().Get("Location")), 200, "No slip for alpha")
		must(s.Authenticate(s.t.Context(), "here", alpha, password))
	})
}

func TestAnAdminSeesTheirOwnNewPassword(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		action := "/jury/accounts/" + admin + "/password"
		got := s.post(admin, action, form(s.seenField(action)))
		s.tokens[admin] = must(http.ParseSetCookie(got.Header().Get("Set-Cookie"))).Value
		s.shownPassword(got, admin)
	})
}
