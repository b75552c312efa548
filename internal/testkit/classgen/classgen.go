// Package classgen makes up a class whose marks are known, for tests and benchmarks.
//
// Its problem is to double a number. Each kind of submission goes wrong in its
// own way on the test whose input is 7.
package classgen

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Catalogue is a problems.yaml with the one problem, "double", of four tests.
const Catalogue = `version: 1
problems:
  - id: double
    limits: {time: 1s, memory: 64MiB}
    tests:
      - {name: one, sample: true, input: "1", answer: "2"}
      - {name: two, input: "20", answer: "40"}
      - {name: seven, input: "7", answer: "14"}
      - {name: large, input: "61803", answer: "123606"}
`

// Kind is one way to do the homework.
type Kind struct {
	File, Source string
	// Status and Total are as they must appear in grades.csv.
	Status, Total string
	// Verdict is empty if nothing is judged.
	Verdict string
}

// cSource returns a correct C program that also runs the statements onSeven when its input is 7.
func cSource(onSeven string) string {
	return "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nchar *volatile p;\n" +
		`int main(void) { int n; if (scanf("%d", &n) != 1) return 1; if (n == 7) { ` + onSeven +
		` } printf("%d\n", 2 * n); return 0; }` + "\n"
}

const (
	javaSource = "public class Solution { public static void main(String[] a) { " +
		"System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }\n"
	goSource   = "package main\n\nimport \"fmt\"\n\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(n + 1) }\n"
	rustSource = "fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); " +
		"println!(\"{}\", 2 * s.trim().parse::<i16>().unwrap()); }\n"
)

// Kinds cover seven languages, every verdict, and uploads that cannot be judged.
var Kinds = []Kind{
	{"Main.java", javaSource, "graded", "100", "AC"},
	{"my_work.py", "# \xc7\xd1\xb1\xdb \xc1\xd6\xbc\xae\r\nprint(2 * int(input()))\r\n", "graded", "100", "AC"},
	{"hw.js", "console.log(2 * Number(require('fs').readFileSync(0, 'utf8')))\n", "graded", "100", "AC"},
	{"hw.go", goSource, "graded", "25", "WA"},
	{"hw.rs", rustSource, "graded", "75", "RTE"},
	{"hw 1.CPP", cSource(""), "graded", "100", "AC"},
	{"hw.c", cSource(`puts("<script>\x1b[2J=1+1");`), "graded", "75", "WA"},
	{"hw.c", cSource("for (;;) p++;"), "graded", "75", "TLE"},
	{"hw.c", cSource("for (int i = 0; i < 256; i++) memset(p = malloc(1 << 20), 1, 1 << 20);"), "graded", "75", "MLE"},
	{"hw.c", cSource(`for (;;) printf("%999d", n);`), "graded", "75", "OLE"},
	{"hw.c", cSource("abort();"), "graded", "75", "RTE"},
	{"hw.c", cSource("not C"), "graded", "0", "CE"},
	{"hw.zip", "PK\x03\x04 and then nothing that a zip holds", "needs_attention", "", ""},
	{"report.pdf", "%PDF-1.4\n", "needs_attention", "", ""},
	{"", "", "missing", "", ""},
}

// Student is one of the class.
type Student struct {
	ID, Name string
	Kind
}

// Layouts are the ways to pack a class.
var Layouts = []string{"plain", "canvas", "moodle", "blackboard"}

// Class returns size students, cycling through the kinds. With distinct, no two students' sources are the
// same.
func Class(size int, kinds []Kind, distinct bool) []Student {
	students := make([]Student, size)
	for i := range students {
		students[i] = Student{fmt.Sprint(1000 + i), "Student " + letters(i), kinds[i%len(kinds)]}
		if distinct {
			comment := "//"
			if strings.HasSuffix(students[i].File, ".py") {
				comment = "#"
			}
			students[i].Source += fmt.Sprintf("%s student %d\n", comment, i)
		}
	}
	return students
}

func letters(n int) string { return fmt.Sprintf("%c%c%c", 'A'+n/676%26, 'a'+n/26%26, 'a'+n%26) }

// pathIn returns the name of the student's file in an archive of the given layout.
func (s Student) pathIn(layout string, uploadID int) string {
	switch layout {
	case "canvas":
		login := strings.ToLower(strings.ReplaceAll(s.Name, " ", ""))
		return fmt.Sprintf("%s_%s_%d_%s", login, s.ID, uploadID, s.File)
	case "moodle":
		return fmt.Sprintf("%s_%s_assignsubmission_file/%s", s.Name, s.ID, s.File)
	case "blackboard":
		return fmt.Sprintf("Homework 1_%s_attempt_2027-03-01-10-00-00_%s", s.ID, s.File)
	}
	return s.ID + "/" + s.File
}

// Write puts problems.yaml, roster.csv and LAYOUT.zip in dir.
func Write(dir, layout string, students []Student) error {
	file, err := os.Create(filepath.Join(dir, layout+".zip"))
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	roster := "id,name\n"
	for i, s := range students {
		roster += s.ID + "," + s.Name + "\n"
		if s.File == "" {
			continue
		}
		entry, err := archive.Create(s.pathIn(layout, 500000+i))
		if err == nil {
			_, err = io.WriteString(entry, s.Source)
		}
		if err != nil {
			return errors.Join(err, file.Close())
		}
	}
	return errors.Join(archive.Close(), file.Close(),
		os.WriteFile(filepath.Join(dir, "roster.csv"), []byte(roster), 0o644),
		os.WriteFile(filepath.Join(dir, "problems.yaml"), []byte(Catalogue), 0o644))
}
