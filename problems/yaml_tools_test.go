package problems_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/problems"
)

func namesOf(files []problems.File) (names []string) {
	for _, file := range files {
		names = append(names, file.Name)
	}
	return names
}

func loadWith(t *testing.T, keys string, beside files) (*problems.Problem, error) {
	t.Helper()
	beside["problems.yaml"] = "problems:\n- id: a\n" + keys
	beside.enter(t)
	return problems.Load(".")
}

func TestALoneSourceBringsItsHeadersAndTheyDecideTheProtocol(t *testing.T) {
	p, err := loadWith(t, `
  interactor: {program: t/talk.cpp, args: [010], time: 3s}
  checker: {program: {path: t/check.py, entry: check.py}}
  validators: [t/angle.c, {program: t/angle.c, protocol: icpc}, t/plain.c]
  include: {cpp: [t/sub, t/plain.c]}
  tests: [{input: a}]`, files{
		"t/talk.cpp": "\ufeff#include \"sub/a.h\"\r\n#include <stdio.h>\r\n// #include \"unused.h\"\r\n", "t/check.py": `#include "testlib.h"`,
		"t/sub/a.h": " # include \"../testlib.h\"\n#include \"a.h\"", "t/testlib.h": "", "t/unused.h": "",
		"t/angle.c": "#include <testlib.h>", "t/plain.c": `#include "../outer.h"`, "outer.h": "",
	})
	must(t, err)
	var got []string
	for _, tool := range append([]problems.Tool{*p.Interactor, p.Checker.Tools[0]}, p.Validators...) {
		got = append(got, fmt.Sprint(tool.Protocol, namesOf(tool.Program.Files), tool.Args, tool.Program.Entry))
	}
	equal(t, got, []string{
		"testlib[sub/a.h talk.cpp testlib.h] [010]", "icpc[check.py] []check.py",
		"testlib[angle.c testlib.h] []", "icpc[angle.c testlib.h] []", "icpc[plain.c] []",
	})
	equal(t, string(p.Validators[0].Program.Files[0].Data), `#include "testlib.h"`)
	equal(t, p.Interactor.Time, 3*time.Second)
	equal(t, namesOf(p.Include["cpp"]), []string{"a.h", "plain.c"})
}

func TestACheckerMayBeAPathAlone(t *testing.T) {
	p, err := loadWith(t, "  checker: c.cpp\n  tests: [{input: a, answer: a, checker: own}, {input: a, answer: a, checker: lines}]",
		files{"c.cpp": `#include "testlib.h"`, "testlib.h": "", "own/main.py": "", "lines": ""})
	must(t, err)
	equal(t, p.Checker.Tools[0].Protocol, problems.Testlib)
	equal(t, p.Tests[0].Procedure.Checker.Tools[0].Program.Name, "own")
	equal(t, p.Tests[1].Procedure.Checker.Kind, problems.Lines)
}

func TestAMissingTestlibSaysWhereToPutIt(t *testing.T) {
	_, err := loadWith(t, "  checker: {program: c.cpp}", files{"c.cpp": `#include "testlib.h"`})
	wantError(t, err, "problems.yaml:3:22: c.cpp includes testlib.h, which judge does not supply: put testlib.h beside")
}

func TestGroupsShareTheirPointsAmongTests(t *testing.T) {
	p, err := loadWith(t, `
  reference: s/accepted/a.py
  solutions: s
  groups: [{name: 1, points: 33.3}, {name: b, points: 66.7, score: sum, requires: [1]}]
  tests: [{input: s, sample: true}, {dir: t, group: 1}, {input: a, group: b}, {input: b, group: b}]`,
		files{"t/1.in": "", "t/2.in": "", "s/accepted/a.py": "", "s/partially_accepted/b.py": ""})
	must(t, err)
	equal(t, p.Groups, []problems.Group{
		{MaxScore: 100, Combine: problems.Sum}, {Name: "sample", Combine: problems.Sum, Ignored: true},
		{Name: "1", MaxScore: 33.3, Combine: problems.Min, StopAtFailure: true},
		{Name: "b", MaxScore: 66.7, Combine: problems.Sum, Requires: []string{"1"}},
	})
	equal(t, pointsOf(p), []string{"sample:0", "1:33.3", "1:33.3", "b:33.35", "b:33.35"})
	whole, partial := p.Solutions[0], p.Solutions[1]
	equal(t, []bool{whole.SetsTime, partial.SetsTime}, []bool{true, false})
	equal(t, whole.Expected.Score, &problems.ScoreRange{Min: 100, Max: 100})
	if score := partial.Expected.Score; score.Min <= 0 || score.Min > 1e-9 || score.Max >= 100 || score.Max < 99.999 {
		t.Errorf("a partial score is in %+v", score)
	}
}

func pointsOf(p *problems.Problem) (points []string) {
	for _, test := range p.Tests {
		points = append(points, fmt.Sprint(test.Group, ":", test.Points))
	}
	return points
}

func TestBadToolsAndGroupsGivePlaceAndCause(t *testing.T) {
	const one = "tests: [{dir: t, group: a}]\n  groups: "
	for keys, want := range map[string]string{
		"checker: check.cpp":                                                               `f:3:12: check.cpp does not exist`,
		"checker: {kind: ref.py}":                                                          `f:3:19: unknown checker "ref.py"`,
		"checker: {kind: icpc, args: [ignore_case]}":                                       `f:3:31: the default output validator has no flag "ignore_case"`,
		"checker: {program: ref.py, absolute: 1}":                                          "f:3:22: a program does all the checking",
		"checker: exact\n  interactor: ref.py":                                             "f:3:12: the interactor gives the verdict",
		"interactor: {program: ref.py, time: 2h}":                                          "f:3:39: the time is 2h",
		"validators: [gone.py]":                                                            "f:3:16: gone.py does not exist",
		"validators:\n  -":                                                                 "f:",
		"include: {c++: [ref.py]}":                                                         `f:3:18: "c++" is not a language id: write "cpp"`,
		"include: {c: [t/1.in, half]}":                                                     `f:3:25: two included files are named "1.in"`,
		"tests: [{dir: t, group: a}]":                                                      `f:3:27: unknown group "a": declare it`,
		"tests: [dir: t]\n  groups: [{name: a, points: 1}]":                                `f:3:16: test "1" is in no group`,
		one + "[{name: b, points: 1}]":                                                     `f:3:27: unknown group "a"`,
		one + "[{name: a, points: 1, requires: [z]}]":                                      `f:4:44: unknown group "z"`,
		one + "[{name: a, points: 1, score: max}]":                                         `f:4:40: unknown score "max"`,
		one + "[{name: a, points: 0}]":                                                     "f:4:30: no group is worth anything",
		one + "[{name: a b, points: 1}]":                                                   `f:4:19: bad group name`,
		one + "[{name: a, points: 1}, {name: a, points: 1}]":                               `f:4:41: duplicate group "a"`,
		one + "[{name: a, points: 1}, {name: b, points: 1}]":                               `f:4:41: group "b" has no tests`,
		one + "[{name: a, points: 1, requires: [b]}, {name: b, points: 1, requires: [a]}]": "f:4:19: the groups require each other (a → b → a)",
	} {
		_, err := loadText("problems:\n- id: a\n  " + keys)
		wantError(t, err, want)
	}
}
