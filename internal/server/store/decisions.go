package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/roster"
)

// Decisions are what the jury has decided on the clock, on teams and on older verdicts.
type Decisions struct {
	Breaks      []Break
	TeamChanges []TeamChange
	Kept        []KeptVerdicts
}

// Break is a pause or an outage. Breaks may overlap.
type Break struct {
	ID int
	// To is zero while a pause lasts.
	From, To time.Time
	Status   BreakStatus
}

// BreakStatus says whether a break is playing time.
type BreakStatus string

// The statuses.
const (
	// BreakOffered is downtime that the server has noticed, and on which no admin has decided.
	BreakOffered BreakStatus = "offered"
	// BreakRemoved is taken out of the clock.
	BreakRemoved BreakStatus = "removed"
	// BreakCounted is playing time after all.
	BreakCounted BreakStatus = "counted"
)

// TeamChange is how the jury has changed one team.
type TeamChange struct {
	Team string
	// Name, unless it is empty, replaces the team's name for as long as the contest's files give FileName.
	Name, FileName string
	// Status, unless it is empty, replaces that of the files. Reason is why the team was disqualified.
	Status roster.Status
	Reason string
	// Extra is how long the team may play after the others.
	Extra time.Duration
	// Group and Organization are ids. Each replaces those of the files, for as long as the roster has it.
	Group, Organization string
}

// KeptVerdicts records that the verdicts given until At stand without a rejudge, while the problem has that edition.
type KeptVerdicts struct {
	Problem, Edition string
	At               time.Time
}

func (db *DB) loadDecisions(ctx context.Context, d *Decisions) error {
	return errors.Join(
		list(ctx, db, &d.Breaks, `SELECT id, start, finish, status FROM breaks ORDER BY id`,
			func(rows *sql.Rows, b *Break) error {
				return rows.Scan(&b.ID, (*unixMillis)(&b.From), (*unixMillis)(&b.To), &b.Status)
			}),
		list(ctx, db, &d.TeamChanges,
			`SELECT team, name, file_name, status, reason, extra, category, affiliation
			FROM team_changes ORDER BY rowid`,
			func(rows *sql.Rows, c *TeamChange) error {
				return rows.Scan(&c.Team, &c.Name, &c.FileName, &c.Status, &c.Reason, (*durationMillis)(&c.Extra),
					&c.Group, &c.Organization)
			}),
		list(ctx, db, &d.Kept, `SELECT problem, edition, at FROM kept_verdicts ORDER BY rowid`,
			func(rows *sql.Rows, k *KeptVerdicts) error {
				return rows.Scan(&k.Problem, &k.Edition, (*unixMillis)(&k.At))
			}),
	)
}

// PutBreak adds or changes a break.
func (t *Tx) PutBreak(b Break) {
	t.exec(`REPLACE INTO breaks (id, start, finish, status) VALUES (?, ?, ?, ?)`,
		b.ID, unixMillis(b.From), unixMillis(b.To), b.Status)
}

// DeleteBreaks deletes every break.
func (t *Tx) DeleteBreaks() { t.exec(`DELETE FROM breaks`) }

// PutTeamChange adds or replaces the change of a team.
func (t *Tx) PutTeamChange(c TeamChange) {
	t.exec(`INSERT INTO team_changes (team, name, file_name, status, reason, extra, category, affiliation)
		VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (team) DO UPDATE SET
		name = ?2, file_name = ?3, status = ?4, reason = ?5, extra = ?6, category = ?7, affiliation = ?8`,
		c.Team, c.Name, c.FileName, c.Status, c.Reason, durationMillis(c.Extra), c.Group, c.Organization)
}

// AddKeptVerdicts stores that a problem's older verdicts stand.
func (t *Tx) AddKeptVerdicts(k KeptVerdicts) {
	t.exec(`INSERT INTO kept_verdicts (problem, edition, at) VALUES (?, ?, ?)`, k.Problem, k.Edition, unixMillis(k.At))
}

// Heartbeat reads when a server was last known to be running on the database. It is zero if none has said so.
func (db *DB) Heartbeat(ctx context.Context) (at time.Time, err error) {
	err = each(ctx, db, `SELECT at FROM heartbeat`, func(rows *sql.Rows) error { return rows.Scan((*unixMillis)(&at)) })
	return at, err
}

// PutHeartbeat stores that the server is running.
func (t *Tx) PutHeartbeat(at time.Time) {
	t.exec(`REPLACE INTO heartbeat (one, at) VALUES (1, ?)`, unixMillis(at))
}
