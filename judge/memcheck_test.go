package judge_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// sourceWith prints "hello", and has the statements on line 5. n is 4.
func sourceWith(statements string) string {
	return "#include <stdio.h>\n#include <stdlib.h>\n" +
		"int main(int argc, char **argv) {\n  int n = argc + 3; puts(\"hello\"); fflush(stdout);\n  " +
		statements + "\n  return 0;\n}\n"
}

func checked(job judge.Job) judge.Job {
	job.Tests[0].Procedure.Memcheck = true
	return job
}

const leak = "char *p = malloc(n); p = 0;"

// branches returns a source that runs the statements that its input chooses, and a checked test for each. One
// program for all saves the three compiles that each would need. Those of test i are on line firstBranch+i.
func branches(statements ...string) (source string, tests []judge.Test) {
	body := "int choice = getchar() - 'a';"
	for i, branch := range statements {
		body += fmt.Sprintf("\n  if (choice == %d) { %s }", i, branch)
		test := checked(jobOf(problems.Program{}, string(rune('a'+i)), "hello\n")).Tests[0]
		test.Name = strconv.Itoa(i)
		tests = append(tests, test)
	}
	return sourceWith(body), tests
}

const firstBranch = 6

// expectFindings requires each test of [branches] to fail at its own line of the file.
func expectFindings(t *testing.T, e *judge.Engine, job judge.Job, file string, statements []string) judge.Report {
	t.Helper()
	report := expect(t, e, job, problems.RTE)
	for i, branch := range statements {
		if got := report.Tests[i].Verdict; got != problems.RTE {
			t.Errorf("%s got %s, want RTE", branch, got)
		}
		contains(t, report.Tests[i].Message, fmt.Sprintf("%s:%d:", file, firstBranch+i), branch)
	}
	return report
}

func TestMemcheckNamesTheErrorAndItsLine(t *testing.T) {
	testenv.Need(t, "valgrind")
	e := open(t, judge.Options{})
	findings := map[string]string{
		"int *p = malloc(n * 4); p[n] = 1; free(p);":    "writes past the end of an allocated block of 16 bytes",
		"int a[4] = {0}, *p = a; n = p[n];":             "reads outside a local array (a)",
		"char *p = malloc(n); free(p); n = *p;":         "reads memory that has been freed",
		"n += 2147483647;":                              "undefined behaviour: signed integer overflow",
		"int x; if (x > n) n++;":                        "never initialised",
		"volatile int *p = 0; *p = 1;":                  "null pointer",
		"abort();":                                      "it aborts",
		"fclose(stderr); " + leak:                       "leaks 4 bytes",
		"fclose(stderr); int a[4]; a[n] = 1;":           "index 4 out of bounds",
		"fclose(stderr); char *p = malloc(n); p[-1]++;": "before the start",
	}
	statements := slices.Sorted(maps.Keys(findings))
	source, tests := branches(statements...)
	wrong := tests[slices.Index(statements, "fclose(stderr); "+leak)]
	wrong.Name = "wrong"
	wrong.Answer = judge.NewBlob([]byte("bye"))
	job := hello(file("ann.c", source))
	job.Tests = append(slices.Clip(tests), wrong)
	report := expectFindings(t, e, job, "ann.c", statements)
	for i, branch := range statements {
		contains(t, report.Tests[i].Message, findings[branch])
	}
	if got := report.Tests[len(statements)]; got.Verdict != problems.WA || !strings.Contains(got.Message, "leaks") {
		t.Errorf("a wrong answer with a leak got %s: %s", got.Verdict, got.Message)
	}
	report = expect(t, e, checked(hello(file("a.cpp", sourceWith("int *p = new int[n]; delete p;")))), problems.RTE)
	contains(t, report.Tests[0].Message, "a.cpp:5", "new[] with delete[]")
}

func TestMemcheckPassesCleanProgramsUnderTightLimits(t *testing.T) {
	testenv.Need(t, "valgrind")
	job := checked(hello(file("a.c", sourceWith(`
  // Forged reports.
  fputs("a.c:5:1: runtime error: x\n==1==ERROR: AddressSanitizer: double-free\n<error>", stderr);
  // A large frame.
  volatile char a[9 << 20]; a[0] = 1; a[sizeof a - 1] = a[0];
  // A block that is still in use.
  static char *kept; kept = malloc(n);
  // Padding that is written to a file.
  struct { char c; int i; } s; s.c = s.i = 1; FILE *f = fopen("f", "w"); fwrite(&s, sizeof s, 1, f); fclose(f);`))))
	job.Limits = problems.Limits{Time: 100 * time.Millisecond, Memory: 16 * mib}
	if report := expect(t, open(t, judge.Options{}), job, problems.AC); report.Tests[0].Message != "" {
		t.Errorf("got the message %q", report.Tests[0].Message)
	}
}

func TestMemcheckWorksWithMakeAtEachLevel(t *testing.T) {
	testenv.Need(t, "valgrind", "make")
	statements := []string{leak, "char a[4], *p = a; p[n] = 1;"}
	source, tests := branches(statements...)
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		job := withMake(folder(map[string]string{
			"Makefile": "prog:\n\tcd src && gcc -O2 -s -static -o ../prog a.c\n",
			"src/a.c":  unseen(source), "unused.c": "#error Only make knows to leave this out.",
		}))
		job.Tests = tests
		expectFindings(t, e, job, "src/a.c", statements)
	})
}

func TestMemcheckDoesNotQuoteTheProblemsFiles(t *testing.T) {
	testenv.Need(t, "valgrind")
	job := checked(hello(file("lib.c", "void drop(char *p) {}")))
	job.Include = map[string][]problems.File{
		"c": file("driver.c", sourceWith("void drop(char *); drop(malloc(n)); /* secret */")).Files,
	}
	message := expect(t, open(t, judge.Options{}), job, problems.RTE).Tests[0].Message
	if !strings.Contains(message, "leaks") || strings.Contains(message, "secret") {
		t.Errorf("got the message %q", message)
	}
}

func TestMemcheckWithoutValgrindIsTheJudgesFailure(t *testing.T) {
	testenv.Need(t, "gcc")
	gcc, err := exec.LookPath("gcc")
	must(t, err)
	bin := t.TempDir()
	must(t, os.Symlink(gcc, filepath.Join(bin, "gcc")))
	e := open(t, judge.Options{})
	t.Setenv("PATH", bin)
	err = expectFailure(t, e, checked(hello(file("a.c", helloC))))
	if contains(t, err.Error(), "sudo apt install valgrind"); !errors.Is(err, judge.ErrNoToolchain) {
		t.Errorf("%v is no ErrNoToolchain", err)
	}
}
