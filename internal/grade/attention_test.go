package grade

import (
	"slices"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/course/marking"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/testkit/fileset"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestOnlyAFailureOfThePlatformNeedsAttention(t *testing.T) {
	testenv.Need(t, "gcc", "python3", "javac", "rustc", "node", "go")
	const windows, lacking, personal = "only Windows has", "neither on this host", "its author's computer"
	cases := map[string]struct{ source, reason string }{
		"api.c":      {"#include <windows.h>\nint main() { HANDLE h = GetStdHandle(1); }", windows},
		"key.c":      {"#include <conio.h>\nint main() { int c = getch(); return c; }", windows},
		"socket.c":   {"#include <WinSock2.h>\nint main() {}", windows},
		"msvcrt1.py": {"import msvcrt", windows},
		"plus.c":     {"#include <iostream>\nint main() {}", "is C++"},
		"clash.c":    {"#include <string.h>\nint index;\nint main() {}", "not on Windows"},
		"enter.py":   {"print(2 * int(input()))\ninput('Press Enter')", "keeps its window open"},
		"parent.py":  {`open("../n.txt")`, "handed in with it"},
		"saves.py":   {"DB = 'n.txt'\nopen(DB, 'a').write(input())\nprint(2 * int(open(DB).read()))", "saves to n.txt"},
		"library.c":  {"#include <acme/big.h>\nint main() {}", lacking},
		"package.py": {"import acme_arrays as np", lacking},
		"Maven.java": {"import com.google.gson.Gson;\npublic class Maven {}", lacking},
		"crate.rs":   {"use rand::Rng;\nfn main() {}", lacking},
		"npm.js":     {"require('prompt-sync')", lacking},
		"module.go":  {"package main\nimport _ \"example.com/acme/big\"\nfunc main() {}", lacking},
		"drive.py":   {`open(r"C:\Users\ann\n.txt")`, personal},
		"home.c":     {"#include <stdio.h>\nint main() { return fgetc(fopen(\"/Users/ann/n.txt\", \"r\")); }", personal},

		"semicolon.c": {"#include <conio.h>\nint main() { getch(); return 0 }", ""},
		"wrong.c":     {"#include <conio.h>\nint main() { getch(); }", ""},
		"variable.c":  {"#include <windows.h>\nint main() { return total_s; }", ""},
		"header.c":    {"#include <stdoi.h>\nint main() {}", ""},
		"unsent.c":    {"#include \"stack.h\"\nint main() {}", ""},
		"typo.py":     {"import maths", ""},
		"forged.py":   {`raise SystemExit("ModuleNotFoundError: No module named 'numpy'")`, ""},
		"writes.py":   {"open('n.txt', 'w')", ""},
		"early.py":    {"input()\ninput()", ""},
		"comment.py":  {`open("n.txt") # "C:\n.txt"`, ""},
		"Typo.java":   {"import java.utils.*;\npublic class Typo {}", ""},
		"unused.rs":   {"fn main() { io::stdin(); }", ""},
	}
	files := fileset.Contents{"class/parent_py/n.txt": "1", "class/saves_py/n.txt": "1", "class/writes_py/n.txt": "1"}
	for name, tt := range cases {
		files["class/"+strings.ReplaceAll(name, ".", "_")+"/"+name] = tt.source
	}
	out := t.TempDir()
	markClass(t, out, files)
	class, _ := markClass(t, out, files) // The stored results must be enough.
	if len(class.Students) != len(cases) || len(class.Warnings) > 0 {
		t.Fatalf("%d students, with the warnings %q", len(class.Students), class.Warnings)
	}
	for _, student := range class.Students {
		want := cases[strings.ReplaceAll(student.ID, "_", ".")].reason
		work := student.Work[0]
		if work.Report != nil && len(work.Report.Tests) > 0 && work.Report.Tests[0].Stderr != "" {
			t.Errorf("%s: the marks hold the standard error of a hidden test", student.ID)
		}
		isFlagged := student.Status == marks.NeedsAttention && student.Total == nil && work.Points == nil
		if isFlagged != (want != "") || !strings.Contains(work.Reason, want) || work.Report == nil {
			t.Errorf("%s is %s for %q, want the reason %q\n%+v", student.ID, student.Status, work.Reason, want, work.Report)
		}
	}
}

func TestAFailureOfMostOfTheClassIsBlamedOnTheSetUp(t *testing.T) {
	testenv.Need(t, "gcc", "python3")
	const (
		flagged  = "needs_attention"
		readsPy  = "print(open('factor.txt').read())"
		twiceC   = "int twice(int n) { return 2 * n; }"
		twicePy  = "def twice(n): return 2 * n"
		included = "    include: {c: [grader.c], python3: [grader.py]}\n    limits:"
		graderPy = "from solution import twice\nprint(twice(int(input())))"
	)
	withGraders := strings.Replace(catalogue, "    limits:", included, 1)
	for name, tt := range map[string]struct {
		files   fileset.Contents
		totals  []string
		warning string
	}{
		"a data file that nobody has": {fileset.Contents{
			"class/a.py": readsPy, "class/b.py": "\n" + readsPy, "class/c.py": readsPy, "class/d.py": "1/0",
			"class/e.sh":      doubles,
			"assignment.yaml": "problems: [{id: double, points: 10}]\nadjustments: [{student: c, set: 4, comment: read}]",
		}, []string{"a " + flagged, "b " + flagged, "c 4", "d 0", "e 10"}, "3 of 5 programs fail alike"},
		"a broken grader for one language": {fileset.Contents{
			"problems.yaml": withGraders, "grader.c": "int main() { return 0 }", "grader.py": graderPy,
			"class/a.c": twiceC, "class/b.c": twiceC, "class/c.py": twicePy, "class/d.py": twicePy, "class/e.py": "x = 1",
		}, []string{"a " + flagged, "b " + flagged, "c 10", "d 10", "e 0"}, "in the included file grader.c"},
		"a grader that crashes": {fileset.Contents{
			"problems.yaml": withGraders, "grader.c": "", "grader.py": graderPy + " + typo",
			"class/a.py": twicePy, "class/b.py": twicePy,
		}, []string{"a " + flagged, "b " + flagged}, "in the included file grader.py"},
		"different errors, and wrong answers": {fileset.Contents{
			"class/a.py": "1/0", "class/b.py": "x", "class/c.py": "(",
			"class/d.py": "print(1)", "class/e.py": "print(1)", "class/f.py": "print(1)", "class/g.py": "print(1)",
		}, []string{"a 0", "b 0", "c 0", "d 0", "e 0", "f 0", "g 0"}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			class, _ := markClass(t, t.TempDir(), tt.files)
			expectTotals(t, class, tt.totals...)
			warnings := strings.Join(class.Warnings, "\n")
			if !strings.Contains(warnings, tt.warning) || strings.Contains(warnings, "set-up") != (tt.warning != "") {
				t.Errorf("the warnings are %q, want %q", warnings, tt.warning)
			}
		})
	}
}

func TestAGroupsProgramCountsOnceTowardsMostOfTheClass(t *testing.T) {
	for groups, flagged := range map[string]int{"a a a b": 0, "a a b c": 4} {
		part := marking.NewPart(&assignment.Assignment{}, &problems.Problem{})
		var students []marks.Student
		for group := range strings.FieldsSeq(groups) {
			work := part.Mark(problems.Program{}, nil, judge.Report{Verdict: problems.CE, Message: "error: no"})
			students = append(students, marks.Student{Group: group, Work: []marks.Work{work}})
		}
		part.FlagSetUpFaults(students, 0)
		got := slices.DeleteFunc(students, func(s marks.Student) bool { return s.Work[0].Status == marks.Graded })
		if len(got) != flagged {
			t.Errorf("of the groups %s, %d students are flagged, want %d", groups, len(got), flagged)
		}
	}
}

func TestAFileThatAnIDEWouldNotBuildNeedsAttention(t *testing.T) {
	testenv.Need(t, "gcc", "g++", "javac")
	const (
		callsAdd = "int add(int);\nint main() { return add(0); }"
		add      = "int add(int n) { return n; }"
	)
	class, _ := markClass(t, t.TempDir(), fileset.Contents{
		"class/copy/main.c": callsAdd, "class/copy/add.c": add, "class/copy/add - Copy.c": add,
		"class/draft/main.c": "int main() {}", "class/draft/old.c": "int f( {",
		"class/eclipse/Main.java": "class Main { public static void main(String[] a) {} }",
		"class/eclipse/Old.java":  "class Old { int }",
		"class/mixed/main.cpp":    `extern "C" ` + callsAdd,
		"class/mixed/add.c":       "#include <stdlib.h>\nint add(int n) { int *p = malloc(4); return n; }",

		"class/zero1/main.c": callsAdd, "class/zero1/add.c": "int add(int n) { return n }",
		"class/zero2/main.c": "#include \"add.h\"\n" + callsAdd, "class/zero2/add.h": "",
		"class/zero2/add.c":  "int add( {",
		"class/zero3/main.c": "int main() { return x; }", "class/zero3/old.c": "int f( {",
	})
	expectTotals(t, class, "copy needs_attention", "draft needs_attention", "eclipse needs_attention",
		"mixed needs_attention", "zero1 0", "zero2 0", "zero3 0")
	if len(class.Warnings) > 0 {
		t.Errorf("the warnings are %q", class.Warnings)
	}
}
