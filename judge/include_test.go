package judge_test

import (
	"errors"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

type sources = map[string]string

func including(program problems.Program, language string, files sources) judge.Job {
	job := hello(program)
	job.Include = map[string][]problems.File{language: folder(files).Files}
	return job
}

func TestALoneFileWorksBesideIncludedFiles(t *testing.T) {
	const cppWord = `const char* word() { return "hello"; }`
	e := open(t, judge.Options{})
	for name, job := range map[string]judge.Job{
		"C++ driver of the same name": including(file("main.cpp", "#include <word.h>\n"+cppWord), "cpp", sources{
			"word.h": "const char* word();", "main.cpp": "#include <cstdio>\n#include \"word.h\"\nint main() { puts(word()); }"}),
		"C++ driver that pastes it": including(file("ann.cc", cppWord), "cpp", sources{
			"grader.cpp": "#include <cstdio>\n#include \"answer.cpp\"\nint main() { puts(word()); }"}),
		"C header by default": including(file("a.c", "#include <say.h>\nint main(void) { puts(WORD); }"), "default", sources{
			"say.h": "#include <stdio.h>\n#define WORD \"hello\"", "other.py": "not C"}),
		"Java driver": including(file("a.java", `public class Main { static String word() { return "hello"; } public static void main(String[] a) {} }`), "java", sources{
			"Grader.java": "public class Grader { public static void main(String[] a) { System.out.println(Main.word()); } }"}),
		"Java library": including(file("a.java", "class A { public static void main(String[] a) { System.out.println(Lib.WORD); } }"), "java", sources{
			"Lib.java": `public class Lib { static final String WORD = "hello"; }`}),
		"Python driver": including(file("main.py", pythonWord), "python3", sources{
			"grader.py": "from words import *\nimport sys, math\nprint(word())\n"}),
		"Python driver named main": including(file("sys.py", pythonWord), "python3", sources{
			"main.py": "import sys\nimport solution as s\nsys.stdout.write(s.word())\n"}),
		"Python library": including(file("lib.py", "import lib\nprint(lib.word())\n"), "python3", sources{
			"lib.py": pythonWord + "if __name__ == '__main__': print('self-test')\n"}),
		"Go driver": including(file("main.go", "package main\nfunc word() string { return \"hello\" }"), "go", sources{
			"main.go": "package main\nimport \"fmt\"\nfunc main() { fmt.Println(word()) }"}),
	} {
		t.Run(name, func(t *testing.T) { expect(t, e, job, problems.AC) })
	}
}

func TestIncludedFilesReplaceAFoldersOwnAndChangeItsBuild(t *testing.T) {
	e := open(t, judge.Options{})
	program := folder(sources{"main.py": "from lib import word\nprint(word)\n", "lib.py": "word = 'own'\n"})
	expect(t, e, hello(program), problems.WA)
	expect(t, e, including(program, "python3", sources{"lib.py": "word = 'hello'\n"}), problems.AC)
	expect(t, e, including(program, "python3", sources{"lib.py": "word = 'other'\n"}), problems.WA)
	expect(t, e, including(program, "cpp", sources{"lib.py": "word = 'hello'\n"}), problems.WA)

	job := including(program, "python3", sources{"unused.txt": ""})
	job.Include["default"] = folder(sources{"lib.py": "word = 'hello'\n"}).Files
	expect(t, e, job, problems.WA)
}

func TestASubmissionCannotDisplaceTheGrader(t *testing.T) {
	program := file("a.c", "#if 0\n#include \"grader.c\"\n#endif\n"+helloC)
	expect(t, open(t, judge.Options{}), including(program, "c", sources{"grader.c": "int main(void) {}"}), problems.WA)
}

func TestAnIncludedNameStaysInsideTheProgram(t *testing.T) {
	job := including(file("a.py", helloPython), "default", sources{"../a": ""})
	if err := expectFailure(t, open(t, judge.Options{}), job); !errors.Is(err, judge.ErrInvalid) {
		t.Errorf("got %v, want invalid input", err)
	}
}

func TestTheEntryStartsTheProgram(t *testing.T) {
	e := open(t, judge.Options{})
	python := folder(sources{"main.py": "print('no')", "lib/b.py": helloPython})
	java := folder(sources{"Main.java": "public class Main { public static void main(String[] a) {} }", "b.java": "package p; class B {" + javaMain + "}"})
	for entry, program := range map[string]problems.Program{"lib/b.py": python, "lib.b": python, "p.B": java, "B": java, "b.java": java} {
		expect(t, e, hello(program), problems.WA)
		program.Entry = entry
		expect(t, e, hello(program), problems.AC)
	}
	python.Entry = "missing.py"
	contains(t, expectFailure(t, e, hello(python)).Error(), `"missing.py" is not one of its sources`)
}
