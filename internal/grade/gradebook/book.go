// Package gradebook writes a class's marks for spreadsheets and course sites.
package gradebook

import (
	"errors"
	"io"

	"github.com/onlinejudge/onlinejudge/internal/grade/intake"
	"github.com/onlinejudge/onlinejudge/internal/grade/marks"
)

// Book is the teacher's own gradebook.
type Book struct{}

// WriteCSV writes grades.csv.
func WriteCSV(io.Writer, *marks.Class) error { return errors.ErrUnsupported }

// WriteXLSX writes grades.xlsx.
func WriteXLSX(io.Writer, *marks.Class) error { return errors.ErrUnsupported }

// WriteGradescope writes results.json.
func WriteGradescope(io.Writer, *marks.Class, marks.Student) error { return errors.ErrUnsupported }

// Open reads a gradebook.
func Open(_, _ string) (*Book, error) { return nil, errors.ErrUnsupported }

// Roster lists the book's students.
func (b *Book) Roster() []intake.Person { return nil }

// Fill writes the book with the marks.
func (b *Book) Fill(io.Writer, *marks.Class) (warnings []string, err error) {
	return nil, errors.ErrUnsupported
}
