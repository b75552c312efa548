package language

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/problems"
)

func FuzzArrange(f *testing.F) {
	f.Add("a.java", "public class B {"+mainMethod+"}", "B.java/c.txt", "")
	f.Add("a.java", "public class "+strings.Repeat("B", 300)+" {}", "", "")
	f.Add("A.CPP", "\xff\xfei\x00", "A.cpp", "int x;")
	f.Add("cmd/a.go", "package main", "a_test.go", "package main")
	f.Add("a.py", "# coding: cp949\n\xb0\xa1", "lib/main.py", "")
	f.Add("é.kt", "object A { fun main() {} }", "run", "\uFEFF")
	f.Add("Makefile", "A=-DK=$(A)$(A)\nall:\n\tcc -std=c99 $(A) -lx", "src/a.c", "#include <a.c>")
	f.Add("CMakeLists.txt", "set(CMAKE_CXX_STANDARD 23) add_compile_definitions(K)", "a.cpp", "")
	f.Add("pom.xml", "<release>${a}</release><a>8</a><dependency><artifactId>b</dependency>", "A.java", "")
	f.Add("Cargo.toml", "[package]\nname='a'\n[dependencies]\na={path='.'}", "src/lib.rs", "")
	f.Add("a/go.mod", "module a\ngo 1.21rc1\nrequire b.c/d v1.0.0", "a/a.go", "package main")
	f.Add("a/__main__.py", "from ..b import c", "b.py", "def c(): pass\nprint(c())")
	f.Add("../run", "\uFEFF#!/bin/sh\r\n", "", "")
	registry, err := Load("")
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, name, data, otherName, otherData string) {
		program := problems.Program{Name: "program", Files: []problems.File{{Name: name, Data: []byte(data)}}}
		if otherName != "" {
			program.Files = append(program.Files, problems.File{Name: otherName, Data: []byte(otherData)})
		}
		for _, language := range append(slices.Clip(registry), registry.executable()) {
			layout, err := language.Arrange(program, "")
			if program.Files[0].Name != name || string(program.Files[0].Data) != data {
				t.Fatalf("%s changed the submission itself", language.ID)
			}
			switch {
			case err == nil:
				code, _ := language.splitOffData(program)
				checkLayout(t, layout, len(code.Files))
			case !errors.Is(err, fault.ErrInvalid):
				t.Errorf("%s: %v is not marked as invalid input", language.ID, err)
			}
			beside := problems.Program{Files: program.Files[:1], Include: map[string][]problems.File{"default": program.Files[1:]}}
			if layout, err := language.Arrange(beside, ""); err == nil && language.ID != Executable {
				checkLayout(t, layout, len(program.Files))
			}
		}
	})
}

// checkLayout requires files that can all be written inside one folder, and commands that name them.
func checkLayout(t *testing.T, layout Layout, files int) {
	var paths []string
	for _, file := range layout.Files {
		path := "./" + file.Name
		clashes := slices.ContainsFunc(paths, func(other string) bool {
			return strings.HasPrefix(other+"/", path+"/") || strings.HasPrefix(path, other+"/")
		})
		if clashes || !filepath.IsLocal(file.Name) || len(filepath.Base(file.Name)) > maxName {
			t.Errorf("cannot write %q beside %q", file.Name, paths)
		}
		paths = append(paths, path)
	}
	if hasFile(layout.Files, launcherName) && len(paths) > files {
		files++
	}
	for _, dependency := range layout.Dependencies {
		regexp.MustCompile(dependency.Missing)
	}
	if len(paths) != files || len(layout.Sources) == 0 && layout.Main == "" {
		t.Errorf("%d files became %+v", files, layout)
	}
	for _, source := range append(layout.Sources, layout.Main) {
		if source != "" && !slices.Contains(paths, source) {
			t.Errorf("%q is not among %q", source, paths)
		}
	}
}
