package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/testkit/fileset"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

type contents = fileset.Contents

// handIn is one student's upload: a folder if extension is empty, and else the one file with that text.
type handIn struct {
	name, problem   string
	folder          contents
	extension, text string
	// note is part of a note on the accepted program. If cause is set, it is part of the refusal.
	note, cause string
}

const (
	addHeader = "int add(int, int);\n"
	addSource = "#include \"add.h\"\nint add(int a, int b) { return a + b; }\n"
	addDriver = "#include <stdio.h>\n#include \"add.h\"\n" +
		"int main(void) { int a, b; if (scanf(\"%d %d\", &a, &b) == 2) printf(\"%d\\n\", add(a, b)); }\n"
	ownMain   = "#include \"add.h\"\nint main(void) { return add(1, 1); }\n"
	pythonAdd = "def add(a, b):\n    return a + b\n"
	printSum  = "print(add(*map(int, input().split())))\n"
	javaSum   = "package app;\npublic class App { public static void main(String[] a) {\n" +
		"var in = new java.util.Scanner(System.in); System.out.println(in.nextInt() + in.nextInt()); } }\n"
	sumNotebook = `{"nbformat": 4, "cells": [{"cell_type": "markdown", "source": "# Sum"},
		{"cell_type": "code", "source": ["!pip install numpy\n", "%time a, b = map(int, input().split())"]},
		{"cell_type": "code", "source": "print(a + b)"}]}`
)

func handIns(t *testing.T) []handIn {
	packed := contents{"hw/main.c": addDriver, "hw/add.c": addSource, "hw/add.h": addHeader, "hw/a.out": "old"}
	tarball := fileset.Gzipped(t, packed.Tarred(t))
	return []handIn{
		{name: "zip", extension: ".zip", text: packed.Zipped(t)},
		{name: "tar", extension: ".tar", text: packed.Tarred(t)},
		{name: "tarball", extension: ".tar.gz", text: tarball},
		{name: "sevenzip", extension: ".7z", text: packed.SevenZipped(t)},
		{name: "rar", extension: ".rar", text: packed.Rarred()},
		{name: "nested", folder: contents{"hw.tgz": tarball, "report.pdf": "%PDF-1.4"}},
		{name: "password", extension: ".7z", text: packed.SevenZipped(t, "-psecret"), cause: "without a password"},
		{name: "damaged", extension: ".tgz", text: tarball[:len(tarball)/2], cause: "cut short or damaged"},

		{name: "notebook", extension: ".ipynb", text: sumNotebook, note: "the code cells of notebook.ipynb"},
		{name: "renamed", extension: ".py", text: sumNotebook, cause: "a Jupyter notebook"},
		{name: "richtext", extension: ".py", text: `{\rtf1\ansi print(3)}`, cause: "rich text"},
		{name: "webpage", extension: ".c", text: "\n<!DOCTYPE html>\n<html></html>", cause: "a web page"},
		{name: "word", folder: contents{"main.c": addDriver, "add.c": packed.Zipped(t)}, cause: "office document"},

		{name: "template", folder: contents{
			"main.cpp": addDriver, "add.h": "#include \"add.cpp\"\n",
			"add.cpp": "template <class T> T add(T a, T b) { return a + b; }\n",
		}},
		{name: "maven", note: "src/test/java/app/AppTest.java", folder: contents{
			"pom.xml": "<project></project>", "src/main/java/app/App.java": javaSum,
			"src/test/java/app/AppTest.java": "package app;\nimport org.junit.Test;\nclass AppTest {}\n",
			"target/classes/app/App.class":   "old", ".idea/misc.xml": "",
		}},
		{name: "include", folder: contents{
			"hw/src/main.c": addDriver, "hw/include/add.h": addHeader, "hw/Makefile": "CFLAGS = -Iinclude -DZERO=0\n",
			"hw/src/add.c": strings.Replace(addSource, "a + b", "a + b + ZERO", 1),
		}},
		{name: "cargo", folder: contents{
			"Cargo.toml": "[package]\nname = \"sum\"\nedition = \"2021\"\n", "tests/t.rs": "#[test] fn t() {}",
			"src/lib.rs": "pub fn add(s: &str) -> i32 { s.split_whitespace().map(|n| n.parse::<i32>().unwrap()).sum() }",
			"src/main.rs": "fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();\n" +
				"println!(\"{}\", sum::add(&s)); }",
		}},
		{name: "package", folder: contents{
			"calc/__init__.py": "", "calc/util.py": pythonAdd, "calc/__main__.py": "from .util import add\n" + printSum,
		}},
		{name: "imported", folder: contents{
			"calc/__init__.py": "", "calc/util.py": pythonAdd, "calc/main.py": "from calc.util import add\n" + printSum,
		}},
		{name: "data", folder: contents{
			"hw/main.py": "print(sum(map(int, input().split())) + int(open('data/zero.txt').read()))\n", "hw/data/zero.txt": "0",
		}},
		{name: "owninput", folder: contents{
			"main.py":   "import os, sys\nif os.path.exists('input.txt'):\n    sys.stdin = open('input.txt')\n" + pythonAdd + printSum,
			"input.txt": "5 5\n",
		}},
		{name: "windows", extension: ".c", text: "#include <conio.h>\n" + rightSum, note: "conio.h"},

		{name: "ownmain", problem: "add", note: "the problem supplies main: main.c", folder: contents{
			"main.c": ownMain, "add.c": addSource, "add.h": addHeader, "Makefile": "all:\n\tgcc *.c\n",
		}},
		{name: "owntest", problem: "add", note: "the problem supplies main: test_add.c", folder: contents{
			"test_add.c": ownMain, "add.c": addSource,
		}},
		{name: "inlinemain", problem: "add", extension: ".c", text: addSource + ownMain, note: "main"},
		{name: "pythonmain", problem: "add", note: "the problem supplies main: main.py", folder: contents{
			"main.py": "from adding import add\nprint(add(1, 1))\n", "adding.py": pythonAdd,
		}},
	}
}

// TestAllWaysInTakeTheSameUploads hands each upload to run, grade, submit and the contest's form.
func TestAllWaysInTakeTheSameUploads(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc", "g++", "javac", "python3", "rustc")
	const tests = "    limits: {time: 10s}\n    tests: [{sample: true, input: 20 22, answer: '42'}]\n"
	dir := contents{
		"contest.yaml": "id: test\nduration: 5h\nproblems: [sum, add]\nlanguages: [c, cpp, java, python3, rust]\n" +
			"submissions_per_minute: 1000\nstart_time: " + time.Now().Add(-time.Minute).Format(time.RFC3339) + "\n",
		"accounts.yaml": "- {username: admin, password: admin-password, type: admin}\n" +
			"- {username: team1, password: team1-password, type: team}\n",
		"problems.yaml": "version: 1\nproblems:\n  - id: sum\n" + tests + "  - id: add\n" + tests +
			"    include: {c: [driver.c, add.h], python3: [driver.py]}\n",
		"driver.c": addDriver, "add.h": addHeader, "driver.py": "from adding import add\n" + printSum,
	}.AsFolder(t)
	s := startServer(t, dir, nil)
	team := s.login("team1")
	browser := logInByForm(t, s)
	for _, h := range handIns(t) {
		t.Run(h.name, func(t *testing.T) {
			t.Parallel()
			problem := cmp.Or(h.problem, "sum")
			files := contents{h.name + h.extension: h.text}
			sent := files
			if h.folder != nil {
				files = contents{}
				for name, text := range h.folder {
					files[h.name+"/"+name] = text
				}
				sent = contents{"folder.zip": h.folder.Zipped(t)}
			}
			class := files.AsFolder(t)
			upload := filepath.Join(class, h.name+h.extension)

			var ran runDocument
			refusal := runForJSON(t, dir, &ran, "run", problem, upload)
			h.check(t, "run", append(ran.Results, judge.Report{})[0], refusal)

			var submitted judge.Report
			refusal = runForJSON(t, dir, &submitted, "submit", "--url", s.URL, "--user", "team1", problem, upload)
			h.check(t, "submit", submitted, refusal)

			report, refusal := postForm(t, browser, s.URL, team, problem, sent)
			h.check(t, "the form", report, refusal)

			// A second student keeps a lone folder from being taken for the class's.
			if err := os.Mkdir(filepath.Join(class, "zz"), 0o700); err != nil {
				t.Fatal(err)
			}
			var graded marks.Class
			refusal = runForJSON(t, dir, &graded, "grade", class, "--problem", problem, "--out", t.TempDir())
			if len(graded.Students) == 0 {
				t.Fatalf("grade: %s", refusal)
			}
			work := graded.Students[0].Work[0]
			if (work.Status == marks.NeedsAttention) != (h.cause != "") {
				t.Errorf("grade: the status is %s: %s", work.Status, work.Reason)
			}
			if work.Report == nil {
				work.Report = &judge.Report{}
			}
			h.check(t, "grade", *work.Report, work.Reason)
		})
	}
}

func (h handIn) check(t *testing.T, way string, report judge.Report, refusal string) {
	t.Helper()
	switch notes := strings.Join(report.Notes, "\n"); {
	case h.cause != "":
		if report.Verdict != "" || !strings.Contains(refusal, h.cause) {
			t.Errorf("%s: got %q and %q, want a refusal with %q", way, report.Verdict, refusal, h.cause)
		}
	case report.Verdict != problems.AC:
		t.Errorf("%s: got %q: %s %s %+v", way, report.Verdict, refusal, report.Message, report.Tests)
	case !strings.Contains(notes, h.note):
		t.Errorf("%s: the notes %q lack %q", way, notes, h.note)
	}
}

// runForJSON runs a command in dir, decodes what it prints, if anything, and returns its stderr.
func runForJSON[T any](t *testing.T, dir string, document *T, command string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "judge", append([]string{command, "--json"}, args...)...)
	cmd.Dir = dir
	cmd.Stderr = &stderr
	cmd.Env = append(os.Environ(), "JUDGE_CACHE_DIR="+testenv.CacheDir(t), "JUDGE_PASSWORD=team1-password")
	stdout, _ := cmd.Output() // The document and stderr say more than the exit code.
	if err := json.Unmarshal(stdout, document); len(stdout) > 0 && err != nil {
		t.Fatalf("%s printed %q: %v", command, stdout, err)
	}
	return stderr.String()
}

func logInByForm(t *testing.T, s *server) *http.Client {
	t.Helper()
	jar, _ := cookiejar.New(nil) // It never fails.
	browser := &http.Client{Jar: jar}
	reply, err := browser.PostForm(strings.TrimSuffix(s.URL, "/")+"/login",
		url.Values{"username": {"team1"}, "password": {"team1-password"}})
	if err != nil {
		t.Fatal(err)
	}
	reply.Body.Close()
	return browser
}

// postForm submits the files as a browser does, and returns the report or else the page of the refusal.
func postForm(
	t *testing.T, browser *http.Client, address string, team *clics.Client, problem string, files contents,
) (report judge.Report, refusal string) {
	t.Helper()
	// Writing to memory cannot fail.
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	_ = form.WriteField("problem", problem)
	for name, text := range files {
		part, _ := form.CreateFormFile("files", name)
		_, _ = io.WriteString(part, text)
	}
	_ = form.Close()
	reply, err := browser.Post(strings.TrimSuffix(address, "/")+"/submissions", form.FormDataContentType(), &body)
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	page, err := io.ReadAll(reply.Body)
	if err == nil && reply.StatusCode != http.StatusOK {
		return report, string(page)
	}
	id := path.Base(reply.Request.URL.Path)
	awaitVerdict(t, team, id)
	if report, err = clics.Get[judge.Report](t.Context(), team, "/submissions/"+id+"/report"); err != nil {
		t.Fatal(err)
	}
	return report, ""
}
