package problems_test

import (
	"strings"
	"testing"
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
