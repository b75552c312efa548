package assignment

import (
	"maps"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

// Rulings are what a teacher has decided on a course's pages, and not in the assignment file.
type Rulings struct {
	// Extensions are by student id. Each is the last second that is in time, on the wall clock; see [WallClock].
	Extensions  map[string]time.Time `json:"extensions,omitempty"`
	Adjustments []Adjustment         `json:"adjustments,omitempty"`
}

// With returns a copy of the assignment with the rulings added. They win over the file's extension for the same
// student, and over its mark for the same problem.
func (a *Assignment) With(rulings Rulings) *Assignment {
	ruled := *a
	ruled.Extensions = map[string]strictyaml.At[extension]{}
	maps.Copy(ruled.Extensions, a.Extensions)
	for id, until := range rulings.Extensions {
		ruled.Extensions[id] = strictyaml.At[extension]{
			Value: extension{until: clockTime{units.Time{At: until, Precision: time.Second}}},
		}
	}
	ruled.Adjustments = slices.Clip(a.Adjustments)
	for _, adjustment := range rulings.Adjustments {
		ruled.Adjustments = append(ruled.Adjustments, strictyaml.At[Adjustment]{Value: adjustment})
	}
	return &ruled
}

// ParseExtension reads a later deadline, or a length of time to add to the assignment's, as the file's
// "extensions" have them. It returns the last second that is in time, on the zone's wall clock.
func (a *Assignment) ParseExtension(text string, zone *time.Location) (time.Time, error) {
	var e extension
	if err := e.UnmarshalText([]byte(text)); err != nil {
		return time.Time{}, err
	}
	e.until.moveTo(zone)
	if until := e.until.end(); !until.IsZero() {
		return until, nil
	}
	return a.DeadlineOf("").Add(e.extra), nil
}
