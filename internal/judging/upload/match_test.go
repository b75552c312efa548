package upload

import (
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/fileset"
	"github.com/onlinejudge/onlinejudge/judge"
)

const (
	cMain    = "int main() {}"
	cHelper  = "// int main() {}\nint twice(int x) { return 2 * x; }"
	goMain   = "package main\nfunc main() {}"
	javaMain = "class Main { public static void main(String[] a) { Grid.read(); } }"
	shMain   = "#!/bin/sh\ncat"
	pyMain   = "print(input())"
)

// outcome writes each problem as its files, ? when ambiguous or - when missing, then what was ignored.
func outcome(files []File, ids string) string {
	m := match(files, Request{Problems: strings.Fields(ids), Languages: languages})
	var parts []string
	for id := range strings.FieldsSeq(ids) {
		var names []string
		for _, file := range m.programs[id] {
			names = append(names, file.Name)
		}
		if m.ambiguous[id] != "" || m.refused[id] != "" {
			names = append(names, "?")
		} else if names == nil {
			names = []string{"-"}
		}
		parts = append(parts, strings.Join(names, " "))
	}
	if m.ignored != nil {
		parts = append(parts, "ignored "+strings.Join(m.ignored, " "))
	}
	return strings.Join(parts, "; ")
}

func TestMatch(t *testing.T) {
	for name, c := range map[string]struct {
		ids   string
		files contents
		want  string
	}{
		"any name for one problem": {"flood", contents{"x/y.cpp": "syntax error", "a.pdf": ""}, "y.cpp; ignored a.pdf"},
		"helpers and headers":      {"flood", contents{"p/src/a.cpp": "#include \"../inc/b.h\"\n" + cMain, "p/src/b.c": cHelper, "p/inc/b.h": ""}, "inc/b.h src/a.cpp src/b.c"},
		"included data":            {"flood", contents{"a.c": "#include \"t.txt\"\n" + cMain, "t.txt": "", "u.txt": ""}, "a.c t.txt; ignored u.txt"},
		"a Go module":              {"flood", contents{"go.mod": "", "cmd/m.go": goMain, "g/g.go": "package g", "g/g_test.go": ""}, "cmd/m.go g/g.go go.mod; ignored g/g_test.go"},
		"Java and its tests":       {"flood", contents{"Main.java": javaMain, "Grid.java": "class Grid {}", "GridTest.java": javaMain}, "Grid.java Main.java; ignored GridTest.java"},
		"a test as the only main":  {"flood", contents{"GridTest.java": javaMain, "Grid.java": "class Grid {}"}, "Grid.java GridTest.java"},
		"a Python import":          {"flood", contents{"a.py": "import b\nb.go()", "b.py": pyMain, "c.py": "N = 1\ndef f():\n  pass", "test.py": "import a\na.f()"}, "a.py b.py c.py; ignored test.py"},
		"a JavaScript import":      {"flood", contents{"a.js": "const b = require('./b');", "b.js": "exports.x = 1"}, "a.js b.js"},
		"generated sources":        {"flood", contents{"a.c": cMain, "build/probe.c": cMain}, "a.c; ignored build/probe.c"},
		"a ready script":           {"flood", contents{"a.sh": shMain, "test.sh": shMain, "a.pdf": ""}, "a.sh; ignored a.pdf test.sh"},
		"a script for one problem": {"fire flood", contents{"fire": "\uFEFF" + shMain, "flood.c": cMain}, "fire; flood.c"},
		"a script beside a source": {"flood", contents{"a.c": cMain, "go.sh": shMain}, "a.c; ignored go.sh"},
		"a launcher":               {"flood", contents{"a.rb": "", "run.sh": shMain}, "?; ignored a.rb run.sh"},
		"only run.sh":              {"flood", contents{"run.sh": shMain}, "run.sh"},
		"two ready scripts":        {"flood", contents{"a.sh": shMain, "b.sh": shMain}, "?"},
		"two mains":                {"flood", contents{"main.cpp": cMain, "main_old.cpp": cMain}, "?"},
		"two scripts":              {"flood", contents{"main.py": pyMain, "main_old.py": pyMain}, "?"},
		"a helper that would run":  {"flood", contents{"a.py": "import solution\nsolution.go()", "solution.py": "def go(): pass"}, "?"},
		"two languages":            {"flood", contents{"a.cpp": "int mian() {}", "a.py": pyMain}, "?"},
		"an included source":       {"flood", contents{"a.cpp": "#include \"b.cpp\"\n" + cMain, "b.cpp": cHelper}, "a.cpp b.cpp"},
		"a header elsewhere":       {"flood", contents{"src/a.c": "#include \"b.h\"\n" + cMain, "inc/b.h": ""}, "inc/b.h src/a.c"},
		"a link out":               {"flood", contents{"a.c": "->../bob.c"}, "?"},
		"only a document":          {"fire flood", contents{"a.docx": ""}, "?; ?; ignored a.docx"},
		"affixes":                  {"fire flood", contents{"MyFIRE.c": cMain, "hw1_flood_final.cpp": cMain}, "MyFIRE.c; hw1_flood_final.cpp"},
		"separators":               {"two-sum p1 p10", contents{"TwoSum.java": javaMain, "P01.c": cMain, "p_10.c": cMain}, "TwoSum.java; P01.c; p_10.c"},
		"the longer id":            {"fire campfire", contents{"campfire2.c": cMain}, "-; campfire2.c"},
		"the longer id in words":   {"fire campfire", contents{"CampFire.c": cMain}, "-; CampFire.c"},
		"part of a word":           {"fire flood", contents{"campfire.c": cMain, "flood.c": cMain}, "?; flood.c; ignored campfire.c"},
		"one name for two":         {"fire flood", contents{"fire_flood.c": cMain}, "?; ?; ignored fire_flood.c"},
		"a missing problem":        {"fire flood", contents{"fire_and_flood/flood.c": cMain, "report.pdf": ""}, "-; flood.c; ignored report.pdf"},
		"a needless stray":         {"fire flood", contents{"fire.c": cMain, "flood.c": cMain, "x.c": cMain}, "fire.c; flood.c; ignored x.c"},
		"a misnamed source":        {"fire flood", contents{"fire.c.txt": cMain, "flood.c": cMain}, "?; flood.c; ignored fire.c.txt"},
		"folders":                  {"fire flood", contents{"fire/main.py": "import u\nu.f()", "fire/u.py": "", "Flood/main.py": "import u\nu.f()", "Flood/u.py": ""}, "main.py u.py; main.py u.py"},
		"a zip for each":           {"fire flood", contents{"fire.zip": contents{"main.c": cMain}.Zipped(t)}, "main.c; -"},
		"a shared helper":          {"fire flood", contents{"Fire.java": javaMain, "Flood.java": javaMain, "Grid.java": "class Grid {}"}, "Fire.java Grid.java; Flood.java Grid.java"},
		"a helper by its header":   {"fire flood", contents{"flood.c": "#include \"u.h\"\n" + cMain, "u.h": "", "u.c": cHelper}, "-; flood.c u.c u.h"},
		"a helper named otherwise": {"fire flood", contents{"flood/main.c": cMain, "flood/fire.c": cHelper}, "-; fire.c main.c"},
		"a program in both":        {"fire flood", contents{"flood/fire.c": cMain}, "fire.c; ?"},
		"a main with no name":      {"fire flood", contents{"flood.c": cHelper, "main.c": cMain}, "?; ?; ignored main.c"},
		"a mention in a comment":   {"fire flood", contents{"fire.py": "# import flood\n" + pyMain, "flood.py": pyMain}, "fire.py; flood.py"},
		"Go files side by side":    {"fire flood", contents{"fire.go": goMain, "flood.go": goMain, "u.go": "package main"}, "fire.go u.go; flood.go u.go"},
		"Cargo's binaries":         {"fire flood", contents{"src/bin/fire.rs": "fn main() {}", "target/CACHEDIR.TAG": "", "target/x.rs": ""}, "fire.rs; -"},
		"one Kotlin main":          {"flood", contents{"a.kt": "fun main() {}", "b.kt": "fun twice() {}"}, "a.kt b.kt"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := outcome(gathered(t, c.files), c.ids); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestNoFilesIsMissing(t *testing.T) {
	if got := outcome(nil, "flood"); got != "-" {
		t.Errorf("got %q", got)
	}
}

type contents = fileset.Contents

var languages = []judge.Language{
	{ID: "c", Extensions: []string{".c"}},
	{ID: "python3", Extensions: []string{".py"}},
	{ID: "others", Extensions: []string{".cpp", ".go", ".java", ".js", ".rs", ".kt"}},
}

// gathered lists the files as one student's folder in a zip that also holds another's file, bob.c.
func gathered(t *testing.T, files contents) []File {
	t.Helper()
	class := contents{"bob.c": cMain}
	for name, text := range files {
		class["ann/"+name] = text
	}
	root, closer, err := Open(class.AsZip(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { closer.Close() })
	students, err := root.Children()
	if err != nil {
		t.Fatal(err)
	}
	found, err := Gather(Part{Entry: students[0]})
	if err != nil {
		t.Fatal(err)
	}
	return found
}
