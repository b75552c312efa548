package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/grade"
	"github.com/onlinejudge/onlinejudge/internal/testkit/classgen"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
)

func gradeCommandIn(t *testing.T, dir, layout string) *exec.Cmd {
	command := exec.Command("judge", "grade", layout+".zip", "--problem", "double", "--roster", "roster.csv", "--out", layout, "--json")
	command.Dir, command.Env = dir, append(os.Environ(), "JUDGE_CACHE_DIR="+testenv.CacheDir(t))
	return command
}

// gradeIn grades the class in dir, and checks every row of grades.csv.
func gradeIn(t *testing.T, dir, layout string, students []classgen.Student) (document grade.Document) {
	t.Helper()
	output, err := gradeCommandIn(t, dir, layout).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != exitFailed) {
		t.Fatalf("%v: %s", err, exit.Stderr)
	}
	if err := json.Unmarshal(output, &document); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(dir, layout, "grades.csv"))
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil || len(rows) != len(students)+1 || document.Layout != layout {
		t.Fatalf("%d rows in the %s layout, %v", len(rows), document.Layout, err)
	}
	for i, s := range students {
		verdict := ""
		if report := document.Students[i].Work[0].Report; report != nil {
			verdict = string(report.Verdict)
		}
		got, want := strings.Join(append(rows[i+1], verdict), ","), strings.Join([]string{s.ID, s.Name, s.Status, s.Total, s.Total, s.Verdict}, ",")
		if got != want {
			t.Errorf("%s: got %s, want %s", s.File, got, want)
		}
	}
	return document
}

func TestAClassOf300GetsItsMarksInEachLayout(t *testing.T) {
	testenv.Need(t, "gcc", "g++", "javac", "node", "python3", "rustc")
	dir := t.TempDir()
	students := classgen.Class(300, classgen.Kinds, os.Getenv("JUDGE_TEST_DISTINCT") != "")
	for _, layout := range classgen.Layouts {
		if err := classgen.Write(dir, layout, students); err != nil {
			t.Fatal(err)
		}
		gradeIn(t, dir, layout, students)
	}
}

func TestGradingResumesAndRunsOnlyWhatChanged(t *testing.T) {
	dir := t.TempDir()
	slow := classgen.Kind{File: "hw.py", Source: "import time\ntime.sleep(0.05)\nprint(2 * int(input()))\n", Status: "graded", Total: "100", Verdict: "AC"}
	testenv.Need(t, "python3")
	students := classgen.Class(12, []classgen.Kind{slow}, true)
	if err := classgen.Write(dir, "plain", students); err != nil {
		t.Fatal(err)
	}
	killed := gradeCommandIn(t, dir, "plain")
	killed.Args = append(killed.Args, "-j1")
	if err := killed.Start(); err != nil {
		t.Fatal(err)
	}
	var stored []string
	for deadline := time.Now().Add(time.Minute); len(stored) < 2 && time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		stored, _ = filepath.Glob(filepath.Join(dir, "plain", ".results", "*.json"))
	}
	_, _ = killed.Process.Kill(), killed.Wait()
	if _, err := os.Stat(filepath.Join(dir, "plain", "grades.csv")); err == nil {
		t.Error("a run that was killed halfway left a gradebook")
	}

	if resumed := gradeIn(t, dir, "plain", students); resumed.Reused < 8 || resumed.Run+resumed.Reused != 48 {
		t.Errorf("resuming: %+v", resumed.Tally)
	}
	if again := gradeIn(t, dir, "plain", students); again.Run != 0 {
		t.Errorf("with nothing changed: %+v", again.Tally)
	}
	// One test gets a wrong answer, and one is added, so the shares change too.
	changed := strings.Replace(classgen.Catalogue, `"40"`, `"41"`, 1) + `      - {name: new, input: "5", answer: "10"}` + "\n"
	if err := os.WriteFile(filepath.Join(dir, "problems.yaml"), []byte(changed), 0o644); err != nil {
		t.Fatal(err)
	}
	for i := range students {
		students[i].Total, students[i].Verdict = "80", "WA"
	}
	if edited := gradeIn(t, dir, "plain", students); edited.Run != 24 || edited.Reused != 36 {
		t.Errorf("with two tests changed: %+v", edited.Tally)
	}
}
