package courseweb

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// askers are the public, the student who owns everything, another student, an assistant and the teacher.
var askers = [5]string{public, alice, bob, tara, prof}

// answers are the statuses for each of askers.
type answers [5]int

// toLogin stands for a redirect to the login page, which is a refusal.
const toLogin = 999

// permission is what a request gets before and after the marks of hw1 are released. In its line and its body,
// RECEIPT stands for the id of Alice's hand-in.
type permission struct {
	line string
	body body
	want [2]answers
}

func always(a answers) [2]answers { return [2]answers{a, a} }

func anyone(status int) answers       { return answers{status, status, status, status, status} }
func membersGet(status int) answers   { return answers{toLogin, status, status, status, status} }
func staffGets(status int) answers    { return answers{toLogin, 403, 403, status, status} }
func staffPosts(status int) answers   { return answers{401, 403, 403, status, status} }
func teacherGets(status int) answers  { return answers{toLogin, 403, 403, 403, status} }
func teacherPosts(status int) answers { return answers{401, 403, 403, 403, status} }

// permissions restates the manual, and must not be derived from the routes. See [prepare] for what exists.
func permissions() []permission {
	return slices.Concat(studentPermissions(), markerPermissions(), teacherPermissions(), []permission{
		{"GET /nowhere", none, always(anyone(404))},
		{"GET /scoreboard", none, always(anyone(404))},
		{"GET /healthz", none, always(anyone(200))},
		{"GET /static/site.js", none, always(anyone(200))},
		{"GET /login", none, always(anyone(200))},
		{"POST /login", form("username=carol&password=" + passwordOf(carol)), always(anyone(303))},
		{"POST /logout", none, always(anyone(303))},
	})
}

// prepare gives hw1 one hand-in each from Alice and Carol, and returns the id of Alice's. Both have only sum.py, which
// fails in the same way. Alice has asked one question, and has one comment, on line 1 and with the remark 1.
func prepare(s *testSite) (receipt string) {
	receipt = s.handIn(alice, file("sum.py", wrongSum))
	s.handIn(carol, file("sum.py", wrongSum))
	check(s.t, s.Ask(s.as(alice), s.hw1(), store.Question, "Why?"))
	check(s.t, s.AddComment(s.as(tara), s.hw1(), course.NewComment{
		HandIns: s.State().Entry(s.hw1(), alice).HandIns, Problem: "sum", File: "sum.py", Line: 1, Text: "Good.",
	}))
	return receipt
}

// requestFor returns the request of a row.
func (s *testSite) requestFor(asker string, p permission, receipt string) *http.Request {
	fill := strings.NewReplacer("RECEIPT", receipt).Replace
	return s.request(asker, fill(p.line), body{p.body.kind, fill(p.body.data)})
}

// ask sends the request of a row, and calls inspect with the site that replied. A request that should succeed, and
// may change something, goes to a copy of the course.
func (s *testSite) ask(asker string, p permission, receipt string, want int, inspect func(*testSite, reply)) {
	if strings.HasPrefix(p.line, "GET") || want >= 400 {
		inspect(s, s.serve(s.requestFor(asker, p, receipt)))
		return
	}
	s.t.Run("on a copy", func(t *testing.T) {
		fork := s.fork(t)
		inspect(fork, fork.serve(fork.requestFor(asker, p, receipt)))
	})
}

func TestEveryRouteAdmitsWhomItShould(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	receipt := prepare(s)
	untried := map[string]bool{}
	for _, r := range s.server.routes() {
		untried[r.pattern] = true
	}
	for phase, name := range []string{"before the release", "after the release"} {
		for _, p := range permissions() {
			delete(untried, s.server.Pattern(s.requestFor(public, p, receipt)))
			for i, asker := range askers {
				want := p.want[phase][i]
				s.ask(asker, p, receipt, want, func(_ *testSite, got reply) {
					if strings.HasPrefix(got.Header().Get("Location"), "/login?next=") {
						got.Code = toLogin
					}
					if got.Code != want {
						t.Errorf("%s as %q %s: got %d, want %d", p.line, asker, name, got.Code, want)
					}
				})
			}
		}
		check(t, s.Release(s.as(prof), s.hw1()))
	}
	for pattern := range untried {
		t.Errorf("the route %q has no row in permissions", pattern)
	}
}
