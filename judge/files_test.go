package judge_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// prepareYAML prepares a problem with the given keys, in a folder with the given files.
func prepareYAML(t *testing.T, e *judge.Engine, keys string, files map[string]string) (judge.Job, error) {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		write(t, dir, name, content)
	}
	problem, err := problems.Load(write(t, dir, "problems.yaml", "problems: [{id: a, limits: {time: 20s}, "+keys+"}]"))
	must(t, err)
	return e.Prepare(t.Context(), problem, nil)
}

type scriptCase struct {
	body    string
	verdict problems.Verdict
	message string
}

func expectScripts(t *testing.T, e *judge.Engine, job judge.Job, cases []scriptCase) {
	t.Helper()
	for _, c := range cases {
		job.Submission = script(c.body)
		contains(t, expect(t, e, job, c.verdict).Tests[0].Message, c.message)
	}
}

func TestFilesGoInAndComeOut(t *testing.T) {
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		job, err := prepareYAML(t, e, `tests: [{args: [data/a b.txt, b.txt], files: {data/a b.txt: "hello\n"},
    expect_files: {b.txt: hello}}]`, nil)
		must(t, err)
		const missing = "did not write the file b.txt"
		expectScripts(t, e, job, []scriptCase{
			{`cp "$1" "$2"; echo copied; echo more >>"$1"`, problems.AC, ""},
			{`cp "$1" "$2"`, problems.AC, ""}, // The run before changed only its own copy.
			{`cat "$1"`, problems.WA, missing},
			{`ln -s "$1" "$2"`, problems.WA, missing},
			{`mkdir "$2"`, problems.WA, "b.txt is a folder"},
			{`cp "$1" B.TXT`, problems.WA, "it wrote B.TXT"},
			{`echo help >"$2"`, problems.WA, `b.txt: line 1`},
			{`cp "$1" "$2"; chmod 0 "$2"`, problems.AC, ""},
			{`cp "$1" "$2"; exit 1`, problems.RTE, "exited with code 1"},
			{`exec head -c 100000000 /dev/zero >"$2"`, problems.RTE, "disk limit"},
		})
		job.Submission = folder(map[string]string{"run.sh": "#!/bin/sh\n", "b.txt": "hello\n", "data": "in the way"})
		result := expect(t, e, job, problems.WA).Tests[0]
		contains(t, result.Message, missing)
		contains(t, result.Command, "./program 'data/a b.txt' b.txt")
	})
}

func TestBinaryFilesKeepEveryByte(t *testing.T) {
	e := open(t, judge.Options{})
	job, err := prepareYAML(t, e, `tests: [{files: {a: {path: image}}, expect_files: {b: {path: image}}, answer: 7}]`,
		map[string]string{"image": "\x89P \r\n\x01\r"})
	must(t, err)
	expectScripts(t, e, job, []scriptCase{
		{`cp a b; wc -c <a`, problems.AC, ""},
		{`cp a b; echo 8`, problems.WA, `expected "7"`},
		{`tr ' ' '\t' <a >b; echo 7`, problems.WA, "b: at offset 2, expected the byte 0x20, got 0x09"},
		{`cp a b; echo >>b; echo 7`, problems.WA, "b: expected 7 bytes, got 8"},
		{`head -c 3 a >b; echo 7`, problems.WA, "b: expected 7 bytes, got 3"},
	})
}

func TestAWantedExitCodeIsToldFromACrash(t *testing.T) {
	e := open(t, judge.Options{})
	job, err := prepareYAML(t, e, `tests: [exit_code: 1]`, nil)
	must(t, err)
	expectScripts(t, e, job, []scriptCase{
		{"echo usage; exit 1", problems.AC, ""},
		{"exit 0", problems.WA, "exited with code 0, but the test expects 1"},
		{"exit 2", problems.WA, "exited with code 2, but the test expects 1"},
		{"kill -SEGV $$", problems.RTE, "SIGSEGV"},
	})
	for _, c := range []struct {
		name, source string
		want         problems.Verdict
	}{
		{"exits.py", "import sys\nsys.exit('usage')", problems.AC},
		{"crashes.py", "import sys\nprint(sys.argv[1])", problems.RTE},
		{"crashes.js", "process.argv[2].length", problems.RTE},
		{"Main.java", "class Main { public static void main(String[] a) { a[0].length(); } }", problems.RTE},
	} {
		job.Submission = file(c.name, c.source)
		if report := expect(t, e, job, c.want); c.want == problems.RTE {
			contains(t, report.Tests[0].Message, "uncaught error")
		}
	}
}

func TestLanguagesPassOnArgumentsThatLookLikeTheirOwn(t *testing.T) {
	e := open(t, judge.Options{})
	job, err := prepareYAML(t, e, `tests: [{args: [--version, "", "*", "@a", "é b", "{dir}"], files: {a: x},
    answer: "--version||*|@a|é b|{dir}|"}]`, nil)
	must(t, err)
	for name, source := range map[string]string{
		"a.c":  "#include <stdio.h>\nint main(int n, char **a) { while (*++a) printf(\"%s|\", *a); }",
		"a.py": "import sys\nprint(*sys.argv[1:], '', sep='|')",
		"a.js": "console.log(process.argv.slice(2).join('|') + '|')",
		"Main.java": "class Main { public static void main(String[] a) {" +
			` System.out.println(String.join("|", a) + "|"); } }`,
	} {
		job.Submission = file(name, source)
		expect(t, e, job, problems.AC)
	}
}

func TestTheReferenceRunsAsTheSubmissionDoes(t *testing.T) {
	e := open(t, judge.Options{})
	files := map[string]string{"ref.sh": "#!/bin/sh\ncat \"$1\"\nexit 3\n"}
	job, err := prepareYAML(t, e, `reference: ref.sh, tests: [
    {args: [a], files: {a: one, b: two}, exit_code: 3}, {args: [b], files: {a: one, b: two}, exit_code: 3},
    {args: [a], files: {a: three}, exit_code: 3}, {args: [a], exit_code: 4, ignore_output: true}]`, files)
	must(t, err)
	for i, want := range []string{"one\n", "two\n", "three\n", ""} {
		if got := string(job.Tests[i].Answer.Data); got != want {
			t.Errorf("answer %d is %q, want %q", i+1, got, want)
		}
	}
	_, err = prepareYAML(t, e, `reference: ref.sh, tests: [{args: [a], files: {a: three}, exit_code: 4}]`, files)
	if err == nil || !strings.Contains(err.Error(), "exited with code 3, but the test expects 4") {
		t.Errorf("a reference with the wrong exit code gave the error %v", err)
	}
}

func TestNamedFilesReplaceTheStreams(t *testing.T) {
	const copies = "cp sum.in sum.out; echo debugging"
	large := strings.Repeat("1234567\n", 10_000)
	files := map[string]string{
		"ref.sh": "#!/bin/sh\n" + copies, "t/1.in": large,
		"check.sh": "#!/bin/sh\ncmp -s - \"$1\" && exit 42\nexit 43\n",
	}
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		for _, checker := range []string{"tokens", "{program: check.sh}"} {
			job, err := prepareYAML(t, e,
				"io: {input: sum.in, output: sum.out}, reference: ref.sh, tests: [dir: t], checker: "+checker, files)
			must(t, err)
			expectScripts(t, e, job, []scriptCase{
				{copies, problems.AC, ""},
				{"cat sum.in", problems.WA, "did not write the file sum.out; it printed to standard output"},
				{"echo 1 >sum.out", problems.WA, "sum.out: "},
				{"head -c 20000000 /dev/zero >sum.out", problems.OLE, "output limit"},
				{"exec cat /dev/zero >sum.out", problems.OLE, "output limit"},
			})
			job.Submission = script("cat >sum.out")
			contains(t, strings.Join(expect(t, e, job, problems.WA).Notes, "\n"), "reads the file sum.in")
		}
	})
}

func TestEitherStreamCanBeAFileAlone(t *testing.T) {
	cache := t.TempDir()
	e := open(t, judge.Options{CacheDir: cache})
	for io, body := range map[string]string{"{input: in.txt}": "cat in.txt", "{output: out.txt}": "cat >out.txt"} {
		job, err := prepareYAML(t, e, "io: "+io+", tests: [{input: 7, answer: 7}]", nil)
		must(t, err)
		expectScripts(t, e, job, []scriptCase{{body, problems.AC, ""}, {"cat", problems.WA, ""}})
	}
	must(t, filepath.WalkDir(cache, func(path string, entry os.DirEntry, err error) error {
		if err == nil && strings.HasPrefix(entry.Name(), "files-") {
			t.Errorf("%s was left behind", path)
		}
		return err
	}))
}
