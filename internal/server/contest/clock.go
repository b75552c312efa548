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

// Phase says whether a contest has started or ended.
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

// FreezeTime is when the board freezes. Without a freeze it equals [State.EndTime].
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

// Milestones returns the times of the start, freeze, end, thaw and finalization, for those that have passed.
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

// importClock takes from contest.yaml the values that were edited since it was
// last read, and leaves the others as the jury has set them.
func (c *Contest) importClock(e *edit) error {
	s := &e.Settings
	file := c.Config.Clock
	remedy := "to hold a new contest, move the folder " + folder.DataName(c.Dir) + " away"
	if s.ID != "" && s.ID != c.Config.ID && len(e.Submissions) > 0 {
		return refusal.Newf(refusal.Invalid,
			"%s has the id %q, but the database holds the contest %q; change the id back, or %s", e.Config.File, c.Config.ID, s.ID, remedy)
	}
	before := s.Clock
	if !file.Start.Equal(s.FileClock.Start) && !file.Start.Equal(before.Start) {
		if len(e.Submissions) > 0 {
			return refusal.Newf(refusal.Invalid,
				"%s has a new start_time, but the contest started at %s and has submissions; change it back, or %s",
				e.Config.File, before.Start.Format(time.RFC3339Nano), remedy)
		}
		s.Clock = file
		// A jury's folder often has a past date or a placeholder. To end at once would publish its problems.
		if c.Config.FromJury && file.IsOver(e.now) {
			s.Clock.Start = time.Time{}
		}
		s.Thawed = time.Time{}
		s.Finalized = time.Time{}
	}
	if file.Duration != s.FileClock.Duration || file.Freeze != s.FileClock.Freeze {
		if err := e.importDurations(file); err != nil {
			return err
		}
	}
	s.ID = c.Config.ID
	s.FileClock = file
	e.tx.PutSettings(*s)
	return nil
}

func (e *edit) importDurations(file folder.Clock) error {
	s := &e.Settings
	if e.ResultsAreOut() {
		return refusal.Newf(refusal.Invalid, "%s has a new duration or freeze, but the results are out; change it back",
			e.Config.File)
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

// setClock applies a change to the settings and stores them. It refuses unless the contest is in the phase.
func (c *Contest) setClock(phase Phase, apply func(*edit) error) error {
	return c.change(func(e *edit) error {
		if now := e.phaseAt(e.now); now != phase {
			descriptions := map[Phase]string{Waiting: "has not started", Running: "is running", Ended: "has ended"}
			return refusal.Newf(refusal.Conflict, "the contest %s", descriptions[now])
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
		e.logAction(actor, "started the contest")
		return nil
	})
}

// Extend moves the end later. A freeze that has begun keeps its start, and a future one moves with the end.
func (c *Contest) Extend(actor store.Account, by time.Duration) error {
	return c.change(func(e *edit) error {
		clock := &e.Settings.Clock
		switch {
		case by <= 0 || by > folder.MaxDuration-clock.Duration:
			return refusal.New(refusal.Invalid,
				"give a number of minutes above 0 that keeps the contest within ten years")
		case e.ResultsAreOut():
			return refusal.New(refusal.Conflict, "the results are out, so the contest cannot go on")
		case e.hasFrozen(e.now):
			clock.Freeze += by
		}
		clock.Duration += by
		e.tx.PutSettings(e.Settings)
		e.logAction(actor, "extended the contest by %s", clics.RelTime(by))
		return nil
	})
}

// Freeze freezes the board now, ahead of any planned time.
func (c *Contest) Freeze(actor store.Account) error {
	return c.setClock(Running, func(e *edit) error {
		if e.hasFrozen(e.now) {
			return refusal.New(refusal.Conflict, "the scoreboard is already frozen")
		}
		e.Settings.Clock.Freeze = e.EndTime().Sub(e.awaitNextMillisecond())
		e.logAction(actor, "froze the scoreboard")
		return nil
	})
}

// End ends the contest now.
func (c *Contest) End(actor store.Account) error {
	return c.setClock(Running, func(e *edit) error {
		end := e.awaitNextMillisecond()
		clock := &e.Settings.Clock
		clock.Freeze = max(end.Sub(e.FreezeTime()), 0)
		clock.Duration = end.Sub(clock.Start)
		e.logAction(actor, "ended the contest")
		return nil
	})
}

// awaitNextMillisecond sleeps until the next millisecond and returns it, so that the result is later than
// every stored submission.
func (e *edit) awaitNextMillisecond() time.Time {
	next := e.now.Add(time.Millisecond)
	time.Sleep(time.Until(next))
	return next
}

// Thaw shows everyone the true board.
func (c *Contest) Thaw(actor store.Account) error {
	return c.setClock(Ended, func(e *edit) error {
		if !e.viewOf(actor).Frozen() {
			return refusal.New(refusal.Conflict, "the scoreboard is not frozen")
		}
		e.Settings.Thawed = e.now
		e.logAction(actor, "thawed the scoreboard")
		return nil
	})
}

// Reveal shows everyone the next frozen cell, from the bottom of the board. With none left, it thaws.
func (c *Contest) Reveal(actor store.Account) error {
	return c.setClock(Ended, func(e *edit) error {
		public := e.viewOf(store.Account{})
		if !public.Frozen() {
			return refusal.New(refusal.Conflict, "the scoreboard is not frozen")
		}
		if err := e.checkAllJudged(); err != nil {
			return err
		}
		spot, found := public.Board().NextToReveal()
		if !found {
			e.Settings.Thawed = e.now
			e.logAction(actor, "finished the reveal")
			return nil
		}
		e.Revealed = append(e.Revealed, spot)
		e.revealed = maps.Clone(e.revealed)
		e.revealed[spot] = true
		e.tx.AddRevealed(spot)
		e.logAction(actor, "revealed %s of %s", spot.Problem, spot.Team)
		return nil
	})
}

// Finalize declares that no verdict will change. ICPC resolver tools wait for this.
func (c *Contest) Finalize(actor store.Account) error {
	return c.setClock(Ended, func(e *edit) error {
		if err := e.checkNotFinal(); err != nil {
			return err
		}
		e.Settings.Finalized = e.now
		e.logAction(actor, "finalized the results")
		return e.checkAllJudged()
	})
}

func (e *edit) viewOf(viewer store.Account) View { return View{e.State, viewer, e.now} }

// checkAllJudged refuses while a submission lacks a verdict or has a judge error, or a rejudge is open.
func (s *State) checkAllJudged() error {
	for _, submission := range s.Submissions {
		if j := submission.Current(); s.Counts(submission) && (j == nil || j.Verdict == problems.JE) {
			return refusal.Newf(refusal.Conflict, "submission %d has no verdict; wait for it, rejudge it or ignore it",
				submission.ID)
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
		return refusal.New(refusal.Conflict, "the results are final")
	}
	return nil
}
