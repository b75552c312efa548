package assignment

import (
	"cmp"
	"fmt"
	"math"
	"strings"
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

// clockTime is a time on the course site's clock. Downloads state no zone, so any zone is dropped.
type clockTime struct{ time.Time }

func (c *clockTime) UnmarshalText(text []byte) error {
	layouts := []string{
		"2006-01-02 15:04:05Z07:00", "2006-01-02 15:04:05", "2006-01-02 15:04Z07:00", "2006-01-02 15:04", "2006-01-02",
	}
	for _, layout := range layouts {
		t, err := time.Parse(layout, strings.Replace(string(text), "T", " ", 1))
		if err != nil {
			continue
		}
		// The whole of the last minute, or of the last day, is in time.
		c.Time = time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, time.UTC)
		if !strings.Contains(layout, "15") {
			c.Time = c.Add(24*time.Hour - time.Second)
		} else if !strings.Contains(layout, ":05") {
			c.Time = c.Add(time.Minute - time.Second)
		}
		return nil
	}
	return fmt.Errorf("%.40q is not a time: write one such as 2027-03-01 23:59", text)
}

// extension is a later deadline, or a length of extra time.
type extension struct {
	until clockTime
	extra time.Duration
}

func (e *extension) UnmarshalText(text []byte) (err error) {
	if e.until.UnmarshalText(text) == nil {
		return nil
	}
	if e.extra, err = units.ParseDuration(string(text)); err != nil {
		return fmt.Errorf("%.40q is no extension: write a time such as 2027-03-03 23:59, or a length such as 48h", text)
	}
	return nil
}

// Arrival is what is known of when a student's work came in.
type Arrival struct {
	StudentID string
	// Submitted is zero if the course site does not state it.
	Submitted time.Time
	// MarkedLate is the course site's own flag.
	MarkedLate bool
}

// LateSteps is how many times the penalty applies. If no time is known, any
// extension excuses a student whom the site marks as late.
func (a *Assignment) LateSteps(arrival Arrival) int {
	extension, extended := a.Extensions[arrival.StudentID]
	if arrival.Submitted.IsZero() || !a.Deadline.IsSet() {
		if arrival.MarkedLate && !extended {
			return 1
		}
		return 0
	}
	deadline := cmp.Or(extension.Value.until.Time, a.Deadline.Value.Add(extension.Value.extra))
	late := arrival.Submitted.Sub(deadline)
	per := time.Duration(a.LatePenalty.Value.Per)
	switch {
	case late <= 0:
		return 0
	case per == 0:
		return 1
	}
	return int(math.Ceil(float64(late) / float64(per)))
}
