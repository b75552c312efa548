package courseweb

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

var shownPassword = regexp.MustCompile(`id="password">([^<]+)<`)

func (s *testSite) passwordIn(got reply) string {
	s.t.Helper()
	return shownPassword.FindStringSubmatch(s.expect(got, 200, `id="password"`))[1]
}

func TestTheTeacherAddsAPersonAndResetsTheirPassword(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const dave = "dave+1@example.org"
	seen := s.valueIn(s.get(prof, "/staff/students"), "seen")
	add := form("role=assistant&name=Dave+<b>" + field("username", dave) + field("seen", seen))
	page := s.follow(prof, s.post(prof, "/staff/students", add))
	first := s.passwordIn(page)
	if again := s.passwordIn(s.follow(prof, s.post(prof, "/staff/students", add))); again != first {
		t.Error("sending the form twice changed the password")
	}
	if account, err := s.Authenticate(t.Context(), "test", dave, first); err != nil || account.IsAdmin() ||
		!account.IsJury() {
		t.Fatalf("the new assistant is %+v, %v", account, err)
	}
	s.expect(s.post(prof, "/staff/students", form("role=student&username=ALICE&name=Kept")), 409, `value="Kept"`)
	s.expect(s.post(prof, "/staff/students", form("role=admin&username=eve")), 400)

	reset := form(field("seen", s.valueIn(page, "seen")))
	second := s.passwordIn(s.follow(prof, s.post(prof, personPath(dave)+"/password", reset)))
	if again := s.passwordIn(s.follow(prof, s.post(prof, personPath(dave)+"/password", reset))); again != second {
		t.Error("sending the form twice reset the password twice")
	}
	if _, err := s.Authenticate(t.Context(), "test", dave, first); err == nil {
		t.Error("the old password still works")
	}
	s.expect(s.get(prof, "/staff/slips"), 200, second, passwordOf(alice))
	s.expectNone(s.expect(s.get(tara, "/staff/students/alice?password"), 200), passwordOf(alice))
	s.expectWords(s.get(tara, "/staff/log/actions?q=reset"), 200, "prof: reset the password of "+dave)
}

func TestALargeClassIsSearchedAndPaged(t *testing.T) {
	t.Parallel()
	var more strings.Builder
	for i := range 150 {
		fmt.Fprintf(&more, "- {username: s%03d, password: p, type: team, name: Zoë %03[1]d}\n", i)
	}
	s := newSite(t, replacement{"accounts.yaml", "- {username: tara", more.String() + "- {username: tara"})
	for _, path := range []string{"/staff/students", "/staff/gradebook"} {
		s.expectNone(s.expectWords(s.get(tara, path), 200, "1 to 100 of 153", "Alice Abara", "Zoë 096"), "Zoë 097")
		s.expect(s.get(tara, path+"?q=zoe"), 200, path+"?page=2&amp;q=zoe")
		s.expectNone(s.expectWords(s.get(tara, path+"?q=zoe&page=99"), 200, "101 to 150 of 150", "Zoë 149"), "Zoë 099")
	}
	s.expect(s.get(tara, "/staff/students/nobody"), 404)
}
