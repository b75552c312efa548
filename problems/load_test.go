package problems_test

import (
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/problems"
)

func TestAPlainFolderIsAProblem(t *testing.T) {
	files{
		"sum/10.in": "\ufeffa\r\nb", "sum/10.out": "\xff\xfec\x00\r\x00\n\x00",
		"sum/2.IN": "", "sum/2.Ans": "d\r\x1a", "sum/2.out": "mine",
		"sum/Sample1.in": "-> ../shared.txt", "sum/Sample1.ans": "e", "shared.txt": "s",
		"sum/data/sample/x.y.in": "f", "sum/data/sample/x.y.ans": "g",
		"sum/._2.in": "", "sum/__MACOSX/3.in": "", "sum/.git/4.in": "", "sum/2.in~": "", "sum/~$2.in": "",
		"sum/a.out": "\x7fELF\x02\x01\x01\x00", "sum/main.cpp": "", "sum/5.in.txt": "",
	}.enter(t)
	p, err := problems.Load("sum/")
	must(t, err)
	t.Chdir("/")
	equal(t, describeTests(t, p), []string{"2||d\n", "10|a\nb\n|c\n", "data/sample/x.y*|f\n|g\n", "Sample1*|s\n|e\n"})
	equal(t, p.ID, "sum")
	equal(t, p.Limits, problems.Limits{Time: 2 * time.Second, Memory: 256 << 20})
	equal(t, p.Checker, problems.Checker{Kind: problems.Tokens})
	equal(t, p.Warnings, []string{
		"sum/5.in.txt is ignored: drop the .txt from its name to make it a test file",
		"sum/2.out is ignored: sum/2.Ans is the answer",
	})
}

func TestLoadTakesAYAMLFileOfOneProblem(t *testing.T) {
	files{"p/problems.yaml": "problems: [{id: one, tests: [{input: a, answer: b}]}]", "p/stray.in": ""}.enter(t)
	for _, path := range []string{"p", "p/problems.yaml"} {
		p, err := problems.Load(path)
		must(t, err)
		equal(t, describeTests(t, p), []string{"test-1|a\n|b\n"})
	}
}

func TestBadFoldersNameTheFile(t *testing.T) {
	for want, tree := range map[string]files{
		"p does not exist":                          {},
		"p is not a problem":                        {"p": ""},
		"p holds no tests":                          {"p/notes.md": ""},
		"p/sub/1.in has no answer: add 1.ans":       {"p/sub/1.in": ""},
		"p/2.out has no input: add 2.in":            {"p/1.in": "", "p/1.out": "", "p/2.out": ""},
		"p/a.out has no input":                      {"p/a.out": "42"},
		`p/\x1b[2J.in has no answer`:                {"p/\x1b[2J.in": ""},
		"p/1.in does not exist: it is a broken":     {"p/1.in": "-> gone", "p/1.ans": ""},
		"p/a/loop links to a folder that holds it":  {"p/a/loop": "-> .."},
		"p describes 2 problems (a, b): pass it as": {"p/problems.yml": "problems: [&a {id: a, tests: [{input: a, answer: b}]}, {<<: *a, id: b}]"},
	} {
		t.Run(want, func(t *testing.T) {
			tree.enter(t)
			_, err := problems.Load("p")
			wantError(t, err, want)
		})
	}
}

func TestPipesAreRefusedWithoutWaiting(t *testing.T) {
	files{"p/1.ans": ""}.enter(t)
	must(t, syscall.Mkfifo("p/1.in", 0o644))
	_, err := problems.Load("p")
	wantError(t, err, "p/1.in is a pipe")
	_, err = problems.LoadCatalogue("p/1.in")
	wantError(t, err, "p/1.in is a pipe")
	for _, path := range []string{"p", "p/1.in"} {
		_, err = problems.ReadProgram(path)
		wantError(t, err, "p/1.in is a pipe")
	}
}

func TestDataRemovedAfterLoadingIsAnError(t *testing.T) {
	files{"p/1.in": "", "p/1.ans": ""}.enter(t)
	p, err := problems.Load("p")
	must(t, err)
	must(t, os.Remove("p/1.ans"))
	_, err = p.Tests[0].Answer.Open()
	wantError(t, err, "p/1.ans does not exist")
}
