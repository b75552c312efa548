package store

import (
	"cmp"
	"context"
	"database/sql"
	"time"
)

// MarkChange is a line of a course's log of marks.
type MarkChange struct {
	// ID is set by the database, and grows.
	ID                         int
	At                         time.Time
	Actor, Assignment, Student string
	// Text says what was done.
	Text string
	// Old and New are the student's points so far, with the penalty and adjustments. nil is no mark.
	Old, New *float64
}

// MarkFilter chooses lines of the log. An empty field matches all.
type MarkFilter struct {
	Assignment, Student string
	// Before, unless 0, leaves out the line with that id and the later ones.
	Before int
	Limit  int
}

const markChangeColumns = "at, actor, assignment, student, text, old_points, new_points"

// AddMarkChange adds a line to the log of marks.
func (t *Tx) AddMarkChange(c MarkChange) {
	t.exec(`INSERT INTO mark_changes (`+markChangeColumns+`) VALUES (?, ?, ?, ?, ?, ?, ?)`,
		unixMillis(c.At), c.Actor, c.Assignment, c.Student, c.Text, c.Old, c.New)
}

// MarkChanges reads the lines that match, newest first.
func (db *DB) MarkChanges(ctx context.Context, f MarkFilter) ([]MarkChange, error) {
	return db.markChanges(ctx, `WHERE ?1 IN ('', assignment) AND ?2 IN ('', student) AND (?3 = 0 OR id < ?3)
		ORDER BY id DESC LIMIT ?4`, f.Assignment, f.Student, f.Before, cmp.Or(f.Limit, -1))
}

// LastMarkChanges reads the newest line of each student's each assignment.
func (db *DB) LastMarkChanges(ctx context.Context) ([]MarkChange, error) {
	return db.markChanges(ctx, `WHERE id IN (SELECT max(id) FROM mark_changes GROUP BY assignment, student)`)
}

func (db *DB) markChanges(ctx context.Context, clauses string, args ...any) (changes []MarkChange, err error) {
	err = list(ctx, db, &changes, `SELECT id, `+markChangeColumns+` FROM mark_changes `+clauses,
		func(rows *sql.Rows, c *MarkChange) error {
			return rows.Scan(&c.ID, (*unixMillis)(&c.At), &c.Actor, &c.Assignment, &c.Student, &c.Text, &c.Old, &c.New)
		}, args...)
	return changes, err
}
