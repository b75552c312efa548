package marksheet

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
)

// Write writes a sheet with no marks, as CSV.
func Write(w io.Writer, rubric []marks.Item, students []marks.Student) error {
	headings := []string{idHeading, nameHeading}
	if slices.ContainsFunc(students, func(s marks.Student) bool { return s.Group != "" }) {
		headings = append(headings, groupHeading)
	}
	for _, item := range rubric {
		headings = append(headings, item.ID)
	}
	headings = append(headings, commentHeading)
	layout, err := readColumns(sheet.Row{Cells: headings}, rubric)
	if err != nil {
		return err
	}
	rows := make([][]sheet.Cell, 1)
	for _, heading := range headings {
		rows[0] = append(rows[0], sheet.Text(heading))
	}
	for _, entry := range entriesFor(students) {
		rows = append(rows, layout.blankRow(entry))
	}
	return sheet.WriteCSV(w, slices.Values(rows))
}

// entry is the start of a row.
type entry struct {
	owner
	name, group string
}

// entriesFor lists each group, and then each student, that has handed something in.
func entriesFor(students []marks.Student) []entry {
	class := newOwners(students)
	var groups, people []entry
	for _, student := range students {
		if student.Status == marks.Missing {
			continue
		}
		people = append(people, entry{owner{id: student.ID}, student.Name, student.Group})
		group := entry{class.byID[student.Group], "(the whole group)", student.Group}
		if group.isGroup && !slices.Contains(groups, group) {
			groups = append(groups, group)
		}
	}
	return append(groups, people...)
}

func (c columns) blankRow(e entry) []sheet.Cell {
	cells := make([]sheet.Cell, len(c.headings.Cells))
	for column, text := range map[int]string{c.id: e.id, c.name: e.name, c.group: e.group} {
		if column >= 0 {
			cells[column] = sheet.Text(text)
		}
	}
	return cells
}

// AddRows appends a row to the file for each student or group that has handed something in and has none.
// It changes no byte that is already there. The error says which rows the teacher must add.
func (s *Sheet) AddRows(students []marks.Student) error {
	var rows [][]sheet.Cell
	var ids []string
	for _, e := range entriesFor(students) {
		if _, hasRow := s.rows[e.owner]; hasRow {
			continue
		}
		if details := e.name + e.group; !s.table.Unicode() && utf8.RuneCountInString(details) < len(details) {
			e.name, e.group = "", ""
		}
		rows = append(rows, s.columns.blankRow(e))
		ids = append(ids, e.id)
	}
	if len(rows) == 0 {
		return nil
	}
	addition, err := s.table.Addition(rows)
	if err == nil {
		err = appendTo(s.path, addition)
	}
	if err != nil {
		return fmt.Errorf("%s: rows cannot be added (%w); add one yourself for each of: %s",
			s.path, cmp.Or(errors.Unwrap(err), err), strings.Join(ids, ", "))
	}
	return nil
}

func appendTo(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return cmp.Or(err, file.Close())
}
