package contest

import (
	"cmp"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
)

// importClock takes from contest.yaml the values that were edited since it was
// last read, and leaves the others as the jury has set them.
func (c *Contest) importClock(e *edit) error {
	s := &e.Settings
	file := c.Config.Clock
	remedy := "to hold a new contest, move the folder " + folder.DataName(c.Dir) + " away"
	if s.ID != "" && s.ID != c.Config.ID && len(e.Submissions) > 0 {
		return refusal.Newf(refusal.Invalid,
			"%s has the id %q, but the database holds the contest %q; change the id back, or %s",
			e.Config.File, c.Config.ID, s.ID, remedy)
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
		if c.Config.FromJury && file.IsOver(e.Now) {
			s.Clock.Start = time.Time{}
		}
		s.Thawed = time.Time{}
		s.Finalized = time.Time{}
		s.FinalTerms = nil
		s.FrozenByAdmin = time.Time{}
		s.EndedByAdmin = time.Time{}
		e.Breaks = nil
		e.Stops = nil
		e.Tx.DeleteBreaks()
	}
	if file.Duration != s.FileClock.Duration || file.Freeze != s.FileClock.Freeze {
		if err := e.importDurations(file); err != nil {
			return err
		}
	}
	s.ID = c.Config.ID
	s.FileClock = file
	s.ScoreRule = cmp.Or(s.ScoreRule, board.BestSubtasks)
	e.Tx.PutSettings(*s)
	return nil
}

func (e *edit) importDurations(file folder.Clock) error {
	s := &e.Settings
	if e.ResultsAreOut() {
		return refusal.Newf(refusal.Invalid,
			"%s has a new duration or freeze, but the results are out; change it back to %s, frozen for the last %s",
			e.Config.File, clics.RelTime(s.FileClock.Duration), clics.RelTime(s.FileClock.Freeze))
	}
	if file.Duration != s.FileClock.Duration {
		e.setDuration(file.Duration)
	}
	if file.Freeze != s.FileClock.Freeze {
		s.Clock.Freeze = min(file.Freeze, s.Clock.Duration)
		s.FrozenByAdmin = time.Time{}
	}
	if err := e.checkNoneLate(); err != nil {
		return refusal.Newf(refusal.Invalid, "%s has a new duration; change it back: %v", e.Config.File, err)
	}
	return nil
}
