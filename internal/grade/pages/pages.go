// Package pages writes a graded class as HTML pages that need no other file.
package pages

import (
	"errors"
	"io"

	"github.com/onlinejudge/onlinejudge/internal/grade/marks"
	"github.com/onlinejudge/onlinejudge/internal/grade/similar"
)

// WriteStudent writes the page that is handed back to a student.
func WriteStudent(w io.Writer, class *marks.Class, student marks.Student) error {
	return errors.ErrUnsupported
}

// WriteIndex writes the teacher's page.
func WriteIndex(w io.Writer, class *marks.Class, pairs []similar.Pair) error {
	return errors.ErrUnsupported
}
