package contest

import (
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// randomState is a frozen contest. One seed decides the verdicts from the freeze on, and the other all else.
func randomState(seed, laterSeed uint64) *State {
	random, later := rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(laterSeed, 1))
	start := time.Unix(1e9, 0)
	records := store.Records{Settings: store.Settings{Clock: folder.Clock{Start: start, Duration: 20 * time.Minute, Freeze: 12 * time.Minute}}}
	for _, name := range []string{"red", "blue", "green", "pink"} {
		records.Accounts = append(records.Accounts, store.Account{Username: name, Name: name, Role: folder.Team})
	}
	for id := range 10 + random.IntN(30) {
		minute, judges := random.IntN(20), random
		s := &store.Submission{
			ID: id + 1, Team: records.Accounts[random.IntN(4)].Username, Problem: []string{"a", "b"}[random.IntN(2)],
			At: start.Add(time.Duration(minute) * time.Minute), Ignored: random.IntN(10) == 0,
		}
		if minute >= 8 {
			judges = later
		}
		for range judges.IntN(3) { // It waits, is judged, or is rejudged.
			verdict := []problems.Verdict{problems.AC, problems.WA, problems.TLE, problems.CE, problems.JE}[judges.IntN(5)]
			s.CurrentAttempt++
			s.Judgements = append(s.Judgements, store.Judgement{Attempt: s.CurrentAttempt, Final: true, Verdict: verdict, Score: float64(50 * judges.IntN(3))})
		}
		records.Submissions = append(records.Submissions, s)
	}
	state := newState(folder.Config{Scored: seed%2 == 0, Penalty: 20}, records)
	state.Problems = []*Problem{{ID: "a", MaxScore: 100}, {ID: "b", MaxScore: 100}}
	return state
}

func TestAFrozenBoardNeverDependsOnLaterVerdicts(t *testing.T) {
	const seeds = 500
	differed := 0
	for seed := range uint64(seeds) {
		one, other := randomState(seed, 2*seed), randomState(seed, 2*seed+1)
		now := one.EndTime().Add(time.Duration(seed%3) * time.Hour).Add(-time.Millisecond)
		for _, viewer := range []store.Account{{}, one.Account("red")} {
			v, w := View{one, viewer, now}, View{other, viewer, now}
			if !reflect.DeepEqual(v.Board(), w.Board()) {
				t.Fatalf("seed %d: %q sees\n%+v\nor\n%+v", seed, viewer.Username, v.Board(), w.Board())
			}
			for i, s := range one.Submissions {
				if s.Team != viewer.Username && !reflect.DeepEqual(v.Verdict(s), w.Verdict(other.Submissions[i])) {
					t.Fatalf("seed %d: %q sees the verdict on %+v", seed, viewer.Username, s)
				}
			}
		}
		jury := View{one, admin, now}.Board()
		if !reflect.DeepEqual(jury, View{other, admin, now}.Board()) {
			differed++
		}
		if one.Settings.Thawed = now; !reflect.DeepEqual(View{State: one, Now: now}.Board(), jury) {
			t.Fatalf("seed %d: the thawed board is not the jury's", seed)
		}
	}
	if differed < seeds*9/10 {
		t.Errorf("the later verdicts mattered to the jury in only %d of %d contests", differed, seeds)
	}
}

func TestATeamLearnsNothingOfHiddenTestsOrOtherTeams(t *testing.T) {
	s := newStage(t, startedAgo(time.Hour))
	s.write("a/sample.in", "1\n")
	s.write("a/sample.ans", "1\n")
	s.must(s.Reload(t.Context(), admin, "a"))
	id := s.submit("red", "a", 0, "WA:50 AC")
	s.settle()
	s.rejudge(Filter{})
	report, err := s.Report(t.Context(), s.View(s.State().Account("red")), id, 2)
	if err != nil || report.Verdict != problems.WA || report.Score != 0 || len(report.Tests) != 1 || !report.Tests[0].Sample {
		t.Errorf("the team gets %+v and %v", report, err)
	}
	if report, err := s.Report(t.Context(), s.View(admin), id, 2); err != nil || report.Verdict != problems.AC || len(report.Tests) != 2 {
		t.Errorf("the jury gets %+v and %v", report, err)
	}
	for _, viewer := range []string{"blue", ""} {
		v := s.View(s.State().Account(viewer))
		s.wantRefusal(errorOf(s.Report(t.Context(), v, id, 0)), refusal.NotFound, "you have no submission")
		s.wantRefusal(errorOf(s.Files(t.Context(), v, id)), refusal.NotFound, "you have no submission")
	}
}
