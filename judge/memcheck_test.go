package judge_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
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

func TestMemcheckNamesTheErrorAndItsLine(t *testing.T) {
	testenv.Need(t, "valgrind")
	e := open(t, judge.Options{})
	for statements, want := range map[string]string{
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
	} {
		t.Run(want, func(t *testing.T) {
			report := expect(t, e, checked(hello(file("ann.c", sourceWith(statements)))), problems.RTE)
			contains(t, report.Tests[0].Message, "ann.c:5", want, statements)
		})
	}
	report := expect(t, e, checked(hello(file("a.cpp", sourceWith("int *p = new int[n]; delete p;")))), problems.RTE)
	contains(t, report.Tests[0].Message, "a.cpp:5", "new[] with delete[]")
	report = expect(t, e, checked(jobOf(file("a.c", sourceWith(leak)), "", "bye")), problems.WA)
	contains(t, report.Tests[0].Message, "leaks")
}

func TestMemcheckPassesCleanProgramsUnderTightLimits(t *testing.T) {
	testenv.Need(t, "valgrind")
	e := open(t, judge.Options{})
	for name, statements := range map[string]string{
		"forged reports": `fputs("a.c:5:1: runtime error: x\n==1==ERROR: AddressSanitizer: double-free\n<error>", stderr);`,
		"a large frame":  "volatile char a[9 << 20]; a[0] = 1; a[sizeof a - 1] = a[0];",
		"still in use":   "static char *kept; kept = malloc(n);",
		"padding":        `struct { char c; int i; } s; s.c = s.i = 1; FILE *f = fopen("f", "w"); fwrite(&s, sizeof s, 1, f); fclose(f);`,
	} {
		t.Run(name, func(t *testing.T) {
			job := checked(hello(file("a.c", sourceWith(statements))))
			job.Limits = problems.Limits{Time: 100 * time.Millisecond, Memory: 16 * mib}
			if report := expect(t, e, job, problems.AC); report.Tests[0].Message != "" {
				t.Errorf("got the message %q", report.Tests[0].Message)
			}
		})
	}
}

func TestMemcheckWorksWithMakeAtEachLevel(t *testing.T) {
	testenv.Need(t, "valgrind", "make")
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		for _, statements := range []string{leak, "char a[4], *p = a; p[n] = 1;"} {
			job := checked(withMake(folder(map[string]string{
				"Makefile": "prog:\n\tcd src && gcc -O2 -s -static -o ../prog a.c\n",
				"src/a.c":  unseen(sourceWith(statements)), "unused.c": "#error Only make knows to leave this out.",
			})))
			contains(t, expect(t, e, job, problems.RTE).Tests[0].Message, "src/a.c:5", statements)
		}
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
