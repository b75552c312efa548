package problems_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/problems"
)

const fullCatalogue = `version: 1
problems:
  - id: sum
    title: Add up
    statement: sum.md
    limits: &limits {time: 1.5 s, memory: 64MB}
    reference: {path: sol/main.go, language: go}
    generator: gen.py
    solutions: sol
    tests:
      - {name: first, sample: true, input: "1 2\r\n3", answer: 010}
      - input: |
          #1
           two
        answer: 1.50 # a comment
      - {input: "", answer: null}
      - dir: tests\more
      - generate: [010, 1.0, yes, "a b"]
      - {generate: [], generator: sol/main.go, answer: x}
  - id: bare
    limits: {<<: *limits, time: 3s, output: 1K}
    tests: [{dir: samples}, {dir: secret}, {dir: open, sample: true}]
`

var fullFiles = files{
	"problems.yaml": fullCatalogue, "sum.md": "\ufeffAdd.\r\nPrint.", "gen.py": "", "sol/main.go": "package main",
	"sol/wrong_answer/b.py": "", "sol/wrong_answer/README.md": "", "sol/accepted/pair/a.c": "", "sol/accepted/pair/a.h": "",
	"sol/brute_force/slow.py": "", "sol/acepted/x.py": "",
	"tests/more/1.in": "i", "tests/more/sample.in": "j", "tests/more/sample.ans": "k",
	"samples/1.in": "a", "samples/1.ans": "b", "secret/1.in": "c", "secret/1.ans": "d", "open/1.in": "e", "open/1.ans": "f",
}

func TestACatalogueLoadsAlikeFromDiskAndFS(t *testing.T) {
	fullFiles.enter(t)
	dir, err := os.Getwd()
	must(t, err)
	onDisk, err := problems.LoadCatalogue(".")
	must(t, err)
	inFS, err := problems.LoadCatalogueFS(os.DirFS("."), "problems.yaml")
	must(t, err)
	equal(t, []string{onDisk.Problems[0].Dir, inFS.Problems[0].Dir}, []string{dir, ""})
	for _, catalogue := range []*problems.Catalogue{onDisk, inFS} {
		sum, bare := catalogue.Problems[0], catalogue.Problems[1]
		equal(t, []string{sum.Title, sum.Statement, bare.Title}, []string{"Add up", "Add.\nPrint.\n", "bare"})
		equal(t, sum.Limits, problems.Limits{Time: 1500 * time.Millisecond, Memory: 64 << 20})
		equal(t, bare.Limits, problems.Limits{Time: 3 * time.Second, Memory: 64 << 20, Output: 1024})
		equal(t, sum.Reference, &problems.Program{Name: "sol/main.go", Language: "go", Files: []problems.File{{Name: "main.go", Data: []byte("package main")}}})
		equal(t, describeTests(t, sum), []string{
			"first*|1 2\n3\n|010\n", "test-2|#1\n two\n|1.50\n", "test-3||null\n", "1|i\n|none", "sample*|j\n|k\n",
			`test-5|gen.py["010" "1.0" "yes" "a b"]|none`, "test-6|sol/main.go[]|x\n",
		})
		equal(t, describeTests(t, bare), []string{"samples/1*|a\n|b\n", "secret/1|c\n|d\n", "open/1*|e\n|f\n"})
	}
}

func TestFoldersDeclareTheVerdictsOfSolutions(t *testing.T) {
	fullFiles.enter(t)
	catalogue, err := problems.LoadCatalogue("problems.yaml")
	must(t, err)
	sum, err := catalogue.Find("sum")
	must(t, err)
	var got []string
	for _, s := range sum.Solutions {
		got = append(got, fmt.Sprint(s.Program.Name, " ", len(s.Program.Files), " ", s.Expected.Name, s.Expected.Permitted, s.Expected.Required))
	}
	equal(t, got, []string{
		"sol/accepted/pair 2 accepted[AC] []",
		"sol/brute_force/slow.py 1 brute_force[AC TLE] []",
		"sol/wrong_answer/b.py 1 wrong_answer[AC WA] [WA]",
	})
	equal(t, sum.Warnings, []string{`sol/acepted is ignored (did you mean "accepted"?): the folders of solutions are accepted, ` +
		"brute_force, wrong_answer, time_limit_exceeded, run_time_error, memory_limit_exceeded, output_limit_exceeded"})
}

func TestAnUnknownIDGetsASuggestionAndTheList(t *testing.T) {
	catalogue := problems.Catalogue{Problems: []*problems.Problem{{ID: "fire"}, {ID: "flood"}}}
	_, err := catalogue.Find("flod")
	wantError(t, err, `unknown problem "flod" (did you mean "flood"?): the problems are fire, flood`)
}

func TestPathsMayLeaveTheFolderOnDiskOnly(t *testing.T) {
	reference := filepath.Join(t.TempDir(), "ref.py")
	must(t, os.WriteFile(reference, nil, 0o644))
	files{
		"real/p/problems.yaml": fmt.Sprintf("problems: [{id: a, reference: %q, tests: [dir: ../t]}]", reference),
		"real/t/1.in":          "x",
		"link":                 "-> real/p",
	}.enter(t)
	p, err := problems.Load("link")
	must(t, err)
	equal(t, describeTests(t, p), []string{"1|x\n|none"})
	_, err = problems.LoadCatalogueFS(os.DirFS("real/p"), ".")
	wantError(t, err, "problems.yaml:1:31: "+reference+" is outside")
}

func TestCheckerForms(t *testing.T) {
	for form, want := range map[string]problems.Checker{
		"":                               {Kind: problems.Tokens},
		"exact":                          {Kind: problems.Exact},
		"floats":                         {Kind: problems.Floats, Absolute: 1e-6, Relative: 1e-6},
		"{kind: floats}":                 {Kind: problems.Floats, Absolute: 1e-6, Relative: 1e-6},
		"{kind: floats, absolute: 1e-9}": {Kind: problems.Floats, Absolute: 1e-9},
		"{relative: 0.01}":               {Kind: problems.Floats, Relative: 0.01},
		"{kind: lines, ignore_case: on}": {Kind: problems.Lines, IgnoreCase: true},
	} {
		catalogue, err := loadText("problems:\n- id: a\n  tests: [{input: a, answer: b}]\n  checker: " + form)
		must(t, err)
		equal(t, catalogue.Problems[0].Checker, want)
	}
}

func TestAGuessedEncodingIsAWarning(t *testing.T) {
	catalogue, err := loadText("problems: [{id: a, title: Caf\xe9, tests: [{input: a, answer: b}]}]")
	must(t, err)
	equal(t, catalogue.Problems[0].Title, "Café")
	equal(t, catalogue.Problems[0].Warnings, []string{
		"f is not Unicode and was read as Windows-1252, a guess: name its encoding with --encoding, or save it as UTF-8",
	})
}
