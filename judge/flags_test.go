package judge_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func withFlags(job judge.Job, language string, flags ...string) judge.Job {
	job.Flags = map[string][]string{language: flags}
	return job
}

func withMake(program problems.Program) judge.Job {
	job := hello(program)
	job.Build = &problems.Build{Command: []string{"make"}, Run: []string{"./prog"}}
	return job
}

func TestNothingRescuesWhatTheProblemsFlagsReject(t *testing.T) {
	e := open(t, judge.Options{})
	for name, program := range map[string]problems.Program{
		"a later standard": file("a.c", "#include <stdio.h>\nint main(void) { for (int i = 0; i < 1; i++) puts(\"hello\"); return 0; }"),
		"a fallback":       file("a.c", `int main(void) { puts("hello"); return 0; }`),
		"void main":        file("a.c", "#include <stdio.h>\nvoid main(void) { puts(\"hello\"); }"),
		"conio.h":          file("a.c", "#include <stdio.h>\n#include <conio.h>\nint main(void) { puts(\"hello\"); getch(); return 0; }"),
		"a Makefile's macro": folder(map[string]string{
			"a.c": "#include <stdio.h>\nint main(void) { puts(WORD); return 0; }", "Makefile": `CFLAGS = '-DWORD="hello"'`,
		}),
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, e, hello(program), problems.AC)
			expect(t, e, withFlags(hello(program), "c", "-Wall", "-Werror", "-ansi", "-pedantic"), problems.CE)
			expect(t, e, withFlags(hello(program), "cpp", "-Wall", "-Werror"), problems.AC)
		})
	}
	voidMain := file("a.c", "#include <stdio.h>\nvoid main(void) { puts(\"hello\"); }")
	expect(t, e, withFlags(hello(voidMain), "c", "-Wall"), problems.AC)
	expect(t, e, withFlags(hello(file("a.c", helloC)), "c", "-fsanitize=address", "-lm"), problems.AC)
}

func TestOnlyTheProblemsOptimisationRejectsAProgram(t *testing.T) {
	testenv.Need(t, "gcc")
	e := open(t, judge.Options{})
	// GCC warns of x only when it optimises, and the program prints hello only if it is optimised.
	job := hello(file("a.c", `#include <stdio.h>
int main(int argc, char **argv) {
  int x;
  if (argc == 1) x = getchar();
#ifdef __OPTIMIZE__
  puts("hello");
#endif
  return x == 1000;
}`))
	if report := expect(t, e, withFlags(job, "c", "-Wall", "-Werror"), problems.AC); report.Message != "" {
		t.Errorf("got the message %q", report.Message)
	}
	contains(t, expect(t, e, withFlags(job, "c", "-Wall", "-Werror", "-O2"), problems.CE).Message, "uninitialized")
	message := expect(t, e, withFlags(job, "c", "-Wall", "-Wextra", "-Werror"), problems.CE).Message
	if !strings.Contains(message, "unused parameter") || strings.Contains(message, "uninitialized") {
		t.Errorf("got the message %q", message)
	}
}

func TestRefusedFlagsAreNoCompileError(t *testing.T) {
	testenv.Need(t, "gcc")
	e := open(t, judge.Options{})
	for _, flag := range []string{"--no-such", "-std=c98", "-lnosuchlibrary"} {
		err := expectFailure(t, e, withFlags(hello(file("a.c", helloC)), "c", flag))
		contains(t, err.Error(), "refuses the flags", flag)
	}
	// Under this flag the hello program does not link, and yet a syntax error is the student's.
	expect(t, e, withFlags(hello(file("a.c", "int main( {")), "c", "-Dmain=other"), problems.CE)
}

func TestFlagsReachTheReferenceAndNotTheGenerator(t *testing.T) {
	testenv.Need(t, "gcc")
	e := open(t, judge.Options{})
	program := file("a.c", "#include <stdio.h>\n#ifndef N\n#define N 1\n#endif\nint main(void) { printf(\"%d\", N); }")
	problem := problems.Blank("n")
	problem.Flags = map[string][]string{"c": {"-DN=2"}}
	problem.Reference = &program
	problem.Tests = []problems.Test{{Name: "a", Generator: &problems.Command{Program: program}}}
	job, err := e.Prepare(t.Context(), problem, nil)
	must(t, err)
	if test := job.Tests[0]; string(test.Input.Data) != "1\n" || string(test.Answer.Data) != "2\n" {
		t.Errorf("got the input %q and the answer %q", test.Input.Data, test.Answer.Data)
	}
	problem.Flags = map[string][]string{"cxx": {"-Wall"}}
	if _, err := e.Prepare(t.Context(), problem, nil); !errors.Is(err, judge.ErrInvalid) {
		t.Errorf("flags for an unknown language gave %v", err)
	}
}

func TestBuildUsesNothingStale(t *testing.T) {
	testenv.Need(t, "make")
	const makefile = "prog: obj/a.o\r\n\t$(CC) -o $@ $^\r\nobj/a.o:\r\n\t$(CC) -c -o $@ src/a.c\r\n"
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		expect(t, e, withMake(folder(map[string]string{
			"Makefile": makefile, "src/a.c": unseen(helloC), "obj/a.o": "stale", "prog": "stale", "try.py": "pass",
		})), problems.AC)
	})
}

func TestAMakefileSavedAsTextBuilds(t *testing.T) {
	testenv.Need(t, "make", "gcc")
	files := map[string]string{"Makefile.txt": "prog:\n\tgcc -o prog a.c\n", "a.c": helloC}
	expect(t, open(t, judge.Options{}), withMake(folder(files)), problems.AC)
}

func TestFailedBuildsAreBlamedOnTheirCause(t *testing.T) {
	testenv.Need(t, "make", "gcc")
	e := open(t, judge.Options{})
	for makefile, want := range map[string]string{
		"":                            "There is no Makefile",
		"broken\n":                    "The Makefile is broken at line 1",
		"all:\n\tgcc a.c\n":           "without making ./prog",
		"all:\n\tno-such-cc a.c\n":    "asks for no-such-cc",
		"all:\n\tno-such-cc *.c >o\n": "asks for no-such-cc",
	} {
		files := map[string]string{"a.c": helloC}
		if makefile != "" {
			files["Makefile"] = makefile
		}
		report := expect(t, e, withMake(folder(files)), problems.CE)
		contains(t, report.Message+strings.Join(report.Notes, "\n"), want)
		if makefile != "" {
			job := withMake(file("a.c", helloC))
			job.Include = map[string][]problems.File{"c": file("Makefile", makefile).Files}
			contains(t, expectFailure(t, e, job).Error(), "the problem's")
		}
	}
	job := withMake(file("a.c", helloC))
	job.Build.Command = []string{"no-such-make"}
	contains(t, expectFailure(t, e, job).Error(), "apt install no-such-make")
	job = withMake(file("a.c", helloC))
	job.Include = map[string][]problems.File{"c": file("Makefile", "prog:\n\tgcc -Wunheard-of a.c\n").Files}
	contains(t, expectFailure(t, e, job).Error(), "the compiler refuses a flag")
}

func TestTheProblemsMakefileAndFlagsWin(t *testing.T) {
	testenv.Need(t, "make")
	e := open(t, judge.Options{})
	source := unseen("#include <stdio.h>\nint main(void) { int unused; puts(\"hello\"); }")
	job := withMake(folder(map[string]string{"ann.c": source, "GNUmakefile": "broken"}))
	job.Include = map[string][]problems.File{"c": file("Makefile", "prog: hello.o\n\tcc -o prog hello.o\n").Files}
	expect(t, e, job, problems.AC)
	contains(t, expect(t, e, withFlags(job, "c", "-Wall", "-Werror"), problems.CE).Message, "unused")
	contains(t, expectFailure(t, e, withFlags(job, "c", "--no-such")).Error(), "refuses a flag")
}

func TestIncludedJarsAreOnTheClassPath(t *testing.T) {
	testenv.Need(t, "javac")
	dir := t.TempDir()
	source := write(t, dir, "Words.java", `public class Words { public static String hello() { return "hello"; } }`)
	must(t, exec.CommandContext(t.Context(), "javac", source).Run())
	class, err := os.ReadFile(filepath.Join(dir, "Words.class"))
	must(t, err)
	var jar bytes.Buffer
	archive := zip.NewWriter(&jar)
	entry, err := archive.Create("Words.class")
	must(t, err)
	_, err = entry.Write(class)
	must(t, errors.Join(err, archive.Close()))

	job := hello(file("Main.java", strings.Replace(helloJava, `"hello"`, "Words.hello()", 1)))
	job.Include = map[string][]problems.File{"java": {{Name: "lib/words.jar", Data: jar.Bytes()}}}
	expect(t, open(t, judge.Options{}), job, problems.AC)
}
