package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"
)

const clarificationColumns = "id, at, from_team, to_team, reply_to, problem, text, " +
	"author, corrects, publishes, withdrawn"

// Messages are the records of what teams and the jury are notified of.
type Messages struct {
	Clarifications  []Clarification
	ProblemVersions []ProblemVersion
	// ReadMarks change in place, so that reading a page makes no new state.
	ReadMarks *ReadMarks
}

// Clarification is a team's question if From is set. Otherwise it is from the jury, to the team To or, if that
// is empty, to everyone.
type Clarification struct {
	ID       int
	At       time.Time
	From, To string
	// ReplyTo is 0 unless this answers a question.
	ReplyTo       int
	Problem, Text string
	// Author is the username of the judge who wrote it, if that is known.
	Author string
	// Corrects, unless 0, is the message whose text this one replaces. Both have the same recipients.
	Corrects int
	// Publishes, unless 0, is the private message that this one repeats to everyone.
	Publishes int
	// Withdrawn marks a text that has been corrected. No other field ever changes.
	Withdrawn bool
}

// Replaces is the message that this one corrects or publishes, or 0.
func (c Clarification) Replaces() int { return cmp.Or(c.Corrects, c.Publishes) }

// MarkedText is the text for a reader who is shown neither Corrects nor Withdrawn.
func (c Clarification) MarkedText() string {
	switch {
	case c.Withdrawn:
		return "Withdrawn, and no longer valid. See the later correction.\n\n" + c.Text
	case c.Corrects != 0:
		return "Correction:\n\n" + c.Text
	}
	return c.Text
}

// ProblemPart names a part of a problem, in the words that teams are shown.
type ProblemPart string

// ProblemVersion is a problem as it was loaded, when that differed from the load before.
type ProblemVersion struct {
	ID      int
	At      time.Time
	Problem string
	Hashes  map[ProblemPart]string
	// Changed are the parts that teams are told of. It is empty for a version from before the start.
	Changed []ProblemPart
}

func (db *DB) loadMessages(ctx context.Context, m *Messages) error {
	m.ReadMarks = &ReadMarks{}
	return errors.Join(
		list(ctx, db, &m.Clarifications, `SELECT `+clarificationColumns+` FROM clarifications ORDER BY id`,
			func(rows *sql.Rows, c *Clarification) error {
				return rows.Scan(&c.ID, (*unixMillis)(&c.At), &c.From, &c.To, &c.ReplyTo, &c.Problem, &c.Text,
					&c.Author, &c.Corrects, &c.Publishes, &c.Withdrawn)
			}),
		list(ctx, db, &m.ProblemVersions, `SELECT id, at, problem, hashes, changed FROM problem_versions ORDER BY id`,
			func(rows *sql.Rows, v *ProblemVersion) error {
				return rows.Scan(&v.ID, (*unixMillis)(&v.At), &v.Problem, asJSON(&v.Hashes), asJSON(&v.Changed))
			}),
		db.loadReadMarks(ctx, m.ReadMarks),
	)
}

// AddClarification stores a clarification.
func (t *Tx) AddClarification(c Clarification) {
	t.exec(`INSERT INTO clarifications (`+clarificationColumns+`) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		c.ID, unixMillis(c.At), c.From, c.To, c.ReplyTo, c.Problem, c.Text,
		c.Author, c.Corrects, c.Publishes, c.Withdrawn)
}

// WithdrawClarification marks a clarification as corrected.
func (t *Tx) WithdrawClarification(id int) {
	t.exec(`UPDATE clarifications SET withdrawn = 1 WHERE id = ?`, id)
}

// AddProblemVersion stores a version of a problem.
func (t *Tx) AddProblemVersion(v ProblemVersion) {
	t.exec(`INSERT INTO problem_versions (id, at, problem, hashes, changed) VALUES (?, ?, ?, ?, ?)`,
		v.ID, unixMillis(v.At), v.Problem, asJSON(&v.Hashes), asJSON(&v.Changed))
}
