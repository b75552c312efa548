// Package gradebook writes a class's marks for spreadsheets and course sites.
package gradebook

import (
	"io"
	"iter"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
)

// WriteCSV writes grades.csv. Where there is no mark the cell is empty, never 0.
func WriteCSV(w io.Writer, class *marks.Class) error {
	return sheet.WriteCSV(w, rows(class))
}

// WriteXLSX writes the same table as [WriteCSV], with ids as text and marks as numbers.
func WriteXLSX(w io.Writer, class *marks.Class) error {
	return sheet.WriteXLSX(w, "Grades", []float64{16, 30, 16}, rows(class))
}

func rows(class *marks.Class) iter.Seq[[]sheet.Cell] {
	return func(yield func([]sheet.Cell) bool) {
		header := []sheet.Cell{sheet.Text("student_id"), sheet.Text("name"), sheet.Text("status")}
		for _, problem := range class.Problems {
			header = append(header, sheet.Text(problem.ID))
		}
		for _, item := range class.Rubric {
			header = append(header, sheet.Text(item.ID))
		}
		if !yield(append(header, sheet.Text("total"))) {
			return
		}
		for _, student := range class.Students {
			row := []sheet.Cell{sheet.Text(student.ID), sheet.Text(student.Name), sheet.Text(string(student.Status))}
			for _, work := range student.Work {
				row = append(row, markCell(work.Points))
			}
			for _, mark := range student.Rubric {
				row = append(row, markCell(mark.Points))
			}
			if !yield(append(row, markCell(student.Total))) {
				return
			}
		}
	}
}

func markCell(points *float64) sheet.Cell {
	if points == nil {
		return sheet.Cell{}
	}
	return sheet.Number(marks.Round(*points))
}
