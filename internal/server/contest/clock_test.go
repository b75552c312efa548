package contest

import (
	"math"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

func (s *stage) wantClock(phase Phase, frozen bool, duration, freeze time.Duration) {
	s.t.Helper()
	if v := s.View(admin); v.Phase() != phase || v.Frozen() != frozen || v.Settings.Clock.Duration != duration || v.Settings.Clock.Freeze != freeze {
		s.t.Errorf("got %s, frozen: %v, %+v; want %s, %v, %s, %s", v.Phase(), v.Frozen(), v.Settings.Clock, phase, frozen, duration, freeze)
	}
}

func (s *stage) submitNow(team string) error {
	upload := s.upload("a", 0, "AC")
	upload.At = Now()
	return errorOf(s.Submit(s.State().Account(team), upload))
}

func TestAnAdminStartsFreezesEndsAndThaws(t *testing.T) {
	s := newStage(t, "")
	s.wantClock(Waiting, false, 5*time.Hour, time.Hour)
	s.wantRefusal(s.submitNow("red"), refusal.Forbidden, "has not started")
	s.wantRefusal(errorOf(s.View(s.State().Account("red")).ShownProblem("a")), refusal.NotFound, "has not started")
	s.wantRefusal(s.End(admin), refusal.Conflict, "has not started")

	s.must(s.Start(admin))
	s.restart()
	s.wantClock(Running, false, 5*time.Hour, time.Hour)
	s.wantRefusal(s.Start(admin), refusal.Conflict, "is running")
	s.must(s.submitNow("red"))
	s.must(s.Freeze(admin))
	s.wantRefusal(s.Freeze(admin), refusal.Conflict, "already frozen")
	s.must(s.submitNow("blue"))
	s.wantRefusal(s.Thaw(admin), refusal.Conflict, "is running")

	s.must(s.End(admin))
	s.wantRefusal(s.submitNow("red"), refusal.Forbidden, "has ended")
	s.settle()
	s.restart()
	state := s.State()
	if first, second := state.Submission(1), state.Submission(2); state.IsFrozen(first) || !state.IsFrozen(second) || !second.At.Before(state.EndTime()) {
		t.Errorf("%+v does not have %v before its freeze and %v within it", state.Settings.Clock, first.At, second.At)
	}
	s.must(s.Thaw(admin))
	if s.restart(); s.State().IsFrozen(s.State().Submission(2)) || len(s.State().Actions) != 4 {
		t.Errorf("after the thaw: %+v", s.State().Records)
	}
}

func TestASubmissionCountsByWhenItArrived(t *testing.T) {
	s := newStage(t, startedAgo(6*time.Hour))
	red := s.State().Account("red")
	s.wantRefusal(errorOf(s.Submit(red, s.upload("a", -time.Millisecond, "AC"))), refusal.Forbidden, "has not started")
	s.wantRefusal(errorOf(s.Submit(red, s.upload("a", 5*time.Hour, "AC"))), refusal.Forbidden, "has ended")
	s.submit("red", "a", 5*time.Hour-time.Millisecond, "AC")
	s.settle()
	s.wantBoard("admin", "red 1/299*, blue 0/0")
}

func TestAFreezeToComeMovesWithTheEnd(t *testing.T) {
	s := newStage(t, startedAgo(time.Hour))
	s.must(s.Extend(admin, 30*time.Minute))
	for _, by := range []time.Duration{0, folder.MaxDuration, math.MaxInt64} {
		s.wantRefusal(s.Extend(admin, by), refusal.Invalid, "within ten years")
	}
	s.restart()
	s.wantClock(Running, false, 330*time.Minute, time.Hour)
	s.must(s.End(admin))
	if v := s.View(admin); v.Phase() != Ended || v.Frozen() {
		t.Errorf("an end before the freeze gave %+v", v.Settings.Clock)
	}
}

func TestALongerContestShowsNothingThatWasFrozen(t *testing.T) {
	s := newStage(t, startedAgo(270*time.Minute))
	s.submit("red", "a", 4*time.Hour, "AC")
	s.settle()
	s.must(s.Extend(admin, time.Hour))
	s.restart()
	s.wantClock(Running, true, 6*time.Hour, 2*time.Hour)
	s.edit(folder.ConfigFile, "duration: 5h", "duration: 8h")
	s.restart()
	s.wantClock(Running, true, 8*time.Hour, 4*time.Hour)
	s.wantBoard("", "blue 0/0, red 0/0?")
}

func TestAnEditOfTheConfigChangesOnlyWhatWasEdited(t *testing.T) {
	s := newStage(t, "# start\n")
	start := startedAgo(time.Hour)
	s.edit(folder.ConfigFile, "# start\n", start)
	s.restart()
	s.must(s.Extend(admin, time.Hour))
	s.submit("red", "a", time.Minute, "WA")
	s.submit("red", "a", time.Minute, "AC")
	s.settle()
	s.edit(folder.ConfigFile, "freeze_duration: 1h", "freeze_duration: 10m\npenalty_time: 5")
	s.restart()
	s.wantClock(Running, false, 6*time.Hour, 10*time.Minute)
	s.wantBoard("", "red 1/6*, blue 0/0")

	for _, c := range []struct{ from, to, want string }{
		{"id: cup", "id: other", `the database holds the contest "cup"; change the id back`},
		{start, startedAgo(2 * time.Hour), "has submissions; change it back"},
		{start, "# start\n", "has submissions; change it back"},
	} {
		s.edit(folder.ConfigFile, c.from, c.to)
		s.wantRefusal(s.reopen(), refusal.Invalid, c.want)
		s.edit(folder.ConfigFile, c.to, c.from)
	}
	s.restart()
	s.wantClock(Running, false, 6*time.Hour, 10*time.Minute)
}

func TestTheRevealGoesUpTheBoardAndSurvivesARestart(t *testing.T) {
	s := newStage(t, startedAgo(6*time.Hour))
	s.submit("red", "a", 10*time.Minute, "AC")
	s.submit("red", "b", 270*time.Minute, "AC")
	s.submit("blue", "a", 250*time.Minute, "WA")
	s.submit("blue", "b", 260*time.Minute, "AC")
	broken := s.submit("blue", "a", 290*time.Minute, "isPermanent")
	s.settle()
	s.wantRefusal(s.Reveal(admin), refusal.Conflict, "submission 5 has no verdict")
	s.wantRefusal(s.Finalize(admin), refusal.Conflict, "submission 5 has no verdict")
	s.must(s.Ignore(admin, broken, true))

	s.wantBoard("", "red 1/10*?, blue 0/0??")
	for _, want := range []string{"red 1/10*?, blue 0/0?", "red 1/10*?, blue 1/260*", "red 2/280*, blue 1/260*"} {
		s.must(s.Reveal(admin))
		s.restart()
		s.wantBoard("", want)
		s.wantClock(Ended, true, 5*time.Hour, time.Hour)
	}
	s.wantRefusal(s.Extend(admin, time.Hour), refusal.Conflict, "the results are out")
	s.must(s.Reveal(admin))
	s.wantClock(Ended, false, 5*time.Hour, time.Hour)
	s.wantRefusal(s.Reveal(admin), refusal.Conflict, "not frozen")

	s.edit(folder.ConfigFile, "duration: 5h", "duration: 9h")
	s.wantRefusal(s.reopen(), refusal.Invalid, "the results are out; change it back")
}

func TestFinalResultsDoNotChange(t *testing.T) {
	s := newStage(t, startedAgo(6*time.Hour))
	s.submit("red", "a", time.Minute, "AC")
	s.settle()
	open := s.rejudge(Filter{})
	s.wantRefusal(s.Finalize(admin), refusal.Conflict, "rejudge 1 is open")
	s.must(s.Decide(admin, open, store.Discarded))
	s.must(s.Finalize(admin))
	for _, err := range []error{
		s.Finalize(admin), s.Ignore(admin, 1, true), errorOf(s.Rejudge(admin, Filter{})), errorOf(s.AddTeam(admin, "late", "")),
		errorOf(s.Submit(s.State().Account("blue"), s.upload("a", 0, "AC"))),
	} {
		s.wantRefusal(err, refusal.Conflict, "the results are final")
	}
	s.wantBoard("admin", "red 1/1*, blue 0/0")
	s.wantRecorded()
}

func TestAShorterDurationInTheFileDropsNoSubmission(t *testing.T) {
	s := newStage(t, startedAgo(4*time.Hour))
	s.submit("red", "a", 3*time.Hour, "AC")
	s.edit(folder.ConfigFile, "duration: 5h", "duration: 2h")
	s.wantRefusal(s.reopen(), refusal.Invalid, "submission 1 of red would then be after the end")
}

func TestAContestThatGoesOnAfterAnEarlyEndStillFreezes(t *testing.T) {
	s := newStage(t, startedAgo(time.Hour))
	wantFreeze := func(least, most time.Duration) {
		t.Helper()
		if v := s.View(admin); v.Settings.Clock.Freeze < least || v.Settings.Clock.Freeze > most {
			t.Errorf("got %+v, want a freeze of %s to %s", v.Settings.Clock, least, most)
		}
	}
	s.must(s.End(admin))
	s.must(s.Extend(admin, 4*time.Hour))
	wantFreeze(time.Hour, time.Hour)
	s.must(s.End(admin))
	s.edit(folder.ConfigFile, "duration: 5h", "duration: 6h")
	s.restart()
	wantFreeze(time.Hour, time.Hour)
	s.must(s.End(admin))
	s.must(s.Extend(admin, 30*time.Minute))
	wantFreeze(time.Minute, 30*time.Minute)
}
