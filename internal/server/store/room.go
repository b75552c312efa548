package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
)

const (
	balloonColumns  = "team, problem, status, actor, changed, version"
	printoutColumns = "id, team, at, name, pages, status, attempts, failure, version"
)

// Room holds the records of balloons and printouts.
type Room struct {
	// BalloonMarks has only the balloons that a runner has touched.
	BalloonMarks map[board.CellID]BalloonMark
	Printouts    []Printout
}

// IsStaff reports whether the account sees what the public sees, and the queues of balloons and printouts.
func (a Account) IsStaff() bool { return a.Role == folder.Staff }

// RunsRoom reports whether the account may work on the queues of balloons and printouts.
func (a Account) RunsRoom() bool { return a.IsStaff() || a.IsJury() }

// BalloonMark is the last thing that a runner did with a balloon.
type BalloonMark struct {
	Status  BalloonStatus
	Actor   string
	Changed time.Time
	// Version counts the changes, so that a request from an outdated page can be refused.
	Version int
}

// BalloonStatus says where a balloon is.
type BalloonStatus string

// The statuses.
const (
	BalloonWaiting   BalloonStatus = "waiting"
	BalloonTaken     BalloonStatus = "taken"
	BalloonDelivered BalloonStatus = "delivered"
)

// Printout is a team's request to print. [DB.PrintoutBody] reads its text.
type Printout struct {
	ID     int
	Team   string
	At     time.Time
	Name   string
	Pages  int
	Status PrintoutStatus
	// Attempts counts how often the print command was started for it.
	Attempts int
	// Failure is why the last attempt failed, if it did.
	Failure string
	// Version counts the changes, so that a request from an outdated page can be refused.
	Version int
}

// PrintoutStatus says how far a printout has come.
type PrintoutStatus string

// The statuses.
const (
	PrintoutQueued    PrintoutStatus = "queued"
	PrintoutPrinting  PrintoutStatus = "printing"
	PrintoutPrinted   PrintoutStatus = "printed"
	PrintoutFailed    PrintoutStatus = "failed"
	PrintoutDelivered PrintoutStatus = "delivered"
	PrintoutCancelled PrintoutStatus = "cancelled"
)

func (db *DB) loadRoom(ctx context.Context, r *Room) error {
	r.BalloonMarks = map[board.CellID]BalloonMark{}
	return errors.Join(
		each(ctx, db, `SELECT `+balloonColumns+` FROM balloons`, func(rows *sql.Rows) error {
			var cell board.CellID
			var m BalloonMark
			err := rows.Scan(&cell.Team, &cell.Problem, &m.Status, &m.Actor, (*unixMillis)(&m.Changed), &m.Version)
			r.BalloonMarks[cell] = m
			return err
		}),
		list(ctx, db, &r.Printouts, `SELECT `+printoutColumns+` FROM printouts ORDER BY id`,
			func(rows *sql.Rows, p *Printout) error {
				return rows.Scan(&p.ID, &p.Team, (*unixMillis)(&p.At), &p.Name, &p.Pages, &p.Status, &p.Attempts,
					&p.Failure, &p.Version)
			}),
	)
}

// PrintoutBody reads the text of a printout.
func (db *DB) PrintoutBody(ctx context.Context, id int) (body string, err error) {
	err = db.sql.QueryRowContext(ctx, `SELECT body FROM printouts WHERE id = ?`, id).Scan(&body)
	return body, err
}

// PutBalloonMark adds or replaces the mark of a balloon.
func (t *Tx) PutBalloonMark(cell board.CellID, m BalloonMark) {
	t.exec(`REPLACE INTO balloons (`+balloonColumns+`) VALUES (?, ?, ?, ?, ?, ?)`,
		cell.Team, cell.Problem, m.Status, m.Actor, unixMillis(m.Changed), m.Version)
}

// AddPrintout stores a printout with its text.
func (t *Tx) AddPrintout(p Printout, body string) {
	t.exec(`INSERT INTO printouts (`+printoutColumns+`, body) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		p.ID, p.Team, unixMillis(p.At), p.Name, p.Pages, p.Status, p.Attempts, p.Failure, p.Version, body)
}

// UpdatePrintout stores how far a printout has come.
func (t *Tx) UpdatePrintout(p Printout) {
	t.exec(`UPDATE printouts SET status = ?, attempts = ?, failure = ?, version = ? WHERE id = ?`,
		p.Status, p.Attempts, p.Failure, p.Version, p.ID)
}
