package contest

import (
	"maps"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Phase is how far a contest has come.
type Phase string

// The phases, in order.
const (
	Waiting Phase = "waiting"
	Running Phase = "running"
	Ended   Phase = "ended"
)

func (s *State) phaseAt(now time.Time) Phase {
	switch start := s.Settings.Clock.Start; {
	case start.IsZero() || now.Before(start):
		return Waiting
	case now.Before(s.EndTime()):
		return Running
	}
	return Ended
}

// EndTime is the first moment at which a submission is too late.
func (s *State) EndTime() time.Time { return s.Settings.Clock.Start.Add(s.Settings.Clock.Duration) }

// FreezeTime is the end in a contest without a freeze.
func (s *State) FreezeTime() time.Time { return s.EndTime().Add(-s.Settings.Clock.Freeze) }

// ContestTime is the time since the start, or 0 if none is set.
func (s *State) ContestTime(at time.Time) time.Duration {
	if s.Settings.Clock.Start.IsZero() {
		return 0
	}
	return at.Sub(s.Settings.Clock.Start)
}

func (s *State) hasFrozen(now time.Time) bool {
	return s.Settings.Clock.Freeze > 0 && s.phaseAt(now) != Waiting && !now.Before(s.FreezeTime())
}

// ResultsAreOut reports whether the jury has begun the reveal, thawed the board or finalized the results.
func (s *State) ResultsAreOut() bool {
	return !s.Settings.Thawed.IsZero() || !s.Settings.Finalized.IsZero() || len(s.Revealed) > 0
}

// Frozen reports whether the public board is frozen.
func (v View) Frozen() bool { return v.hasFrozen(v.Now) && v.Settings.Thawed.IsZero() }

// SameStage reports whether neither the start, the freeze nor the end lies between two views.
func (v View) SameStage(other View) bool {
	return v.Phase() == other.Phase() && v.Frozen() == other.Frozen()
}

// Milestones lists what has happened.
func (v View) Milestones() clics.State {
	state := clics.State{Thawed: clics.TimeOrNull(v.Settings.Thawed), Finalized: clics.TimeOrNull(v.Settings.Finalized)}
	if v.Phase() != Waiting {
		state.Started = clics.TimeOrNull(v.Settings.Clock.Start)
	}
	if v.hasFrozen(v.Now) {
		state.Frozen = clics.TimeOrNull(v.FreezeTime())
	}
	if v.Phase() == Ended {
		state.Ended = clics.TimeOrNull(v.EndTime())
	}
	if last := v.Settings.Finalized; !last.IsZero() && !v.Frozen() {
		if v.Settings.Thawed.After(last) {
			last = v.Settings.Thawed
		}
		state.EndOfUpdates = clics.TimeOrNull(last.Add(time.Millisecond))
	}
	return state
}

// adoptClock takes from contest.yaml the values that were edited since it was
// last read, and leaves the others as the jury has set them.
func (c *Contest) adoptClock(e *edit) error {
	s, file := &e.Settings, c.Config.Clock
	const anew = "to hold a new contest, move the folder " + folder.DataDir + " away"
	if s.ID != "" && s.ID != c.Config.ID && len(e.Submissions) > 0 {
		return refusal.Newf(refusal.Invalid, "%s has the id %q, but the database holds the contest %q; change the id back, or %s", folder.ConfigFile, c.Config.ID, s.ID, anew)
	}
	before := s.Clock
	if !file.Start.Equal(s.FileClock.Start) && !file.Start.Equal(before.Start) {
		if len(e.Submissions) > 0 {
			return refusal.Newf(refusal.Invalid, "%s has a new start_time, but the contest started at %s and has submissions; change it back, or %s",
				folder.ConfigFile, before.Start.Format(time.RFC3339Nano), anew)
		}
		s.Clock, s.Thawed, s.Finalized = file, time.Time{}, time.Time{}
	}
	if file.Duration != s.FileClock.Duration || file.Freeze != s.FileClock.Freeze {
		if err := e.adoptLengths(file); err != nil {
			return err
		}
	}
	s.ID, s.FileClock = c.Config.ID, file
	e.tx.PutSettings(*s)
	return nil
}

func (e *edit) adoptLengths(file folder.Clock) error {
	s := &e.Settings
	if e.ResultsAreOut() {
		return refusal.Newf(refusal.Invalid, "%s has a new duration or freeze, but the results are out; change it back", folder.ConfigFile)
	}
	if file.Freeze != s.FileClock.Freeze {
		s.Clock.Freeze = file.Freeze
	} else if e.hasFrozen(e.now) { // A longer contest must not show what the freeze has hidden.
		s.Clock.Freeze = max(s.Clock.Freeze+file.Duration-s.Clock.Duration, 0)
	}
	if file.Duration != s.FileClock.Duration {
		s.Clock.Duration = file.Duration
	}
	s.Clock.Freeze = min(s.Clock.Freeze, s.Clock.Duration)
	return nil
}

// setClock applies a change to the settings, which is allowed in one phase.
func (c *Contest) setClock(phase Phase, apply func(*edit) error) error {
	return c.change(func(e *edit) error {
		if now := e.phaseAt(e.now); now != phase {
			return refusal.Newf(refusal.Conflict, "the contest %s", map[Phase]string{Waiting: "has not started", Running: "is running", Ended: "has ended"}[now])
		}
		err := apply(e)
		e.tx.PutSettings(e.Settings)
		return err
	})
}

// Start starts the contest now.
func (c *Contest) Start(actor store.Account) error {
	return c.setClock(Waiting, func(e *edit) error {
		e.Settings.Clock.Start = e.now
		e.note(actor, "started the contest")
		return nil
	})
}

// Extend moves the end. A freeze that has begun stays, and one to come moves with the end.
func (c *Contest) Extend(actor store.Account, by time.Duration) error {
	return c.change(func(e *edit) error {
		clock := &e.Settings.Clock
		switch {
		case by <= 0 || by > folder.MaxDuration-clock.Duration:
			return refusal.Newf(refusal.Invalid, "give a number of minutes above 0 that keeps the contest within ten years")
		case e.ResultsAreOut():
			return refusal.Newf(refusal.Conflict, "the results are out, so the contest cannot go on")
		case e.hasFrozen(e.now):
			clock.Freeze += by
		}
		clock.Duration += by
		e.tx.PutSettings(e.Settings)
		e.note(actor, "extended the contest by %s", clics.RelTime(by))
		return nil
	})
}

// Freeze freezes the board now, ahead of any planned time.
func (c *Contest) Freeze(actor store.Account) error {
	return c.setClock(Running, func(e *edit) error {
		if e.hasFrozen(e.now) {
			return refusal.Newf(refusal.Conflict, "the scoreboard is already frozen")
		}
		e.Settings.Clock.Freeze = e.EndTime().Sub(e.nextMoment())
		e.note(actor, "froze the scoreboard")
		return nil
	})
}

// End ends the contest now.
func (c *Contest) End(actor store.Account) error {
	return c.setClock(Running, func(e *edit) error {
		end, clock := e.nextMoment(), &e.Settings.Clock
		clock.Freeze, clock.Duration = max(end.Sub(e.FreezeTime()), 0), end.Sub(clock.Start)
		e.note(actor, "ended the contest")
		return nil
	})
}

// nextMoment waits for a time that no stored submission has.
func (e *edit) nextMoment() time.Time {
	next := e.now.Add(time.Millisecond)
	time.Sleep(time.Until(next))
	return next
}

// Thaw shows everyone the true board.
func (c *Contest) Thaw(actor store.Account) error {
	return c.setClock(Ended, func(e *edit) error {
		if !e.viewOf(actor).Frozen() {
			return refusal.Newf(refusal.Conflict, "the scoreboard is not frozen")
		}
		e.Settings.Thawed = e.now
		e.note(actor, "thawed the scoreboard")
		return nil
	})
}

// Reveal shows everyone the next frozen cell, from the bottom of the board. With none left, it thaws.
func (c *Contest) Reveal(actor store.Account) error {
	return c.setClock(Ended, func(e *edit) error {
		public := e.viewOf(store.Account{})
		if !public.Frozen() {
			return refusal.Newf(refusal.Conflict, "the scoreboard is not frozen")
		}
		if err := e.checkSettled(); err != nil {
			return err
		}
		spot, found := public.Board().NextToReveal()
		if !found {
			e.Settings.Thawed = e.now
			e.note(actor, "finished the reveal")
			return nil
		}
		e.Revealed, e.revealed = append(e.Revealed, spot), maps.Clone(e.revealed)
		e.revealed[spot] = true
		e.tx.AddRevealed(spot)
		e.note(actor, "revealed %s of %s", spot.Problem, spot.Team)
		return nil
	})
}

// Finalize declares that no verdict will change, which resolvers wait for.
func (c *Contest) Finalize(actor store.Account) error {
	return c.setClock(Ended, func(e *edit) error {
		if err := e.checkNotFinal(); err != nil {
			return err
		}
		e.Settings.Finalized = e.now
		e.note(actor, "finalized the results")
		return e.checkSettled()
	})
}

func (e *edit) viewOf(viewer store.Account) View { return View{e.State, viewer, e.now} }

// checkSettled refuses while a verdict is missing or in doubt.
func (s *State) checkSettled() error {
	for _, submission := range s.Submissions {
		if j := submission.Current(); s.Counts(submission) && (j == nil || j.Verdict == problems.JE) {
			return refusal.Newf(refusal.Conflict, "submission %d has no verdict; wait for it, rejudge it or ignore it", submission.ID)
		}
	}
	for _, rejudge := range s.Rejudges {
		if rejudge.Status == store.Undecided {
			return refusal.Newf(refusal.Conflict, "rejudge %d is open; apply it or discard it", rejudge.ID)
		}
	}
	return nil
}

func (s *State) checkNotFinal() error {
	if !s.Settings.Finalized.IsZero() {
		return refusal.Newf(refusal.Conflict, "the results are final")
	}
	return nil
}
