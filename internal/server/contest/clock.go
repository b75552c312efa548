package contest

import (
	"cmp"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// setClock applies a change to the settings and stores them. It refuses unless the contest is in the phase.
func (c *Contest) setClock(phase Phase, apply func(*edit) error) error {
	// The change may take effect in the next millisecond, and the caller must see it.
	defer time.Sleep(time.Millisecond)
	return c.change(func(e *edit) error {
		if now := e.phaseAt(e.Now); now != phase {
			descriptions := map[Phase]string{Waiting: "has not started", Running: "is running", Ended: "has ended"}
			return refusal.Newf(refusal.Conflict, "the contest %s", descriptions[now])
		}
		err := apply(e)
		e.Tx.PutSettings(e.Settings)
		return err
	})
}

// Start starts the contest now.
func (c *Contest) Start(actor store.Account) error {
	return c.setClock(Waiting, func(e *edit) error {
		e.Settings.Clock.Start = e.Now
		e.LogAction(actor, "started the contest")
		return nil
	})
}

// Extend moves the end: later, or earlier if by is negative.
func (c *Contest) Extend(actor store.Account, by time.Duration) error {
	return c.change(func(e *edit) error {
		duration := e.Settings.Clock.Duration
		switch {
		case by == 0 || by > folder.MaxDuration-duration:
			return refusal.New(refusal.Invalid,
				"give a number of minutes other than 0 that keeps the contest within ten years")
		case e.ResultsAreOut():
			return errResultsAreOut
		case by < 0 && duration+by <= e.played():
			return refusal.New(refusal.Invalid,
				`that would leave no time to play; take off fewer minutes, or press "End now"`)
		}
		e.setDuration(duration + by)
		e.Tx.PutSettings(e.Settings)
		if by > 0 {
			e.LogAction(actor, "extended the contest by %s", clics.RelTime(by))
		} else {
			e.LogAction(actor, "shortened the contest by %s", clics.RelTime(-by))
		}
		return nil
	})
}

// played is the playing time up to the next millisecond, and 0 before the start.
func (e *edit) played() time.Duration { return max(e.ContestTime(e.nextMillisecond()), 0) }

// setDuration moves the regular end. A freeze that has begun keeps its start. One that has not moves with the end,
// but not into the past. So does one that an early end has cut off.
func (e *edit) setDuration(duration time.Duration) {
	clock := &e.Settings.Clock
	frozen := e.hasFrozen(e.Now)
	freezeStart := e.FreezeStart()
	clock.Duration = duration
	e.Settings.EndedByAdmin = time.Time{}
	if frozen {
		e.freezeFrom(freezeStart)
		return
	}
	planned := cmp.Or(clock.Freeze, e.Settings.FileClock.Freeze)
	clock.Freeze = min(planned, max(duration-e.played(), 0))
}

// freezeFrom starts the freeze at a playing time. It starts before the regular end at the latest, as a freeze of
// no length would be none, and would show the verdicts of extra time.
func (e *edit) freezeFrom(start time.Duration) {
	clock := &e.Settings.Clock
	clock.Freeze = min(max(clock.Duration-start, time.Millisecond), clock.Duration)
}

var errResultsAreOut = refusal.New(refusal.Conflict, "the results are out, so the clock cannot change")

// Freeze freezes the board now, ahead of any planned time.
func (c *Contest) Freeze(actor store.Account) error {
	return c.setClock(Running, func(e *edit) error {
		if e.hasFrozen(e.Now) {
			return refusal.New(refusal.Conflict, "the scoreboard is already frozen")
		}
		left := e.Settings.Clock.Duration - e.played()
		if left <= 0 {
			return refusal.New(refusal.Conflict, "the regular time is over, so there is nothing left to freeze")
		}
		e.Settings.Clock.Freeze = left
		e.Settings.FrozenByAdmin = e.nextMillisecond()
		e.LogAction(actor, "froze the scoreboard")
		return nil
	})
}

// End ends the contest now, for the teams with extra time too.
func (c *Contest) End(actor store.Account) error {
	return c.setClock(Running, func(e *edit) error {
		e.endPause()
		e.Settings.EndedByAdmin = e.nextMillisecond()
		e.endAt(e.played())
		e.LogAction(actor, "ended the contest")
		return nil
	})
}

// endAt takes away all playing time after the given one. The freeze keeps its start.
func (e *edit) endAt(played time.Duration) {
	clock := &e.Settings.Clock
	if played < clock.Duration {
		clock.Freeze = max(played-e.FreezeStart(), 0)
		clock.Duration = played
	}
	for _, change := range e.TeamChanges {
		if longest := played - clock.Duration; change.Extra > longest {
			change.Extra = longest
			e.putTeamChange(change)
		}
	}
}

// nextMillisecond is the first moment that is later than every stored submission.
func (e *edit) nextMillisecond() time.Time { return e.Now.Add(time.Millisecond) }

// checkNoneLate refuses a change of the clock that has put a submission after its team's end. That includes one to
// a problem that the contest has lost, and may get back.
func (e *edit) checkNoneLate() error {
	for _, s := range e.Submissions {
		if !s.Ignored && !s.Practice && e.isLate(s) && !e.Before.isLate(s) {
			return refusal.Newf(refusal.Conflict,
				"submission %d of %s would then be after the end; ignore it first if it should not count",
				s.ID, e.TeamName(s.Team))
		}
	}
	return nil
}

// isLate reports whether a submission came after its team's time was up, as the clock now stands.
func (s *State) isLate(submission *store.Submission) bool {
	return s.ContestTime(submission.At) >= s.LengthFor(submission.Team)
}
