package course

import (
	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
)

// ErrReplacesOnTime refuses a late upload whose sender has not agreed that it takes the place of one in time.
var ErrReplacesOnTime = refusal.New(refusal.Conflict,
	"the deadline has passed, and a late hand-in would count in place of the one that you made in time")

// ReplacesOnTime reports whether a hand-in now would be late, and would count in place of one that is in time,
// whatever its results.
func (s Standing) ReplacesOnTime(a *Assignment) bool {
	counted := s.Counted()
	return s.IsLateNow && a.Rules.Counting() == assignment.Last && counted != nil && !counted.IsLate && !counted.IsChosen
}
