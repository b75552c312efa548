package core

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge"
)

// commandAdvice matches a flag or a command of ours in a sentence, and advice for a teacher.
var commandAdvice = regexp.MustCompile(`\w[:,;]? "?--[a-z]|"judge [a-z]|\bask for (the|a) |student's`)

// notForTeams are parts of the texts that match commandAdvice, and that no team is shown.
var notForTeams = []string{
	"put the seconds in a file named .timelimit", // a problem that cannot be prepared
	"the memory check does not work with",        // a judge error
	"the assignment file chooses",                // grading
	"--command-line-only=yes",                    // valgrind's own flags
	"invalid flag: --release",                    // a pattern for a compiler's messages
}

// stringsIn returns the string literals of a file of Go.
func stringsIn(t *testing.T, path string) (literals []string) {
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile(path, -1, len(source)), source, nil, 0)
	for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
		if text, err := strconv.Unquote(literal); kind == token.STRING && err == nil {
			literals = append(literals, text)
		}
	}
	return literals
}

func TestNoAdviceOfTheEngineSendsATeamToTheCommandLine(t *testing.T) {
	wording := Wording{Languages: []judge.Language{{ID: "c", Extensions: []string{".c"}}}, Staff: "the jury"}
	reworded := 0
	check := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
	literals:
		for _, text := range stringsIn(t, path) {
			for _, part := range notForTeams {
				if strings.Contains(text, part) {
					continue literals
				}
			}
			if commandAdvice.MatchString(wording.Reword(text)) {
				t.Errorf("%s: add to rewordings what a team is told in place of %q", path, text)
			} else if commandAdvice.MatchString(text) {
				reworded++
			}
		}
		return nil
	}
	for _, dir := range []string{"../../../judge", "../../judging/upload"} {
		if err := filepath.WalkDir(dir, check); err != nil {
			t.Fatal(err)
		}
	}
	if reworded < 10 {
		t.Errorf("only %d texts were reworded, so the search misses some", reworded)
	}
}
