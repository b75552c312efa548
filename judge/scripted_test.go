package judge_test

import (
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func scripted(files sources) problems.Program {
	program := folder(files)
	program.Language = "executable"
	return program
}

func TestAFolderIsBuiltAndRunByItsScripts(t *testing.T) {
	e := open(t, judge.Options{})
	for name, files := range map[string]sources{
		"build makes run":      {"build": "#!/bin/sh\ngcc -o run a.c\n", "a.c": helloC},
		"build links run":      {"build": "gcc -o a a.c\r\nln -s a run\r\n", "a.c": helloC},
		"build alone":          {"build": "#!/bin/sh\necho '#!/bin/sh\necho hello' >run\n"},
		"beside the script":    {"run": "#!/bin/sh\n# no pypy3 here\nexec python3 \"$(dirname \"$0\")/a.py\" \"$@\"\n", "a.py": helloPython},
		"in the work folder":   {"build": "javac Main.java", "run": "java -XX:+UseSerialGC Main", "Main.java": helloJava},
		"run is itself Python": {"run": "#!/usr/bin/env python3\nimport a\n", "a.py": helloPython},
	} {
		t.Run(name, func(t *testing.T) { expect(t, e, hello(scripted(files)), problems.AC) })
	}
}

func TestABuildScriptThatFailsIsCE(t *testing.T) {
	e := open(t, judge.Options{})
	contains(t, expect(t, e, hello(scripted(sources{"build": "echo broken; exit 1", "run": "echo hello"})), problems.CE).Message, "broken")
	contains(t, expect(t, e, hello(scripted(sources{"build": "true"})), problems.CE).Message, "no file named run")
}

func TestAScriptThatNeedsAMissingProgramIsTheJudgesFailure(t *testing.T) {
	e := open(t, judge.Options{LanguageFile: languageFile(t, `  - {id: toy, extensions: [.toy], run: [no-such-toy, "{dir}/{main}"]}`)})
	expectNoToolchain(t, e, hello(scripted(sources{"build": "no-such-compiler a.x", "a.x": ""})), "no-such-compiler")
	expectNoToolchain(t, e, hello(scripted(sources{"run": "exec no-such-toy a.toy", "a.toy": ""})), "no-such-toy")
	expect(t, e, hello(scripted(sources{"run": "command -v no-such-toy && exec no-such-toy a.toy\necho hello", "a.toy": ""})), problems.AC)
}

func TestASubmittedFolderGoesByItsSources(t *testing.T) {
	program := folder(sources{"a.c": helloC, "Makefile": "all:\n\tfalse\n", "README": "Run make.", "run": "#!/bin/sh\necho no\n"})
	expect(t, open(t, judge.Options{}), hello(program), problems.AC)
}

func TestOldCAndCppCompileWithANote(t *testing.T) {
	testenv.Need(t, "gcc", "g++")
	e := open(t, judge.Options{})
	for flag, program := range map[string]problems.Program{
		"-fcommon":     folder(sources{"a.c": "int n;\nmain() { puts(\"hello\"); }", "b.c": "int n;"}),
		"-std=gnu++14": file("a.cpp", "#include <cstdio>\n#include <array>\nusing namespace std;\nchar data[] = \"hello\";\nint main() { puts(data); }"),
	} {
		contains(t, strings.Join(expect(t, e, hello(program), problems.AC).Notes, "\n"), flag)
	}
}
