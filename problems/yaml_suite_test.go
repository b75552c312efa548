package problems_test

import (
	"os"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

func TestBadUnitTestsAreRefused(t *testing.T) {
	for entry, want := range map[string]string{
		"pytest: ref.py, junit: T.java":                 "exactly one of",
		"junit: ref.py":                                 "ends in .java",
		"pytest: ref.py, answer: x":                     `take no "answer"`,
		"pytest: ref.py, exit_code: 1":                  "do their own checking",
		"pytest: ref.py, modules: [stats.py]":           "with no .py",
		"pytest: ref.py, weights: {a: -1}":              "points",
		"pytest: ref.py, report: out.xml":               `belong to a "suite"`,
		"suite: [make]":                                 "the JUnit XML file that it writes",
		"suite: [make], report: ../out.xml, cases: [a]": "give a relative path",
		"suite: [make], report: out.xml":                `give the problem a "reference"`,
	} {
		_, err := loadText("problems: [{id: a, tests: [{" + entry + "}]}]")
		if err == nil || !strings.HasPrefix(err.Error(), "f:1:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", entry, err, want)
		}
	}
}

func TestUnitTestsThatAreOnlyIncludedBringAWarning(t *testing.T) {
	files{
		"a.py":      "import unittest\nclass T(unittest.TestCase):\n    def test_a(self): pass\n",
		"b.py":      "def test_b():\n    pass\n",
		"T.java":    "public class T { @Test public void one() {} }",
		"a_test.go": "package a\nfunc TestA(t *testing.T) {}\n",
		"plain.py":  "def testable():\n    pass\n",
	}.enter(t)
	const plain = "tests: [{input: a, answer: b}]"
	for rest, want := range map[string]string{
		"{python3: [a.py]}, " + plain:                `{pytest: "a.py"}`,
		"{python3: [b.py]}, " + plain:                `{pytest: "b.py"}`,
		"{java: [T.java]}, " + plain:                 `{junit: "T.java"}`,
		"{go: [a_test.go]}, " + plain:                `{gotest: "a_test.go"}`,
		"{python3: [plain.py]}, " + plain:            "",
		"{python3: [a.py]}, tests: [{pytest: b.py}]": "",
	} {
		must(t, os.WriteFile("problems.yaml", []byte("problems: [{id: a, include: "+rest+"}]"), 0o644))
		p, err := problems.Load(".")
		must(t, err)
		if got := strings.Join(p.Warnings, "\n"); !strings.HasSuffix(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: got the warnings %q, want one that ends with %q", rest, got, want)
		}
	}
}
