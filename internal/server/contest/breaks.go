package contest

import (
	"context"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

const (
	// heartbeatInterval is how often the server records that it runs. Downtime may seem to start this much early.
	heartbeatInterval = 5 * time.Second
	// minDowntime is the longest gap between heartbeats that is not offered for removal.
	minDowntime = 2 * heartbeatInterval
)

// Pause stops the clock, and submissions with it.
func (c *Contest) Pause(actor store.Account) error {
	return c.setClock(Running, func(e *edit) error {
		if e.pausedAt(e.Now) {
			return refusal.New(refusal.Conflict, "the contest is already paused")
		}
		e.putBreak(store.Break{From: e.nextMillisecond(), Status: store.BreakRemoved})
		e.LogAction(actor, "paused the contest")
		return nil
	})
}

// Resume ends a pause.
func (c *Contest) Resume(actor store.Account) error {
	return c.setClock(Running, func(e *edit) error {
		if !e.pausedAt(e.Now) {
			return refusal.New(refusal.Conflict, "the contest is not paused")
		}
		e.endPause()
		e.LogAction(actor, "resumed the contest")
		return nil
	})
}

func (e *edit) endPause() {
	for _, b := range e.Breaks {
		if b.To.IsZero() {
			b.To = e.Now
			e.putBreak(b)
		}
	}
}

// putBreak changes a break, or adds one that has no id.
func (e *edit) putBreak(b store.Break) {
	if b.ID == 0 {
		b.ID = len(e.Breaks) + 1
		e.Breaks = append(e.Breaks, b)
	} else {
		e.Breaks = slices.Clone(e.Breaks)
		e.Breaks[b.ID-1] = b
	}
	e.Stops = mergeBreaks(e.Breaks)
	e.Tx.PutBreak(b)
}

// RemoveOutage takes past time out of the clock: the given length, from a playing time as the clock shows it now.
func (c *Contest) RemoveOutage(actor store.Account, from, length time.Duration) error {
	return c.change(func(e *edit) error {
		played := min(e.ContestTime(e.Now), e.Length())
		if from < 0 || length <= 0 || from > played-length {
			return refusal.Newf(refusal.Invalid, "an outage must lie in the %s that have been played; correct its times",
				clics.RelTime(max(played, 0).Truncate(time.Second)))
		}
		outage := store.Break{From: e.WallTime(from), To: e.WallTime(from + length), Status: store.BreakRemoved}
		return e.decideBreak(actor, outage)
	})
}

// DecideBreak takes a break that has ended out of the clock, or counts it as playing time.
func (c *Contest) DecideBreak(actor store.Account, id int, status store.BreakStatus) error {
	return c.change(func(e *edit) error {
		if id < 1 || id > len(e.Breaks) {
			return refusal.Newf(refusal.NotFound, "there is no break %d", id)
		}
		b := e.Breaks[id-1]
		switch {
		case b.To.IsZero():
			return refusal.New(refusal.Conflict, "that pause has not ended; resume the contest first")
		case b.Status == status:
			return refusal.Newf(refusal.Conflict, "that break is already %s", status)
		case b.Status == store.BreakOffered && status == store.BreakCounted: // The clock stays as it is.
			b.Status = status
			e.putBreak(b)
			e.LogAction(actor, "left the downtime from %s in the clock", logTime(b.From))
			return nil
		}
		b.Status = status
		return e.decideBreak(actor, b)
	})
}

// decideBreak stores a break, and moves the freeze and the end to suit.
func (e *edit) decideBreak(actor store.Account, b store.Break) error {
	before := e.Before
	if err := e.checkNotFinal(); err != nil {
		return err
	}
	if e.ResultsAreOut() && e.Settings.EndedByAdmin.IsZero() { // The minutes change, but nobody may play on.
		e.Settings.EndedByAdmin = before.EndTime()
	}
	e.putBreak(b)
	if !e.Settings.EndedByAdmin.IsZero() {
		e.keepAdminsEnd()
	} else if end := before.EndTime(); before.phaseAt(e.Now) == Ended && e.phaseAt(end) == Running {
		// Time that comes back after the end must not run out before the teams know of it.
		e.putBreak(store.Break{From: end, Status: store.BreakRemoved})
	}
	e.moveFreeze()
	if e.phaseAt(e.Now) == Ended {
		e.endPause()
	}
	e.Tx.PutSettings(e.Settings)
	verb := "took the time from %s to %s out of the clock"
	if b.Status == store.BreakCounted {
		verb = "put the time from %s to %s back in the clock"
	}
	e.LogAction(actor, verb, logTime(b.From), logTime(b.To))
	return e.checkNoneLate()
}

// keepAdminsEnd keeps an end that an admin has ordered at its wall-clock time, after a change of the breaks. So it
// does with the ends of the teams that had less time.
func (e *edit) keepAdminsEnd() {
	before := e.Before
	ended := e.Settings.EndedByAdmin
	moved := func(length time.Duration) time.Duration {
		if length == before.ContestTime(ended) {
			return e.ContestTime(ended)
		}
		return e.ContestTime(before.WallTime(length))
	}
	e.Settings.Clock.Duration = moved(before.Settings.Clock.Duration)
	for _, change := range before.TeamChanges {
		if change.Extra > 0 {
			change.Extra = moved(before.LengthFor(change.Team)) - e.Settings.Clock.Duration
			e.putTeamChange(change)
		}
	}
}

// moveFreeze sets the freeze after a change of the breaks. A planned one follows the playing time. One that an admin
// has ordered keeps its wall-clock time. So does one that hides a verdict when the regular time is over, so that
// correcting the minutes does not spoil the reveal.
func (e *edit) moveFreeze() {
	before := e.Before
	if before.Settings.Clock.Freeze == 0 {
		return
	}
	isHidden := func(s *store.Submission) bool { return before.Counts(s) && before.IsFrozen(s) }
	isOver := before.ContestTime(e.Now) >= before.Settings.Clock.Duration
	if e.Settings.FrozenByAdmin.IsZero() && isOver && slices.ContainsFunc(e.Submissions, isHidden) {
		e.Settings.FrozenByAdmin = before.FreezeTime()
	}
	start := before.FreezeStart()
	if at := e.Settings.FrozenByAdmin; !at.IsZero() {
		start = e.ContestTime(at)
	}
	e.freezeFrom(start)
}

func logTime(at time.Time) string { return at.Format("2006-01-02 15:04:05 MST") }

// Downtime lists the breaks that the server has noticed, and on which no admin has decided.
func (s *State) Downtime() []store.Break {
	return slices.DeleteFunc(slices.Clone(s.Breaks), func(b store.Break) bool { return b.Status != store.BreakOffered })
}

// watchDowntime records a heartbeat until ctx ends. A gap since the last one is downtime, whether the server was
// stopped or the machine was suspended.
func (c *Contest) watchDowntime(ctx context.Context) {
	last, err := c.DB.Heartbeat(ctx)
	if err != nil && ctx.Err() == nil {
		c.Log.Error("cannot read when the server last ran", "error", err)
	}
	tick := time.NewTicker(heartbeatInterval)
	defer tick.Stop()
	for stopped := false; ; {
		now := Now()
		if !last.IsZero() && now.Sub(last) > minDowntime {
			c.offerDowntime(last, now)
		}
		if c.State().phaseAt(last) != Ended { // No later gap can take playing time.
			c.WriteOrLog("the heartbeat", func(tx *store.Tx) { tx.PutHeartbeat(now) })
		}
		last = now
		if stopped {
			return
		}
		select {
		case <-ctx.Done():
			stopped = true
		case <-tick.C:
		}
	}
}

// offerDowntime offers to take a gap between heartbeats out of the clock, if it took playing time.
func (c *Contest) offerDowntime(from, to time.Time) {
	state := c.State()
	// The server ran until its last submission, at least.
	if n := len(state.Submissions); n > 0 {
		if last := state.Submissions[n-1].At; !last.Before(from) && to.Sub(last) > minDowntime {
			from = last.Add(time.Millisecond)
		}
	}
	if start := state.Settings.Clock.Start; from.Before(start) {
		from = start
	}
	if state.phaseAt(from) != Running || state.ContestTime(to) <= state.ContestTime(from) {
		return
	}
	err := c.change(func(e *edit) error {
		e.putBreak(store.Break{From: from, To: to, Status: store.BreakOffered})
		return nil
	})
	if err != nil {
		c.Log.Error("cannot store the downtime", "from", from, "to", to, "error", err)
		return
	}
	c.Log.Warn("the server was down while the contest ran; an admin can take that time out of the clock in the overview",
		"from", from, "for", to.Sub(from).Round(time.Second))
}
