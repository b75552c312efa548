package judge_test

import (
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestACrashAfterTheRightOutputSaysSo(t *testing.T) {
	e := open(t, judge.Options{})
	for body, want := range map[string]string{
		"echo hello; exit 2":                 "code 2; the output was right, but the exit code must be 0: return 0 from main",
		"echo hello; echo oops >&2; exit 1":  "code 1; the output was right, but the program must also end without an error",
		"echo hello; printf 'A key'; exit 1": "do not prompt or wait for a key at the end",
		"echo bye; exit 2":                   "exited with code 2",
		"echo hello; echo bye; exit 2":       "exited with code 2",
	} {
		if got := expect(t, e, hello(script(body)), problems.RTE).Tests[0].Message; !strings.HasSuffix(got, want) {
			t.Errorf("%s: %q does not end in %q", body, got, want)
		}
	}
}

func TestALimitIsSaidToBeExceeded(t *testing.T) {
	job := hello(script("head -c 100000 /dev/zero"))
	job.Limits.Output = 1 << 10
	contains(t, expect(t, open(t, judge.Options{}), job, problems.OLE).Tests[0].Message, "exceeded the output limit")
}

func TestStderrNamesTheSubmittedFile(t *testing.T) {
	e := open(t, judge.Options{})
	for want, program := range map[string]problems.Program{
		`File "my sum.py", line 1`: file("my sum.py", "1/0"),
		`File "lib/b.py", line 1`:  folder(map[string]string{"main.py": "import lib.b", "lib/b.py": "1/0"}),
		"(sum.js:1:":               file("sum.js", "null.x"),
		"at sum.mjs:1:":            file("sum.mjs", "null.x"),
		"(hw.java:1)":              file("hw.java", "class A { public static void main(String[] a) { a[0] = null; } }"),
	} {
		t.Run(want, func(t *testing.T) {
			stderr := expect(t, e, hello(program), problems.RTE).Tests[0].Stderr
			contains(t, stderr, want)
			if strings.Contains(stderr, "/main.") {
				t.Errorf("a copy is named in:\n%s", stderr)
			}
		})
	}
}

func TestAFailureAfterOpeningAnInputFileGetsANote(t *testing.T) {
	e := open(t, judge.Options{})
	const opens = "#include <stdio.h>\nint main(void) {\nfreopen(\"input.txt\", \"r\", stdin);\nputs(\"hello\"); }\n"
	notes := expect(t, e, jobOf(file("a.c", opens), "", "bye"), problems.WA).Notes
	contains(t, strings.Join(notes, "\n"), "opens input.txt, but the input comes on stdin")
	notes = expect(t, e, hello(file("a.c", opens)), problems.AC).Notes
	unused := strings.Replace(opens, "freopen", "// freopen", 1)
	if notes = append(notes, expect(t, e, jobOf(file("a.c", unused), "", "bye"), problems.WA).Notes...); len(notes) != 0 {
		t.Errorf("needless notes: %q", notes)
	}
}

func TestAFolderOfWholeCProgramsGetsTheRemedy(t *testing.T) {
	report := expect(t, open(t, judge.Options{}), hello(folder(map[string]string{"a.c": helloC, "b.c": helloC})), problems.CE)
	contains(t, strings.Join(report.Notes, "\n"), "give only the files of one")
}
