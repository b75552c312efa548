package store

import (
	"database/sql"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/auth"
	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Tx is a transaction. Its first failure is kept for [DB.Write] to return.
type Tx struct {
	tx  *sql.Tx
	err error
}

// Write runs edit in a transaction, which it commits unless edit or a statement fails.
func (db *DB) Write(edit func(*Tx) error) error {
	tx, err := db.sql.Begin()
	if err != nil {
		return markDiskError(err)
	}
	defer func() { _ = tx.Rollback() }()
	t := &Tx{tx: tx}
	if err := edit(t); err != nil {
		return err
	}
	if t.err == nil {
		t.err = tx.Commit()
	}
	return markDiskError(t.err)
}

func (t *Tx) exec(query string, args ...any) {
	if t.err == nil {
		_, t.err = t.tx.Exec(query, args...)
	}
}

// PutSettings replaces the settings.
func (t *Tx) PutSettings(s Settings) {
	t.exec(`REPLACE INTO contest (one, `+settingsColumns+`) VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		s.ID, unixMillis(s.Clock.Start), durationMillis(s.Clock.Duration), durationMillis(s.Clock.Freeze),
		unixMillis(s.FileClock.Start), durationMillis(s.FileClock.Duration), durationMillis(s.FileClock.Freeze),
		unixMillis(s.Thawed), unixMillis(s.Finalized), s.AccountsDigest,
		unixMillis(s.FrozenByAdmin), unixMillis(s.EndedByAdmin), s.ScoreRule, asJSON(&s.FinalTerms))
}

// PutAccount adds or changes an account.
func (t *Tx) PutAccount(a Account) {
	t.exec(`INSERT INTO accounts (`+accountColumns+`) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
		ON CONFLICT (username) DO UPDATE SET
		role = ?2, name = ?3, password_hash = ?4, file_hash = ?5, removed = ?6, id = ?7, team = ?8`,
		a.Username, a.Role, a.Name, a.PasswordHash, a.FileHash, a.Removed, a.ID, a.Team)
}

// PutRoster replaces the roster.
func (t *Tx) PutRoster(r roster.Roster) {
	t.exec(`REPLACE INTO roster (one, json) VALUES (1, ?)`, asJSON(&r))
}

// AddSession stores a session, and deletes those that have expired.
func (t *Tx) AddSession(s auth.Session) {
	t.exec(`DELETE FROM sessions WHERE expires < ?`, unixMillis(time.Now()))
	t.exec(`INSERT INTO sessions (token_hash, username, expires) VALUES (?, ?, ?)`, s.TokenHash, s.Username,
		unixMillis(s.Expires))
}

// EndSession logs one browser out.
func (t *Tx) EndSession(tokenHash string) {
	t.exec(`DELETE FROM sessions WHERE token_hash = ?`, tokenHash)
}

// EndSessions logs an account out everywhere.
func (t *Tx) EndSessions(username string) {
	t.exec(`DELETE FROM sessions WHERE username = ?`, username)
}

// AddSubmission stores a submission that has no judgement yet.
func (t *Tx) AddSubmission(s *Submission, files []problems.File) {
	t.exec(`INSERT INTO submissions (`+submissionColumns+`) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		s.ID, s.Team, s.Problem, s.Language, s.Entry, unixMillis(s.At), s.Ignored, s.CurrentAttempt,
		s.JudgedAttempt, s.Practice, s.LastChange)
	for _, file := range files {
		t.exec(`INSERT INTO files (submission, name, data) VALUES (?, ?, coalesce(?, x''))`, s.ID, file.Name, file.Data)
	}
}

// UpdateSubmission stores whether it is ignored, and which attempt stands.
func (t *Tx) UpdateSubmission(s *Submission) {
	t.exec(`UPDATE submissions SET ignored = ?, standing = ?, judged = ?, last_change = ? WHERE id = ?`,
		s.Ignored, s.CurrentAttempt, s.JudgedAttempt, s.LastChange, s.ID)
}

// AddJudgement stores a judgement with its report. A submission can have only one final judgement for each
// rejudge.
func (t *Tx) AddJudgement(submission int, j Judgement, report judge.Report) {
	t.exec(`INSERT INTO judgements (`+judgementColumns+`, report)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		submission, j.Attempt, j.Rejudge, j.Final, unixMillis(j.Started), unixMillis(j.Ended), j.Verdict, j.Score,
		durationMillis(j.Slowest), j.Edition, j.Failure, j.OverruledBy, j.Reason, asJSON(&j.Groups), j.MaxScore,
		asJSON(&report))
}

// AddRejudge stores a rejudge with its submissions.
func (t *Tx) AddRejudge(r Rejudge) {
	t.exec(`INSERT INTO rejudges (`+rejudgeColumns+`) VALUES (?, ?, ?, ?, ?)`, r.ID, unixMillis(r.At), r.Actor,
		r.Subject, r.Status)
	for _, submission := range r.Submissions {
		t.exec(`INSERT INTO rejudged (rejudge, submission) VALUES (?, ?)`, r.ID, submission)
	}
}

// DecideRejudge stores a rejudge's status.
func (t *Tx) DecideRejudge(r Rejudge) {
	t.exec(`UPDATE rejudges SET status = ? WHERE id = ?`, r.Status, r.ID)
}

// AddRevealed stores a step of the reveal.
func (t *Tx) AddRevealed(spot board.CellID) {
	t.exec(`INSERT INTO revealed (team, problem) VALUES (?, ?)`, spot.Team, spot.Problem)
}

// AddAction adds a line to the jury's log.
func (t *Tx) AddAction(a Action) {
	t.exec(`INSERT INTO actions (at, actor, text) VALUES (?, ?, ?)`, unixMillis(a.At), a.Actor, a.Text)
}
