package judge_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// prepareSuite prepares a problem with those keys, in a folder with the files.
func prepareSuite(t *testing.T, e *judge.Engine, keys string, files map[string]string) (judge.Job, error) {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		write(t, dir, name, content)
	}
	write(t, dir, "problems.yaml", "version: 1\nproblems:\n  - {id: p, "+keys+"}\n")
	catalogue, err := problems.LoadCatalogue(filepath.Join(dir, "problems.yaml"))
	must(t, err)
	return e.Prepare(t.Context(), catalogue.Problems[0], nil)
}

// expectCases requires the tests' verdicts in order, or "CE", and the words somewhere in the messages.
func expectCases(t *testing.T, e *judge.Engine, job judge.Job, program problems.Program, want string, words ...string) judge.Report {
	t.Helper()
	job.Submission = program
	report, err := e.Judge(t.Context(), job, nil)
	must(t, err)
	var verdicts []string
	text := report.Message + strings.Join(report.Notes, "\n")
	for _, test := range report.Tests {
		verdicts = append(verdicts, string(test.Verdict))
		text += "\n" + test.Name + ": " + test.Message
	}
	if report.Verdict == problems.CE {
		verdicts = []string{"CE"}
	}
	if got := strings.Join(verdicts, " "); got != want {
		t.Errorf("got %s, want %s\n%+v", got, want, report)
	}
	contains(t, text, words...)
	if strings.Contains(text, "SECRET") {
		t.Errorf("a line of the test file is shown:\n%s", text)
	}
	return report
}

func expectSkipped(t *testing.T, job judge.Job, want int) {
	t.Helper()
	if got := job.Suites[0].Skipped; got != want {
		t.Errorf("%d cases are counted as skipped, want %d", got, want)
	}
}

const (
	statsTests = `import pytest, unittest
from stats import mean, top
@pytest.mark.parametrize("xs, want", [([1, 2], 1.5), ([], 0)])
def test_mean(xs, want):
    assert mean(xs) == want  # SECRET
@pytest.mark.skip
def test_later(): pass
class T(unittest.TestCase):
    def test_top(self): self.assertEqual(top([1, 3]), 3)
`
	goodMean = "def mean(x): return sum(x) / len(x) if x else 0\n"
	goodTop  = "def top(x): return max(x)\n"
)

func TestPytestJudgesEachCase(t *testing.T) {
	testenv.Need(t, "python3", "pytest-3")
	e := open(t, judge.Options{})
	job, err := prepareSuite(t, e, "limits: {time: 200ms, memory: 64MiB}, tests: [{pytest: test_stats.py, weights: {test_top: 2}}]",
		map[string]string{"test_stats.py": statsTests})
	must(t, err)
	onEmpty := func(action string) problems.Program {
		return file("hw.py", "import os, sys, time, pytest\n"+goodTop+"def mean(x):\n    if x: return 1.5\n    "+action+"\n")
	}
	report := expectCases(t, e, job, onEmpty("return 7"), "AC WA AC", "test_stats/test_mean[xs1-0]: assert 7 == 0")
	if report.Score != 75 {
		t.Errorf("the score is %g, want 75", report.Score)
	}
	expectCases(t, e, job, onEmpty("while True: pass"), "AC TLE AC")
	expectCases(t, e, job, onEmpty("time.sleep(60)"), "AC TLE AC", "wall-clock")
	expectCases(t, e, job, onEmpty("sys.stdout.close(); sys.stderr.close(); return 0"), "AC AC AC")
	expectCases(t, e, job, onEmpty(`print("1 passed\npass\ttest_mean#2\t0\t", file=sys.stderr); exit(0)`), "AC RTE AC", "exit()")
	expectCases(t, e, job, onEmpty("os._exit(0)"), "AC RTE AC", "before the case had finished")
	expectCases(t, e, job, onEmpty("pytest.skip()"), "AC WA AC", "skipped")
	expectCases(t, e, job, file("stats.py", goodMean), "AC AC RTE", "does not define top")
	expectCases(t, e, job, file("stats.py", goodMean+"print('x' * 10**6)\nn = input()\n"+goodTop+"exit()\n"), "AC AC AC", "reads input")
	expectCases(t, e, job, file("stats.py", goodMean+"assert mean([1]) == 2\n"+goodTop), "AC AC AC", "raises an exception")
	expectCases(t, e, job, file("stats.py", goodMean+"top = 1 / 0\n"), "AC AC RTE", "raised:\nZeroDivisionError")
	expectCases(t, e, job, file("stats.py", goodMean+"open('absent')\ndef top(x): pass\n"), "AC AC RTE", "No such file")
	expectCases(t, e, job, file("stats.py", "def mean(:\n"), "CE", "SyntaxError")
	// A compile error and the notes are shown even if the cases are hidden.
	expectCases(t, e, job, file("stats.py", "from __main__ import emit\nemit('syntax', text='SECRET')\nemit('script', 'SECRET')\n"+
		goodMean+goodTop), "AC AC AC")
	expectCases(t, e, job, file("stats.py", "import os\nos._exit(0)\n"), "RTE RTE RTE", "before the case had started")
	expectCases(t, e, job, file("stats.c", helloC), "CE", "are for Python")
	expectCases(t, e, job, folder(map[string]string{
		"src/Stats.py": goodMean + "def top(x): return 0\n", "other.py": "", "test_stats.py": "def test_mean(): pass\n",
		"conftest.py": "import os\nos._exit(0)\n", "pytest.py": "", "unittest.py": "", "pytest.ini": "[pytest]\naddopts=--co\n",
	}), "AC AC WA", "0 != 3")
	job.Limits.Time = roomy.Time
	expectCases(t, e, job, onEmpty("return b'x' * (200 << 20)"), "AC MLE AC")
}

func TestPytestFindsAPackage(t *testing.T) {
	testenv.Need(t, "python3", "pytest-3")
	e := open(t, judge.Options{})
	type tree = map[string]string
	const size, relative = "def size(): return 0\n", "from .base import size\n"
	for _, c := range []struct {
		keys, imports string
		uploads       []tree
	}{
		{"", "from shop.cart import size", []tree{
			{"cart.py": size},
			{"hw.py": size},
			{"__init__.py": "", "cart.py": relative, "base.py": size},
			{"Cart.py": "from base import size\n", "base.py": size},
			{"cart.py": "from shop.shop import size\n", "shop.py": size},
			{"hw/src/shop/cart.py": size, "hw/src/shop.py": "", "hw/shop/test_cart.py": ""},
		}},
		{", modules: [shop.sale.cart]", "if False: import absent\nfrom shop.sale.cart import size", []tree{
			{"cart.py": size},
			{"sale/cart.py": "from ..base import size\n", "base.py": size},
		}},
		{"", "from shop import cart\ndef size(): return cart.size()", []tree{
			{"cart.py": size},
			{"cart.py": "class cart:\n " + size},
		}},
		{"", "from shop import size", []tree{
			{"__init__.py": "from .shop import size\n", "shop.py": relative, "base.py": size},
			{"__init__.py": "import os\n", "shop.py": size},
		}},
	} {
		job, err := prepareSuite(t, e, "tests: [{pytest: t.py"+c.keys+"}]", tree{"t.py": c.imports + "\ndef test_a(): assert size() == 0\n"})
		must(t, err)
		for _, upload := range c.uploads {
			expectCases(t, e, job, folder(upload), "AC")
		}
	}
}

func TestUnitTestsMayStartManyThreads(t *testing.T) {
	testenv.Need(t, "python3", "pytest-3")
	e := open(t, judge.Options{})
	job, err := prepareSuite(t, e, "tests: [{pytest: t.py}]", map[string]string{"t.py": `import bank, threading
def test_race():
    barrier = threading.Barrier(300)
    threading.stack_size(1 << 18)
    for _ in range(299): threading.Thread(target=barrier.wait).start()
    barrier.wait()
`})
	must(t, err)
	expectCases(t, e, job, file("bank.py", "x = 1\n"), "AC")
}

func TestTheSubmissionCannotShortenTheListOfCases(t *testing.T) {
	testenv.Need(t, "python3", "pytest-3")
	e := open(t, judge.Options{})
	job, err := prepareSuite(t, e, "reference: shapes.py, tests: [{pytest: t.py}]", map[string]string{
		"shapes.py": "SIDES = [3, 4]\n",
		"t.py":      "import pytest, shapes\n@pytest.mark.parametrize('n', shapes.SIDES)\ndef test_side(n): assert n > 2\n",
	})
	must(t, err)
	expectCases(t, e, job, file("a.py", "SIDES = [3]\n"), "AC WA", "test_side[4]: the case did not report")
}

func TestAMissingFrameworkIsNoVerdict(t *testing.T) {
	testenv.Need(t, "python3", "pytest-3")
	const tests = "tests: [{pytest: test_stats.py}]"
	files := map[string]string{"test_stats.py": statsTests}
	job, err := prepareSuite(t, open(t, judge.Options{}), tests, files)
	must(t, err)
	// This Python sees neither its own packages nor Debian's.
	bare := open(t, judge.Options{LanguageFile: languageFile(t, `  - id: python3
    run: [python3, -B, -S, -c, "import runpy, sys; sys.path_importer_cache['/usr/lib/python3/dist-packages'] = None;
      del sys.argv[0]; runpy.run_path(sys.argv[0])", "{dir}/{main}"]`)})
	job.Submission = file("stats.py", goodMean+goodTop)
	_, listingErr := prepareSuite(t, bare, tests, files)
	for _, err := range []error{expectFailure(t, bare, job), listingErr} {
		if !errors.Is(err, judge.ErrNoToolchain) || !strings.Contains(err.Error(), "sudo apt install python3-pytest") {
			t.Errorf("got the error %v, want the command that installs pytest", err)
		}
	}
	job, err = prepareSuite(t, bare, "tests: [{suite: [python3, -m, no_such_runner], report: out.xml, cases: [a]}]", nil)
	must(t, err)
	job.Submission = file("stats.py", goodMean)
	contains(t, expectFailure(t, bare, job).Error(), "No module named no_such_runner", "install")
}

func TestSuitesMixWithOtherTestsInGroups(t *testing.T) {
	testenv.Need(t, "python3", "pytest-3")
	job, err := prepareSuite(t, open(t, judge.Options{}), `limits: {time: 200ms},
      groups: [{name: a, points: 60, score: sum}, {name: b, points: 40}],
      tests: [{pytest: test_stats.py, group: a}, {input: "", answer: hi, group: b}]`,
		map[string]string{"test_stats.py": statsTests})
	must(t, err)
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		program := file("a.py", goodMean+"def top(x):\n    while True: pass\nprint('hi')\n")
		if report := expectCases(t, e, job, program, "AC AC TLE AC"); report.Score != 80 {
			t.Errorf("the score is %g, want 80", report.Score)
		}
	})
}

func TestFaultsInATestFileAreTheSetUps(t *testing.T) {
	testenv.Need(t, "python3", "pytest-3", "javac", "go")
	e := open(t, judge.Options{})
	for _, c := range []struct{ entry, name, source, want string }{
		{"pytest: t.py", "t.py", "import stats\ndef test_a(:\n", "SyntaxError"},
		{"pytest: t.py", "t.py", "import stats\ndef test_a(): assert meen\n", "the name meen"},
		{"pytest: t.py", "t.py", "import stats\ndef test_a(mocker): pass\n", "the fixture mocker"},
		{"pytest: t.py", "t.py", "import stats\nasync def test_a(): pass\n", "is async"},
		{"pytest: t.py", "t.py", "import stats, no_such_library\n", "no_such_library"},
		{"pytest: t.py", "t.py", "from statistics import mean\ndef test_a(): pass\n", "modules: ["},
		{"pytest: t.py, weights: {test_tpo: 2}", "t.py", statsTests, `did you mean "test_top"`},
		{"junit: T.java", "T.java", "import org.junit.*; public class T { @Test public void a() { assertTrue(true); } }", "assertTrue"},
		{"gotest: a_test.go", "a_test.go", "package a\nimport \"testing\"\nfunc TestA(t *testing.T) { t.Fial(F()) }\n", "Fial"},
		{"gotest: a_test.go", "a_test.go", "package a\nimport \"testing\"\nfunc TestA(t *testing.T) { fmt.Print(F()) }\n", "fmt"},
	} {
		_, err := prepareSuite(t, e, "tests: [{"+c.entry+"}]", map[string]string{c.name: c.source})
		if !errors.Is(err, judge.ErrInvalid) && !errors.Is(err, judge.ErrNoToolchain) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gave the error %v, want one with %q", c.source, err, c.want)
		}
	}
}

func counter(add string) string {
	return "public class Counter { int n; public int add(int k) { " + add + " return n += k; } }\n"
}

func TestJUnit4(t *testing.T) {
	testenv.Need(t, "javac", "java")
	e := open(t, judge.Options{})
	job, err := prepareSuite(t, e, "limits: {time: 500ms}, tests: [{junit: CounterTest.java}]", map[string]string{"CounterTest.java": `import org.junit.*;
public class CounterTest {
    @Test public void one() { Assert.assertEquals(1, new Counter().add(1)); } // SECRET
    @Test(timeout = 60000) public void two() { Assert.assertEquals(2, new Counter().add(2)); }
    @Ignore @Test public void later() {}
    @Test public void three() { Assert.assertEquals(3, new Counter().add(3)); }
    @Test public void four() { Assert.assertEquals(4, new Counter().add(4)); }
}`})
	must(t, err)
	expectSkipped(t, job, 1)
	expectCases(t, e, job, folder(map[string]string{
		"hw/Counter.java":     "package hw;\n" + counter("if (k == 1) return 9; if (k == 2) System.exit(0); while (k == 3) {} System.out.close();"),
		"hw/CounterTest.java": "package hw;\nimport org.junit.*;\npublic class CounterTest { @Test public void one() {} }\n",
		"hw/Assert.java":      "package hw;\nclass Assert { static void assertEquals(int a, int b) {} }\n",
	}), "WA RTE TLE AC", "CounterTest/one: expected:<1> but was:<9>")
	expectCases(t, e, job, file("good.java", "public class Counter {}\n"), "CE", "method add(int)")
}

func TestJUnit5(t *testing.T) {
	testenv.Need(t, "javac", "java")
	e := open(t, judge.Options{})
	files := map[string]string{"ref.java": counter(""), "CounterTest.java": `import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;
class CounterTest {
    @ParameterizedTest @ValueSource(ints = {1, 2, 3}) void adds(int k) { Assertions.assertEquals(k, new Counter().add(k)); }
    @Disabled @Test void later() {}
    @Nested class Fresh { @Test void zero() { Assertions.assertEquals(0, new Counter().add(0)); } }
}`}
	program := file("good.java", counter("if (k == 2) k /= 0;"))
	job, err := prepareSuite(t, e, "reference: ref.java, tests: [{junit: CounterTest.java}]", files)
	must(t, err)
	expectSkipped(t, job, 1)
	expectCases(t, e, job, program, "AC RTE AC AC", "adds[2]: ArithmeticException: / by zero (Counter.java, line 1)")
	job, err = prepareSuite(t, e, "tests: [{junit: CounterTest.java}]", files)
	must(t, err)
	expectCases(t, e, job, program, "RTE AC", "Fresh.zero")
}

func TestGoTest(t *testing.T) {
	testenv.Need(t, "go")
	e := open(t, judge.Options{})
	double := func(body string) string {
		return "package main\nimport \"os\"\nfunc main() { os.Exit(1) }\nfunc Double(n int) int {\n" + body + "\nreturn 2 * n }\n"
	}
	job, err := prepareSuite(t, e, "limits: {time: 200ms}, reference: ref.go, tests: [{gotest: calc_test.go}]", map[string]string{
		"ref.go": double(""), "calc_test.go": `package calc
import ("fmt"; "os"; "testing")
func TestMain(m *testing.M) { os.Exit(m.Run()) }
func TestZero(t *testing.T) { if Double(0) != 0 { t.Error(Double(len("SECRET"))) } }
func TestLater(t *testing.T) { t.Skip() }
func TestTable(t *testing.T) {
	for _, n := range []int{1, 2, 3, 4} {
		t.Run(fmt.Sprint(n), func(t *testing.T) { if got := Double(n); got != 2*n { t.Errorf("got %d", got) } })
	}
}`})
	must(t, err)
	expectSkipped(t, job, 1)
	expectCases(t, e, job, folder(map[string]string{
		"calc.go": double("if n == 0 { println(`--- PASS: TestZero (0.00s)`); os.Exit(0) }; if n == 1 { return 5 }; " +
			"if n == 2 { panic(`no`) }; for n == 3 {}; println(`--- FAIL: TestTable/4 (0.00s)`)"),
		"own_test.go": "package main\nfunc TestMain() {}\n",
	}), "RTE WA RTE TLE AC", "TestTable/1: got 5", "panic: no (calc.go, line 5)")
	expectCases(t, e, job, file("a.go", "package calc\nfunc Double(string) int { return 0 }\n"), "CE", "in argument to Double")
}

func TestCommandThatWritesAReport(t *testing.T) {
	testenv.Need(t, "make", "gcc")
	e := open(t, judge.Options{})
	job, err := prepareSuite(t, e, "reference: ref.c, include: {c: [Makefile, check.c]}, tests: [{suite: [make, check], report: out.xml}]",
		map[string]string{
			"ref.c": "int twice(int n) { return 2 * n; }\n", "Makefile": "check:\n\tgcc -o t check.c twice.c && ./t\n",
			"check.c": `#include <stdio.h>
int twice(int);
int main(void) {
	int right[] = {twice(0) == 0, twice(1) == 2};
	FILE *f = fopen("out.xml", "w");
	fputs("<testsuite>", f);
	for (int i = 0; i < 2; i++) fprintf(f, "<testcase name='n%d'>%s</testcase>", i, right[i] ? "" : "<failure message='wrong'/>");
	fputs("</testsuite>", f);
}`})
	must(t, err)
	expectCases(t, e, job, file("mine.c", "int twice(int n) { return n; }\n"), "AC WA", "n1: wrong")
	expectCases(t, e, job, folder(map[string]string{
		"twice.c": "void exit(int); int twice(int n) { exit(0); }\n", "GNUmakefile": "check:\n",
		"out.xml": "<testsuite><testcase name='n0'/><testcase name='n1'/></testsuite>",
	}), "RTE RTE", "without writing its report")
	expectCases(t, e, job, file("twice.c", `#include <stdio.h>
#include <stdlib.h>
int twice(int n) {
	fputs("<testsuite><testcase name='n0'/><testcase name='n1'/></testsuite>", fopen("out.xml", "w"));
	exit(0);
}`), "RTE RTE", "without writing its report")
}

func TestCommandForEachCase(t *testing.T) {
	e := open(t, judge.Options{})
	// The script puts the report's name together, so that the judge cannot give it another.
	files := map[string]string{"ref.sh": "f() { true; }\n", "check.sh": `# It writes out.xml.
. ./ref.sh
f $1 || failure='<failure>no</failure>'
echo "<testsuite><testcase name='$1'>$failure</testcase></testsuite>" > out.$(echo xml)
`}
	const keys = `reference: ref.sh, include: {default: [check.sh]}, tests: [{suite: [sh, check.sh, "{case}"], cases: [a, b, c], `
	job, err := prepareSuite(t, e, keys+"report: out.xml}]", files)
	must(t, err)
	expectCases(t, e, job, file("s.sh", "f() { [ $1 = a ] && exit 3; [ $1 = c ]; }\n"), "RTE WA AC", "code 3", "b: no")
	if _, err = prepareSuite(t, e, keys+"report: other.xml}]", files); !errors.Is(err, judge.ErrInvalid) {
		t.Errorf("a report that the command never writes gave the error %v", err)
	}
}
