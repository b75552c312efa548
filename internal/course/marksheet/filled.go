package marksheet

import (
	"io"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
)

// WriteFilled writes the class's hand marks and comments as CSV, with a row for every student.
func WriteFilled(w io.Writer, class *marks.Class) error {
	// A comment that is only a number is refused after a mark, and not after the id; see columns.checkCells.
	header := []sheet.Cell{sheet.Text(nameHeading), sheet.Text(idHeading), sheet.Text(commentHeading)}
	for _, item := range class.Rubric {
		header = append(header, sheet.Text(item.ID))
	}
	rows := [][]sheet.Cell{header}
	for _, student := range class.Students {
		row := []sheet.Cell{sheet.Text(student.Name), sheet.Text(student.ID), sheet.Lines(student.Comment)}
		for _, mark := range student.Rubric {
			cell := sheet.Cell{}
			if mark.Points != nil {
				cell = sheet.Number(marks.Round(*mark.Points))
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	return sheet.WriteCSV(w, slices.Values(rows))
}
