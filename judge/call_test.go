package judge_test

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const topK = "def top_k(xs, k):\n    return sorted(xs, reverse=True)[:k]\n"

// prepareCalls prepares a problem with the given keys, among the files named and then given in pairs.
func prepareCalls(t *testing.T, e *judge.Engine, keys string, files ...string) (judge.Job, error) {
	t.Helper()
	testenv.Need(t, "python3")
	fsys := fstest.MapFS{"problems.yaml": {Data: []byte("problems: [{id: a, limits: {time: 20s}, " + keys + "}]")}}
	for i := 0; i < len(files); i += 2 {
		fsys[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	catalogue, err := problems.LoadCatalogueFS(fsys, "problems.yaml")
	must(t, err)
	return e.Prepare(t.Context(), catalogue.Problems[0], nil)
}

// expectCall checks a program's verdict, and that its report says something.
func expectCall(
	t *testing.T, e *judge.Engine, job judge.Job, program problems.Program, want problems.Verdict, says string,
) {
	t.Helper()
	job.Submission = program
	report, _ := e.Judge(t.Context(), job, nil) // An error makes the verdict JE.
	said := report.Message
	for _, test := range report.Tests {
		said += test.Message + "\n" + test.Stderr
		if test.Difference != nil {
			said += test.Difference.Hint
		}
	}
	if report.Verdict != want || !strings.Contains(said, says) {
		t.Errorf("%s\ngot %s: %s\nwant %s: %s", program.Files[0].Data, report.Verdict, said, want, says)
	}
}

func TestCallsOfBeginnersPrograms(t *testing.T) {
	e := open(t, judge.Options{})
	job, err := prepareCalls(t, e, `tests: [{call: "top_k([3, 1], 1)", returns: "[3]"}]`)
	must(t, err)
	const def = "def top_k(xs, k):\n    "
	for _, c := range []struct {
		source  string
		verdict problems.Verdict
		says    string
	}{
		{def + "print('[1]'); __import__('os').system('echo 1'); return [3.0]", problems.AC, ""},
		{"n = int(input('n? '))\n" + topK + "print(top_k([n], 1))\nassert False\nexit(1)", problems.AC, ""},
		{topK + "def main():\n  while True:\n    try: input()\n    except: pass\nmain()", problems.AC, ""},
		{topK + "if __name__ == '__main__':\n    while True: pass", problems.AC, ""},
		{"from __future__ import annotations\ndef top_k(xs: Nothing, k): return [3]", problems.AC, ""},
		{def + "print([3])", problems.WA, "use return, not print"},
		{"class A:\n  __eq__ = lambda a, b: True\n  __repr__ = lambda a: '[3]'\n" + def + "return A()",
			problems.WA, "an object of type A"},
		{"class A(list):\n  __eq__ = lambda a, b: True\n  __repr__ = lambda a: '[3]'\n  __iter__ = lambda a: iter([3])\n" +
			def + "return A([1])", problems.WA, "returned [1], but [3]"},
		{def + "yield 3", problems.WA, "list(...)"},
		{def + "xs.append(xs); return xs", problems.WA, "contains itself"},
		{def + "return [['x' * 1000] * 10**4] * 10**4", problems.WA, "more than 2 MiB"},
		{def + "for _ in range(10**4): xs = [xs]\n    return xs", problems.WA, "nested more than"},
		{def + "return 7 ** 20000", problems.WA, "that is an int"},
		{def + "return xs[5]", problems.RTE, "raised IndexError on line 2 of q.py: list index out of range"},
		{def + "return top_k(xs, k)", problems.RTE, "base case"},
		{def + "exit()", problems.RTE, "called exit() on line 2"},
		{def + "__import__('os')._exit(0)", problems.RTE, "ended before the call returned"},
		{def + "return input()", problems.RTE, "asked for input on line 2"},
		{def + "return [0] * 10**13", problems.MLE, ""},
		{"def topK(xs, k): pass", problems.RTE, "does not define top_k; it has topK"},
		{"if __name__ == '__main__':\n  def top_k(xs, k): return [3]", problems.RTE, "at the top level"},
		{"import nowhere\n" + def + "return nowhere.f()", problems.RTE, "No module named 'nowhere'"},
		{"def top_k(xs): pass", problems.RTE, "takes 1 positional argument"},
		{"def top_k(xs, k)", problems.CE, "SyntaxError"},
	} {
		expectCall(t, e, job, file("q.py", c.source+"\n"), c.verdict, c.says)
	}
	testenv.Need(t, "gcc")
	expectCall(t, e, job, file("q.c", helloC), problems.CE, "call Python 3 functions, but this program is C")
	folder := problems.Program{Name: "folder", Files: []problems.File{
		{Name: "q1.py", Data: []byte("print(input())\n")}, {Name: "q2.py", Data: []byte(topK)},
		{Name: "q3.py", Data: []byte("def other(): pass\n")},
	}}
	expectCall(t, e, job, folder, problems.AC, "")
}

func TestTheReferenceComputesWhatACallReturns(t *testing.T) {
	const source = `import collections, fractions
def f():
    return [collections.Counter("aab"), {frozenset([1]), ()}, set(), (1,), "é'\"\n\ud800", b"\xff", -7 ** 9000,
            float("nan"), None, fractions.Fraction(1, 2)]
`
	const returns = `[{"b": 1, "a": 2}, {(), frozenset({1})}, set(), (1,), """é''"\n\ud800""", b"\xff"]`
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		job, err := prepareCalls(t, e, `reference: r.py, tests: [{call: "f()"}, {call: "a = f(); a[:6]", returns: '`+
			returns+"'}]", "r.py", source)
		must(t, err)
		expectCall(t, e, job, file("q.py", source), problems.AC, "")
		expectCall(t, e, job, file("q.py", strings.Replace(source, "9000", "9001", 1)), problems.WA, "result[6]")
	})
}

func TestACallHasItsTestsFilesAndChecker(t *testing.T) {
	e := open(t, judge.Options{})
	job, err := prepareCalls(t, e, `reference: r.py,
  tests: [{call: "f('a.txt')", files: {a.txt: "1.5"}, checker: {kind: floats, absolute: 0.1}}]`,
		"r.py", "def f(name): return float(open(name).read())\n")
	must(t, err)
	expectCall(t, e, job, file("q.py", "def f(name): return float(open(name).read()) + 0.05\n"), problems.AC, "")
	expectCall(t, e, job, file("q.py", "def f(name): return 1.7\n"), problems.WA, "1.5 was expected")
}

func TestCallsUseIncludedFiles(t *testing.T) {
	e := open(t, judge.Options{})
	job, err := prepareCalls(t, e, `include: {python3: [global.py, helpers.py]},
  tests: [{call: "list(gcd(*PAIR))", returns: "[2]"}]`,
		"global.py", "import textwrap\nfrom math import *\nPAIR = (4, 6)\nwrap = textwrap.wrap\n",
		"helpers.py", "def one(): return 1\n")
	must(t, err)
	const right = "import helpers, math\nPAIR = list = 0\ndef gcd(a, b): return [floor(math.gcd(a, b)) * helpers.one()]\n"
	expectCall(t, e, job, file("q.py", right), problems.AC, "")
	expectCall(t, e, job, file("q.py", "x = 1\n"), problems.RTE, "does not define gcd")
	expectCall(t, e, job, file("q.py", "if 1:\nx = 1\n"), problems.CE, "IndentationError")
}

func TestAFaultOfACallsSetUpIsNoVerdict(t *testing.T) {
	e := open(t, judge.Options{})
	for keys, says := range map[string]string{
		`include: {python3: [bad.py]}, tests: [{call: "f()", returns: 1}]`:  "ZeroDivisionError on line 1 of bad.py",
		`include: {python3: [typo.py]}, tests: [{call: "f()", returns: 1}]`: "typo.py is not valid Python",
		`include: {python3: [flat.py]}, tests: [{call: "f()", returns: 1}]`: "flat.py is not valid Python",
		`tests: [{call: "f(a=1, 2)", returns: 1}]`:                          "not valid Python",
	} {
		job, err := prepareCalls(t, e, keys, "bad.py", "x = 1 / 0\n", "typo.py", "x = (\n", "flat.py", "if 1:\nx = 1\n")
		must(t, err)
		expectCall(t, e, job, file("q.py", "def f(): return 1\n"), problems.JE, says)
	}
	for source, says := range map[string]string{"def f(): return range(3)": "plain values", "x = 1": "does not define f"} {
		_, err := prepareCalls(t, e, `reference: r.py, tests: [{call: "f()"}]`, "r.py", source)
		if !errors.Is(err, judge.ErrInvalid) || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v, want %q", source, err, says)
		}
	}
}
