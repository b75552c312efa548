package export_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/authoring/export"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Testlib tools that exit and speak as the submission's line tells them to.
const (
	obedientCpp = `#include <stdio.h>
int main(int argc, char **argv) {
	int code; char words[99];
	FILE *from = argv[4][0] == 'i' ? stdin : fopen(argv[2], "r");
	if (fscanf(from, "%d %98[^\n]", &code, words) != 2) return 8;
	fputs(words, stderr);
	return code;
}
`
	obedientPython = `import sys # It may say "points", so the export must expect scores.
code, words = open(sys.argv[2]).read().split(" ", 1)
sys.stderr.write(words)
sys.exit(int(code))
`
)

// askValidator calls a package's validator as a contest system would.
func askValidator(t *testing.T, dir, input, output string, args []string) (problems.Verdict, float64) {
	t.Helper()
	feedback := t.TempDir() + "/"
	run := exec.CommandContext(t.Context(), filepath.Join(dir, "run"), append([]string{input, os.DevNull, feedback}, args...)...)
	run.Stdin = strings.NewReader(output)
	_ = run.Run() // the exit code is the answer
	written, _ := os.ReadFile(feedback + "score.txt")
	score, _ := strconv.ParseFloat(strings.TrimSpace(string(written)), 64)
	if verdict, known := map[int]problems.Verdict{42: problems.AC, 43: problems.WA}[run.ProcessState.ExitCode()]; known {
		return verdict, score
	}
	return problems.JE, 0
}

func TestTestlibToolsSurviveBehindTheirScripts(t *testing.T) {
	e := open(t, "g++", "python3", "awk")
	tool := func(name, code, arg string) problems.Tool {
		return problems.Tool{Command: problems.Command{Program: source(name, code), Args: []string{arg}}, Protocol: problems.Testlib}
	}
	checkedBy := func(tool problems.Tool) *problems.Problem {
		return problemOf(problems.Checker{Kind: problems.Custom, Tools: []problems.Tool{tool}}, "")
	}
	scored := checkedBy(tool("check.py", obedientPython, "x"))
	scored.Groups, scored.Tests[0].Points = []problems.Group{{Combine: problems.Sum}}, 10
	interactive := problemOf(problems.Checker{Kind: problems.Tokens}, "")
	interactive.Interactor = new(tool("talk.cpp", obedientCpp, "interactor"))

	for _, p := range []*problems.Problem{checkedBy(tool("my check.cpp", obedientCpp, "the 'checker'")), scored, interactive} {
		r := roundTrip(t, e, p)
		dir := exportZip(t, e, p, export.Options{}).flatten(t, "output_validators/")
		for _, line := range []string{"0 ok", "1 wrong answer", "", "3 FAIL", "7 points 2.5", "7 points 0", "40 partially correct (40)"} {
			r.before.Submission = source("says", "#!/bin/sh\necho '"+line+"'\n")
			want, _ := e.Judge(t.Context(), r.before, nil) // an error shows as JE
			verdict, score := askValidator(t, dir, os.DevNull, line+"\n", r.after.Tests[0].CheckerArgs)
			if verdict != want.Verdict || p == scored && score != want.Score {
				t.Errorf("%q got %s %g, and %s %g once exported", line, want.Verdict, want.Score, verdict, score)
			}
		}
	}
}

func TestPointsThatTheSourceDoesNotShowAreAJudgeError(t *testing.T) {
	_, hidden, _ := strings.Cut(obedientPython, "\n")
	tool := problems.Tool{Command: problems.Command{Program: source("check.py", "import sys\n"+hidden)}, Protocol: problems.Testlib}
	p := problemOf(problems.Checker{Kind: problems.Custom, Tools: []problems.Tool{tool}}, "")
	p.Groups, p.Tests[0].Points = []problems.Group{{Combine: problems.Sum}}, 10
	x := exportZip(t, open(t, "python3"), p, export.Options{})
	x.wantText(t, "problem.yaml", "validation: custom\n")
	dir := x.flatten(t, "output_validators/")
	for line, want := range map[string]problems.Verdict{"0 ok": problems.AC, "7 points 2.5": problems.JE} {
		if got, _ := askValidator(t, dir, os.DevNull, line, nil); got != want {
			t.Errorf("%q got %s, want %s", line, got, want)
		}
	}
}
