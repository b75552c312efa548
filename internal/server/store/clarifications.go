package store

import (
	"context"
	"database/sql"
	"time"
)

const clarificationColumns = "id, at, from_team, to_team, reply_to, problem, text"

// Messages are the records of clarifications.
type Messages struct {
	Clarifications []Clarification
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
}

func (db *DB) loadMessages(ctx context.Context, m *Messages) error {
	return list(ctx, db, &m.Clarifications, `SELECT `+clarificationColumns+` FROM clarifications ORDER BY id`,
		func(rows *sql.Rows, c *Clarification) error {
			return rows.Scan(&c.ID, (*unixMillis)(&c.At), &c.From, &c.To, &c.ReplyTo, &c.Problem, &c.Text)
		})
}

// AddClarification stores a clarification.
func (t *Tx) AddClarification(c Clarification) {
	t.exec(`INSERT INTO clarifications (`+clarificationColumns+`) VALUES (?, ?, ?, ?, ?, ?, ?)`,
		c.ID, unixMillis(c.At), c.From, c.To, c.ReplyTo, c.Problem, c.Text)
}
