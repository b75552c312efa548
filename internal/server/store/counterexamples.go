package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
)

// PutCounterexample stores the end of a search for a small failing input. found may be nil. key names all that the
// search depended on.
func (t *Tx) PutCounterexample(submission int, key string, found *marks.Counterexample) {
	t.exec(`REPLACE INTO counterexamples (submission, search_key, json) VALUES (?, ?, ?)`,
		submission, key, asJSON(&found))
}

// Counterexample reads what the search with that key found, if it has ended.
func (db *DB) Counterexample(
	ctx context.Context, submission int, key string,
) (found *marks.Counterexample, hasEnded bool, err error) {
	const query = `SELECT json FROM counterexamples WHERE submission = ? AND search_key = ?`
	err = db.sql.QueryRowContext(ctx, query, submission, key).Scan(asJSON(&found))
	if errors.Is(err, sql.ErrNoRows) {
		return nil, false, nil
	}
	return found, err == nil, err
}
