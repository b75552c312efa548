package contest

import (
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// simulate plays a contest of one hour, the last 15 minutes frozen, on a clock that skips ahead whenever all is
// idle. The contest has just started.
func simulate(t *testing.T, play func(*stage)) {
	t.Parallel()
	s := stageIn(t, t.TempDir())
	s.writeFolder("")
	s.edit("contest.yaml", "duration: 5h\nscoreboard_freeze_duration: 1h", "duration: 1h\nscoreboard_freeze_duration: 15m")
	synctest.Test(t, func(t *testing.T) {
		s.t = t
		s.restart()
		defer func() { s.stop() }()
		s.must(s.Start(admin))
		play(s)
	})
	s.t = t
}

// sleepUntil takes minutes of the wall clock since the start.
func (s *stage) sleepUntil(minute int) {
	time.Sleep(time.Until(s.State().Settings.Clock.Start.Add(time.Duration(minute) * time.Minute)))
}

// solveAt submits a right program to problem a, half a minute into a minute of the wall clock.
func (s *stage) solveAt(minute int, team string) {
	s.t.Helper()
	s.sleepUntil(minute)
	time.Sleep(30 * time.Second)
	s.must(s.submitNow(team))
	s.settle()
}

// powerCut stops the server between two minutes of the wall clock.
func (s *stage) powerCut(from, to int) {
	s.sleepUntil(from)
	s.stop()
	s.sleepUntil(to)
	s.restart()
	synctest.Wait()
}

func TestDowntimeIsOfferedAndLeavesTheClock(t *testing.T) {
	simulate(t, func(s *stage) {
		s.powerCut(20, 30)
		s.solveAt(54, "red")
		s.wantBoard("admin", "red 1/54*, blue 0/0")
		s.wantBoard("", "blue 0/0, red 0/0?")
		down := s.State().Downtime()
		if len(down) != 1 || down[0].To.Sub(down[0].From) != 10*time.Minute {
			s.t.Fatalf("the downtime is %+v", down)
		}

		s.must(s.DecideBreak(admin, down[0].ID, store.BreakRemoved))
		s.wantRecorded()
		s.wantBoard("", "red 1/44*, blue 0/0")
		s.wantClock(Running, false, time.Hour, 15*time.Minute)
		s.solveAt(69, "blue")
		s.wantBoard("admin", "red 1/44*, blue 1/59")
		s.wantRefusal(s.DecideBreak(admin, 1, store.BreakCounted), refusal.Conflict, "submission 2 of blue would then be after the end")
		s.sleepUntil(70)
		s.wantClock(Ended, true, time.Hour, 15*time.Minute)

		s.powerCut(71, 80)
		if down := s.State().Downtime(); len(down) != 0 {
			s.t.Errorf("downtime after the end is offered: %+v", down)
		}
	})
}

func TestDowntimeOverTheEndGivesThePlayingTimeBack(t *testing.T) {
	simulate(t, func(s *stage) {
		s.powerCut(50, 90)
		s.sleepUntil(95)
		s.wantClock(Ended, true, time.Hour, 15*time.Minute)
		s.must(s.DecideBreak(admin, 1, store.BreakRemoved))
		s.sleepUntil(120)
		if v := s.View(admin); !v.Paused() || v.Countdown().Left != 10*time.Minute {
			s.t.Fatalf("paused: %t, with %+v", v.Paused(), v.Countdown())
		}
		s.must(s.Resume(admin))
		s.solveAt(125, "red")
		s.wantBoard("admin", "red 1/55*, blue 0/0")
	})
}

func TestAPauseStopsTheClockAndSubmissions(t *testing.T) {
	simulate(t, func(s *stage) {
		s.sleepUntil(10)
		s.wantRefusal(s.Resume(admin), refusal.Conflict, "not paused")
		s.must(s.Pause(admin))
		s.wantRefusal(s.Pause(admin), refusal.Conflict, "already paused")
		s.wantRefusal(s.submitNow("red"), refusal.Forbidden, "is paused")
		s.powerCut(11, 100)
		s.wantClock(Running, false, time.Hour, 15*time.Minute)
		if down := s.State().Downtime(); len(down) != 0 {
			s.t.Errorf("downtime in a pause is offered: %+v", down)
		}
		s.must(s.Resume(admin))
		s.solveAt(102, "red")
		s.wantBoard("", "red 1/12*, blue 0/0")

		s.must(s.Pause(admin))
		s.sleepUntil(105)
		s.must(s.End(admin))
		if v := s.View(admin); v.Phase() != Ended || v.Paused() || v.Milestones().Ended == nil {
			s.t.Errorf("an end in a pause gave %+v", v.Milestones())
		}
		s.wantBoard("", "red 1/12*, blue 0/0")
	})
}

func TestAnOutageMovesNeitherAnAdminsFreezeNorAnAdminsEnd(t *testing.T) {
	simulate(t, func(s *stage) {
		s.solveAt(12, "blue")
		s.sleepUntil(30)
		s.must(s.Freeze(admin))
		s.solveAt(31, "red")
		s.must(s.End(admin))
		s.wantRefusal(s.RemoveOutage(admin, 25*time.Minute, 10*time.Minute), refusal.Invalid, "the 0:31:30 that have been played")
		s.must(s.RemoveOutage(admin, 10*time.Minute, 10*time.Minute))
		s.wantRecorded()
		s.wantBoard("", "blue 1/10*, red 0/0?")
		s.wantBoard("admin", "blue 1/10*, red 1/21")
		if v := s.View(admin); v.Phase() != Ended {
			s.t.Errorf("the contest runs again, with %+v", v.Countdown())
		}
		s.must(s.DecideBreak(admin, 1, store.BreakCounted))
		s.wantBoard("", "blue 1/12*, red 0/0?")
		s.wantBoard("admin", "blue 1/12*, red 1/31")
		s.must(s.Thaw(admin))
		s.must(s.Finalize(admin))
		s.wantRefusal(s.RemoveOutage(admin, 0, time.Minute), refusal.Conflict, "the results are final")
	})
}

func TestDowntimeIsSettledFirstAndCanBeCorrectedAfterTheReveal(t *testing.T) {
	simulate(t, func(s *stage) {
		s.powerCut(20, 30)
		s.solveAt(50, "red")
		s.solveAt(55, "blue")
		s.sleepUntil(61)
		s.wantRefusal(s.Reveal(admin), refusal.Conflict, "the server was down for 0:10:00")
		s.wantRefusal(s.Finalize(admin), refusal.Conflict, "the server was down for 0:10:00")
		s.must(s.DecideBreak(admin, 1, store.BreakCounted))
		s.must(s.Reveal(admin))
		s.wantBoard("", "red 1/50*, blue 0/0?")

		s.must(s.DecideBreak(admin, 1, store.BreakRemoved))
		s.wantBoard("", "red 1/40*, blue 0/0?")
		s.wantRefusal(s.submitNow("red"), refusal.Forbidden, "has ended")
	})
}

func TestAShorterContestFreezesNothingThatWasShown(t *testing.T) {
	simulate(t, func(s *stage) {
		s.solveAt(39, "red")
		s.wantRefusal(s.Extend(admin, -21*time.Minute), refusal.Invalid, "no time to play")
		s.must(s.Extend(admin, -10*time.Minute))
		s.solveAt(40, "blue")
		s.must(s.Extend(admin, -5*time.Minute))
		s.wantBoard("", "red 1/39*, blue 0/0?")
		s.sleepUntil(45)
		s.wantRefusal(s.submitNow("red"), refusal.Forbidden, "has ended")
	})
}

func TestExtraTimeIsOneTeamsAlone(t *testing.T) {
	simulate(t, func(s *stage) {
		s.must(s.SetExtraTime(admin, "RED", 10*time.Minute))
		s.solveAt(65, "red")
		s.wantRecorded()
		s.wantRefusal(s.submitNow("blue"), refusal.Forbidden, "has ended")
		s.wantRefusal(s.Reveal(admin), refusal.Conflict, "is running")
		s.wantRefusal(s.SetExtraTime(admin, "blue", 5*time.Minute), refusal.Invalid, "which was 0:05:30 ago")
		s.wantRefusal(s.SetExtraTime(admin, "red", 0), refusal.Conflict, "submission 1 of red would then be after the end")
		s.wantBoard("", "blue 0/0, red 0/0?")
		s.must(s.End(admin))
		s.wantRefusal(s.submitNow("red"), refusal.Forbidden, "has ended")
		s.wantClock(Ended, true, time.Hour, 15*time.Minute)
		s.wantBoard("admin", "red 1/65*, blue 0/0")
	})
}

func TestPlayingTimeEqualsACountOfMinutes(t *testing.T) {
	const minutes = 60
	random := rand.New(rand.NewPCG(1, 1))
	at := func(minute int) time.Time { return time.Unix(int64(1000+minute)*60, 0) }
	for range 500 {
		var breaks []store.Break
		var stopped [minutes]bool
		for range random.IntN(5) {
			from := random.IntN(minutes)
			to := from + random.IntN(minutes-from+1)
			b := store.Break{From: at(from), To: at(to), Status: store.BreakRemoved}
			switch random.IntN(6) {
			case 0:
				b.To = time.Time{}
				to = minutes
			case 1:
				b.Status = store.BreakOffered
				to = from
			}
			breaks = append(breaks, b)
			for minute := from; minute < to; minute++ {
				stopped[minute] = true
			}
		}
		s := State{Stops: mergeBreaks(breaks)}
		s.Settings.Clock.Start = at(0)
		var played time.Duration
		for minute := range minutes {
			if !stopped[minute] {
				played += time.Minute
				if got := s.WallTime(played); !got.Equal(at(minute + 1)) {
					t.Fatalf("%v: %s is played at %v, want %v", breaks, played, got, at(minute+1))
				}
			}
			if got := s.ContestTime(at(minute + 1)); got != played {
				t.Fatalf("%v: after minute %d, %s is played, want %s", breaks, minute, got, played)
			}
		}
	}
}

func TestAnOutageThatIsRemovedAfterTheEndSpoilsNoReveal(t *testing.T) {
	simulate(t, func(s *stage) {
		s.solveAt(50, "red")
		s.sleepUntil(61)
		for _, want := range []string{"red 1/40*, blue 0/0", "red 1/30*, blue 0/0"} {
			s.must(s.RemoveOutage(admin, 5*time.Minute, 10*time.Minute))
			s.wantBoard("admin", want)
			s.wantBoard("", "blue 0/0, red 0/0?")
		}
		s.must(s.End(admin))
		s.wantBoard("", "blue 0/0, red 0/0?")
	})
}

func TestPracticeWaitsForTheDecisionOnDowntime(t *testing.T) {
	simulate(t, func(s *stage) {
		s.powerCut(1, 90)
		red := s.State().Account("red")
		s.wantRefusal(s.View(red).CheckPractice(), refusal.Forbidden, "the contest may go on")
		s.must(s.DecideBreak(admin, 1, store.BreakCounted))
		s.must(s.View(red).CheckPractice())
	})
}

func TestALateSubmissionDoesNotCountAgain(t *testing.T) {
	s := newStage(t, startedAgo(6*time.Hour))
	s.must(s.SetExtraTime(admin, "red", 2*time.Hour))
	s.must(s.SetExtraTime(admin, "blue", 2*time.Hour))
	s.must(s.submitNow("red"))
	s.must(s.Ignore(admin, 1, true))
	s.must(s.SetExtraTime(admin, "red", 0))
	s.wantRefusal(s.Ignore(admin, 1, false), refusal.Conflict, "after its team's end")
}
