package store

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

var someFiles = []problems.File{{Name: "a.c", Data: []byte("\x00\xff\r\n")}, {Name: "empty.h"}}

// openWithSubmissions has two, in a folder whose name would upset a URL.
func openWithSubmissions(t *testing.T) (db *DB, dir string) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), "a b?c#d%20é")
	db, err := Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	err = db.Write(func(tx *Tx) error {
		tx.PutAccount(Account{Username: "red", Role: folder.Team})
		tx.AddSubmission(&Submission{ID: 1, Team: "red"}, someFiles)
		tx.AddSubmission(&Submission{ID: 2, Team: "red"}, someFiles)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return db, dir
}

func TestSourcesAreKeptByteForByte(t *testing.T) {
	db, dir := openWithSubmissions(t)
	if _, err := os.Stat(filepath.Join(dir, File)); err != nil {
		t.Error(err)
	}
	files, err := db.Files(t.Context(), 1)
	if err != nil || len(files) != 2 || !reflect.DeepEqual(files[0], someFiles[0]) || len(files[1].Data) != 0 {
		t.Errorf("got %q and %v", files, err)
	}
}

func TestACommitWaitsForTheDisk(t *testing.T) {
	db, _ := openWithSubmissions(t)
	const full = 2
	var level int
	if err := db.sql.QueryRow("PRAGMA synchronous").Scan(&level); err != nil || level != full {
		t.Errorf("synchronous is %d: %v", level, err)
	}
}

func TestASecondVerdictIsRefusedWithAllOfItsTransaction(t *testing.T) {
	db, _ := openWithSubmissions(t)
	add := func(attempt int) error {
		return db.Write(func(tx *Tx) error {
			tx.AddAction(Action{Text: "judged"})
			tx.AddJudgement(1, Judgement{Attempt: attempt, Final: true}, judge.Report{})
			return nil
		})
	}
	if first, second := add(1), add(2); first != nil || second == nil || errors.Is(second, ErrDisk) {
		t.Errorf("got %v and then %v", first, second)
	}
	if r, err := db.Load(t.Context()); err != nil || len(r.Actions) != 1 || len(r.Submissions[0].Judgements) != 1 {
		t.Errorf("got %+v and %v", r, err)
	}
}

func TestADatabaseThatCannotBeTrustedIsRefused(t *testing.T) {
	for statement, want := range map[string]string{
		"INSERT INTO migrations (version_id, is_applied) VALUES (999, 1)": "has version 999, and this judge reads up to",
		"DELETE FROM files; DELETE FROM submissions WHERE id = 1":         "rows are missing at or before submission 2; restore a backup",
		"UPDATE submissions SET standing = 1":                             "rows are missing at or before submission 1",
	} {
		db, dir := openWithSubmissions(t)
		if _, err := db.sql.Exec(statement); err != nil || db.Close() != nil {
			t.Fatal(err)
		}
		db, err := Open(t.Context(), dir)
		if err == nil {
			_, err = db.Load(t.Context())
			db.Close()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", statement, err, want)
		}
	}
}

func TestAFileThatIsNoDatabaseIsLeftAlone(t *testing.T) {
	dir, text := t.TempDir(), strings.Repeat("precious\n", 100)
	if err := os.WriteFile(filepath.Join(dir, File), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := Open(t.Context(), dir)
	if after, _ := os.ReadFile(filepath.Join(dir, File)); err == nil || !strings.Contains(err.Error(), "restore a backup") || string(after) != text {
		t.Errorf("got %v", err)
	}
}
