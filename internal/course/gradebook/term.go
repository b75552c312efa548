package gradebook

// This file has the gradebook of a whole term, with a column for each assignment.

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
	"github.com/onlinejudge/onlinejudge/internal/judging/intake"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
)

// Column is one assignment of a [Term].
type Column struct {
	ID    string
	Class *marks.Class
	// HasTime reports whether the student's deadline is still to come. If it is nil, nobody's is.
	HasTime func(studentID string) bool
}

// Term is every student's mark for every assignment.
type Term struct {
	Columns []Column
	// Rows are sorted by name, then by id.
	Rows []Row
}

// Row is one student of a [Term].
type Row struct {
	ID, Name string
	// Marks has an item for each column.
	Marks []Mark
	// Total is the sum of the settled marks. It is nil if there is none, and also while work that is due has no
	// settled mark, so that nobody takes a partial sum for a final one.
	Total *float64
}

// Mark is one student's mark for one assignment.
type Mark struct {
	Status marks.Status
	// Points is nil unless Status is [marks.Graded].
	Points *float64
	// HasTime says that the work is not due yet.
	HasTime bool
}

// IsUnsettled reports whether work was handed in and has no mark yet.
func (m Mark) IsUnsettled() bool { return m.Points == nil && m.Status != marks.Missing }

// NewTerm has a row for each of the students, and for anyone else who is in one of the classes.
func NewTerm(students []intake.Person, columns []Column) *Term {
	term := &Term{Columns: columns}
	places := map[string]int{}
	rowOf := func(id, name string) *Row {
		if _, found := places[id]; !found {
			places[id] = len(term.Rows)
			missing := slices.Repeat([]Mark{{Status: marks.Missing}}, len(columns))
			term.Rows = append(term.Rows, Row{ID: id, Name: name, Marks: missing})
		}
		return &term.Rows[places[id]]
	}
	for _, student := range students {
		rowOf(student.ID, student.Name)
	}
	for i, column := range columns {
		for _, student := range column.Class.Students {
			rowOf(student.ID, student.Name).Marks[i] = Mark{
				Status:  student.Status,
				Points:  student.Total,
				HasTime: column.HasTime != nil && column.HasTime(student.ID),
			}
		}
	}
	for i, row := range term.Rows {
		term.Rows[i].Total = totalOf(row.Marks)
	}
	intake.SortByName(term.Rows, func(row Row) (id, name string) { return row.ID, row.Name })
	return term
}

func totalOf(all []Mark) *float64 {
	sum, hasMark := 0.0, false
	for _, mark := range all {
		switch {
		case mark.IsUnsettled() && !mark.HasTime:
			return nil
		case mark.Points != nil:
			sum += *mark.Points
			hasMark = true
		}
	}
	if !hasMark {
		return nil
	}
	return new(marks.Round(sum))
}

// Warnings name the students whose cell is empty although they handed something in. Show them with each export.
func (t *Term) Warnings() (warnings []string) {
	const maxListed = 5
	for i, column := range t.Columns {
		var due, early []string
		for _, row := range t.Rows {
			switch mark := row.Marks[i]; {
			case !mark.IsUnsettled():
			case mark.HasTime:
				early = append(early, row.ID)
			default:
				due = append(due, row.ID)
			}
		}
		if len(due) > 0 {
			warnings = append(warnings, fmt.Sprintf(
				"%s: the mark is not settled for %s, so that cell and the total are empty: finish the marking",
				column.ID, suggest.List(due, maxListed)))
		}
		if len(early) > 0 {
			warnings = append(warnings, fmt.Sprintf(
				"%s is not due yet, and the mark is not settled for %s, so the total leaves it out",
				column.ID, suggest.List(early, maxListed)))
		}
	}
	return warnings
}

// WriteCSV writes student_id, name, a column for each assignment, and total. Where there is no mark the cell is
// empty, never 0.
func (t *Term) WriteCSV(w io.Writer) error { return sheet.WriteCSV(w, t.cells(false)) }

// WriteXLSX writes the table of [Term.WriteCSV], and a last column that names each student's unsettled assignments.
func (t *Term) WriteXLSX(w io.Writer) error {
	return sheet.WriteXLSX(w, "Grades", []float64{16, 30}, t.cells(true))
}

func (t *Term) cells(namesUnsettled bool) iter.Seq[[]sheet.Cell] {
	header := []sheet.Cell{sheet.Text("student_id"), sheet.Text("name")}
	for _, column := range t.Columns {
		header = append(header, sheet.Text(column.ID))
	}
	header = append(header, sheet.Text("total"))
	if namesUnsettled {
		header = append(header, sheet.Text("not settled"))
	}
	table := [][]sheet.Cell{header}
	for _, row := range t.Rows {
		cells := []sheet.Cell{sheet.Text(row.ID), sheet.Text(row.Name)}
		var unsettled []string
		for i, mark := range row.Marks {
			cells = append(cells, markCell(mark.Points))
			if mark.IsUnsettled() {
				unsettled = append(unsettled, t.Columns[i].ID)
			}
		}
		cells = append(cells, markCell(row.Total))
		if namesUnsettled {
			cells = append(cells, sheet.Text(strings.Join(unsettled, ", ")))
		}
		table = append(table, cells)
	}
	return slices.Values(table)
}
