package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/authoring/scaffold"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
)

// typeCommand runs a line in a shell, as a user would, and returns all that it printed and its exit code.
func typeCommand(t *testing.T, dir, line string) (string, int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", line)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "JUDGE_CACHE_DIR="+testenv.CacheDir(t))
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(output), cmd.ProcessState.ExitCode()
}

func TestExamplesGetTheVerdictsThatTheyDeclare(t *testing.T) {
	testenv.Need(t, "python3", "javac", "gcc", "make", "valgrind")
	for _, kind := range scaffold.KindNames() {
		if kind == "contest" {
			continue // It has no example.
		}
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			output, code := typeCommand(t, filepath.Join("..", "..", "examples", kind), "judge verify")
			if code != 0 || !strings.Contains(output, "0 not, 0 skipped") || strings.Contains(output, "warning") {
				t.Errorf("exit code %d:\n%s", code, output)
			}
		})
	}
}

func TestScaffoldsRunAsTheyStand(t *testing.T) {
	testenv.Need(t, "python3", "javac", "gcc", "make", "valgrind")
	nextCommand := regexp.MustCompile(`(?m)^  (judge run .*)$`)
	// The wrong submission passes some tests, and the reference all.
	scores := regexp.MustCompile(`(?m)^ passed +│ [1-9]/\d +│ (2/2|3/3|4/4)`)
	for _, kind := range scaffold.Kinds {
		for _, language := range kind.Languages {
			if !kind.IsExample(language) {
				continue // See the next test.
			}
			t.Run(kind.Name+"/"+language, func(t *testing.T) {
				t.Parallel()
				dir := t.TempDir()
				output, code := typeCommand(t, dir, "judge new 01 --kind "+kind.Name+" --language "+language)
				next := nextCommand.FindStringSubmatch(output)
				if code != 0 || next == nil {
					t.Fatalf("exit code %d:\n%s", code, output)
				}
				output, code = typeCommand(t, dir, next[1])
				if code != 1 || !scores.MatchString(output) || !strings.Contains(output, "("+language+"): ") {
					t.Errorf("%s: exit code %d:\n%s", next[1], code, output)
				}
			})
		}
	}
}

func TestContestScaffoldsVerifyStressAndExport(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "go", "g++", "python3")
	for _, language := range []string{"go", "cpp", "python"} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			for _, step := range []struct{ line, want string }{
				{"judge new a --checker --validator --generator --language " + language, "problems/a/generate"},
				{"judge verify a", "0 not, 0 skipped"},
				{"judge stress a solutions/a/main.* --runs 2", "No failure"},
				{`printf '#!/bin/sh\necho 6\n' >six.sh; ! judge run a six.sh --fail-fast`, "2 + 3 is 5, not 6"},
				{`grep -v 'format:\|line:' problems.yaml >b.yaml; echo 2 03 | judge run ./b.yaml six.sh --input -`, "is not an integer from"},
				{"judge export a out && ls out", "input_validators\noutput_validators"},
			} {
				if output, code := typeCommand(t, dir, step.line); code != 0 || !strings.Contains(output, step.want) {
					t.Fatalf("%s: exit code %d:\n%s", step.line, code, output)
				}
			}
		})
	}
}

func TestTheWalkthroughsShowWhatTheirCommandsPrint(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3")
	for page, product := range map[string]string{
		"contest-day.md":      "spring/passwords.html",
		"first-assignment.md": "results/upload.csv",
		"first-course.md":     "cs1-backup/data/contest.db",
		"first-problem.md":    "package/data/secret/*-all/*stress-*.ans",
	} {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			if found, _ := fs.Glob(os.DirFS(followWalkthrough(t, page)), product); len(found) == 0 {
				t.Errorf("the walkthrough ends without %s", product)
			}
		})
	}
}

// followWalkthrough runs a page's console blocks in order, in a new folder that it returns. Any other block is saved
// as the file that ends the line before it.
func followWalkthrough(t *testing.T, name string) string {
	t.Helper()
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", name))
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	exports := ""
	blocks := regexp.MustCompile("(?:`([\\w./]+)`:\n\n)?```(\\w+)\n((?s).*?)```")
	for _, block := range blocks.FindAllStringSubmatch(string(page), -1) {
		file, syntax, text := block[1], block[2], block[3]
		if syntax != "console" {
			if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
			continue
		}
		for _, step := range regexp.MustCompile(`(?m)^\$ `).Split(text, -1)[1:] {
			line, shown, _ := strings.Cut(step, "\n")
			if served, serves := strings.CutPrefix(line, "judge serve "); serves {
				exports = serveForWalkthrough(t, filepath.Join(dir, served))
				continue
			}
			if output, _ := typeCommand(t, dir, exports+line); !outputPattern(shown).MatchString(withoutMeasurements(output)) {
				t.Fatalf("%s printed:\n%s\nThe page shows:\n%s", line, output, shown)
			}
		}
	}
	return dir
}

// serveForWalkthrough serves a folder on a free port. It returns the shell's commands that point "judge submit" there,
// with the password of the last account but one, who is the walkthrough's first student.
func serveForWalkthrough(t *testing.T, dir string) string {
	t.Helper()
	logins, err := folder.ReadLogins(dir)
	if err != nil {
		t.Fatal(err)
	}
	password := logins.List[len(logins.List)-2].Password
	return "export JUDGE_URL=" + startServer(t, dir, nil).URL + " JUDGE_PASSWORD=" + password + "; "
}

// outputPattern matches output as a page shows it, where "..." at the end of a line stands for any text.
func outputPattern(shown string) *regexp.Regexp {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(withoutMeasurements(shown)), `\.\.\.`+"\n", `(?s:.*)`)
	return regexp.MustCompile("^" + pattern + "$")
}

var measurement = regexp.MustCompile(` +[\d.]+ (?:ms|s|[KM]iB)\b`)

func withoutMeasurements(text string) string { return measurement.ReplaceAllString(text, "") }
