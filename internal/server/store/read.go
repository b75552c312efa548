package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/server/auth"
	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	settingsColumns = "id, start, duration, freeze, file_start, file_duration, file_freeze, thawed, finalized, " +
		"accounts_digest, frozen_by_admin, ended_by_admin, score_rule, final_terms"
	accountColumns    = "username, role, name, password_hash, file_hash, removed, id, team"
	submissionColumns = "id, team, problem, language, entry, at, ignored, standing, judged, practice, last_change"
	judgementColumns  = "submission, attempt, rejudge, final, started, ended, verdict, score, slowest, edition, " +
		"failure, overruled_by, reason, group_results, max_score"
	rejudgeColumns = "id, at, actor, subject, status"
)

// Load reads the records. The caller must ensure that no write runs meanwhile.
func (db *DB) Load(ctx context.Context) (r Records, err error) {
	var settings []Settings
	err = errors.Join(
		list(ctx, db, &settings, `SELECT `+settingsColumns+` FROM contest`,
			func(rows *sql.Rows, s *Settings) error {
				return rows.Scan(&s.ID, (*unixMillis)(&s.Clock.Start), (*durationMillis)(&s.Clock.Duration),
					(*durationMillis)(&s.Clock.Freeze),
					(*unixMillis)(&s.FileClock.Start), (*durationMillis)(&s.FileClock.Duration),
					(*durationMillis)(&s.FileClock.Freeze),
					(*unixMillis)(&s.Thawed), (*unixMillis)(&s.Finalized), &s.AccountsDigest,
					(*unixMillis)(&s.FrozenByAdmin), (*unixMillis)(&s.EndedByAdmin), &s.ScoreRule, asJSON(&s.FinalTerms))
			}),
		list(ctx, db, &r.Accounts, `SELECT `+accountColumns+` FROM accounts ORDER BY number`,
			func(rows *sql.Rows, a *Account) error {
				return rows.Scan(&a.Username, &a.Role, &a.Name, &a.PasswordHash, &a.FileHash, &a.Removed, &a.ID, &a.Team)
			}),
		list(ctx, db, &r.Revealed, `SELECT team, problem FROM revealed ORDER BY step`,
			func(rows *sql.Rows, s *board.CellID) error {
				return rows.Scan(&s.Team, &s.Problem)
			}),
		list(ctx, db, &r.Actions, `SELECT at, actor, text FROM actions ORDER BY id`,
			func(rows *sql.Rows, a *Action) error {
				return rows.Scan((*unixMillis)(&a.At), &a.Actor, &a.Text)
			}),
		each(ctx, db, `SELECT json FROM roster`, func(rows *sql.Rows) error { return rows.Scan(asJSON(&r.Roster)) }),
		db.loadSubmissions(ctx, &r),
		db.loadRejudges(ctx, &r),
		db.loadDecisions(ctx, &r.Decisions),
		db.loadMessages(ctx, &r.Messages),
		db.loadRoom(ctx, &r.Room),
		db.loadBooks(ctx, &r),
	)
	if len(settings) > 0 {
		r.Settings = settings[0]
	}
	return r, err
}

func (db *DB) loadSubmissions(ctx context.Context, r *Records) error {
	judgements := map[int][]Judgement{}
	err := each(ctx, db, `SELECT `+judgementColumns+` FROM judgements ORDER BY submission, attempt`,
		func(rows *sql.Rows) error {
			var submission int
			var j Judgement
			err := rows.Scan(&submission, &j.Attempt, &j.Rejudge, &j.Final, (*unixMillis)(&j.Started),
				(*unixMillis)(&j.Ended),
				&j.Verdict, &j.Score, (*durationMillis)(&j.Slowest), &j.Edition, &j.Failure,
				&j.OverruledBy, &j.Reason, asJSON(&j.Groups), &j.MaxScore)
			judgements[submission] = append(judgements[submission], j)
			return err
		})
	if err != nil {
		return err
	}
	return each(ctx, db, `SELECT `+submissionColumns+` FROM submissions ORDER BY id`, func(rows *sql.Rows) error {
		s := &Submission{}
		if err := rows.Scan(&s.ID, &s.Team, &s.Problem, &s.Language, &s.Entry, (*unixMillis)(&s.At), &s.Ignored,
			&s.CurrentAttempt, &s.JudgedAttempt, &s.Practice, &s.LastChange); err != nil {
			return err
		}
		s.Judgements = judgements[s.ID]
		r.Submissions = append(r.Submissions, s)
		n := len(s.Judgements)
		if s.ID != len(r.Submissions) || max(s.CurrentAttempt, s.JudgedAttempt) > n ||
			n > 0 && s.Judgements[n-1].Attempt != n {
			return fmt.Errorf("rows are missing at or before submission %d; restore a backup", s.ID)
		}
		return nil
	})
}

func (db *DB) loadRejudges(ctx context.Context, r *Records) error {
	const query = `SELECT ` + rejudgeColumns + `,
		(SELECT json_group_array(submission ORDER BY submission) FROM rejudged WHERE rejudge = id)
		FROM rejudges ORDER BY id`
	return list(ctx, db, &r.Rejudges, query, func(rows *sql.Rows, j *Rejudge) error {
		return rows.Scan(&j.ID, (*unixMillis)(&j.At), &j.Actor, &j.Subject, &j.Status, asJSON(&j.Submissions))
	})
}

// Sessions reads the logins, some of which may have expired.
func (db *DB) Sessions(ctx context.Context) (sessions []auth.Session, err error) {
	err = list(ctx, db, &sessions, `SELECT token_hash, username, expires FROM sessions`,
		func(rows *sql.Rows, s *auth.Session) error {
			return rows.Scan(&s.TokenHash, &s.Username, (*unixMillis)(&s.Expires))
		})
	return sessions, err
}

// Files reads a submission's files, by name.
func (db *DB) Files(ctx context.Context, submission int) (files []problems.File, err error) {
	err = list(ctx, db, &files, `SELECT name, data FROM files WHERE submission = ? ORDER BY name`, scanFile, submission)
	return files, err
}

func scanFile(rows *sql.Rows, f *problems.File) error { return rows.Scan(&f.Name, &f.Data) }

// Report reads the details of a judgement.
func (db *DB) Report(ctx context.Context, submission, attempt int) (report judge.Report, err error) {
	const query = `SELECT report FROM judgements WHERE submission = ? AND attempt = ?`
	err = db.sql.QueryRowContext(ctx, query, submission, attempt).Scan(asJSON(&report))
	return report, err
}

func each(ctx context.Context, db *DB, query string, scan func(*sql.Rows) error, args ...any) error {
	rows, err := db.sql.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

func list[T any](ctx context.Context, db *DB, into *[]T, query string, scan func(*sql.Rows, *T) error,
	args ...any) error {
	return each(ctx, db, query, func(rows *sql.Rows) error {
		*into = append(*into, *new(T))
		return scan(rows, &(*into)[len(*into)-1])
	}, args...)
}
