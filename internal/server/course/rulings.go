package course

// This file has what only the teacher decides for one student.

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/marksheet"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// Extend gives a student a deadline of their own: a time, or a length such as 48h after the assignment's. It takes
// the place of one in the assignment file. An empty text withdraws it.
func (c *Course) Extend(ctx context.Context, v View, a *Assignment, username, text string) error {
	if err := v.CheckTeacher(); err != nil {
		return err
	}
	until, err := parseExtension(v.State, a, strings.TrimSpace(text))
	if err != nil {
		return err
	}
	return c.changeMarking(ctx, v, a, username, func(s *State, _ string, given *store.Marking) (string, error) {
		before := given.Extension
		given.Extension = until
		switch {
		case before.Equal(until):
			return "", nil
		case until.IsZero():
			return "withdrew the extension", nil
		}
		return "extended the deadline to " + s.FormatTime(assignment.Moment(until, s.Config.Zone)), nil
	})
}

func parseExtension(s *State, a *Assignment, text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	deadline := a.Rules.DeadlineOf("")
	if deadline.IsZero() {
		return time.Time{}, refusal.New(refusal.Invalid, `this assignment has no deadline to extend; give it a "deadline"`)
	}
	until, err := a.Rules.ParseExtension(text, s.Config.Zone)
	if err != nil {
		return until, refusal.New(refusal.Invalid, err.Error())
	}
	if !until.After(deadline) {
		return until, refusal.Newf(refusal.Invalid, "%.40q is not after the deadline, %s; give a later time",
			text, s.FormatTime(assignment.Moment(deadline, s.Config.Zone)))
	}
	return until, nil
}

// AddAttempts gives a student that many attempts more than the assignment's cap, in place of any given before.
func (c *Course) AddAttempts(ctx context.Context, v View, a *Assignment, username, text string) error {
	const most = 1000
	if err := v.CheckTeacher(); err != nil {
		return err
	}
	count, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || count < 0 || count > most {
		return refusal.Newf(refusal.Invalid, "%.40q is no number of attempts; give one from 0 to %d", text, most)
	}
	return c.changeMarking(ctx, v, a, username, func(_ *State, _ string, given *store.Marking) (string, error) {
		if given.ExtraAttempts == count {
			return "", nil
		}
		given.ExtraAttempts = count
		return fmt.Sprintf("set the extra attempts to %d", count), nil
	})
}

// Adjust sets a student's mark for a problem, or for the problem "" adds points, which may be negative, to their
// total. The student reads the reason. It replaces the earlier adjustment of that problem or of the total, and
// empty points remove that.
func (c *Course) Adjust(ctx context.Context, v View, a *Assignment, username, problemID, points, reason string) error {
	if err := v.CheckTeacher(); err != nil {
		return err
	}
	points = strings.TrimSpace(points)
	subject := cmp.Or(problemID, "the total")
	return c.changeMarking(ctx, v, a, username, func(s *State, student string, given *store.Marking) (string, error) {
		count := len(given.Adjustments)
		given.Adjustments = slices.DeleteFunc(slices.Clone(given.Adjustments), func(old assignment.Adjustment) bool {
			return old.Problem == problemID
		})
		switch {
		case points == "" && len(given.Adjustments) == count:
			return "", nil
		case points == "":
			return "removed the adjustment of " + subject, nil
		}
		adjustment, err := parseAdjustment(a, problemID, points, reason)
		adjustment.Student = student
		given.Adjustments = append(given.Adjustments, adjustment)
		if problemID == "" {
			return fmt.Sprintf("added %s to the total: %s", points, adjustment.Comment), err
		}
		if counted := s.standingAt(a, s.Account(student), v.Now).Counted(); counted != nil {
			given.SetOn = counted.ID
		}
		return fmt.Sprintf("set %s to %s: %s", problemID, points, adjustment.Comment), err
	})
}

func parseAdjustment(a *Assignment, problemID, text, reason string) (adjustment assignment.Adjustment, err error) {
	adjustment.Problem = problemID
	if strings.TrimSpace(reason) == "" {
		return adjustment, refusal.New(refusal.Invalid, "an adjustment needs a reason, which the student reads; write one")
	}
	if adjustment.Comment, err = cleanText(reason); err != nil {
		return adjustment, err
	}
	if problemID != "" {
		part := a.Part(problemID)
		if part == nil {
			return adjustment, refusal.Newf(refusal.Invalid, "the assignment has no problem %.40q", problemID)
		}
		points, err := parseMark(text, part.ID, part.Points)
		adjustment.Set = &points
		return adjustment, err
	}
	amount := strings.TrimPrefix(strings.TrimPrefix(text, "-"), "−")
	points, err := marksheet.ParseMark(amount, a.MaxTotal)
	if err != nil || points > a.MaxTotal {
		return adjustment, refusal.Newf(refusal.Invalid, "%.40q is not a number from -%s to %[2]s; write it as in 5 or -2.5",
			text, marks.Format(a.MaxTotal))
	}
	if amount != text {
		points = -points
	}
	adjustment.Add = &points
	return adjustment, nil
}

// Choose makes one of a student's attempts count, whatever they send later. For "" the assignment's rule decides.
func (c *Course) Choose(ctx context.Context, v View, a *Assignment, username, handInID string) error {
	if err := v.CheckTeacher(); err != nil {
		return err
	}
	return c.changeMarking(ctx, v, a, username, func(s *State, student string, given *store.Marking) (string, error) {
		before := given.Chosen
		given.Chosen = handInID
		switch {
		case before == handInID:
			return "", nil
		case handInID == "":
			return fmt.Sprintf("let the %s attempt count again", a.Rules.Counting()), nil
		case findHandIn(s.Entry(a, student), handInID) == nil:
			return "", refusal.New(refusal.NotFound, "that attempt is not this student's; reload the page")
		}
		return "chose the hand-in " + handInID + " to count", nil
	})
}
