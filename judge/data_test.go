package judge_test

import (
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

func withData(job judge.Job, name, content string) judge.Job {
	job.Include = map[string][]problems.File{"default": {{Name: name, Data: []byte(content)}}}
	return job
}

func TestEachTestStartsWithFreshDataFilesAndTheProblemsWin(t *testing.T) {
	job := withData(hello(folder(map[string]string{
		"main.py": `print(open("a.txt").read() + open("data/b.txt").read())
open("a.txt", "w").write("spoiled")
open("data/b.txt", "a").write("spoiled")`,
		"a.txt": "mine", "data/b.txt": "lo",
	})), "a.txt", "hel")
	for _, input := range []string{"1", "2", "3"} {
		job.Tests = append(job.Tests, judge.Test{Name: input, Input: judge.NewBlob([]byte(input)), Answer: job.Tests[0].Answer})
	}
	atEachLevel(t, func(t *testing.T, e *judge.Engine) { expect(t, e, job, problems.AC) })
	expect(t, open(t, judge.Options{Isolation: sandbox.None}), job, problems.AC)
}

func TestDataFilesOpenInEveryLanguage(t *testing.T) {
	e := open(t, judge.Options{})
	for name, source := range map[string]string{
		"a.c":  "#include <stdio.h>\nint main() { char w[9]; puts(fgets(w, 9, fopen(\"word.txt\", \"r\"))); }",
		"a.go": "package main\nimport \"os\"\nfunc main() { w, _ := os.ReadFile(\"word.txt\"); os.Stdout.Write(w) }",
		"A.java": `public class A { public static void main(String[] a) throws Exception {
			System.out.println(new java.util.Scanner(new java.io.File("word.txt")).next()); } }`,
		"a.js": `console.log(require("fs").readFileSync("word.txt", "utf8"))`,
		"a.rs": `fn main() { print!("{}", std::fs::read_to_string("word.txt").unwrap()); }`,
		"a.sh": "#!/bin/sh\ncat word.txt",
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, e, withData(hello(file(name, source)), "word.txt", "hello"), problems.AC)
			expect(t, e, hello(folder(map[string]string{name: source, "word.txt": "hello"})), problems.AC)
		})
	}
}

func TestADataFileOpensByTheNameThatWorkedForItsAuthor(t *testing.T) {
	e := open(t, judge.Options{})
	for _, tt := range []struct{ source, opens, data string }{
		{"main.py", `"Word.TXT"`, "word.txt"},
		{"main.py", `"data\\word.txt"`, "data/word.txt"},
		{"main.py", `r"data\word.txt"`, "Data/word.txt"},
		{"src/main.py", `"word" + ".txt"`, "src/word.txt"},
		{"src/main.py", `"word.txt"`, "resources/word.txt"},
	} {
		program := folder(map[string]string{tt.source: "print(open(" + tt.opens + ").read())", tt.data: "hello"})
		expect(t, e, hello(program), problems.AC)
	}
}

func TestAnAuthorsTrialInputDoesNotReplaceTheTests(t *testing.T) {
	e := open(t, judge.Options{})
	for data, source := range map[string]string{
		"mine.txt":  "if os.path.exists('mine.txt'): sys.stdin = open('mine.txt')\nprint(input())",
		"input.txt": "try: f = open('input.txt')\nexcept OSError: f = sys.stdin\nprint(f.read())",
	} {
		program := folder(map[string]string{"main.py": "import os, sys\n" + source, data: "trial"})
		report := expect(t, e, jobOf(program, "hello", "hello"), problems.AC)
		contains(t, strings.Join(report.Notes, ""), "it ran without "+data)
	}
	shell := folder(map[string]string{"a.sh": "#!/bin/sh\n[ -f in.txt ] && exec < in.txt\ncat", "in.txt": "trial"})
	expect(t, e, jobOf(shell, "hello", "hello"), problems.AC)
	readsBoth := folder(map[string]string{"main.py": "print(input() + open('input.txt').read())", "input.txt": "lo"})
	expect(t, e, jobOf(readsBoth, "hel", "hello"), problems.AC)
}

func TestASubmittedFileCannotStandInForAGradersData(t *testing.T) {
	program := folder(map[string]string{"solution.py": "", "Word.txt": "hello"})
	job := including(program, "default", sources{
		"main.py": "import solution\nprint(open('Word.txt').read())", "word.txt": "other",
	})
	expect(t, open(t, judge.Options{}), job, problems.WA)
}

func TestDataFilesCountAgainstNeitherDiskNorMemory(t *testing.T) {
	job := withData(helloWithin(script("echo hello > out; cat out"), 32*mib), "large.bin", strings.Repeat("x", 65*mib))
	expect(t, open(t, judge.Options{}), job, problems.AC)
}

func TestAnotherDataFileIsAnotherProgram(t *testing.T) {
	e := open(t, judge.Options{})
	job := hello(script("cat word.txt"))
	expect(t, e, withData(job, "word.txt", "hello"), problems.AC)
	expect(t, e, withData(job, "word.txt", "other"), problems.WA)
}

func TestADataFileLeavesALoneSourceItsNameForTheGrader(t *testing.T) {
	program := folder(map[string]string{"main.py": "word = open('word.txt').read()", "word.txt": "hello"})
	job := withData(hello(program), "main.py", "from solution import word\nprint(word)")
	expect(t, open(t, judge.Options{}), job, problems.AC)
}
