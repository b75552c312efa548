package assignment

// This file has the rules of a course's server: when work is taken, how often, and which attempt counts.

import (
	"cmp"
	"errors"
	"time"
)

// Counting says which of a student's attempts gives the mark.
type Counting string

// The ways of counting.
const (
	Last Counting = "last"
	Best Counting = "best"
)

// Counting is what the file says, or [Last].
func (a *Assignment) Counting() Counting { return cmp.Or(a.Counts.Value, Last) }

// Opening is when students first see the assignment, on the wall clock. It is zero if they always do.
func (a *Assignment) Opening() time.Time { return a.Opens.Value.start() }

// ClosingOf returns the last second in which the student's work is taken, on the wall clock. It is zero if the
// file sets no end. An extension past the end moves it.
func (a *Assignment) ClosingOf(studentID string) time.Time {
	closing := a.Closes.Value.end()
	if deadline := a.DeadlineOf(studentID); !closing.IsZero() && deadline.After(closing) {
		return deadline
	}
	return closing
}

func (a *Assignment) checkSchedule() error {
	var errs []error
	if counting := a.Counting(); counting != Last && counting != Best {
		errs = append(errs, a.Counts.Pos.Errorf(`"counts" is %s or %s, not %.40q`, Last, Best, counting))
	}
	if a.Attempts.IsSet() && a.Attempts.Value < 1 {
		errs = append(errs, a.Attempts.Pos.Errorf(`"attempts" is at least 1: leave it out to allow any number`))
	}
	return errors.Join(errs...)
}

// CheckTimes refuses times that are out of order. Call [Assignment.InZone] first.
func (a *Assignment) CheckTimes() error {
	deadline, closing := a.DeadlineOf(""), a.Closes.Value.end()
	if end := cmp.Or(deadline, closing); !end.IsZero() && a.Opening().After(end) {
		return a.Opens.Pos.Errorf("the assignment would open after it is due: correct one of the times")
	}
	if !closing.IsZero() && closing.Before(deadline) {
		return a.Closes.Pos.Errorf(`"closes" is the end of late work, and cannot be before the deadline: ` +
			`give the deadline itself to take no late work`)
	}
	return nil
}

// LateWarning is for a teacher whose late work is taken and loses nothing. It is otherwise empty.
func (a *Assignment) LateWarning() string {
	if a.Deadline.IsSet() && !a.LatePenalty.IsSet() && !a.ClosingOf("").Equal(a.DeadlineOf("")) {
		return "the assignment has a deadline and no late_penalty, so late work loses nothing"
	}
	return ""
}
