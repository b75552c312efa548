package web

import (
	"context"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// answers are the statuses for each of askers.
type answers [5]int

// askers are the public, the team that owns everything, another team, a judge and an admin.
var askers = [5]string{public, alpha, beta, referee, admin}

// toLogin stands for a redirect to the login page, which is a refusal.
const toLogin = 999

// permission is what a request gets before, during and after the contest.
type permission struct {
	line string
	body body
	want [3]answers
}

func always(a answers) [3]answers { return [3]answers{a, a, a} }

// fromStart is for what is not there before the start.
func fromStart(before, later answers) [3]answers { return [3]answers{before, later, later} }

func anyone(status int) answers     { return answers{status, status, status, status, status} }
func juryGets(status int) answers   { return answers{toLogin, 403, 403, status, status} }
func juryPosts(status int) answers  { return answers{401, 403, 403, status, status} }
func adminPosts(status int) answers { return answers{401, 403, 403, 403, status} }

// What the commonest kinds of route answer.
var (
	openToAll = always(anyone(200))
	problem   = fromStart(answers{404, 404, 404, 200, 200}, anyone(200))
	listed    = fromStart(anyone(404), anyone(200))
	ownPage   = fromStart(answers{toLogin, 404, 404, 404, 404}, answers{toLogin, 200, 404, 200, 200})
	ownObject = fromStart(answers{401, 404, 404, 404, 404}, answers{401, 200, 404, 200, 200})
	juryPage  = always(juryGets(200))
	adminPage = always(answers{toLogin, 403, 403, 403, 200})
	decision  = [3]answers{juryPosts(404), juryPosts(303), juryPosts(409)}
	whileOn   = [3]answers{adminPosts(409), adminPosts(303), adminPosts(409)}
	whenOver  = [3]answers{adminPosts(409), adminPosts(409), adminPosts(303)}
	closed    = answers{401, 403, 403, 403, 403}
	none      = body{}
)

// permissions restates the manual, and must not be derived from the routes. See [prepare] for what exists.
func permissions() []permission {
	return slices.Concat(submissionPermissions(), clarificationPermissions(), boardPermissions(), accountPermissions(),
		roomPermissions(), apiPermissions(), []permission{
			{"GET /nowhere", none, always(anyone(404))},
			{"GET /jury/start", none, always(anyone(404))},
			{"DELETE " + api + "/submissions/1", none, always(anyone(404))},
			{"GET /", none, always(anyone(303))},
			{"GET /healthz", none, openToAll},
			{"GET /static/site.js", none, openToAll},
			{"GET /events", none, openToAll},
			{"GET /login", none, openToAll},
			{"POST /login", form("username=gamma&password=" + passwordOf(gamma)), always(anyone(303))},
			{"POST /logout", none, always(anyone(303))},

			{"GET /problems", none, openToAll},
			{"GET /problems/sum", none, problem},
			{"GET /problems/sum/statement.pdf", none, problem},
			{"GET /problems/sum/figures/bars.svg", none, problem},
			{"GET /problems/sum/figures/problems.yaml", none, always(anyone(404))},
			{"GET /problems/sum/samples.zip", none, problem},
			{"GET /problems/sum/samples/1.in", none, problem},
			{"GET /problems/sum/samples/2.in", none, always(anyone(404))},
			{"GET /problems/sum/attachments/bars.svg", none, problem},
			{"GET /problems/sum/attachments/sum.md", none, always(anyone(404))},
			{"GET /problemset.html", none, problem},
			{"GET /problemset.html?paper=a5", none, fromStart(answers{404, 404, 404, 400, 400}, anyone(400))},
			{"GET /problemset.pdf", none, problem},

			{"GET /jury", none, juryPage},
			{"GET /jury/log", none, juryPage},
			{"GET /jury/rejudges", none, juryPage},
			{"POST /jury/rejudges", form("submission=2"), fromStart(juryPosts(400), juryPosts(303))},
			{"GET /jury/rejudges/1", none, fromStart(juryGets(404), juryGets(200))},
			{"POST /jury/rejudges/1/apply", none, decision},
			{"POST /jury/rejudges/1/discard", none, decision},
			{"POST /jury/submissions/1/ignore", none, fromStart(juryPosts(404), juryPosts(303))},
			{"POST /jury/submissions/1/count", none, fromStart(juryPosts(404), juryPosts(303))},
			{"POST /jury/problems/sum/reload", none, always(juryPosts(303))},
			{"POST /jury/start", none, fromStart(adminPosts(303), adminPosts(409))},
			{"POST /jury/extend", form("minutes=5"), always(adminPosts(303))},
			{"POST /jury/shorten", form("minutes=5"), [3]answers{adminPosts(303), adminPosts(303), adminPosts(400)}},
			{"POST /jury/freeze", none, whileOn},
			{"POST /jury/pause", none, whileOn},
			{"POST /jury/resume", none, always(adminPosts(409))},
			{"POST /jury/breaks", form("from=0&length=1"), [3]answers{adminPosts(400), adminPosts(400), adminPosts(303)}},
			{"POST /jury/breaks/1/remove", none, always(adminPosts(404))},
			{"POST /jury/breaks/1/count", none, always(adminPosts(404))},
			{"POST /jury/reopen", form("reason=Appeal"), always(adminPosts(409))},
			{"GET /jury/teams", none, adminPage},
			{"GET /jury/teams/alpha", none, adminPage},
			{"POST /jury/teams/alpha/name", form("name=Owls"), always(adminPosts(303))},
			{"POST /jury/teams/alpha/status", form("status=hidden"), always(adminPosts(303))},
			{"POST /jury/teams/alpha/category", form("group="), always(adminPosts(303))},
			{"POST /jury/teams/alpha/time", form("minutes=5"), always(adminPosts(303))},
			{"POST /jury/submissions/1/overrule", form("verdict=AC&reason=Appeal"), fromStart(juryPosts(404), juryPosts(303))},
			{"POST /jury/submissions/1/withdraw", none, fromStart(juryPosts(404), juryPosts(409))},
			{"POST /jury/problems/sum/keep", none, always(juryPosts(409))},
			{"POST /jury/end", none, whileOn},
			{"POST /jury/thaw", none, whenOver},
			{"POST /jury/finalize", none, whenOver},
			{"GET /jury/reveal", none, adminPage},
			{"POST /jury/reveal", none, whenOver},
			{"GET /metrics", none, always(answers{401, 403, 403, 200, 200})},
		})
}

// prepare takes a contest to a phase. Alpha has always asked question 1. From the start it has
// submissions 1 and 2, and rejudge 1 is ready. After the end that is applied, and submission 3 is frozen.
func prepare(s *testSite, phase contest.Phase) {
	must(s.Clarify(s.account(alpha), store.Clarification{Text: "When?"}))
	if phase == contest.Waiting {
		return
	}
	s.begin()
	s.submit(alpha, "sum", "WA")
	s.submit(alpha, "sum", "AC")
	s.settle()
	id := s.rejudge(contest.Filter{Submission: 1})
	if phase == contest.Ended {
		check(s.t, s.Decide(s.account(referee), id, store.Applied))
		s.sleepUntil(freezeAt)
		s.submit(alpha, "parts", "AC")
		s.sleepUntil(length)
	}
}

var phases = [3]contest.Phase{contest.Waiting, contest.Running, contest.Ended}

func TestEveryRouteAdmitsWhomItShould(t *testing.T) {
	t.Parallel()
	engine := newEngine(t)
	for i, phase := range phases {
		t.Run(string(phase), func(t *testing.T) {
			simulate(t, engine, passFail, func(s *testSite) {
				prepare(s, phase)
				untried := map[string]bool{}
				for _, r := range s.server.routes() {
					untried[r.pattern] = true
				}
				for _, p := range permissions() {
					for j, asker := range askers {
						pattern := s.server.Pattern(s.request(asker, p.line, p.body))
						delete(untried, pattern)
						s.try(asker, p, p.want[i][j])
					}
				}
				for pattern := range untried {
					s.t.Errorf("the route %q has no row in permissions", pattern)
				}
			})
		})
	}
}

// try sends a request that may change the contest to a copy of it.
func (s *testSite) try(asker string, p permission, want int) {
	target, changes := s, !strings.HasPrefix(p.line, "GET") && want < 400
	if changes {
		target = s.fork()
		target.tokens = maps.Clone(s.tokens)
	}
	streamEnd, cancel := context.WithTimeout(s.t.Context(), time.Millisecond)
	defer cancel()
	r, before := target.request(asker, p.line, p.body), target.State()
	if strings.Contains(p.line, "/event") {
		r = r.WithContext(streamEnd)
	}
	got := target.serve(r)
	if strings.HasPrefix(got.Header().Get("Location"), "/login?next=") {
		got.Code = toLogin
	}
	if got.Code != want {
		s.t.Errorf("%s as %q: got %d, want %d", p.line, asker, got.Code, want)
	}
	if changed := target.State() != before; changed != (changes && p.line != "POST /try") && !strings.HasPrefix(p.line, "POST /log") {
		s.t.Errorf("%s as %q: the contest changed: %t", p.line, asker, changed)
	}
	if fault := faultIn(got.Header(), got.Body.Len()); fault != "" {
		s.t.Errorf("%s as %q: %s: %v", p.line, asker, fault, got.Header())
	}
}

func faultIn(header http.Header, size int) string {
	policy, caching := header.Get("Content-Security-Policy"), header.Get("Cache-Control")
	policy = regexp.MustCompile(`'sha256-[^']*'`).ReplaceAllString(policy, "a hash")
	isFigure := header.Get("Content-Type") == "image/svg+xml" && strings.HasSuffix(policy, "; sandbox")
	switch {
	case !strings.HasPrefix(policy, "default-src 'none';") || strings.ContainsAny(policy, "*/"):
		return "the content policy lets in other sites"
	case !isFigure && (strings.Contains(policy, "unsafe") || !strings.Contains(policy, "frame-ancestors 'none'") || !strings.Contains(policy, "form-action 'self'")):
		return "the content policy is not strict"
	case header.Get("X-Content-Type-Options") != "nosniff" || size > 0 && header.Get("Content-Type") == "":
		return "a browser may guess the type"
	case caching != "no-store" && caching != "private, no-cache":
		return "a shared cache may keep the reply"
	}
	return ""
}

func TestPostsFromOtherSitesAreRefused(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		prepare(s, contest.Running)
		before := s.State()
		for _, p := range permissions() {
			if !strings.HasPrefix(p.line, "POST") && !strings.HasPrefix(p.line, "PATCH") {
				continue
			}
			// On plain HTTP a browser sends only Origin.
			for _, header := range [][2]string{
				{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"},
				{"Origin", "http://other.test"}, {"Origin", "http://contest.test:8081"}, {"Origin", "null"},
			} {
				for _, asker := range []string{alpha, admin} {
					r := s.request(asker, p.line, p.body)
					r.Header.Set(header[0], header[1])
					s.expect(s.serve(r), 403, "came from another site")
				}
			}
		}
		if s.State() != before {
			s.t.Error("a post from another site changed the contest")
		}
		r := s.request(admin, "POST /jury/freeze", body{})
		r.Header.Set("Origin", "http://contest.test")
		s.expect(s.serve(r), 303)
	})
}

func TestNothingNamesAProblemBeforeTheStart(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		must(s.Clarify(s.account(referee), store.Clarification{Problem: "parts", Text: "Read it well."}))
		for _, asker := range []string{public, alpha} {
			for path, text := range s.everything(asker) {
				if strings.Contains(text, "parts") || strings.Contains(text, "Sum of two") {
					s.t.Errorf("%s as %q names a problem:\n%s", path, asker, text)
				}
			}
		}
	})
}
