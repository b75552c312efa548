package web

import (
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestTheScoreboardExplainsPoints(t *testing.T) {
	simulate(t, newEngine(t), points, func(s *testSite) {
		s.begin()
		s.script.outcomes.Store("some", outcome{verdict: problems.WA, score: 8})
		s.submit(alpha, "parts", "some")
		s.sleepUntil(freezeAt)
		s.submit(alpha, "sum", "AC")
		s.settle()
		s.expect(s.get(alpha, "/scoreboard"), 200, "108 of 200 points", `<td class="total">8<`, `<td class="partial">8<`,
			"each subtask counts with its best score")
		s.expect(s.get(beta, "/scoreboard"), 200, ">0 of 200 points")
		s.expectAbsent(s.expect(s.get(alpha, "/scoreboard/projector"), 200, "Frozen at"), "Your total", "<nav")
	})
}

func TestPracticeLeavesEveryBoardAsItWas(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		prepare(s, contest.Ended)
		s.settle()
		check(s.t, s.Thaw(s.account(admin)))
		boards := func() (text string) {
			for _, path := range []string{"/scoreboard", "/scoreboard/table", "/scoreboard/projector", api + "/scoreboard"} {
				got := s.get(public, path)
				text += got.Header().Get("ETag") + s.expect(got, 200)
			}
			return text + s.expect(s.get(admin, api+"/scoreboard"), 200)
		}
		before := boards()
		time.Sleep(time.Minute)
		must(s.Submit(s.account(beta), contest.Upload{
			At: contest.Now(), Problem: "sum", Files: []problems.File{file("main.c", "AC")}, Practice: true,
		}))
		s.settle()
		if after := boards(); after != before {
			s.t.Errorf("practice changed\n%s\nto\n%s", before, after)
		}
	})
}

func TestTheCachedBoardFollowsTheClock(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		boss := s.account(admin)
		shows := func(parts ...string) string {
			s.t.Helper()
			s.expect(s.get(public, "/scoreboard"), 200, parts...)
			return s.expect(s.get(public, "/scoreboard/projector"), 200, parts...)
		}
		shows("Not started")
		s.begin()
		s.sleepUntil(5 * time.Minute)
		s.submit(alpha, "sum", "AC")
		s.settle()
		shows("★ 5<")
		check(s.t, s.RemoveOutage(boss, time.Minute, 2*time.Minute))
		shows("★ 3<")
		check(s.t, s.Pause(boss))
		shows("The contest is paused")
		check(s.t, s.Resume(boss))
		check(s.t, s.SetExtraTime(boss, beta, time.Minute))
		check(s.t, s.SetTeamStatus(boss, alpha, roster.Guest, ""))
		s.expectAbsent(shows("✓ 3<"), "paused", "Frozen at")
		time.Sleep(time.Until(s.State().FreezeTime()))
		s.expectAbsent(shows("Frozen at"), "extra time")
		time.Sleep(time.Until(s.State().WallTime(length)))
		shows("of extra time")
		time.Sleep(time.Minute)
		shows("Contest over")
	})
}

func TestASpectatorPicksACategory(t *testing.T) {
	t.Parallel()
	s := newHall(t, 5, "Seniors")
	s.expect(s.get(public, "/scoreboard"), 200, `data-team="t2"`, `href="/scoreboard?group=Juniors"`, "Main board")
	for _, path := range []string{"/scoreboard", "/scoreboard/table", "/scoreboard/projector", "/scoreboard.html", "/jury/scoreboard"} {
		text := s.expect(s.get(admin, path+"?group=Juniors"), 200, `data-team="t1"`, "Technology · Juniors")
		s.expectAbsent(text, `data-team="t2"`)
	}
	s.expectAbsent(s.expect(s.get(public, "/scoreboard.csv?group=Guests"), 200, "\n,t4,"), ",t1,")
	for _, path := range []string{"/scoreboard", "/scoreboard/table", "/scoreboard/projector", "/scoreboard.csv"} {
		s.expect(s.get(public, path+"?group=Nobody"), 404, "There is no category")
	}

	// An open page of the juniors learns of a change from the main board's tag.
	before := s.get(public, "/scoreboard/table").Header().Get("ETag")
	check(t, s.RenameTeam(s.account(admin), "t1", "Renamed"))
	if s.get(public, "/scoreboard/table").Header().Get("ETag") == before {
		t.Error("the tag does not follow a team outside the main group")
	}
}
