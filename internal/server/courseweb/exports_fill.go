package courseweb

// This file fills in the teacher's Canvas export or Moodle worksheet. The server keeps nothing between the steps:
// each page carries the file on in a hidden field.

import (
	"bytes"
	"encoding/base64"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/download"
	"github.com/onlinejudge/onlinejudge/internal/course/gradebook"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems"
)

const maxBookSize = 8 << 20

func (s *Server) fillRoutes() []route {
	page := func(x *exchange, a *course.Assignment) error { return s.showFill(x, fillData{Assignment: a}, nil) }
	return []route{
		{"GET /staff/assignments/{a}/gradebook", teacher, forAssignment(page)},
		{"POST /staff/assignments/{a}/gradebook", teacher, forAssignment(s.fillBook)},
	}
}

type fillData struct {
	*course.Assignment
	// Name and Encoded are the file, once it has been read.
	Name, Encoded string
	// Columns are the headings of a Canvas export's assignments, and Column the one to fill in.
	Columns []string
	Column  string
	// Digest is that of the filled-in file, once there is one. Warnings are about it.
	Digest   string
	Warnings []string
}

func (s *Server) showFill(x *exchange, data fillData, failure error) error {
	l := manageLayout(data.Assignment, "exports_fill", "Marks for Canvas or Moodle")
	return render(s, x, s.withFailure(x, l, failure), data)
}

// fillBook asks for the column if there are several, and then shows the warnings. It sends the file if the field
// "download" has the digest of the one whose warnings were shown.
func (s *Server) fillBook(x *exchange, a *course.Assignment) error {
	data := fillData{Assignment: a}
	sent, err := sentBook(x)
	if err != nil {
		return s.showFill(x, data, err)
	}
	list, err := sheet.ParseList(sent.Name, sent.Data)
	if err != nil {
		return s.showFill(x, data, refusal.New(refusal.Invalid, err.Error()))
	}
	data.Name = sent.Name
	data.Encoded = base64.StdEncoding.EncodeToString(sent.Data)
	data.Columns = gradebook.Assignments(list)
	// The field has a number, as a browser may change the white space of a heading.
	switch number := site.ParsePositive(x.R.PostFormValue("column")); {
	case len(data.Columns) == 1:
		data.Column = data.Columns[0]
	case number >= 1 && number <= len(data.Columns):
		data.Column = data.Columns[number-1]
	case len(data.Columns) > 1:
		return s.showFill(x, data, nil)
	}
	filled, warnings, err := s.fill(x, a, sent.Name, list, data.Column)
	if err != nil {
		return s.showFill(x, data, err)
	}
	data.Digest = site.HashOf(filled)
	data.Warnings = warnings
	switch x.R.PostFormValue("download") {
	case "":
		return s.showFill(x, data, nil)
	case data.Digest:
		x.SaveAs(strings.TrimSuffix(sent.Name, path.Ext(sent.Name)) + "-" + a.ID + path.Ext(sent.Name))
		x.Send(site.AnyFile, filled) // It keeps the encoding that it came in.
		return nil
	}
	return s.showFill(x, data,
		refusal.New(refusal.Conflict, "some marks have changed meanwhile; read this page again, and then download"))
}

// ColumnNumber is the value by which a form names the column at an index.
func (fillData) ColumnNumber(index int) int { return index + 1 }

// sentBook returns the file that was uploaded, or else the one that the page carried.
func sentBook(x *exchange) (problems.File, error) {
	files, err := x.UploadedFiles("files")
	if err != nil {
		return problems.File{}, err
	}
	if data, err := base64.StdEncoding.DecodeString(x.R.PostFormValue("book")); err == nil && len(data) > 0 {
		files = append(files, problems.File{Name: x.R.PostFormValue("name"), Data: data})
	}
	switch {
	case len(files) != 1:
		return problems.File{}, refusal.New(refusal.Invalid, "choose one Canvas export or Moodle worksheet")
	case len(files[0].Data) > maxBookSize:
		return problems.File{}, refusal.Newf(refusal.TooLarge,
			"the file is over the limit of %s; keep only this class's rows", units.FormatSize(maxBookSize))
	}
	return files[0], nil
}

func (s *Server) fill(
	x *exchange, a *course.Assignment, name string, list *sheet.List, column string,
) (filled []byte, warnings []string, err error) {
	book, err := gradebook.FromList(name, list, column)
	if err != nil {
		return nil, nil, refusal.New(refusal.Invalid, err.Error())
	}
	class, err := s.course.ExportedClass(x.R.Context(), x.View, a)
	if err != nil {
		return nil, nil, err
	}
	// In this layout an id that is by chance someone else's number on the site does not get their row.
	class.Layout = download.Layout
	var out bytes.Buffer
	if warnings, err = book.Fill(&out, class.Class); err != nil {
		return nil, nil, refusal.New(refusal.Invalid, err.Error())
	}
	return out.Bytes(), slices.Concat(warnings, warnOfBlanks(class.Class), class.Warnings), nil
}

// warnOfBlanks names the students without a mark of whom [gradebook.Book.Fill] says nothing.
func warnOfBlanks(class *marks.Class) (warnings []string) {
	const maxListed = 10
	byStatus := map[marks.Status][]string{}
	for _, student := range class.Students {
		byStatus[student.Status] = append(byStatus[student.Status], student.ID)
	}
	warn := func(status marks.Status, cause string) {
		if ids := byStatus[status]; len(ids) > 0 {
			warnings = append(warnings, "no mark was entered for "+suggest.List(ids, maxListed)+", "+cause)
		}
	}
	warn(marks.NeedsAttention, "whose work needs attention")
	warn(marks.Missing, "who handed in nothing")
	return warnings
}
