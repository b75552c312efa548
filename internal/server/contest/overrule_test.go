package contest

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

func (s *stage) wantLogged(text string) {
	s.t.Helper()
	actions := s.State().Actions
	if last := actions[len(actions)-1]; last.Actor != "admin" || last.Text != text {
		s.t.Errorf("the log ends with %+v, want %q", last, text)
	}
}

func TestAnOverruledVerdictSurvivesARejudge(t *testing.T) {
	s := newStage(t, startedAgo(time.Hour))
	id := s.submit("red", "a", time.Minute, "WA TLE")
	s.settle()
	s.wantRefusal(s.Overrule(admin, id, problems.AC, 0, " \n"), refusal.Invalid, "give a reason")
	s.wantRefusal(s.Overrule(admin, id, problems.AC, 0, strings.Repeat("x", MaxReason+1)), refusal.Invalid, "at most 500")
	s.wantRefusal(s.Overrule(admin, id, problems.JE, 0, "Why not"), refusal.Invalid, "not a verdict")
	s.wantRefusal(s.WithdrawOverrule(admin, id), refusal.Conflict, "not overruled")

	s.must(s.Overrule(admin, id, problems.AC, 0, "The checker\r\nis too strict"))
	s.wantLogged("overruled submission 1 to AC: The checker is too strict")
	rejudge := s.rejudge(Filter{})
	s.wantPreview(rejudge, "0 same, 1: WA to TLE")
	s.must(s.Decide(admin, rejudge, store.Applied))
	s.wantRecorded()
	s.wantHistory(id, "WA [AC] TLE")
	s.wantBoard("", "red 1/1*, blue 0/0")

	s.must(s.WithdrawOverrule(admin, id))
	s.wantRecorded()
	s.wantHistory(id, "WA AC [TLE]")
}

func TestAVerdictThatComesLaterDoesNotUndoAnOverruling(t *testing.T) {
	s := newStage(t, startedAgo(time.Hour))
	id := s.submit("red", "a", time.Minute, "hang WA")
	s.await("the judging", func() bool { return s.judges.count("hang WA") == 1 })
	s.must(s.Overrule(admin, id, problems.AC, 0, "Checked by the jury"))
	s.restart()
	s.settle()
	s.wantHistory(id, "[AC] WA")
	s.must(s.WithdrawOverrule(admin, id))
	s.wantHistory(id, "AC [WA]")
}

func TestTheJurySetsPointsWithinTheProblems(t *testing.T) {
	s := newStage(t, startedAgo(time.Hour)+"scoreboard_type: score\n")
	id := s.submit("red", "a", 0, "AC")
	s.settle()
	for _, score := range []float64{-1, 100.5, math.NaN(), math.Inf(1)} {
		s.wantRefusal(s.Overrule(admin, id, problems.WA, score, "Appeal"), refusal.Invalid, "points")
	}
	s.wantRefusal(s.Overrule(admin, id, problems.CE, 5, "Appeal"), refusal.Invalid, "earns no points")
	s.must(s.Overrule(admin, id, problems.WA, 12.5, "Appeal"))
	s.wantLogged("overruled submission 1 to WA with 12.5 points: Appeal")
	s.wantBoard("", "red 12.5, blue 0")
}
