package problems_test

import (
	"archive/zip"
	"errors"
	"io/fs"
	"maps"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/problems"
)

const newFormat = "problem_format_version: 2025-09\n"

// enterICPC writes the least of packages as p, with more files laid over it.
// Contents of "absent" take a file away.
func enterICPC(t *testing.T, more files) {
	t.Helper()
	own := files{"problem.yaml": "", "data/secret/1.in": "i", "data/secret/1.ans": "a"}
	maps.Copy(own, more)
	tree := files{"outside.h": "private", "outside/1.in": "", "outside/1.ans": ""}
	for name, text := range own {
		if text != "absent" {
			tree["p/"+name] = text
		}
	}
	tree.enter(t)
}

func loadICPC(t *testing.T, more files) *problems.Problem {
	t.Helper()
	enterICPC(t, more)
	p, err := problems.Load("p")
	must(t, err)
	return p
}

func wantICPCWarnings(t *testing.T, p *problems.Problem, parts ...string) {
	t.Helper()
	for i, part := range parts {
		if len(p.Warnings) != len(parts) || !strings.Contains(p.Warnings[i], part) {
			t.Fatalf("got warnings %q, want %q", p.Warnings, parts)
		}
	}
}

// zipFolder packs the folder p under a prefix, keeping its links.
func zipFolder(t *testing.T, name, prefix string) {
	t.Helper()
	file, err := os.Create(name)
	must(t, err)
	w := zip.NewWriter(file)
	must(t, fs.WalkDir(os.DirFS("p"), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		header := &zip.FileHeader{Name: prefix + path, Method: zip.Deflate}
		header.SetMode(entry.Type() | 0o644)
		data, _ := os.ReadFile("p/" + path)
		if target, err := os.Readlink("p/" + path); err == nil {
			data = []byte(target)
		}
		to, err := w.CreateHeader(header)
		must(t, err)
		_, err = to.Write(data)
		return err
	}))
	must(t, errors.Join(w.Close(), file.Close()))
}

func TestALegacyPackageLoadsAlikeAsAFolderOrAZip(t *testing.T) {
	enterICPC(t, files{
		"problem.yaml":     "\ufeffvalidator_flags: float_tolerance 1e-6\r\ndifficulty: 3\r\nlimits:\r\n  time_multiplier: 2.5",
		"data/sample/s.in": "s\r\n", "data/sample/s.ans": "t", "data/secret/1.desc": "",
		"data/secret/testdata.yaml": "output_validator_flags: case_sensitive\ninput_validator_flags: n=1",
		"data/secret/g/10.in":       "-> ../1.in", "data/secret/g/10.ans": "../1.ans",
		"data/secret/g/2.in": "b", "data/secret/g/2.ans": "c", "data/secret/g/testdata.yaml": "input_validator_flags: n=2",
		"data/secret/h": "-> ../sample", "data/bad/x.in": "",
		"input_validators/v.cpp": `#include "v.h"`, "input_validators/v.h": "-> ../shared.h", "shared.h": "", "input_validators/v.viva": "",
		"problem_statement/problem.de.md": "Text", "problem_statement/problem.en.tex": `\problemname{Sum}`, "problem_statement/problem.en.pdf": "%PDF\r",
		"include/cpp/grader.h": "g",
	})
	zipFolder(t, "p.zip", "")
	zipFolder(t, "other.ZIP", "p/")
	for _, path := range []string{"p", "p.zip", "other.ZIP"} {
		p, err := problems.Load(path)
		must(t, err)
		equal(t, describeTests(t, p), []string{"sample/s*|s\n|t\n", "secret/1|i\n|a\n", "secret/g/10|i\n|a\n", "secret/g/2|b\n|c\n", "secret/h/s|s\n|t\n"})
		equal(t, []string{p.ID, p.Title, string(p.StatementFormat), read(t, p.StatementPDF)}, []string{"p", "Sum", "latex", "%PDF\r"})
		equal(t, p.Dir != "", path == "p")
		equal(t, p.Limits, problems.Limits{Memory: 2048 << 20, Output: 8 << 20})
		equal(t, p.Timing, problems.Timing{Multiplier: 2.5, Margin: 2, Resolution: time.Second})
		equal(t, p.Checker, problems.Checker{Kind: problems.ICPCDefault, Args: []string{"float_tolerance", "1e-6"}})
		equal(t, [][]string{p.Tests[0].CheckerArgs, p.Tests[3].CheckerArgs, p.Tests[1].Validators[0].Args, p.Tests[3].Validators[0].Args},
			[][]string{nil, {"case_sensitive"}, {"n=1"}, {"n=2"}})
		equal(t, len(p.Validators[0].Program.Files), 2)
		equal(t, p.Include, map[string][]problems.File{"cpp": {{Name: "grader.h", Data: []byte("g")}}})
		equal(t, p.Groups, nil)
		wantICPCWarnings(t, p, `problem.yaml:2:1: the unknown key "difficulty"`, "data/bad is ignored", ".viva validators are not supported")
	}
}

func TestAZipOfPlainTestsIsAProblem(t *testing.T) {
	files{"p/1.in": "a", "p/1.out": "b"}.enter(t)
	zipFolder(t, "sum.zip", "")
	p, err := problems.Load("sum.zip")
	must(t, err)
	equal(t, append(describeTests(t, p), p.ID), []string{"1|a\n|b\n", "sum"})
}

func TestTheTimeLimitComesFromWhereverItIsStated(t *testing.T) {
	for want, tree := range map[time.Duration]files{
		1500 * time.Millisecond: {".timelimit": "\ufeff1.5\r\n", "domjudge-problem.ini": "timelimit=9"},
		3 * time.Second:         {"problem.yaml": "absent", "domjudge-problem.ini": "; note\nname = \"A; B\"\ntimelimit = '3' ; s\nspecial_run=''"},
		250 * time.Millisecond:  {"problem.yaml": newFormat + "limits: {time_limit: 0.25}", ".timelimit": "9"},
		2 * time.Second:         {"problem.yaml": "absent"},
		0:                       {"problem.yaml": "absent", "submissions/accepted/a.c": ""},
	} {
		equal(t, loadICPC(t, tree).Limits.Time, want)
	}
}

func TestTheOutputLimitHoldsEveryAnswer(t *testing.T) {
	equal(t, loadICPC(t, files{"problem.yaml": "limits: {output: 1, memory: 64}"}).Limits, problems.Limits{Memory: 64 << 20, Output: 1 << 20})
	p := loadICPC(t, files{"problem.yaml": "limits: {output: 1}", "data/secret/1.ans": strings.Repeat("x", 5<<20)})
	equal(t, p.Limits.Output, 10<<20)
	wantICPCWarnings(t, p, "does not fit the output limit")
}

func TestValidatorsFollowTheVersion(t *testing.T) {
	p := loadICPC(t, files{
		"problem.yaml":            "validation: custom\nvalidator_flags: a b\nlimits: {validation_time: 5}",
		"output_validators/v/run": "", "output_validators/v/old.py": "#!/usr/bin/python2", "output_validators/README": "", "output_validators/v.bin": "\x7fELF\x00\x00\x00",
	})
	tool := p.Checker.Tools[0]
	equal(t, []any{len(p.Checker.Tools), tool.Protocol, tool.Time, tool.Args, tool.Program.Language, len(tool.Program.Files)},
		[]any{1, problems.ICPC, 5 * time.Second, []string{"a", "b"}, "executable", 2})

	p = loadICPC(t, files{"output_validators/v.py": ""})
	equal(t, p.Checker.Kind, problems.ICPCDefault)
	wantICPCWarnings(t, p, "does not say validation: custom")

	p = loadICPC(t, files{"problem.yaml": "problem_format_version: 2023-07-draft", "output_validators/v/v.py": ""})
	equal(t, p.Checker.Tools[0].Time, time.Minute)

	p = loadICPC(t, files{
		"problem.yaml":          newFormat + "type: [pass-fail, interactive]\nname: {sv: Gissa, en: Guess}\nconstants: {n: 010, m: {value: 5, tex: five}}",
		"output_validator/v.py": "{{n}} {{m}} {{m.tex}} {{other}}", "data/secret/1.ans": "absent", "data/secret/1.yaml": "output_validator_args: ['{{n}}']",
		"data/sample/1.in": "", "data/sample/1.ans": "", "data/sample/2.ans": "", "data/sample/2.interaction": "",
	})
	equal(t, describeTests(t, p), []string{"sample/1||", "secret/1|i\n|none"})
	equal(t, []string{p.Title, string(p.Interactor.Program.Files[0].Data), p.Tests[1].CheckerArgs[0]}, []string{"Guess", "010 5 five {{other}}", "010"})
}

func TestLinksNeverLeadOutOfAPackage(t *testing.T) {
	for _, tree := range []files{
		{"data/secret/1.ans": "-> ../../../outside.h"},
		{"data/secret/1.ans": "../../../outside/1.ans"},
		{"data/secret/more": "-> ../../../outside"},
		{"data/sample": "-> ../../outside"},
		{"problem.yaml": "-> ../outside.h"},
		{"include/c/x.h": "-> ../../../outside.h"},
		{"problem.yaml": "validation: custom", "output_validators/v/v.c": "", "output_validators/v/v.h": "-> ../../../outside.h"},
	} {
		enterICPC(t, tree)
		zipFolder(t, "p.zip", "")
		for _, path := range []string{"p", "p.zip"} {
			if _, err := problems.Load(path); err == nil || !strings.Contains(err.Error(), "outside the p") {
				t.Errorf("%s of %q: got %v", path, tree, err)
			}
		}
	}
	p := loadICPC(t, files{"input_validators/v.c": "-> ../../outside.h", "submissions/wrong_answer/a.c": "-> ../../../outside.h", "problem_statement/problem.tex": "-> ../../outside.h"})
	equal(t, []int{len(p.Validators), len(p.Solutions), len(p.Statement)}, []int{0, 0, 0})
	wantICPCWarnings(t, p, "v.c leads outside", "a.c leads outside", "problem.tex leads outside")

	must(t, errors.Join(os.Remove("p/data/secret/1.in"), os.Symlink("../../../outside.h", "p/data/secret/1.in")))
	_, err := p.Tests[0].Input.Open()
	wantError(t, err, "p/data/secret/1.in leads outside the package")
}

func TestAPackageThatLacksFilesIsIncomplete(t *testing.T) {
	for want, tree := range map[string]files{
		"data/secret/2.ans, data/secret/3.in": {"data/secret/2.in": "", "data/secret/3.ans": ""},
		"the contents of data/secret/1.in":    {"data/secret/1.in": "-> gone.in"},
		"the contents of data/secret/1.ans":   {"data/secret/1.ans": "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n"},
		"the tests of data/secret;":           {"data/secret/1.in": "absent", "data/secret/1.ans": "absent"},
		"the tests of data/secret/g":          {"data/secret/g/testdata.yaml": ""},
		"the contents of data/secret/g":       {"data/secret/g": "-> gone"},
		"a program in output_validators":      {"problem.yaml": "validation: custom"},
		"a program in graders":                {"problem.yaml": "type: scoring", "data/testdata.yaml": "grading: custom"},
	} {
		enterICPC(t, tree)
		if _, err := problems.Load("p"); !errors.Is(err, problems.ErrIncomplete) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWhatCouldChangeAVerdictIsRefusedByName(t *testing.T) {
	const scoring = newFormat + "type: scoring"
	for want, tree := range map[string]files{
		`version "2031-01" is not supported`:  {"problem.yaml": "problem_format_version: 2031-01"},
		"2:7: a submit-answer problem runs":   {"problem.yaml": newFormat + "type: [multi-pass, submit-answer]"},
		"validation_passes is 1":              {"problem.yaml": newFormat + "type: multi-pass\nlimits: {validation_passes: 1}"},
		"holds 2 programs":                    {"problem.yaml": "validation: {multipass: true}", "output_validators/a.c": "", "output_validators/b.c": ""},
		"holds a NUL character":               {"problem.yaml": newFormat, "data/secret/1.yaml": `args: ["a\0"]`},
		"a static validator":                  {"problem.yaml": newFormat, "static_validator/v.py": ""},
		`did you mean "validation"`:           {"problem.yaml": "validaton: custom"},
		`did you mean "memory"`:               {"problem.yaml": "limits: {memroy: 64}"},
		"time_limit has no place":             {"problem.yaml": "time_limit: 3"},
		"the obsolete key validator":          {"problem.yaml": "validator: custom"},
		`1:18: the default output validator`:  {"problem.yaml": "validator_flags: ignore_case"},
		"float_tolerance has no value":        {"data/testdata.yaml": "output_validator_flags: float_tolerance"},
		`.timelimit: "1,5" is not a limit`:    {".timelimit": "1,5"},
		"ini:1:1: special_compare":            {"domjudge-problem.ini": "special_compare=float"},
		"always_accept in a pass-fail":        {"data/testdata.yaml": "grader_flags: always_accept"},
		"only one can talk":                   {"problem.yaml": "validation: custom interactive", "output_validators/a.c": "", "output_validators/b.c": ""},
		"mixes two ways":                      {"problem.yaml": scoring, "data/secret/test_group.yaml": "max_score: 5\naccept_score: 1"},
		"drafts of the format differ":         {"problem.yaml": scoring, "data/secret/testdata.yaml": "scoring: {score: 5}"},
		"which is not an earlier group":       {"problem.yaml": scoring, "data/secret/test_group.yaml": "require_pass: secret/x"},
		"1.in is in no group":                 {"problem.yaml": scoring, "data/secret/g/test_group.yaml": "max_score: 5", "data/secret/g/1.in": "", "data/secret/g/1.ans": ""},
		`"OK" is not a verdict of the format`: {"submissions/submissions.yaml": "a: {permitted: [OK]}"},
	} {
		enterICPC(t, tree)
		if _, err := problems.Load("p"); err == nil || errors.Is(err, problems.ErrIncomplete) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzAnICPCPackageLoadsValidOrNotAtAll(f *testing.F) {
	f.Add(newFormat+"type: scoring\nlimits: {memory: 5}", "max_score: 7", "'{a,b}*': {secret: {score: [1, 2]}}", "timelimit='2'")
	f.Add("type: scoring\ngrading: {objective: min}", "range: 0 inf\ngrader_flags: min", "", "name=x")
	f.Fuzz(func(t *testing.T, problem, group, rules, ini string) {
		if all := problem + group + rules + ini; strings.Contains(all, "-> ") {
			t.Skip()
		}
		enterICPC(t, files{
			"problem.yaml": problem, "data/secret/testdata.yaml": group, "submissions/submissions.yaml": rules,
			"domjudge-problem.ini": ini, "submissions/accepted/a.c": "",
		})
		if p, err := problems.Load("p"); err == nil {
			p.Limits.Time = max(p.Limits.Time, time.Millisecond)
			must(t, p.Limits.Validate())
			equal(t, len(p.Tests), 1)
		}
	})
}
