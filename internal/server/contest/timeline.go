package contest

import (
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// The rules count playing time: the time since the start, less the breaks that are taken out of the clock.
// Submissions keep their wall-clock time, so a break that is removed later corrects all that depends on it.

// Phase says whether a contest has started or ended. A paused contest is Running.
type Phase string

// The phases, in order.
const (
	Waiting Phase = "waiting"
	Running Phase = "running"
	Ended   Phase = "ended"
)

// Interval is a stretch of wall-clock time. To is zero if it has not ended.
type Interval struct{ From, To time.Time }

// mergeBreaks returns the time that is taken out of the clock, in order and without overlaps.
func mergeBreaks(breaks []store.Break) (merged []Interval) {
	breaks = slices.SortedFunc(slices.Values(breaks), func(a, b store.Break) int { return a.From.Compare(b.From) })
	for _, b := range breaks {
		last := len(merged) - 1
		switch {
		case b.Status != store.BreakRemoved:
		case last < 0 || !merged[last].To.IsZero() && b.From.After(merged[last].To):
			merged = append(merged, Interval{b.From, b.To})
		case !merged[last].To.IsZero() && (b.To.IsZero() || b.To.After(merged[last].To)):
			merged[last].To = b.To
		}
	}
	return merged
}

// ContestTime is the playing time at a moment, or 0 if no start is set. It stands still during a break.
func (s *State) ContestTime(at time.Time) time.Duration {
	if s.Settings.Clock.Start.IsZero() {
		return 0
	}
	played := at.Sub(s.Settings.Clock.Start)
	for _, stop := range s.Stops {
		if !at.After(stop.From) {
			break
		}
		if stop.To.IsZero() || at.Before(stop.To) {
			return played - at.Sub(stop.From)
		}
		played -= stop.To.Sub(stop.From)
	}
	return played
}

// WallTime is the first moment at which the playing time is reached. It is zero if no start is set, or if a pause
// that still lasts comes first.
func (s *State) WallTime(played time.Duration) time.Time {
	if s.Settings.Clock.Start.IsZero() {
		return time.Time{}
	}
	at := s.Settings.Clock.Start.Add(played)
	for _, stop := range s.Stops {
		if !at.After(stop.From) {
			break
		}
		if stop.To.IsZero() {
			return time.Time{}
		}
		at = at.Add(stop.To.Sub(stop.From))
	}
	return at
}

// Length is the playing time of the team that has the most: the duration, and any extra time.
func (s *State) Length() time.Duration { return s.Settings.Clock.Duration + s.longestExtra }

// LengthFor is the playing time of one team. For "" it is that of a team without extra time.
func (s *State) LengthFor(team string) time.Duration {
	return s.Settings.Clock.Duration + s.ChangeOf(team).Extra
}

// FreezeStart is the playing time at which the board freezes. Without a freeze it equals the duration.
func (s *State) FreezeStart() time.Duration {
	return s.Settings.Clock.Duration - s.Settings.Clock.Freeze
}

// EndTime is the first moment at which a submission is too late for every team. See [State.WallTime].
func (s *State) EndTime() time.Time { return s.WallTime(s.Length()) }

// RegularEndTime is when the teams without extra time must stop. See [State.WallTime].
func (s *State) RegularEndTime() time.Time { return s.WallTime(s.Settings.Clock.Duration) }

// FreezeTime is when the board freezes. See [State.WallTime].
func (s *State) FreezeTime() time.Time { return s.WallTime(s.FreezeStart()) }

func (s *State) phaseAt(now time.Time) Phase {
	switch start := s.Settings.Clock.Start; {
	case start.IsZero() || now.Before(start):
		return Waiting
	case s.ContestTime(now) < s.Length():
		return Running
	}
	return Ended
}

// pausedAt reports whether the moment is in a pause that still lasts.
func (s *State) pausedAt(at time.Time) bool {
	if len(s.Stops) == 0 {
		return false
	}
	last := s.Stops[len(s.Stops)-1]
	return last.To.IsZero() && !at.Before(last.From) && s.phaseAt(at) == Running
}

func (s *State) hasFrozen(now time.Time) bool {
	return s.Settings.Clock.Freeze > 0 && s.phaseAt(now) != Waiting && s.ContestTime(now) >= s.FreezeStart()
}

// ResultsAreOut reports whether the jury has begun the reveal, thawed the board or finalized the results.
func (s *State) ResultsAreOut() bool {
	return !s.Settings.Thawed.IsZero() || s.IsFinal() || len(s.Revealed) > 0
}

// Phase is how far the contest has come. It has ended once every team's time is up.
func (v View) Phase() Phase { return v.phaseAt(v.Now) }

// PlayingMinute is the minute that a solve would get now.
func (v View) PlayingMinute() int { return int(v.ContestTime(v.Now) / time.Minute) }

// Paused reports whether the clock stands still. No team can submit meanwhile.
func (v View) Paused() bool { return v.pausedAt(v.Now) }

// Frozen reports whether the public board is frozen.
func (v View) Frozen() bool { return v.hasFrozen(v.Now) && v.Settings.Thawed.IsZero() }

// Countdown is the clock as one viewer sees it while the contest is Running.
type Countdown struct {
	// Left is the playing time that remains. It is 0 for a team whose time is up while others play on.
	Left time.Duration
	// Until is when Left runs out. It is zero during a pause.
	Until time.Time
	// Extra reports that the regular time is over.
	Extra bool
}

// Countdown counts to a team's own end. For others it counts to the regular end, and then to that of extra time.
func (v View) Countdown() Countdown {
	played := v.ContestTime(v.Now)
	extra := played >= v.Settings.Clock.Duration
	length := v.LengthFor(v.Viewer.TeamID())
	if extra && !v.Viewer.IsTeam() {
		length = v.Length()
	}
	return Countdown{Left: max(length-played, 0), Until: v.WallTime(length), Extra: extra}
}

// SameStage reports whether the clock alone has changed nothing between two views: no start, freeze or end lies
// between them, nor the end of the regular time or of the viewer's.
func (v View) SameStage(other View) bool {
	now := v.Countdown()
	then := other.Countdown()
	return v.Phase() == other.Phase() && v.Frozen() == other.Frozen() &&
		now.Extra == then.Extra && (now.Left > 0) == (then.Left > 0)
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
