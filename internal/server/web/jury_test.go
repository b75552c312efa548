package web

import (
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestATeamIsToldOfAChangedResult(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		s.begin()
		s.submit(alpha, "sum", "WA")
		s.submit(alpha, "parts", "TLE")
		s.settle()
		const notice = "The jury has changed your result"
		s.lacks(s.get(alpha, "/problems"), notice)

		s.script.outcomes.Store("WA", outcome{verdict: problems.AC})
		check(s.t, s.Decide(s.account(referee), s.rejudge(contest.Filter{}), store.Applied))
		s.expect(s.get(alpha, "/problems"), 200, notice+" on #1", "<title>(1) ")
		s.lacks(s.get(beta, "/problems"), notice)
		s.expect(s.get(alpha, "/submissions"), 200, "Rejudged")
		s.lacks(s.get(alpha, "/problems"), notice)

		s.expect(s.post(referee, "/jury/submissions/2/overrule", form("verdict=AC&reason=Appeal")), 303)
		s.expect(s.get(alpha, "/problems"), 200, notice+" on #2")
	})
}

func TestARefusedSubmissionsPageFollowsTheClock(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		s.begin()
		check(s.t, s.Pause(s.account(admin)))
		s.expect(s.get(alpha, "/notices"), 200, `id="submit-notice"`, "You cannot submit now")
		check(s.t, s.Resume(s.account(admin)))
		s.lacks(s.get(alpha, "/notices"), "You cannot submit now", "practice")
		check(s.t, s.End(s.account(admin)))
		s.expect(s.get(alpha, "/notices"), 200, "Submit for practice")
	})
}

func TestAnOpenRejudgeIsNoErrorOnTheProjector(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		prepare(s, contest.Ended)
		s.rejudge(contest.Filter{Submission: 1})
		s.expect(s.get(referee, "/jury"), 200, "Rejudge 2 is open")
		s.expect(s.post(admin, "/jury/reveal", form("page=")), 303)
		s.expect(s.get(admin, "/jury/reveal"), 200, "The jury is still checking")
		s.lacks(s.get(admin, "/jury/reveal"), "Reveal the next", "is open")
		s.expect(s.post(admin, "/jury/reveal", body{}), 409, "Rejudge 2 is open")
	})
}

func TestTheJurysRefusedFormsKeepWhatWasTyped(t *testing.T) {
	simulate(t, newEngine(t), points, func(s *testSite) {
		prepare(s, contest.Running)
		s.expect(s.post(admin, "/jury/breaks", form("from=noon&length=7")), 400, "cannot be read", `value="noon"`, `value="7"`)
		s.expect(s.post(admin, "/jury/submissions/1/overrule", form("verdict=WA&score=900&reason=Half+right")), 400,
			"has 100 points", `value="Half right"`)
		s.expect(s.post(admin, "/jury/teams/alpha/name", form("name=Team+Beta")), 409, `value="Team Beta"`)
	})
}

func TestFinalResultsSaySoAndOfferNoMessage(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		prepare(s, contest.Ended)
		s.settle()
		check(s.t, s.Finalize(s.account(admin)))
		s.lacks(s.get(public, "/scoreboard/projector"), "Final results")
		check(s.t, s.Thaw(s.account(admin)))
		s.expect(s.get(public, "/scoreboard/projector"), 200, "Final results")
		s.lacks(s.get(referee, "/clarifications"), "<textarea")
	})
}
