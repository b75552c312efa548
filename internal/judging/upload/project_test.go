package upload

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/fileset"
	"github.com/onlinejudge/onlinejudge/problems"
)

func filesOf(c contents) (files []problems.File) {
	for name, text := range c {
		files = append(files, problems.File{Name: name, Data: []byte(text)})
	}
	return files
}

func namesOf(program problems.Program, err error) string {
	if err != nil {
		return "refused"
	}
	var names []string
	for _, file := range program.Files {
		names = append(names, file.Name)
	}
	return strings.Join(names, " ")
}

func TestAClassAndACommandTakeTheSameFiles(t *testing.T) {
	const (
		callsTwice = "int twice(int);\nint main() { return twice(1); }"
		rustMain   = "fn main() {}"
	)
	cDriver := contents{"driver.c": callsTwice}
	for name, c := range map[string]struct {
		files, included contents
		want            string
	}{
		"include beside src": {
			files: contents{"p/src/a.c": cMain, "p/include/a.h": "", "p/Makefile": "", "p/README.md": "", "p/build/a.o": ""},
			want:  "Makefile include/a.h src/a.c",
		},
		"CMake and GoogleTest": {
			files: contents{"CMakeLists.txt": "", "a.cpp": cMain, "check.cpp": "#include <gtest/gtest.h>", "cmake-build-debug/x.c": cMain},
			want:  "CMakeLists.txt a.cpp",
		},
		"VS Code's selection in C":      {files: contents{"a.c": cMain, "tempCodeRunnerFile.c": "f(1);"}, want: "a.c"},
		"VS Code's selection in Python": {files: contents{"a.py": pyMain, "tempCodeRunnerFile.py": pyMain}, want: "a.py"},
		"VS Code's selection alone":     {files: contents{"tempCodeRunnerFile.py": pyMain}, want: "tempCodeRunnerFile.py"},
		"a helper with a test's name":   {files: contents{"a.c": callsTwice, "test_util.c": cHelper}, want: "a.c test_util.c"},
		"Gradle with a package named test": {
			files: contents{"app/build.gradle": "", "gradlew": shMain, "app/src/main/java/test/Main.java": javaMain, "app/src/test/java/Check.java": "class Check {}"},
			want:  "build.gradle src/main/java/test/Main.java",
		},
		"Cargo": {
			files: contents{"Cargo.toml": "", "build.rs": rustMain, "src/main.rs": rustMain, "src/lib.rs": "", "examples/e.rs": rustMain, "tests/t.rs": ""},
			want:  "Cargo.toml src/lib.rs src/main.rs",
		},
		"a Cargo dependency by path": {
			files: contents{"Cargo.toml": "", "src/main.rs": rustMain, "u/Cargo.toml": "", "u/src/lib.rs": ""},
			want:  "Cargo.toml src/main.rs u/Cargo.toml u/src/lib.rs",
		},
		"vendored Go": {
			files: contents{"go.mod": "", "a.go": goMain, "vendor/modules.txt": "", "vendor/x/x.go": "package x", "vendor/x/LICENSE": ""},
			want:  "a.go go.mod vendor/modules.txt vendor/x/x.go",
		},
		"Maven's resources": {
			files: contents{"src/main/java/Main.java": javaMain, "src/main/resources/m.properties": "", "src/test/resources/t.txt": ""},
			want:  "src/main/java/Main.java src/main/resources/m.properties",
		},
		"a script with data": {files: contents{"a.sh": shMain + " w.txt", "w.txt": "", "README": ""}, want: "a.sh w.txt"},
		"a package that imports itself": {
			files: contents{"hw/pkg/__main__.py": "from pkg.util import f\nf()", "hw/pkg/util.py": "", "hw/setup.py": "setup()"},
			want:  "pkg/__main__.py pkg/util.py",
		},
		"a folder named after a library":   {files: contents{"math/a.py": "from math import pi\n" + pyMain}, want: "a.py"},
		"a Python environment":             {files: contents{"a.py": pyMain, "env/pyvenv.cfg": "", "env/bin/python": "->/usr/bin/python3"}, want: "a.py"},
		"data above the source":            {files: contents{"src/a.py": "print(open('w.txt'))", "w.txt": "", "notes.txt": ""}, want: "src/a.py w.txt"},
		"data of a computed name":          {files: contents{"a.py": "print(open(f'l{n}.txt'))", "l1.txt": "", "r.pdf": ""}, want: "a.py l1.txt"},
		"data with an input's name":        {files: contents{"a.py": "try: f = open('input.txt')\nexcept OSError: exit(1)", "input.txt": ""}, want: "a.py input.txt"},
		"a packed copy":                    {files: contents{"a.c": cMain, "a.tar": contents{"a.c": cMain}.Tarred(t)}, want: "a.c"},
		"a damaged archive beside it":      {files: contents{"a.c": cMain, "old.rar": "Rar!"}, want: "a.c"},
		"a notebook beside the source":     {files: contents{"a.py": pyMain, "a.ipynb": notebookOf(pyMain)}, want: "a.py"},
		"a notebook with a helper":         {files: contents{"u.py": "def f(): pass", "a.ipynb": notebookOf("import u\nu.f()")}, want: "a.py u.py"},
		"a notebook that tries the source": {files: contents{"a.py": pyMain, "try.ipynb": notebookOf("import a")}, want: "a.py"},
		"a header that is a web page":      {files: contents{"a.c": cMain, "a.h": "<html>"}, want: "refused"},

		"an own main":             {files: contents{"main.c": callsTwice, "lib.c": cHelper}, included: cDriver, want: "lib.c"},
		"a main beside its code":  {files: contents{"main.c": cHelper + "\n" + cMain, "u.c": "int u;"}, included: cDriver, want: "main.c u.c"},
		"a main in the only file": {files: contents{"lib.c": cHelper + "\n" + cMain}, included: cDriver, want: "lib.c"},
		"a library is no driver":  {files: contents{"main.c": callsTwice, "u.c": "int u;"}, included: contents{"lib.c": cHelper}, want: "main.c u.c"},
		"nor is one with a self-test": {
			files:    contents{"main.c": callsTwice, "u.c": "int u;"},
			included: contents{"lib.c": cHelper + "\n#ifdef TEST\n" + cMain + "\n#endif"}, want: "main.c u.c",
		},
		"an own main in Java": {
			files: contents{"Try.java": javaMain, "Grid.java": "class Grid {}"}, included: contents{"Main.java": javaMain}, want: "Grid.java",
		},
		"an own main in Go": {
			files:    contents{"main.go": goMain, "f.go": "package main\nfunc f() {}"},
			included: contents{"driver.go": "package main\nfunc main() { f() }"}, want: "f.go",
		},
		"a main in a raw string": {
			files: contents{"a.go": goMain, "b.go": "package main\nvar usage = `\nfunc main() {}`"}, want: "a.go b.go",
		},
		"an own main in Rust": {
			files:    contents{"Cargo.toml": "", "src/main.rs": "mod grid;\n" + rustMain, "src/grid.rs": ""},
			included: contents{"main.rs": "mod grid;\n" + rustMain}, want: "grid.rs",
		},
		"a test of a misnamed module": {
			files:    contents{"hw.py": "def f(): pass", "test_hw.py": "import hw\nhw.f()"},
			included: contents{"driver.py": "import solution\nsolution.f()"}, want: "hw.py",
		},
	} {
		t.Run(name, func(t *testing.T) {
			problem := &problems.Problem{ID: "flood", Include: map[string][]problems.File{"default": filesOf(c.included)}}
			request := RequestFor(languages, problem)
			choices, _ := Choose(gathered(t, c.files), request)
			if got := namesOf(choices[0].Program()); got != c.want {
				t.Errorf("in a class: got %q, want %q: %s", got, c.want, choices[0].Reason)
			}
			tarball := contents{"a.tgz": fileset.Gzipped(t, c.files.Tarred(t))}
			for _, path := range []string{c.files.AsFolder(t), filepath.Join(tarball.AsFolder(t), "a.tgz")} {
				sent, err := Read(path)
				if err != nil {
					t.Fatal(err)
				}
				program, _, err := ChooseProgram(sent, problem, languages)
				if got := namesOf(program, err); got != c.want {
					t.Errorf("from %s: got %q, want %q: %v", path, got, c.want, err)
				}
			}
		})
	}
}

func TestAScriptThatReadsNothingDoesNotHideANotebook(t *testing.T) {
	files := InMemory(filesOf(contents{"main.py": "print('Hi')", "a.ipynb": notebookOf("print(input())")}))
	choices, _ := Choose(files, Request{Problems: []string{"flood"}, Languages: languages})
	if !strings.Contains(choices[0].Reason, "could each be the program") {
		t.Errorf("chose %q, with the reason %q", choices[0].Names(), choices[0].Reason)
	}
}

func TestADocumentUnderASourcesNameIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"%PDF-1.7\n":                        "a PDF document",
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1":  "an office document",
		"\uFEFF<!doctype html><p>":          "a web page",
		"\xff\xfe<\x00p\x00>\x00a\x00b\x00": "a web page",
		"<!-- saved from url -->":           "a web page",
		`{\rtf1 print(1)}`:                  "rich text",
		notebookOf(pyMain):                  "a Jupyter notebook",
		"get_ipython().system('ls')":        "exported from a notebook",
		"Python 3.11.4 on win32\n>>> 1 + 1": "session of Python's shell",
		`{"a": 1}`:                          "",
		"BM = 1\nprint('<html>')":           "",
	} {
		sent := problems.Program{Files: filesOf(contents{"a.py": text})}
		_, _, err := ChooseProgram(sent, &problems.Problem{ID: "flood"}, languages)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func notebookOf(cells ...string) string {
	var list []map[string]string
	for _, cell := range cells {
		list = append(list, map[string]string{"cell_type": "code", "source": cell})
	}
	text, _ := json.Marshal(list) // Strings always can be.
	return `{"nbformat": 4, "cells": ` + string(text) + "}"
}

func TestANotebookLosesOnlyItsCommandsToJupyter(t *testing.T) {
	const continued = "x = (7\n% 4\n!= 1)\ns = '''\n!a\n''' # (\ny = 1 \\\n% 2\n"
	for cell, want := range map[string]string{
		continued:                         continued,
		"%matplotlib inline\nlen?\nx = 1": "x = 1",
		"if x:\n  !ls\ny = 1":             "if x:\n  pass\ny = 1",
		"%%time\r\nx = 1":                 "x = 1",
		"%time x = 1":                     "x = 1",
		"%%bash\necho (":                  "",
	} {
		code, _, err := scriptOf(notebookOf(cell))
		if got := strings.TrimPrefix(code, "# cell 1\n"); err != nil || strings.TrimSpace(got) != strings.TrimSpace(want) {
			t.Errorf("%q: got %q, %v; want %q", cell, got, err, want)
		}
	}
}

func TestANotebookThatNeedsJupyterIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		notebookOf(pyMain, "%%writefile a.py\nx = 1"):     "cell 2",
		notebookOf("from google.colab import drive"):      "only in Jupyter",
		notebookOf("files = !ls"):                         "only in Jupyter",
		notebookOf("int(input()) + 1"):                    "prints nothing",
		notebookOf(""):                                    "no code cells",
		notebookOf(pyMain)[:30]:                           "damaged",
		`{"metadata": {"kernelspec": {"language": "R"}}}`: `is in "R"`,
	} {
		sent := problems.Program{Files: filesOf(contents{"a.ipynb": text})}
		_, _, err := ChooseProgram(sent, &problems.Problem{ID: "flood"}, languages)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzACellWithoutCommandsIsKept(f *testing.F) {
	f.Add("x = (1\n% 2)\ns = '''\n!'''")
	f.Fuzz(func(t *testing.T, cell string) {
		code, commands, err := cellCode(cell)
		if want := strings.ReplaceAll(cell, "\r\n", "\n") + "\n"; err == nil && len(commands) == 0 && code != want {
			t.Errorf("got %q, want %q", code, want)
		}
	})
}
