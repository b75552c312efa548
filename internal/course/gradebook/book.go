package gradebook

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
	"github.com/onlinejudge/onlinejudge/internal/judging/intake"
)

// Book is the teacher's own Canvas export or Moodle grading worksheet.
type Book struct {
	path string
	list *sheet.List
	// mark is the column to fill in.
	mark int
	// maximum is 0 when the book states none.
	maximum      float64
	decimalComma bool
}

var (
	// assignmentHeading matches the heading of a Canvas assignment: its name, then its id in brackets.
	assignmentHeading = regexp.MustCompile(`(?s)^(.*?)\s*\((\d+)\)$`)
	// totalName matches the name of one of Canvas's totals. A grading period's title follows it, in brackets.
	totalName = regexp.MustCompile(`(?:^| )(?:Current|Final|Override) (?:Score|Grade|Points|Status)$`)
	// number matches a mark. Three digits after a separator are refused if they could be decimals or thousands.
	number = regexp.MustCompile(`^(?:(\d+)|(\d{1,3}(?:[,.' \x{a0}\x{202f}]\d{3})+|\d+)([.,])(\d{1,2}|\d{4,}))$`)
)

// Open reads a gradebook. column picks a Canvas assignment by its name, its id
// or its whole heading, and may be "" when there is only one.
func Open(path, column string) (*Book, error) {
	list, err := sheet.ReadList(path)
	if err != nil {
		return nil, err
	}
	return FromList(path, list, column)
}

// Assignments returns the heading of each assignment in a Canvas export, and nil for any other list.
func Assignments(list *sheet.List) []string {
	if list.Site != sheet.Canvas {
		return nil
	}
	b := &Book{list: list}
	return slices.DeleteFunc(b.assignmentHeadings(), func(heading string) bool {
		return !assignmentHeading.MatchString(heading)
	})
}

// FromList is [Open] for a list that was read from the file at path.
func FromList(path string, list *sheet.List, column string) (b *Book, err error) {
	b = &Book{path: path, list: list}
	switch list.Site {
	case sheet.Canvas:
		err = b.readCanvas(column)
	case sheet.Moodle:
		err = b.readMoodle(column)
	default:
		err = errors.New(
			"it is neither a Canvas gradebook export nor a Moodle grading worksheet: download one of those, " +
				"with all its columns")
	}
	if err == nil {
		// A trial edit shows now, before any grading, whether the book can be filled in.
		err = list.Rewrite(io.Discard, sheet.Edits{list.People[0].Rows[0]: {b.mark: "0"}})
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return b, nil
}

// Roster lists the book's students.
func (b *Book) Roster() []intake.Person { return intake.PeopleOf(b.list) }

// Site is the layout of the downloads whose ids the book has.
func (b *Book) Site() string { return b.list.Site }

func (b *Book) headings() []string { return b.list.Rows[b.list.Header].Cells }

func (b *Book) readCanvas(column string) (err error) {
	if b.mark, err = findAssignment(b.assignmentHeadings(), strings.TrimSpace(column)); err != nil {
		return err
	}
	b.decimalComma = b.usesDecimalComma(b.list.Delimiter == ';')
	// Points Possible has a name but no id, and its wording follows the teacher's language.
	for _, row := range b.rowsAboveStudents() {
		cell := row.Cell(b.mark)
		if strings.ContainsFunc(cell, unicode.IsDigit) || cell != "" && sheet.Fold(row.Cell(0)) == "pointspossible" {
			return b.readMaximum(row, b.mark)
		}
	}
	return nil
}

func (b *Book) rowsAboveStudents() []sheet.Row {
	return b.list.Rows[b.list.Header+1 : b.list.People[0].Rows[0]]
}

// assignmentHeadings returns the headings, with "" for those that only look like an assignment's, as
// "Current Score (2027)" does in a grading period called 2027. Such a column has no points possible.
func (b *Book) assignmentHeadings() []string {
	headings := slices.Clone(b.headings())
	for i, heading := range headings {
		var below string
		for _, row := range b.rowsAboveStudents() {
			below += row.Cell(i)
		}
		names := assignmentHeading.FindStringSubmatch(heading)
		isReadOnly := strings.HasPrefix(below, "(") // "(read only)", in the teacher's language
		hasPoints := strings.ContainsFunc(below, unicode.IsDigit)
		if names != nil && !hasPoints && (isReadOnly || totalName.MatchString(names[1])) {
			headings[i] = ""
		}
	}
	return headings
}

func findAssignment(headings []string, wanted string) (int, error) {
	var all []string
	var found []int
	for i, heading := range headings {
		names := assignmentHeading.FindStringSubmatch(heading)
		if names == nil {
			continue
		}
		all = append(all, strconv.Quote(heading))
		isWanted := func(name string) bool { return strings.EqualFold(name, wanted) }
		if wanted == "" || slices.ContainsFunc(names, isWanted) {
			found = append(found, i)
		}
	}
	choices := strings.Join(all, ", ")
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(all) == 0:
		return 0, errors.New(
			"it has no assignment's column: publish the assignment in Canvas, and export the gradebook again")
	case wanted == "":
		return 0, fmt.Errorf("it has %d assignments: name the column to fill in with --column, one of %s",
			len(all), choices)
	case len(found) == 0:
		return 0, fmt.Errorf("it has no assignment %q: name one of %s", wanted, choices)
	}
	return 0, fmt.Errorf("%d assignments are called %q: give the whole heading, one of %s", len(found), wanted, choices)
}

func (b *Book) readMoodle(column string) error {
	maximum := b.list.Column(sheet.MaxGrade)
	if maximum < 0 {
		return errors.New(
			`it has no "Maximum Grade" column: grade the assignment by points, not by a scale, ` +
				`and download the worksheet in English`)
	}
	b.mark = slices.IndexFunc(b.headings(), isGradeHeading)
	if b.mark < 0 {
		return errors.New(`it has no "Grade" column: download the worksheet again, in English`)
	}
	heading := b.headings()[b.mark]
	if column != "" && !strings.EqualFold(column, heading) {
		return fmt.Errorf("a Moodle worksheet has one column of marks, %q, and no %q: name no column", heading, column)
	}
	// Moodle reads a decimal point in every language.
	b.decimalComma = b.usesDecimalComma(false)
	return b.readMaximum(b.list.Rows[b.list.People[0].Rows[0]], maximum)
}

func isGradeHeading(heading string) bool {
	word, _, _ := strings.Cut(heading, "(")
	translations := []string{
		"grade", "bewertung", "note", "calificacion", "nota", "avaliacao", "valutazione", "qualificacio", "cijfer",
	}
	return slices.Contains(translations, sheet.Fold(word))
}

func (b *Book) readMaximum(row sheet.Row, column int) error {
	maximum, ok := parseNumber(row.Cell(column))
	if !ok {
		return fmt.Errorf("line %d: the maximum %.40q is not a plain number: write it as in 100 or 12.5",
			row.Line, row.Cell(column))
	}
	b.maximum = maximum
	return nil
}

func parseNumber(text string) (value float64, ok bool) {
	parts := number.FindStringSubmatch(text)
	if parts == nil {
		return 0, false
	}
	value, err := strconv.ParseFloat(parts[1]+sheet.Fold(parts[2])+"."+parts[4], 64)
	return value, err == nil
}

// usesDecimalComma reports whether the book's first decimal number has a comma. It looks from the marks' column
// on, then in all columns, and returns otherwise if there is no such number.
func (b *Book) usesDecimalComma(otherwise bool) bool {
	for _, from := range []int{b.mark, 0} {
		for _, row := range b.list.Rows[b.list.Header+1:] {
			for _, cell := range row.Cells[min(from, len(row.Cells)):] {
				if parts := number.FindStringSubmatch(cell); parts != nil && parts[3] != "" {
					return parts[3] == ","
				}
			}
		}
	}
	return otherwise
}
