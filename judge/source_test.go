package judge_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const koreanComment = "// 입력을 읽고 너비 우선 탐색으로 답을 구한다\n"

func TestTheJavaEntryClassIsFound(t *testing.T) {
	expectEach(t, open(t, judge.Options{}), map[string]string{
		"탈주범 검거 (1).java": unseen(koreanComment + "public class Solution { /* 한글 주석 */ " + javaMain + " }"),
		"packaged.java":   "package swea.d4;\npublic class Solution { " + javaMain + " }",
		"Main.java":       "class Pair {}\nclass Answer { " + javaMain + " }",
		"nested.java":     "public class Outer { static class Inner { " + javaMain + " } }",
		"decoys.java":     "// public class Old {\nclass Main { String s = \"class X {\"; void main(int n) {} }\nclass Real { " + javaMain + " }",
	}, roomy.Memory, problems.AC)
}

func TestCompileErrorsNameTheSubmittedFile(t *testing.T) {
	e := open(t, judge.Options{})
	for name, source := range map[string]string{
		"my try.c": "int main(void) { return x; }", "my try.cpp": "int main() { return x; }",
		"my try.go": "package main\nfunc main() { x() }", "my try.java": "public class Solution { int y = x; }",
		"my try.py": "def (", "my try.rs": "fn main() { x() }", "my try.js": "let (",
	} {
		t.Run(name, func(t *testing.T) {
			report := expect(t, e, hello(file(name, unseen(source))), problems.CE)
			contains(t, report.Message, name)
			if len(report.Tests) != 0 || report.Score != 0 {
				t.Errorf("%d tests ran, for a score of %v", len(report.Tests), report.Score)
			}
		})
	}
}

func savedAs(t *testing.T, e encoding.Encoding, source string) string {
	t.Helper()
	saved, err := e.NewEncoder().String(source)
	must(t, err)
	return saved
}

func TestSourcesInOtherEncodingsAreConverted(t *testing.T) {
	e := open(t, judge.Options{})
	for extension, form := range map[string]string{
		".c":    "#include <stdio.h>\nint main(void) { puts(\"%s\"); }\n",
		".go":   "package main\nimport \"fmt\"\nfunc main() { fmt.Println(\"%s\") }\n",
		".java": "class Main { public static void main(String[] a) { System.out.println(\"%s\"); } }\n",
		".py":   "print('%s')\n",
	} {
		const hangul, hanzi, french = "정답을 출력합니다", "读入数据并输出答案", "déjà vu, café crème"
		for _, c := range []struct{ note, words, saved string }{
			{"UTF-8", hangul, "\uFEFF" + fmt.Sprintf(form, hangul)},
			{"UTF-16", hangul, asUTF16(binary.LittleEndian, fmt.Sprintf(form, hangul))},
			{"CP949", hangul, savedAs(t, korean.EUCKR, fmt.Sprintf(form, hangul))},
			{"GBK", hanzi, savedAs(t, simplifiedchinese.GBK, fmt.Sprintf(form, hanzi))},
			{"Windows-1252", french, savedAs(t, charmap.Windows1252, fmt.Sprintf(form, french))},
		} {
			t.Run(c.note+extension, func(t *testing.T) {
				report := expect(t, e, jobOf(file("a"+extension, c.saved), "", c.words), problems.AC)
				contains(t, strings.Join(report.Notes, "\n"), "a"+extension+" was saved as "+c.note)
			})
		}
	}
}

func TestANamedEncodingSettlesDoubtButUTF8Wins(t *testing.T) {
	const source = "package main\nimport \"fmt\"\nfunc main() { fmt.Println(\"привет\") }\n"
	e := open(t, judge.Options{Encoding: "windows-1251"})
	expect(t, e, jobOf(file("a.go", savedAs(t, charmap.Windows1251, source)), "", "привет"), problems.AC)
	if notes := expect(t, e, jobOf(file("a.go", source), "", "привет"), problems.AC).Notes; len(notes) != 0 {
		t.Errorf("valid UTF-8 has the notes %q", notes)
	}
}

func TestANamedEncodingWinsOverACodingLine(t *testing.T) {
	source := savedAs(t, charmap.Windows1251, "# coding: utf-8\nprint('привет')\n")
	report := expect(t, open(t, judge.Options{Encoding: "cp1251"}), jobOf(file("a.py", source), "", "привет"), problems.AC)
	contains(t, strings.Join(report.Notes, "\n"), "Windows-1251; a copy was converted to plain UTF-8 (as --encoding says)")
}

func TestPythonsOwnEncodingLineIsObeyed(t *testing.T) {
	source := savedAs(t, charmap.KOI8R, "# -*- coding: koi8-r -*-\nprint('привет')\n")
	expect(t, open(t, judge.Options{}), jobOf(file("a.py", source), "", "привет"), problems.AC)
}

func TestAnyFileNameIsJudged(t *testing.T) {
	e := open(t, judge.Options{})
	for extension, source := range map[string]string{".c": helloC, ".CPP": helloC, ".go": helloGo, ".Java": helloJava, ".py": helloPython} {
		sources := map[string]string{}
		for _, stem := range []string{"two words", `it's "mine"`, "-o", "@list", "과제", "caf\xe9", "$(id)", "a_test", "a_windows", "random"} {
			sources[stem+extension] = source
		}
		expectEach(t, e, sources, roomy.Memory, problems.AC)
	}
	expect(t, e, hello(folder(map[string]string{"-o x.C": helloC, "@'과제'.c": "int spare;", "caf\xe9.txt": ""})), problems.AC)
}

func TestFoldersOfSources(t *testing.T) {
	const callsGreet = "package main\nimport (\"fmt\"; \"example.test/app/words\")\nfunc main() { fmt.Println(words.Greeting) }\n"
	e := open(t, judge.Options{})
	for name, files := range map[string]map[string]string{
		"C with a folder named main": {"main/main.c": "void greet(void);\nint main(void) { greet(); }", "greet.c": "#include <stdio.h>\nvoid greet(void) { puts(\"hello\"); }"},
		"C++ with headers": {
			"app.cpp": "#include \"lib/greet.hpp\"\nint main() { greet(); }", "lib/greet.hpp": "void greet();", "notes.txt": "class",
			"lib/greet.cpp": "#include <cstdio>\n#include \"greet.hpp\"\nvoid greet() { std::puts(\"hello\"); }",
		},
		"Go with tests and a tool": {
			"main.go": "package main\nfunc main() { greet() }", "greet.go": strings.Replace(helloGo, "main()", "greet()", 1),
			"main_test.go": "package main\nbroken", "cmd/tool/main.go": "package main\nfunc main() {}",
		},
		"Go with a module": {"go.mod": "module example.test/app\ngo 1.21\n", "main.go": unseen(callsGreet), "words/words.go": "package words\nconst Greeting = \"hello\""},
		"Go with an embedded file": {
			"greeting.txt": "hello",
			"main.go":      unseen("package main\nimport (_ \"embed\"; \"fmt\")\n//go:embed greeting.txt\nvar s string\nfunc main() { fmt.Println(s) }"),
		},
		"Java with packages": {
			"src/app/Start.java":  "package app;\npublic class Start { public static void main(String[] a) { System.out.println(util.Words.HELLO); } }",
			"src/util/Other.java": "package util;\npublic class Words { public static String HELLO = \"hello\"; }",
		},
		"JavaScript with modules":  {"index.js": `console.log(require("./lib/index.js"))`, "lib/index.js": `module.exports = "hello"`},
		"Python with a main guard": {"a.py": "import b\nWORD = 'hello'", "b.py": "if __name__ == '__main__':\n  import a\n  print(a.WORD)"},
		"Python with a package":    {"solve.py": "from lib import words\nprint(words.HELLO)", "lib/__init__.py": "", "lib/words.py": "HELLO = 'hello'"},
		"Rust with modules":        {"src/main.rs": `mod words; fn main() { println!("{}", words::HELLO) }`, "src/words.rs": `pub const HELLO: &str = "hello";`},
	} {
		t.Run(name, func(t *testing.T) { expect(t, e, hello(folder(files)), problems.AC) })
	}
}

func TestAnExecutableNeedsNoRunBit(t *testing.T) {
	testenv.Need(t, "go")
	dir := t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "build", "-o", "ready", write(t, dir, "hello.go", helloGo))
	build.Dir = dir
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	must(t, os.Chmod(filepath.Join(dir, "ready"), 0o600))
	program, err := problems.ReadProgram(filepath.Join(dir, "ready"))
	must(t, err)
	if report := expect(t, open(t, judge.Options{}), hello(program), problems.AC); report.Language != "executable" {
		t.Errorf("the language is %q", report.Language)
	}
}

func TestScriptsRunAsTheyWereSaved(t *testing.T) {
	e := open(t, judge.Options{})
	expectEach(t, e, map[string]string{
		"crlf.sh": "#!/bin/sh\r\nif true; then\r\necho hello\r\nfi\r\n",
		"bom.sh":  "\uFEFF#!/bin/sh\necho hello\n",
		"env":     "#!/usr/bin/env sh\necho hello",
	}, roomy.Memory, problems.AC)
	testenv.Need(t, "python3")
	if report := expect(t, e, hello(file("solve", "#!/usr/bin/env python\r\n"+helloPython)), problems.AC); report.Language != "python3" {
		t.Errorf("the language is %q", report.Language)
	}
}

func TestWhatCannotBeJudgedIsNamed(t *testing.T) {
	padding := strings.Repeat("\x00", 64)
	foreign, magic := "macOS executable", "\xcf\xfa\xed\xfe"
	if runtime.GOOS == "darwin" {
		foreign, magic = "Linux executable", "\x7fELF"
	}
	named := func(language string, program problems.Program) problems.Program {
		program.Language = language
		return program
	}
	e := open(t, judge.Options{})
	for want, program := range map[string]problems.Program{
		"Windows executable":        file("a.exe", "MZ\x90"+padding),
		"Windows executable, which": named("executable", file("a", "MZ\x90"+padding)),
		foreign:                     file("a.out", magic+padding),
		"compiled Java class":       file("Main.class", "\xca\xfe\xba\xbe\x00\x00\x00\x3d"+padding),
		"zip archive":               file("a.cpp", "PK\x03\x04"+padding),
		"cannot tell the language":  file("a.txt", "hello"),
		`did you mean "python3"`:    named("python", file("a.py", helloPython)),
		"mixes the languages c, go": folder(map[string]string{"a.c": helloC, "a.go": helloGo}),
		"which file starts":         folder(map[string]string{"one.py": "", "two.py": ""}),
		"plain path within":         folder(map[string]string{"a.go": helloGo, "../b.go": ""}),
		`"a.go/b.go" is used twice`: folder(map[string]string{"a.go": helloGo, "a.go/b.go": ""}),
		"there is no file to judge": folder(nil),
	} {
		t.Run(want, func(t *testing.T) {
			_, early := e.Identify(program)
			for _, err := range []error{early, expectFailure(t, e, hello(program))} {
				if !errors.Is(err, judge.ErrInvalid) || !strings.Contains(err.Error(), want) {
					t.Errorf("got %v, want invalid input", err)
				}
			}
		})
	}
}
