package contest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// wantHistory takes the verdicts of all attempts, with the one that stands in brackets.
func (s *stage) wantHistory(id int, want string) {
	s.t.Helper()
	var got []string
	submission := s.State().Submission(id)
	for _, j := range submission.Judgements {
		if got = append(got, string(j.Verdict)); j.Attempt == submission.CurrentAttempt {
			got[len(got)-1] = "[" + string(j.Verdict) + "]"
		}
	}
	if strings.Join(got, " ") != want {
		s.t.Errorf("submission %d has the history %s, want %s", id, got, want)
	}
}

func TestAJudgeErrorIsTriedAgainAndCostsNothing(t *testing.T) {
	s := newStage(t, startedAgo(time.Hour))
	passing := s.submit("blue", "b", time.Minute, "JE JE AC")
	lasting := s.submit("red", "a", time.Minute, "JE JE JE WA")
	certain := s.submit("red", "a", 2*time.Minute, "isPermanent")
	s.submit("red", "a", 3*time.Minute, "AC")
	s.settle()
	s.wantRecorded()
	s.settle()
	s.wantHistory(passing, "JE JE [AC]")
	s.wantHistory(lasting, "JE JE [JE]")
	s.wantHistory(certain, "[JE]")
	s.wantBoard("", "blue 1/1*, red 1/3??")

	if failure := s.State().Submission(lasting).Current().Failure; failure != "the checker crashed" {
		t.Errorf("the jury is told %q", failure)
	}
	if report, err := s.Report(t.Context(), s.View(s.State().Account("red")), lasting, 0); err != nil || report.Message != "" || len(report.Tests) > 0 {
		t.Errorf("the team is told %+v and %v", report, err)
	}
	s.must(s.Decide(admin, s.rejudge(Filter{Verdict: problems.JE}), store.Applied))
	s.wantHistory(lasting, "JE JE JE [WA]")
	s.wantBoard("", "blue 1/1*, red 1/23?")
}

func TestJudgingThatAStopInterruptsIsNoJudgeError(t *testing.T) {
	s := newStage(t, startedAgo(time.Hour))
	const source = "hang AC hang WA"
	id := s.submit("red", "a", time.Minute, source)
	s.await("the first judging", func() bool { return s.judges.count(source) == 1 })
	s.restart()
	s.settle()
	s.wantHistory(id, "[AC]")

	s.must(errorOf(s.Rejudge(admin, Filter{})))
	s.await("the rejudge", func() bool { return s.judges.count(source) == 3 })
	s.wantRefusal(s.Decide(admin, 1, store.Applied), refusal.Conflict, "no new verdict yet")
	s.restart()
	s.settle()
	s.wantHistory(id, "[AC] WA")
}

func TestAFloodOfSlowProgramsHoldsUpNoOtherTeam(t *testing.T) {
	s := newStage(t, startedAgo(time.Hour))
	for range 20 {
		s.submit("red", "a", time.Minute, "hang")
	}
	s.await("the flood to fill the judges", func() bool { return s.judges.count("hang") > 0 })
	id := s.submit("blue", "a", 2*time.Minute, "AC")
	s.await("the other team's verdict", func() bool { return s.State().Submission(id).Current() != nil })
	if started := s.judges.count("hang"); started != 1 {
		t.Errorf("%d of the flood were started, on judges that take one", started)
	}
}

func TestOnlyFullMarksSolveUnderICPCRules(t *testing.T) {
	checked := &problems.Problem{Checker: problems.Checker{Kind: problems.Custom}}
	passed, slow := judge.TestResult{Verdict: problems.AC}, judge.TestResult{Verdict: problems.TLE}
	for want, report := range map[problems.Verdict]judge.Report{
		problems.AC:  {Score: 100 - 1e-12, Tests: []judge.TestResult{passed}},
		problems.TLE: {Score: 30, Tests: []judge.TestResult{passed, slow}},
		problems.WA:  {Score: 99, Tests: []judge.TestResult{passed}},
	} {
		report.Verdict, report.MaxScore = problems.AC, 100
		if icpc, points := judgementOf(checked, report, false), judgementOf(checked, report, true); icpc.Verdict != want || points.Verdict != problems.AC || points.Score != report.Score {
			t.Errorf("%+v gave %+v, and under points %+v", report, icpc, points)
		}
	}
}

func TestACorrectedProblemIsReloadedAndRejudged(t *testing.T) {
	testenv.Need(t, "gcc")
	s := newStage(t, startedAgo(time.Hour))
	s.must(s.reopen())
	s.Judges = Local{Engine: s.engine}
	s.run()
	wantOutdated := func(want int) {
		t.Helper()
		if got := s.State().Outdated(s.State().Problem("a")); got != want {
			t.Errorf("%d verdicts are outdated, want %d", got, want)
		}
	}
	s.write("a/1.ans", "2\n") // This has no effect before the reload.
	id := s.submit("red", "a", time.Minute, "#include <stdio.h>\nint main(void) { puts(\"2\"); }\n")
	s.settle()
	s.wantHistory(id, "[WA]")

	s.write("a/problem.yaml", "limits: [")
	s.wantRefusal(s.Reload(t.Context(), admin, "a"), refusal.Invalid, "the problem stays as it was")
	s.wantRefusal(s.Reload(t.Context(), admin, "z"), refusal.NotFound, `no problem "z"`)
	wantOutdated(0)
	s.must(os.Remove(filepath.Join(s.dir, "a/problem.yaml")))
	s.must(s.Reload(t.Context(), admin, "a"))
	wantOutdated(1)

	s.must(errorOf(s.Rejudge(admin, Filter{Problem: "a"})))
	s.settle()
	s.must(s.Decide(admin, 1, store.Applied))
	s.wantHistory(id, "WA [AC]")
	s.restart()
	wantOutdated(0)
}
