package contest

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

func (s *stage) wantPreview(id int, want string) {
	s.t.Helper()
	p, err := s.View(admin).Preview(id)
	s.must(err)
	got := fmt.Sprintf("%d same", p.Same)
	for _, c := range p.Changes {
		got += fmt.Sprintf(", %d: %s to %s", c.Submission.ID, c.Before.Verdict, c.After.Verdict)
	}
	for _, m := range p.Moves {
		got += fmt.Sprintf(", %s: %d to %d", m.After.Team.ID, m.Before.Rank, m.After.Rank)
	}
	if got != want {
		s.t.Errorf("the preview is %q, want %q", got, want)
	}
}

func TestARejudgeChangesNothingUntilItIsApplied(t *testing.T) {
	s := newStage(t, startedAgo(time.Hour))
	s.submit("red", "a", time.Minute, "WA AC")
	s.submit("blue", "a", 5*time.Minute, "AC")
	s.submit("red", "a", 9*time.Minute, "AC JE")
	s.submit("red", "b", 9*time.Minute, "WA")
	s.settle()
	const before, after = "blue 1/5*, red 1/29", "red 1/1*, blue 1/5"
	const changes = "1 same, 1: WA to AC, 3: AC to JE"

	discarded := s.rejudge(Filter{Submission: 1})
	s.wantRefusal(errorOf(s.Rejudge(admin, Filter{})), refusal.Conflict, "submission 1 is in rejudge 1")
	s.must(s.Decide(admin, discarded, store.Discarded))
	s.wantRefusal(s.Decide(admin, discarded, store.Applied), refusal.Conflict, "already discarded")

	id := s.rejudge(Filter{Problem: "a"})
	s.wantRecorded()
	s.wantPreview(id, changes+", red: 2 to 1, blue: 1 to 2")
	s.wantRefusal(errorOf(s.View(s.State().Account("red")).Preview(id)), refusal.NotFound, "no such rejudge")
	s.wantBoard("admin", before)

	s.must(s.Decide(admin, id, store.Applied))
	s.wantRecorded()
	s.wantBoard("", after)
	s.wantPreview(id, changes)
	s.wantHistory(1, "WA AC [AC]")
	s.wantHistory(3, "[AC] JE JE JE")
}

func TestARejudgePicksByEveryField(t *testing.T) {
	s := newStage(t, startedAgo(time.Hour))
	s.submit("red", "a", 0, "WA")
	s.submit("red", "b", 0, "TLE")
	s.submit("blue", "a", 0, "TLE")
	s.must(s.Ignore(admin, s.submit("blue", "b", 0, "TLE"), true))
	s.settle()
	for filter, want := range map[Filter][]int{
		{}: {1, 2, 3}, {Team: "RED"}: {1, 2}, {Problem: "a"}: {1, 3}, {Verdict: problems.TLE}: {2, 3}, {Team: "red", Verdict: problems.TLE}: {2}, {Submission: 4}: {4},
	} {
		id := s.rejudge(filter)
		if got := s.State().Rejudges[id-1].Submissions; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", filter, got, want)
		}
		s.must(s.Decide(admin, id, store.Discarded))
	}
	s.wantRefusal(errorOf(s.Rejudge(admin, Filter{Verdict: problems.AC})), refusal.Invalid, "no submission matches")
}

func TestARejudgeShowsAChangeOfScore(t *testing.T) {
	s := newStage(t, startedAgo(time.Hour)+"scoreboard_type: score\n")
	s.submit("red", "a", 0, "WA:10 WA:60")
	s.submit("blue", "a", 0, "WA:50")
	s.settle()
	s.wantPreview(s.rejudge(Filter{}), "1 same, 1: WA to WA, red: 2 to 1, blue: 1 to 2")
	s.must(s.Decide(admin, 1, store.Applied))
	s.wantBoard("", "red 60, blue 50")
}
