package course

// This file logs every change of a mark. A mark has many causes, so the log is kept by comparing each student's
// points with those of their last line.

import (
	"context"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// server is the actor of the changes that no person made on the pages.
var server = store.Account{Username: "server"}

type entryID struct{ assignment, student string }

// MarkLog reads lines of the log of marks, newest first, for the staff.
func (c *Course) MarkLog(ctx context.Context, v View, filter store.MarkFilter) ([]store.MarkChange, error) {
	if err := v.CheckStaff(); err != nil {
		return nil, err
	}
	return c.DB.MarkChanges(ctx, filter)
}

func (c *Course) loadLoggedPoints(ctx context.Context) error {
	changes, err := c.DB.LastMarkChanges(ctx)
	for _, change := range changes {
		c.logged[entryID{change.Assignment, change.Student}] = change.New
	}
	return err
}

// changeMarks runs apply, and in the same transaction logs each mark of the assignment that has changed, with the
// text that apply returns. With a username, it looks only at that student, and logs any text that is not empty.
func (c *Course) changeMarks(
	ctx context.Context, actor store.Account, assignmentID, username string, apply func(*edit) (string, error),
) error {
	ctx = context.WithoutCancel(ctx)
	c.logMu.Lock()
	defer c.logMu.Unlock()
	// Results that have just come in are logged first, so that they are not put down to the actor.
	if a := c.State().Assignment(assignmentID); a != nil && !a.isPreparing() {
		if err := c.logResultsLocked(ctx, assignmentID); err != nil {
			return err
		}
	}
	return c.Change(func(e *edit) error {
		text, err := apply(e)
		if err != nil {
			return err
		}
		changes, err := c.markChanges(ctx, e.Next, assignmentID, username, text)
		c.addToLog(e, actor, changes)
		return err
	})
}

// markChanges returns the lines that [Course.changeMarks] logs. A student who waits for a result keeps the points
// that they had. c.logMu must be held.
func (c *Course) markChanges(
	ctx context.Context, s *State, assignmentID, username, text string,
) (changes []store.MarkChange, err error) {
	a := s.Assignment(assignmentID)
	if a == nil || a.Rules == nil { // It is gone, or broken.
		return nil, nil
	}
	class, err := c.classOf(ctx, s, a)
	if err != nil {
		return nil, err
	}
	for i, student := range class.Students {
		if username != "" && student.ID != username {
			continue
		}
		change := store.MarkChange{Assignment: a.ID, Student: student.ID, Text: text}
		change.Old = c.logged[entryID{a.ID, student.ID}]
		change.New = PointsOf(student)
		if class.Counted[i].IsWaiting && change.New == nil {
			change.New = change.Old
		}
		if SamePoints(change.Old, change.New) && (username == "" || text == "") {
			continue
		}
		if text == "" {
			change.Text = "the results of the attempt that counts"
			if counted := class.Counted[i]; counted.HandIn != nil {
				change.Text = "the results of the hand-in of " + s.FormatTime(counted.At)
			}
		}
		changes = append(changes, change)
	}
	return changes, nil
}

// PointsOf returns what a student has so far, with the penalty and adjustments. It is the total once the rubric is
// marked. It is nil if they sent nothing, or if a program has no mark.
func PointsOf(student marks.Student) *float64 {
	if student.Status != marks.Graded && student.Status != marks.Unmarked {
		return nil
	}
	return new(student.SoFar())
}

// SamePoints compares two marks, of which nil is none.
func SamePoints(x, y *float64) bool { return x == nil && y == nil || x != nil && y != nil && *x == *y }

// logResults logs the marks of an assignment that new results have changed. If that fails, the next call logs them.
func (c *Course) logResults(ctx context.Context, assignmentID string) {
	c.logMu.Lock()
	defer c.logMu.Unlock()
	if err := c.logResultsLocked(context.WithoutCancel(ctx), assignmentID); err != nil {
		c.Log.Error("cannot log the marks yet", "assignment", assignmentID, "error", err)
	}
}

// logResultsLocked computes the class before it starts a transaction, so that hand-ins need not wait for that.
func (c *Course) logResultsLocked(ctx context.Context, assignmentID string) error {
	changes, err := c.markChanges(ctx, c.State(), assignmentID, "", "")
	if err != nil || len(changes) == 0 {
		return err
	}
	return c.Change(func(e *edit) error {
		c.addToLog(e, server, changes)
		return nil
	})
}

// addToLog stores lines of the log. c.logMu must be held.
func (c *Course) addToLog(e *edit, actor store.Account, changes []store.MarkChange) {
	for _, change := range changes {
		change.At = e.Now
		change.Actor = actor.Username
		e.Tx.AddMarkChange(change)
		e.AfterCommit(func() { c.logged[entryID{change.Assignment, change.Student}] = change.New })
	}
}
