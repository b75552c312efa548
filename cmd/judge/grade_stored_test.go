package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/grade"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/problems"
)

// graded1 holds a class and the results that the first release wrote for it, less the pages, which
// grading never reads. It is never edited or written again. Its programs are shell scripts, whose
// records name no toolchain, and so hold on any host.
const graded1 = "testdata/release/graded1"

func TestResultsOfVersion1AreReused(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(graded1)); err != nil {
		t.Fatal(err)
	}
	command := exec.Command("judge", "grade", "class", "--assignment", "assignment.yaml", "--out", "results")
	command.Dir = dir
	command.Env = append(os.Environ(), "JUDGE_CACHE_DIR="+testenv.CacheDir(t))
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}

	oldCSV, old := readResults(t, graded1)
	newCSV, again := readResults(t, dir)
	if newCSV != oldCSV {
		t.Fatalf("the marks were\n%s\nand are now\n%s", oldCSV, newCSV)
	}
	passed := 0
	for i, student := range old.Students {
		for j, want := range student.Work[0].Report.Tests {
			if want.Verdict != problems.AC {
				continue // A failure of an earlier revision is judged again.
			}
			passed++
			// The times are equal only if the result comes from the record.
			if got := again.Students[i].Work[0].Report.Tests[j]; !reflect.DeepEqual(got, want) {
				t.Errorf("%s: got %+v, want %+v", student.ID, got, want)
			}
		}
	}
	if passed == 0 || again.Reused != passed || again.Run != old.Run-passed {
		t.Errorf("got %+v, want the %d stored passes reused: the key or the format of a record has changed", again.Tally, passed)
	}
}

func readResults(t *testing.T, dir string) (csv string, document grade.Document) {
	t.Helper()
	marks, err := os.ReadFile(filepath.Join(dir, "results", "grades.csv"))
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(dir, "results", "grades.json"))
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &document); err != nil {
		t.Fatal(err)
	}
	return string(marks), document
}
