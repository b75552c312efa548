package assignment

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

type latePenalty struct {
	// Percent of the mark is taken off for each started period of length Per, up to Max percent.
	// Without Per, it is taken off once.
	Percent float64        `yaml:"percent,required"`
	Per     units.Duration `yaml:"per"`
	Max     *float64       `yaml:"max"`
}

// extension is a later deadline, or a length of extra time.
type extension struct {
	until clockTime
	extra time.Duration
}

func (e *extension) UnmarshalText(text []byte) (err error) {
	if err := e.until.UnmarshalText(text); !errors.Is(err, units.ErrNotATime) {
		return err
	}
	if e.extra, err = units.ParseDuration(string(text)); err != nil {
		return fmt.Errorf("%.40q is no extension: write a time such as 2027-03-03 23:59, or a length such as 48h", text)
	}
	return nil
}

// DeadlineOf returns the last second that is in time for the student, on the wall clock. For "" it is the
// assignment's own. It is zero if the assignment has no deadline.
func (a *Assignment) DeadlineOf(studentID string) time.Time {
	if !a.Deadline.IsSet() {
		return time.Time{}
	}
	extension := a.Extensions[studentID].Value
	deadline := a.Deadline.Value.end().Add(extension.extra)
	if until := extension.until.end(); until.After(deadline) { // The deadline may have been moved past it.
		return until
	}
	return deadline
}

// LatePolicy describes the late penalty to a student. It is empty if there is none.
func (a *Assignment) LatePolicy() string {
	p := a.LatePenalty.Value
	switch {
	case p.Percent == 0:
		return ""
	case p.Per == 0:
		return fmt.Sprintf("late work loses %g%% of its mark", min(p.Percent, *cmp.Or(p.Max, &p.Percent)))
	}
	period := time.Duration(p.Per).String()
	switch per := time.Duration(p.Per); {
	case per == units.Day:
		period = "day"
	case per == time.Hour:
		period = "hour"
	case per%time.Hour == 0:
		period = fmt.Sprintf("%d hours", per/time.Hour)
	case per%time.Minute == 0:
		period = fmt.Sprintf("%d min", per/time.Minute)
	}
	text := fmt.Sprintf("late work loses %g%% of its mark for each started %s", p.Percent, period)
	if p.Max != nil {
		text += fmt.Sprintf(", up to %g%%", *p.Max)
	}
	return text
}

// Arrival is what is known of when a student's work came in.
type Arrival struct {
	StudentID string
	// Submitted is zero if the course site does not state it.
	Submitted time.Time
	// MarkedLate is the course site's own flag.
	MarkedLate bool
	// LateBy is how late the site says that the work is, or 0 if it does not say.
	LateBy time.Duration
	// ExtendedOnSite says that the site has given the student a deadline of their own, which its flag allows for.
	ExtendedOnSite bool
}

// LateSteps is how many times the penalty applies.
func (a *Assignment) LateSteps(arrival Arrival) int {
	late := a.lateness(arrival)
	per := time.Duration(a.LatePenalty.Value.Per)
	switch {
	case late <= 0:
		return 0
	case per == 0:
		return 1
	}
	return int(math.Ceil(float64(late) / float64(per)))
}

// lateness is positive for late work. The assignment's deadline counts where the time of the work is known, and
// otherwise what the site says. If that is only a flag, any extension excuses the student.
func (a *Assignment) lateness(arrival Arrival) time.Duration {
	item, isExtended := a.Extensions[arrival.StudentID]
	until, extra := item.Value.until.end(), item.Value.extra
	hasTime := !arrival.Submitted.IsZero()
	switch {
	case hasTime && a.Deadline.IsSet() && !arrival.ExtendedOnSite:
		return arrival.Submitted.Sub(a.DeadlineOf(arrival.StudentID))
	case !arrival.MarkedLate:
		return 0
	case hasTime && !until.IsZero():
		return arrival.Submitted.Sub(until)
	case arrival.LateBy > 0 && until.IsZero():
		return arrival.LateBy - extra
	case isExtended:
		return 0
	}
	return time.Nanosecond
}
