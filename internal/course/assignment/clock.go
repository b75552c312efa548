package assignment

// This file has an assignment's times. They are wall-clock times, held as UTC, as course sites state no zone.

import (
	"errors"
	"fmt"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

// clockTime is a time as the teacher wrote it. Its offset counts only after [Assignment.InZone].
type clockTime struct{ written units.Time }

func (c *clockTime) UnmarshalText(text []byte) (err error) {
	c.written, err = units.ParseTime(string(text))
	if errors.Is(err, units.ErrNotATime) {
		return fmt.Errorf("%w: write one such as 2027-03-01 23:59", err)
	}
	return err
}

// start is the first second of the day, minute or second that was written. It is zero if none was.
func (c clockTime) start() time.Time { return withZone(c.written.At, time.UTC) }

// end is the last second of it, as the whole of a deadline's minute or day is in time.
func (c clockTime) end() time.Time {
	if c.written.At.IsZero() {
		return time.Time{}
	}
	return c.start().Add(c.written.Precision - time.Second)
}

func (c *clockTime) moveTo(zone *time.Location) {
	if c.written.HasOffset {
		c.written.At = c.written.At.In(zone)
	}
}

// WallClock returns what a clock in the zone shows at t, in whole seconds, as a time in UTC. It never runs
// backwards: while an hour that the clocks will repeat passes for the first time, it stays at the start of that hour.
func WallClock(t time.Time, zone *time.Location) time.Time {
	if t.IsZero() {
		return t
	}
	t = t.In(zone)
	if repeatedBy(t) > 0 {
		_, t = t.ZoneBounds()
	}
	return withZone(t, time.UTC)
}

// Moment is the reverse of [WallClock]. Of a time that the clocks show twice, it returns the later.
func Moment(wallClock time.Time, zone *time.Location) time.Time {
	if wallClock.IsZero() {
		return wallClock
	}
	t := withZone(wallClock, zone)
	return t.Add(repeatedBy(t))
}

// repeatedBy returns after how long the clocks of t's zone show the same time again, or 0 if they never do.
func repeatedBy(t time.Time) time.Duration {
	_, change := t.ZoneBounds()
	_, before := t.Zone()
	_, after := change.Zone()
	if back := time.Duration(before-after) * time.Second; !change.IsZero() && change.Sub(t) <= back {
		return back
	}
	return 0
}

func withZone(t time.Time, zone *time.Location) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, zone)
}

// InZone turns each time that was written with an offset into what the zone's clocks show then.
func (a *Assignment) InZone(zone *time.Location) {
	a.Opens.Value.moveTo(zone)
	a.Deadline.Value.moveTo(zone)
	a.Closes.Value.moveTo(zone)
	for id, extension := range a.Extensions {
		extension.Value.until.moveTo(zone)
		a.Extensions[id] = extension
	}
}
