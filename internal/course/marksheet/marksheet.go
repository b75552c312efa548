// Package marksheet writes and reads the sheet in which a teacher marks the rubric's items by hand.
package marksheet

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
	"golang.org/x/text/width"
)

const (
	maxErrors  = 20
	maxComment = 8 << 10
)

// Sheet is the marks that a teacher has typed. The zero value has none.
type Sheet struct {
	// Warnings are for the teacher.
	Warnings []string

	path    string
	rubric  []marks.Item
	table   *sheet.Table
	columns columns
	rows    map[owner]row
}

// row is what the sheet says of one student or group.
type row struct {
	line int
	// points has the marks by item id. A blank cell has no entry.
	points  map[string]float64
	comment string
}

func (r row) isBlank() bool { return len(r.points) == 0 && r.comment == "" }

// Read reads a CSV or xlsx file. It refuses one in which a mark could be lost, or go to the wrong student.
// Of the students it uses only the ids, names and groups.
func Read(path string, rubric []marks.Item, students []marks.Student) (*Sheet, error) {
	table, header, err := sheet.ReadHeaded(path, idHeading)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return newSheet(path, table, header, rubric, students)
}

// Parse is [Read] for the content of a file of that name. No rows can be added to the sheet.
func Parse(name string, data []byte, rubric []marks.Item, students []marks.Student) (*Sheet, error) {
	table, header, err := sheet.ParseHeaded(name, data, idHeading)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return newSheet(name, table, header, rubric, students)
}

func newSheet(
	path string, table *sheet.Table, header int, rubric []marks.Item, students []marks.Student,
) (s *Sheet, err error) {
	s = &Sheet{path: path, rubric: rubric, table: table, rows: map[owner]row{}}
	headings := table.Rows[header]
	if s.columns, err = readColumns(headings, rubric); err != nil {
		return nil, fmt.Errorf("%s: line %d: %w", path, headings.Line, err)
	}
	for _, item := range rubric {
		if _, found := s.columns.items[item.ID]; !found {
			s.warnf(headings.Line, "there is no column for %s: add one with that heading", item.ID)
		}
	}
	class := newOwners(students)
	var errs []error
	for _, cells := range table.Rows[header+1:] {
		if slices.Equal(cells.Cells, headings.Cells) {
			continue
		}
		if err := s.add(cells, class); err != nil {
			errs = append(errs, fmt.Errorf("%s: line %d: %w", path, cells.Line, err))
		}
		if len(errs) == maxErrors {
			break
		}
	}
	return s, errors.Join(errs...)
}

func (s *Sheet) add(cells sheet.Row, class owners) error {
	id := cells.Cell(s.columns.id)
	if isSummary := slices.Contains([]string{"total", "sum", "average", "mean"}, sheet.Fold(id)); isSummary &&
		!class.has(id) {
		return nil
	}
	r, err := s.readRow(cells)
	if err != nil {
		return err
	}
	who, err := class.find(id, cells.Cell(s.columns.name))
	earlier, isRepeated := s.rows[who]
	switch {
	case err != nil && !r.isBlank():
		return err
	case r.isBlank() && (who == owner{} || isRepeated): // Leaving out such a row loses nothing.
		return nil
	case !earlier.isBlank():
		return fmt.Errorf("%.80q is also marked on line %d: keep one of the rows", who.id, earlier.line)
	}
	s.rows[who] = r
	for _, item := range s.rubric {
		if points := r.points[item.ID]; points > item.Points {
			s.warnf(r.line, "%s has %s for %s, above its maximum of %s; it counts as typed",
				who.id, marks.Format(points), item.ID, marks.Format(item.Points))
		}
	}
	return nil
}

func (s *Sheet) readRow(cells sheet.Row) (row, error) {
	r := row{line: cells.Line, points: map[string]float64{}}
	r.comment = sheet.WithoutGuards(cells.Cell(s.columns.comment))
	if err := s.columns.checkCells(cells, s.table.Delimiter); err != nil {
		return r, err
	}
	if len(r.comment) > maxComment {
		return r, fmt.Errorf("the comment is past the limit of %d bytes: shorten it", maxComment)
	}
	for _, item := range s.rubric {
		column, found := s.columns.items[item.ID]
		if !found || cells.Cell(column) == "" {
			continue
		}
		points, err := ParseMark(cells.Cell(column), item.Points)
		if err != nil {
			return r, fmt.Errorf("the mark %.40q for %s %w", cells.Cell(column), item.ID, err)
		}
		r.points[item.ID] = points
	}
	return r, nil
}

var (
	// markPattern matches a mark, which may be followed by its maximum, as in 12,5/20.
	markPattern = regexp.MustCompile(`^\+?(\d{1,9}(?:[.,]\d*)?|[.,]\d+)(?:\s*/\s*(\d+(?:[.,]\d+)?))?$`)
	thousands   = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
)

// ParseMark reads a mark with a decimal point or comma. Its errors continue a sentence about the mark.
func ParseMark(text string, maximum float64) (float64, error) {
	number := func(digits string) float64 {
		value, _ := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64) // The pattern has checked it.
		return value
	}
	parts := markPattern.FindStringSubmatch(width.Narrow.String(text))
	switch {
	case parts == nil:
		return 0, fmt.Errorf("is not a number from 0 to %s: write it as in 7 or 7.5, or leave the cell blank for now",
			marks.Format(maximum))
	case parts[2] != "" && number(parts[2]) != maximum:
		return 0, fmt.Errorf("is not out of %s: write the points alone", marks.Format(maximum))
	case maximum >= 1000 && thousands.MatchString(parts[1]):
		return 0, errors.New("could have decimals or thousands: write at most two decimals, and no other separator")
	}
	return marks.Round(number(parts[1])), nil
}

func (s *Sheet) warnf(line int, format string, args ...any) {
	s.Warnings = append(s.Warnings, fmt.Sprintf("%s: line %d: ", s.path, line)+fmt.Sprintf(format, args...))
}

// Apply gives the student a mark for each item, and the comment. Where their own cell is blank, their group's counts.
func (s *Sheet) Apply(student *marks.Student, rubric []marks.Item) {
	own, shared := s.rows[owner{id: student.ID}], s.rows[owner{id: student.Group, isGroup: true}]
	for _, item := range rubric {
		mark := marks.HandMark{Item: item.ID}
		for _, r := range []row{shared, own} {
			if points, isMarked := r.points[item.ID]; isMarked {
				mark.Points = &points
			}
		}
		student.Rubric = append(student.Rubric, mark)
	}
	student.Comment = cmp.Or(own.comment, shared.comment)
}

// Covers reports whether the sheet has every mark and comment of the other.
func (s *Sheet) Covers(other *Sheet) bool {
	for who, theirs := range other.rows {
		ours := s.rows[who]
		for item, points := range theirs.points {
			if own, isMarked := ours.points[item]; !isMarked || own != points {
				return false
			}
		}
		if theirs.comment != "" && theirs.comment != ours.comment {
			return false
		}
	}
	return true
}

// FitComment cuts a comment to what a sheet can hold.
func FitComment(comment string) string {
	const end = "…"
	const room = maxComment - 16 // A sheet may put an apostrophe before it.
	if len(comment) <= room {
		return comment
	}
	return strings.ToValidUTF8(comment[:room], "") + end
}
