package problems_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/onlinejudge/onlinejudge/problems"
)

// loadText loads text as a catalogue named f, with a few files beside it.
func loadText(text string) (*problems.Catalogue, error) {
	return problems.LoadCatalogueFS(fstest.MapFS{
		"f": {Data: []byte(text)}, "ref.py": {}, "t/1.in": {}, "t/1.ans": {}, "half/1.in": {},
		"s.pdf": {Data: []byte("%PDF-1.7")},
	}, "f")
}

func TestBadCataloguesGivePlaceAndCause(t *testing.T) {
	const problem = "problems:\n- id: a\n  tests: [dir: t]\n" // the next line is 4
	const test = "problems:\n- id: a\n  tests:\n  - "         // this line is 4
	for _, c := range []struct{ text, want string }{
		{"", `f:1:1: the key "problems" is missing`},
		{"problems: []", "f:1:11: there are no problems"},
		{"novelty: 1\nversion: 2", "f:2:10: version 2 is newer than this judge"},
		{"version: 0", "f:1:10: there is no version 0"},
		{"problems: [title: a]", `f:1:12: the key "id" is missing`},
		{"problems: [id: ../a]", `f:1:16: bad id "../a"`},
		{"problems: [id: a]", `f:1:16: problem "a" has no tests`},
		{problem + "- id: A", `f:4:7: duplicate id "A", first given on line 2`},
		{problem + "  id: b", `f:4:3: duplicate key "id"`},
		{problem + "---\n" + problem, "f:4:1: a second document"},
		{problem + "\ttitle: a", "f:4:1: a tab indents"},
		{problem + `  title: "\e[2J"`, "f:4:10: the title holds a control character"},
		{problem + "  limits: {memroy: 1M}", `f:4:12: unknown key "memroy" (did you mean "memory"?)`},
		{problem + "  limits: {time: 2}", `f:4:18: "2" has no unit`},
		{problem + "  limits: {memory: 2s}", `f:4:20: "2s" has an unknown unit`},
		{problem + "  limits: {time: 1s, memory: 256KB}", "f:4:30: the memory limit is"},
		{problem + "  limits: {time: 90000s}", "f:4:18: the time limit is"},
		{problem + "  checker: float", `f:4:12: unknown checker "float" (did you mean "floats"?)`},
		{problem + "  checker: {knid: exact}", `f:4:13: unknown key "knid"`},
		{problem + "  checker: {kind: exact, absolute: 1}", "f:4:19: the exact checker takes no tolerance"},
		{problem + "  checker: {relative: -1}", "f:4:23: a tolerance cannot be negative"},
		{problem + "  reference: rfe.py", `f:4:14: rfe.py does not exist (did you mean "ref.py"?)`},
		{problem + "  reference: {language: go}", `f:4:14: the key "path" is missing`},
		{problem + `  reference: ""`, `f:4:14: "" is not a path`},
		{problem + "  statement: |\n    Add them.\n", `f:4:14: "Add them.\n" is not a path`},
		{problem + "  statement: s.pdf", "f:4:14: s.pdf is not text"},
		{problem + "  statement: t", "f:4:14: t is a folder"},
		{problem + "  solutions: ref.py", "f:4:14: ref.py is not a folder"},
		{test + "input: a", `f:4:5: test "test-1" has no answer`},
		{test + "{dir: t, points: -1}", "f:4:22: the points are -1"},
		{test + "{dir: t, points: 0}", "f:4:3: every test of the problem has 0 points"},
		{test + "{dir: t, points: 0, group: g}\n  groups: [{name: g, points: 1, score: sum}]", "f:5:19: every test of group g has 0"},
		{test + "{dir: t, points: 2, group: g}\n  groups: [{name: g, points: 1}]", `f:4:22: group "g" scores its worst test`},
		{test + "answer: a", "f:4:5: this test has no input"},
		{test + "{input: a, dir: t}", "f:4:5: this test has more than one of"},
		{test + "{dir: t, name: a}", `f:4:5: the files in a "dir" give the names`},
		{test + "dir: half", "f:4:10: half/1.in has no answer"},
		{test + "dir: gone", "f:4:10: gone does not exist"},
		{test + "dir: t\n  - {name: 1, input: a, answer: b}", `f:5:12: duplicate test name "1", first given on line 4`},
		{test + "{name: ../a, input: a, answer: b}", `f:4:12: bad test name "../a"`},
		{test + "{generate: [1], answer: b}", "f:4:16: there is no generator"},
		{test + "{generator: ref.py}", `f:4:5: this test has "generator" but no "generate"`},
		{test + `{generate: ["\0"], generator: ref.py, answer: b}`, "f:4:16: an argument holds a NUL"},
		{test + "answer: #1 7", `f:4:12: "answer" is blank`},
		{test + "answer: Case #1: 7", `f:4:13: YAML would cut "answer" off at the #`},
		{test + "answer: [1, 2]", `f:4:13: expected text in "answer", but found a list: put the text in quotes`},
		{test + "input:\n      1 2\n      3 4", `f:5:7: YAML would join the lines of "input"`},
		{test + "input: >\n      1 2\n      3 4", `f:4:12: YAML would join the lines of "input"`},
		{strings.Repeat("#", 2<<20+1), "f: the file is over the limit of 2 MiB"},
	} {
		_, err := loadText(c.text)
		wantError(t, err, c.want)
	}
}

func TestInlineDataThatNamesAFileGetsAWarning(t *testing.T) {
	catalogue, err := loadText("problems:\n- id: a\n  tests:\n  - {input: t/1.in, answer: t/1.ans}\n  - {input: t, answer: t/2.ans}")
	must(t, err)
	const rest = `, not the file of that name: to read tests from files, name their folder with "dir"`
	equal(t, catalogue.Problems[0].Warnings, []string{`f:4:5: "input" is the text "t/1.in"` + rest, `f:4:5: "answer" is the text "t/1.ans"` + rest})
}
