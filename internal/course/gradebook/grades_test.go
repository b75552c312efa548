package gradebook

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func graded(id, name string, points float64) marks.Student {
	return marks.Student{ID: id, Name: name, Status: marks.Graded, Total: &points, Work: []marks.Work{{Status: marks.Graded, Points: &points}}}
}

func unmarked(id, name string, status marks.Status) marks.Student {
	return marks.Student{ID: id, Name: name, Status: status, Work: []marks.Work{{Status: status, Reason: "SECRET"}}}
}

func classOf(layout string, students ...marks.Student) *marks.Class {
	problem := marks.Problem{ID: "flood", Title: "Flood", Points: 100, Tests: []feedback.Test{{Name: "t", Sample: true}, {Name: "SECRET"}}}
	return &marks.Class{Layout: layout, MaxTotal: 100, Problems: []marks.Problem{problem}, Students: students}
}

func awkwardClass() *marks.Class {
	return classOf("plain", graded("007", "Müller, Zoë", 200.0/3), graded("=1+1", "@x;=y\x1b\n", -0.001),
		unmarked("3", "-Cy", marks.Missing), unmarked("4", "Di", marks.NeedsAttention))
}

func TestTheCSVKeepsNoMarkFromZeroAndTextFromFormulas(t *testing.T) {
	var out bytes.Buffer
	must(t, WriteCSV(&out, awkwardClass()))
	want := "\ufeffstudent_id,name,status,flood,total\n007,\"Müller, Zoë\",graded,66.67,66.67\n" +
		`'=1+1,'@x;'=y\x1b\n,graded,0,0` + "\n3,'-Cy,missing,,\n4,Di,needs_attention,,\n"
	if out.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &out, want)
	}
}

func TestTheWorkbookHasTextAsTextAndMarksAsNumbers(t *testing.T) {
	var out bytes.Buffer
	must(t, WriteXLSX(&out, awkwardClass()))
	book, err := excelize.OpenReader(&out)
	must(t, err)
	defer book.Close()
	for cell, want := range map[string]string{"E1": "text total", "A2": "text 007", "E2": "66.67", "A3": "text =1+1", "E3": "0", "E4": "", "D5": ""} {
		got, err := book.GetCellValue("Grades", cell)
		must(t, err)
		kind, err := book.GetCellType("Grades", cell)
		must(t, err)
		if kind == excelize.CellTypeInlineString {
			got = "text " + got
		}
		if got != want {
			t.Errorf("%s holds %q, want %q", cell, got, want)
		}
	}
}

func gradescope(t *testing.T, student marks.Student) (results gradescopeResults) {
	var out bytes.Buffer
	must(t, WriteGradescope(&out, classOf("plain"), student))
	if strings.Contains(out.String(), "SECRET") {
		t.Errorf("hidden data is shown:\n%s", &out)
	}
	must(t, json.Unmarshal(out.Bytes(), &results))
	return results
}

func TestGradescopeShowsOnlyTheVerdictOfAHiddenTest(t *testing.T) {
	failed := func(text string, sample bool) judge.TestResult {
		return judge.TestResult{Name: map[bool]string{true: "t", false: "SECRET"}[sample], Sample: sample, Verdict: problems.WA, Message: text, Input: text, Stderr: text,
			Difference: &judge.Difference{Answer: text, Output: text, Hint: text}}
	}
	student := graded("1", "Ann", 0)
	student.Work[0].Report = &judge.Report{Verdict: problems.WA, Message: "SECRET", Tests: []judge.TestResult{failed("<b>\x1b", true), failed("SECRET", false)}}
	results := gradescope(t, student)
	if results.Score == nil || *results.Score != 0 || results.TestOutputFormat != "text" || len(results.Tests) != 3 ||
		!strings.Contains(results.Tests[1].Output, `<b>\x1b`) || results.Tests[2].Output != "WA" {
		t.Errorf("got %+v", results)
	}
}

func TestGradescopeGetsNoScoreWithoutAMark(t *testing.T) {
	var outputs []string
	for _, status := range []marks.Status{marks.Missing, marks.NeedsAttention} {
		results := gradescope(t, unmarked("1", "Ann", status))
		if results.Score != nil || results.Tests != nil || slices.Contains(outputs, results.Output) {
			t.Errorf("%s: got %+v", status, results)
		}
		outputs = append(outputs, results.Output)
	}
}
