package course

// This file steers markers to different students. It is advice only: [Course.SaveMarks] is what keeps them from
// overwriting each other.

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
)

// claimLife is how long a marker counts as working on the student whom they last opened.
const claimLife = 15 * time.Minute

// claim is the student whom a marker has open.
type claim struct {
	entryID
	since time.Time
}

// claims are by the marker's username.
type claims struct {
	mu       sync.Mutex
	byMarker map[string]claim
}

// others lists the markers, apart from the viewer, who have the student open. c.mu must be held.
func (c *claims) others(v View, id entryID) (markers []string) {
	for marker, claim := range c.byMarker {
		if marker != v.Viewer.Username && claim.entryID == id && v.Now.Sub(claim.since) < claimLife {
			markers = append(markers, marker)
		}
	}
	slices.Sort(markers)
	return markers
}

// OpenStudent notes that the viewer is marking a student, and returns the other markers who are.
func (c *Course) OpenStudent(v View, a *Assignment, username string) (others []string) {
	if !v.IsStaff() {
		return nil
	}
	c.claims.mu.Lock()
	defer c.claims.mu.Unlock()
	id := entryID{a.ID, username}
	c.claims.byMarker[v.Viewer.Username] = claim{id, v.Now}
	return c.claims.others(v, id)
}

// NeedsMarking reports whether the student at that place in the class waits for a person: for a hand mark, for a
// decision on a program that has no points, or for a look at an attempt that came after their hand marks.
func (s *State) NeedsMarking(a *Assignment, class *Class, i int) bool {
	status := class.Students[i].Status
	return !class.Counted[i].IsWaiting &&
		(status == marks.Unmarked || status == marks.NeedsAttention || s.IsMarkedOnAnother(a, class.Counted[i]))
}

// NextUnmarked returns the next student after the given one, going round, who needs marking and whom no other
// marker has open, and notes that the viewer has. It returns "" if there is none. after may be "". An assistant is
// not sent to a student for whom only the teacher can do anything.
func (c *Course) NextUnmarked(ctx context.Context, v View, a *Assignment, after string) (string, error) {
	class, err := c.Class(ctx, v, a)
	if err != nil {
		return "", err
	}
	c.claims.mu.Lock()
	defer c.claims.mu.Unlock()
	start := class.Index(after) + 1
	for step := range class.Students {
		i := (start + step) % len(class.Students)
		student := class.Students[i]
		id := entryID{a.ID, student.ID}
		hasBlank := slices.ContainsFunc(student.Rubric, func(mark marks.HandMark) bool { return mark.Points == nil })
		canHelp := v.IsTeacher() || hasBlank || v.isRubricOnAnother(a, class.Counted[i])
		if student.ID != after && canHelp && v.NeedsMarking(a, class, i) && len(c.claims.others(v, id)) == 0 {
			c.claims.byMarker[v.Viewer.Username] = claim{id, v.Now}
			return student.ID, nil
		}
	}
	return "", nil
}
