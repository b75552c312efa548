package marksheet

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
)

var (
	rubric = []marks.Item{{ID: "style", Points: 20}}
	class  = []marks.Student{
		{ID: "0042", Name: "Ann Lee", Group: "Team 1"},
		{ID: "bob", Name: "Bob Ray", Group: "Team 1"},
		{ID: "202712345678", Name: "Zoë Fox"},
		{ID: "-dee", Name: "=Dee"},
	}
)

func save(t testing.TB, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "marks.csv")
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// marksIn gives each student's mark and comment, or the error.
func marksIn(path string) string {
	s, err := Read(path, rubric, class)
	if err != nil {
		return err.Error()
	}
	var all []string
	for _, student := range class {
		s.Apply(&student, rubric)
		mark := "-"
		if points := student.Rubric[0].Points; points != nil {
			mark = marks.Format(*points)
		}
		all = append(all, mark+student.Comment)
	}
	return "[" + strings.Join(all, " ") + "]"
}

func TestASheetIsReadAsTypedOrRefusedWithTheCause(t *testing.T) {
	const header = "student_id,name,style,comment\n"
	for content, want := range map[string]string{
		header + "0042,,0,\nbob,,,soon\n":                    "[0 -soon - -]",
		header + "42,,1,\nBOB,,2,\n'-dee,,4,\n":              "[1 2 - 4]",
		header + "42.0,,\"1,5\",\n2.02712E+11,Zoë Fox,3/20,": "[1.5 - 3 -]",
		header + "bob,,１２．５,\n":                              "[- 12.5 - -]",
		header + "Team 1,,10,all\nbob,,0,own\n":              "[10all 0own - -]",
		header + "bob,,5,\nbob,,,\ngone,,,\nAverage,,5,\n":   "[- 5 - -]",
		"Week 3\nStyle;Student ID;#todo\n7,25;bob;x\n":       "[- 7.25 - -]",

		header + "bob,,5,\nBob,,6,\n":      `line 3: "bob" is also marked on line 2`,
		header + "bobb,,5,\n":              `line 2: there is no student with the id "bobb"`,
		header + "bob,Ann Lee,5,\n":        `line 2: the id is "bob", but the name "Ann Lee" is that of "0042"`,
		header + ",Ann Lee,5,\n":           "line 2: this row has marks and no student_id",
		header + "2.02712E+11,,5,\n":       "line 2: a spreadsheet has rounded the id",
		header + "bob,,7,5\n":              "line 2: the comment is only the number 5",
		header + "bob,,7,5,good\n":         `line 2: "good" is under no heading`,
		header + "bob,,7/10,\n":            "is not out of 20",
		header + "bob,,-1,\n":              "is not a number from 0 to 20",
		header + "bob,,NaN,\n":             "is not a number from 0 to 20",
		header + "bob,,07-May,\n":          "is not a number from 0 to 20",
		"student_id,styel\nbob,1\n":        `line 1: unknown column "styel"`,
		"student_id,style,Style\nbob,1,\n": "line 1: two columns are headed style",
		"bob,1\n":                          `no row has the heading "student_id"`,
	} {
		if got := marksIn(save(t, content)); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", content, got, want)
		}
	}
}

func TestANewSheetReadsBackAndNeedsNoRows(t *testing.T) {
	var written strings.Builder
	if err := Write(&written, rubric, class); err != nil {
		t.Fatal(err)
	}
	typed := strings.ReplaceAll(written.String(), ",,\n", ",3,\n")
	path := save(t, typed)
	s, err := Read(path, rubric, class)
	if err != nil || s.AddRows(class) != nil || marksIn(path) != "[3 3 3 3]" {
		t.Fatalf("%v, %s in\n%s", err, marksIn(path), typed)
	}
	if after, _ := os.ReadFile(path); string(after) != typed || strings.Count(typed, "(the whole group)") != 1 {
		t.Errorf("got\n%s", after)
	}
}

func TestAddedRowsKeepWhatWasTyped(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("student_id\tname\tstyle\r\nbob\t\t5\r\n")
	for _, content := range []string{wide, "student_id,style,name\nbob,5", "name;student_id;style\r\nR\xe9my M\xfcller;bob;5\r\n"} {
		path := save(t, content)
		s, err := Read(path, rubric, class)
		if err != nil {
			t.Fatal(err)
		}
		if err := s.AddRows(class); err != nil {
			t.Fatal(err)
		}
		after, _ := os.ReadFile(path)
		s, err = Read(path, rubric, class)
		if err != nil || len(s.rows) != len(class)+1 || !strings.HasPrefix(string(after), content) || marksIn(path) != "[- 5 - -]" {
			t.Errorf("%q became %q: %v", content, after, err)
		}
	}
}

func TestAWorkbookIsReadAndItsMissingRowsAreNamed(t *testing.T) {
	var book bytes.Buffer
	rows := [][]sheet.Cell{{sheet.Text("student_id"), sheet.Text("style")}, {sheet.Number(42), sheet.Number(12.125)}}
	if err := sheet.WriteXLSX(&book, "Marks", nil, slices.Values(rows)); err != nil {
		t.Fatal(err)
	}
	path := save(t, book.String())
	if got := marksIn(path); got != "[12.13 - - -]" {
		t.Fatal(got)
	}
	s, _ := Read(path, rubric, class)
	if got := fmt.Sprint(s.AddRows(class)); !strings.HasSuffix(got, "each of: Team 1, bob, 202712345678, -dee") {
		t.Error(got)
	}
}

func FuzzAddingRowsChangesNoMark(f *testing.F) {
	f.Add("student_id,style,comment\nbob,5,\"a\nb\"")
	f.Add("sep=;\nstudent_id;style\r42;1,5\r")
	f.Fuzz(func(t *testing.T, content string) {
		path := save(t, content)
		s, err := Read(path, rubric, class)
		if err != nil {
			return
		}
		before := marksIn(path)
		_ = s.AddRows(class) // A refusal must change nothing either.
		if after := marksIn(path); after != before {
			t.Errorf("%s became %s", before, after)
		}
	})
}
