package terminal

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/grade"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
)

// maxListed is the size of the largest class that is listed student by student.
const maxListed = 40

// Grades sums up a graded class, and says where its files are.
func (s Style) Grades(d grade.Document, dir, upload string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n%s in the %s layout; %s run, %d reused\n\n", s.paint(bold, escape.Line(d.Title)),
		plural(len(d.Students), "student"), d.Layout, plural(d.Run, "test"), d.Reused)
	if len(d.Students) <= maxListed {
		b.WriteString(s.markTable(d.Class) + "\n")
	}
	var totals []float64
	counts := map[marks.Status]int{}
	for _, student := range d.Students {
		counts[student.Status]++
		if student.Total != nil {
			totals = append(totals, *student.Total)
		}
	}
	fmt.Fprintf(&b, "%d graded, %d missing, %d to look at",
		counts[marks.Graded], counts[marks.Missing], counts[marks.NeedsAttention])
	if d.Rubric != nil {
		fmt.Fprintf(&b, ", %d to mark by hand", counts[marks.Unmarked])
	}
	slices.Sort(totals)
	if len(totals) > 0 {
		fmt.Fprintf(&b, "; median %.4g of %g", (totals[len(totals)/2]+totals[(len(totals)-1)/2])/2, d.MaxTotal)
	}
	b.WriteString("\n" + s.attentionList(d.Students))
	for _, warning := range d.Warnings {
		b.WriteString(s.Warning(warning))
	}
	if len(d.Similar) > 0 {
		fmt.Fprintf(&b, "%s of similar programs to check, in the overview\n", plural(len(d.Similar), "pair"))
	}
	fmt.Fprintf(&b, "\nOverview:  %s\nMarks:     %s\nFeedback:  %s/\n", escape.Line(filepath.Join(dir, "index.html")),
		escape.Line(filepath.Join(dir, "grades.csv")), escape.Line(filepath.Join(dir, "students")))
	if counts[marks.Unmarked] > 0 {
		fmt.Fprintf(&b, "To mark:   %s (fill in the blank cells, and grade again)\n", escape.Line(d.MarksFile))
	} else if d.MarksFile != "" {
		fmt.Fprintf(&b, "By hand:   %s\n", escape.Line(d.MarksFile))
	}
	if upload != "" {
		fmt.Fprintf(&b, "To upload: %s\n", escape.Line(upload))
	}
	return b.String()
}

func (s Style) markTable(class *marks.Class) string {
	header := []string{"student"}
	for _, problem := range class.Problems {
		header = append(header, escape.Line(problem.ID))
	}
	for _, item := range class.Rubric {
		header = append(header, escape.Line(item.ID))
	}
	var rows [][]string
	for _, student := range class.Students {
		row := []string{shorten(nameAndID(student.Name, student.ID), 36)}
		for _, work := range student.Work {
			cell := s.mark(work.Status, work.Points)
			if work.Report != nil {
				cell += " " + s.paint(verdictColour(work.Report.Verdict), string(work.Report.Verdict))
			}
			row = append(row, cell)
		}
		for _, mark := range student.Rubric {
			row = append(row, s.mark(student.StatusOf(mark), mark.Points))
		}
		rows = append(rows, append(row, s.mark(student.Status, student.Total)+lateNote(student.Late)))
	}
	return renderTable(append(header, "total"), rows, nil)
}

func (s Style) mark(status marks.Status, points *float64) string {
	switch {
	case points != nil:
		return fmt.Sprintf("%6.2f", *points)
	case status == marks.Missing:
		return s.paint(faint, "missing")
	case status == marks.Unmarked:
		return s.paint(cyan, "to mark")
	}
	return s.paint(magenta, "needs attention")
}

func lateNote(late bool) string {
	if late {
		return " (late)"
	}
	return ""
}

func nameAndID(name, id string) string {
	if name == "" || name == id {
		return escape.Line(id)
	}
	return escape.Line(name + " (" + id + ")")
}

func (s Style) attentionList(students []marks.Student) string {
	var lines []string
	for _, student := range students {
		for _, work := range student.Work {
			if work.Status == marks.NeedsAttention {
				who := nameAndID(student.Name, student.ID)
				lines = append(lines, who+", "+escape.Line(work.Problem)+": "+escape.Line(work.Reason))
			}
		}
	}
	if len(lines) == 0 {
		return ""
	}
	return s.indent(strings.Join(lines, "\n"), "  ", maxDataLines)
}

// Survey shows who was found with what.
func (s Style) Survey(survey grade.Survey) string {
	var b strings.Builder
	for _, student := range survey.Students {
		fmt.Fprintf(&b, "%s%s\n", s.paint(bold, nameAndID(student.Name, student.ID)), lateNote(student.Late))
		for _, found := range student.Problems {
			what := cmp.Or(escape.Line(strings.Join(found.Files, ", ")), s.paint(faint, "missing"))
			if found.Reason != "" {
				what = s.paint(magenta, "needs attention: ") + escape.Line(found.Reason)
			}
			fmt.Fprintf(&b, "  %s: %s\n", escape.Line(found.Problem), what)
		}
		for _, note := range student.Notes {
			fmt.Fprintf(&b, "  %s %s\n", s.paint(cyan, "note:"), escape.Line(note))
		}
	}
	fmt.Fprintf(&b, "\n%s in the %s layout\n", plural(len(survey.Students), "student"), survey.Layout)
	for _, warning := range survey.Warnings {
		b.WriteString(s.Warning(warning))
	}
	return b.String()
}
