package gradebook

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
	"github.com/onlinejudge/onlinejudge/internal/judging/intake"
)

func exampleTerm() *Term {
	graded := func(id string, total float64) marks.Student {
		return marks.Student{ID: id, Name: id, Status: marks.Graded, Total: &total}
	}
	without := func(id string, status marks.Status) marks.Student {
		return marks.Student{ID: id, Name: id, Status: status}
	}
	class := func(students ...marks.Student) *marks.Class { return &marks.Class{Students: students} }
	return NewTerm([]intake.Person{{ID: "007", Name: "=Zed"}}, []Column{
		{ID: "hw1", Class: class(graded("ann", 0.1), graded("bob", 0), graded("cy", 5), graded("di", 7))},
		{ID: "hw2", Class: class(graded("ann", 0.2), without("bob", marks.Missing), without("cy", marks.Unmarked),
			without("di", marks.NeedsAttention))},
		{ID: "hw3", Class: class(without("ann", marks.Unmarked)), HasTime: func(string) bool { return true }},
	})
}

func TestTermKeepsMissingZeroAndUnsettledApart(t *testing.T) {
	term := exampleTerm()
	var csv strings.Builder
	if err := term.WriteCSV(&csv); err != nil {
		t.Fatal(err)
	}
	want := "\ufeffstudent_id,name,hw1,hw2,hw3,total\n" +
		"ann,ann,0.1,0.2,,0.3\nbob,bob,0,,,0\ncy,cy,5,,,\ndi,di,7,,,\n007,'=Zed,,,,\n"
	if csv.String() != want {
		t.Errorf("got\n%s\nwant\n%s", csv.String(), want)
	}
	warnings := term.Warnings()
	if len(warnings) != 2 || !strings.HasPrefix(warnings[0], "hw2: the mark is not settled for cy") ||
		!strings.Contains(warnings[0], "di") || !strings.HasPrefix(warnings[1], "hw3 is not due yet") {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestTermWorkbookNamesWhatIsUnsettled(t *testing.T) {
	var workbook bytes.Buffer
	if err := exampleTerm().WriteXLSX(&workbook); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "term.xlsx")
	if err := os.WriteFile(path, workbook.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	table, _, err := sheet.ReadHeaded(path, "student_id")
	if err != nil {
		t.Fatal(err)
	}
	for row, want := range map[int][]string{
		2: {"bob", "bob", "0", "", "", "0"},
		3: {"cy", "cy", "5", "", "", "", "hw2"},
		5: {"007", "=Zed"},
	} {
		if got := table.Rows[row].Cells; !slices.Equal(got, want) {
			t.Errorf("row %d is %q, want %q", row, got, want)
		}
	}
}
