package store

import (
	"io/fs"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pressly/goose/v3"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestAContestForPointsOfVersion1KeepsItsRuleAndItsGroups(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	old, err := connect(filepath.Join(dir, File), "mode=rwc")
	must(err)
	files, err := fs.Sub(migrations, "migrations")
	must(err)
	provider, err := goose.NewProvider(goose.DialectSQLite3, old, files, goose.WithTableName("migrations"))
	must(err)
	_, err = provider.UpTo(t.Context(), 1)
	must(err)
	_, err = old.Exec(`
		INSERT INTO contest VALUES (1, 'cup', 1, 1, 0, 1, 1, 0, 0, 0, '');
		INSERT INTO submissions VALUES (1, 'red', 'a', 'c', '', 1, 0, 1);
		INSERT INTO judgements VALUES (1, 1, 0, 1, 1, 1, 'WA', 30, 0, '', '',
			'{"groups": [{"name": "small", "verdict": "AC", "score": 30, "max_score": 30}]}')`)
	must(err)
	must(old.Close())

	db, err := Open(t.Context(), dir)
	must(err)
	defer db.Close()
	records, err := db.Load(t.Context())
	must(err)
	want := []judge.GroupResult{{Name: "small", Verdict: problems.AC, Score: 30, MaxScore: 30}}
	if s := records.Submissions[0]; records.Settings.ScoreRule != board.BestSubmission || s.IsOverruled() ||
		!slices.Equal(s.Current().Groups, want) {
		t.Errorf("got %+v and %+v", records.Settings, s)
	}
}
