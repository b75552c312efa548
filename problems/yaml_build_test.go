package problems_test

import (
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

func TestBuildRulesAndMemcheckAreRead(t *testing.T) {
	catalogue, err := loadText(`problems:
- id: a
  flags: {c: [-Wall]}
  build: {command: [make], run: [./prog]}
  groups: [{name: g, points: 1, memcheck: true}, {name: h, points: 1}]
  tests:
  - {input: "", answer: "", group: g}
  - {input: "", answer: "", group: g, memcheck: false}
  - {input: "", answer: "", group: h}
  - {dir: t, group: h, memcheck: true}
`)
	must(t, err)
	p := catalogue.Problems[0]
	equal(t, p.Flags, map[string][]string{"c": {"-Wall"}})
	equal(t, *p.Build, problems.Build{Command: []string{"make"}, Run: []string{"./prog"}})
	var checked []bool
	for _, test := range p.Tests {
		checked = append(checked, test.Procedure.Memcheck)
	}
	equal(t, checked, []bool{true, false, false, true})
}

func TestBadBuildRulesAreRefused(t *testing.T) {
	for keys, want := range map[string]string{
		"flags: {c: [-Wall -Werror]}":                               "write [-Wall, -Werror]",
		"flags: {c++: [-Wall]}":                                     `write "cpp"`,
		"build: {command: [make all], run: [./a]}":                  "write [make, all]",
		"build: {command: [make], run: []}":                         "the command is empty",
		"build: {command: [make], run: [./a]}, flags: {java: [-g]}": "only c and cpp take flags",
		"interactor: ref.py":                                        `remove "memcheck"`,
	} {
		_, err := loadText("problems: [{id: a, tests: [{dir: t, memcheck: true}], " + keys + "}]")
		if err == nil || !strings.HasPrefix(err.Error(), "f:1:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", keys, err, want)
		}
	}
}
