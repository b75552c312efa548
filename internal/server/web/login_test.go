package web

import (
	"crypto/tls"
	"net/http"
	"testing"
	"time"
)

func (s *testSite) login(username, password, next string) *http.Request {
	return s.request(public, "POST /login", form(field("username", username)+field("password", password)+field("next", next)))
}

func cookieOf(got reply) *http.Cookie {
	return must(http.ParseSetCookie(got.Header().Get("Set-Cookie")))
}

func TestTheCookieIsKeptFromScriptsAndOtherSites(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		plain, secure, proxied := s.login(alpha, passwordOf(alpha), ""), s.login(alpha, passwordOf(alpha), ""), s.login(alpha, passwordOf(alpha), "")
		secure.TLS = &tls.ConnectionState{}
		proxied.Header.Set("X-Forwarded-Proto", "https")
		seen := map[string]bool{}
		for _, r := range []*http.Request{plain, secure, proxied} {
			c := cookieOf(s.serve(r))
			if !c.HttpOnly || c.SameSite != http.SameSiteLaxMode || c.Secure != (r != plain) || c.MaxAge != 24*60*60 || c.Domain != "" || len(c.Value) < 26 || seen[c.Value] {
				s.t.Errorf("the cookie is %s", c)
			}
			seen[c.Value] = true
		}
	})
}

func TestALoginEnds(t *testing.T) {
	engine := newEngine(t)
	for name, end := range map[string]func(*testSite){
		"after a day": func(*testSite) { time.Sleep(2 * time.Minute) },
		"on logout": func(s *testSite) {
			if c := cookieOf(s.post(alpha, "/logout", body{})); c.MaxAge >= 0 {
				s.t.Errorf("the browser keeps the cookie %s", c)
			}
		},
		"with a new password": func(s *testSite) { s.expect(s.post(admin, "/jury/accounts/alpha/password", body{}), 200) },
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, engine, passFail, func(s *testSite) {
				s.tokens[alpha] = cookieOf(s.serve(s.login(alpha, passwordOf(alpha), ""))).Value
				time.Sleep(24*time.Hour - time.Minute)
				s.expect(s.get(alpha, "/submissions"), 200, "Team Alpha")
				stream := s.watch(alpha, "/events")
				time.Sleep(pollInterval)
				end(s)
				s.expect(s.get(alpha, "/submissions"), 303, "/login?next=%2Fsubmissions")
				s.expect(s.post(alpha, "/clarifications", form("text=Why")), 401, "log in and try again")
				if time.Sleep(2 * pollInterval); !stream.hasEnded() {
					s.t.Error("the stream outlives the login")
				}
			})
		})
	}
}

func TestANewPasswordEndsTheFeed(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		feed := s.watch(referee, api+"/event-feed")
		time.Sleep(pollInterval)
		must(s.ResetPassword(s.account(admin), referee, ""))
		s.expect(s.get(referee, api), 401)
		if time.Sleep(2 * pollInterval); !feed.hasEnded() {
			s.t.Error("the feed outlives the password")
		}
	})
}

func TestRemovingATeamEndsItsStreams(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		feed := s.watch(alpha, api+"/event-feed")
		events := s.watch(alpha, "/events")
		time.Sleep(pollInterval)
		s.expect(s.post(admin, "/jury/teams/alpha/status", form("status=removed")), 303)
		if time.Sleep(2 * pollInterval); !feed.hasEnded() || !events.hasEnded() {
			s.t.Errorf("ended: the feed %t, the events %t", feed.hasEnded(), events.hasEnded())
		}
	})
}

// A browser would send either login by itself, so neither may work where the other is meant.
func TestPagesTakeOnlyACookieAndTheAPIOnlyAPassword(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		page, call := s.request(admin, "GET /jury", body{}), s.request(admin, "GET "+api+"/account", body{})
		page.Header.Del("Cookie")
		call.Header.Del("Authorization")
		s.expect(s.serve(page), 303, "/login")
		s.expect(s.serve(call), 404, "no username")
	})
}

func TestALoginLeadsOnlyToThisSite(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		for next, want := range map[string]string{
			"/submissions/1?attempt=2": "/submissions/1?attempt=2", "": "/", "//other.test": "/", `/\other.test`: "/",
			"http://other.test": "/", "/\t/other.test": "/", "/a/..//other.test": "/other.test", "javascript:alert(1)": "/",
		} {
			if got := s.serve(s.login(alpha, passwordOf(alpha), next)).Header().Get("Location"); got != want {
				s.t.Errorf("%q leads to %q, want %q", next, got, want)
			}
		}
	})
}

func TestWrongPasswordsAreLimited(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		for range 5 { // The form and the API share the limit.
			s.expect(s.serve(s.login(alpha, "guess", "")), 401, "The username or the password is wrong.")
			r := s.request(public, "GET "+api, body{})
			r.SetBasicAuth("ALPHA", "guess")
			s.expect(s.serve(r), 401)
		}
		s.expect(s.serve(s.login(alpha, passwordOf(alpha), "")), 429, "Too many wrong passwords; try again in")
		s.expect(s.get(alpha, api), 429)

		s.expect(s.serve(s.login(beta, passwordOf(beta), "")), 303)
		elsewhere := s.login(alpha, passwordOf(alpha), "")
		elsewhere.RemoteAddr = "192.0.2.2:1"
		s.expect(s.serve(elsewhere), 303)
		time.Sleep(time.Minute)
		s.expect(s.serve(s.login(alpha, passwordOf(alpha), "")), 303)
	})
}
