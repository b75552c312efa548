package gradebook

import (
	"fmt"
	"html"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
	"github.com/onlinejudge/onlinejudge/internal/judging/intake"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
)

// filler holds the state of one call of [Book.Fill].
type filler struct {
	*Book
	class    *marks.Class
	scale    float64
	edits    sheet.Edits
	warnings []string
	// replaced counts the rows in which the teacher had something else.
	replaced int
}

// Fill writes the book again, the same byte for byte but for the mark and
// feedback cells of graded students. Marks are scaled to the book's maximum.
func (b *Book) Fill(w io.Writer, class *marks.Class) (warnings []string, err error) {
	f := &filler{Book: b, class: class, scale: 1, edits: sheet.Edits{}}
	switch {
	case b.maximum == 0:
		f.warnf("it states no maximum, so the marks are out of %s", marks.Format(class.MaxTotal))
	case class.MaxTotal > 0 && marks.Round(b.maximum) != marks.Round(class.MaxTotal):
		f.scale = b.maximum / class.MaxTotal
		f.warnf("the marks were scaled from a maximum of %s to its own of %s",
			marks.Format(class.MaxTotal), marks.Format(b.maximum))
	}
	unmarked := 0
	for i, at := range b.find(class) {
		switch student := class.Students[i]; {
		case student.Status == marks.Unmarked:
			unmarked++
		case student.Status != marks.Graded || student.Total == nil:
		case at < 0:
			f.warnf("%s has a mark of %s but no row: enter it yourself",
				describe(student), marks.Format(*student.Total*f.scale))
		default:
			for _, row := range b.list.People[at].Rows {
				f.enter(student, row)
			}
		}
	}
	if unmarked > 0 {
		f.warnf("no mark was entered for %d of the students, whose hand marks are not complete", unmarked)
	}
	if f.replaced > 0 {
		f.warnf("a different mark or comment was replaced in %d of its rows", f.replaced)
	}
	if err := b.list.Rewrite(w, f.edits); err != nil {
		return nil, fmt.Errorf("%s: %w", b.path, err)
	}
	return f.warnings, nil
}

// find returns each student's place among the book's people, or -1.
func (b *Book) find(class *marks.Class) []int {
	roster := b.Roster()
	// If the download and the book are from one site, only equal ids match:
	// a different id means another person or another assignment.
	sameSite := class.Layout == b.list.Site
	students := make([]intake.Person, len(class.Students))
	for i, student := range class.Students {
		students[i] = intake.Person{ID: student.ID, Name: student.Name, Group: student.Group}
	}
	if !sameSite {
		return intake.Pair(class.Layout, students, roster)
	}
	byID := map[string]int{}
	for i, person := range roster {
		byID[person.ID] = i + 1
	}
	places := make([]int, len(students))
	for i, student := range students {
		places[i] = byID[student.ID] - 1
		if places[i] >= 0 && !intake.MayOwn(class.Layout, student, roster[places[i]]) {
			places[i] = -1
		}
	}
	return places
}

// enter puts the student's mark and feedback in a row, unless that is excused, locked or not assigned.
func (f *filler) enter(student marks.Student, index int) {
	row := f.list.Rows[index]
	mark := marks.Round(*student.Total * f.scale)
	before := row.Cell(f.mark)
	canChange := sheet.Fold(row.Cell(f.list.Column(sheet.CanChange)))
	switch {
	case strings.EqualFold(before, "EX"):
		f.warnf("%s is excused, so the mark of %s was not entered", describe(student), marks.Format(mark))
		return
	case f.list.Site == sheet.Canvas && strings.EqualFold(before, "N/A"):
		f.warnf("%s has N/A, so the mark of %s was not entered: in Canvas, assign the work to them, "+
			"or post its anonymous grades, and export again", describe(student), marks.Format(mark))
		return
	case slices.Contains([]string{"no", "non", "nein", "nao"}, canChange):
		f.warnf("the mark of %s is locked, so %s was not entered: unlock it in Moodle",
			describe(student), marks.Format(mark))
		return
	case f.list.Site == sheet.Moodle && (mark < 0 || f.maximum > 0 && mark > f.maximum):
		f.warnf("Moodle will refuse the mark of %s for %s: change it to one from 0 to %s",
			marks.Format(mark), describe(student), marks.Format(f.maximum))
	}
	cells := map[int]string{f.mark: marks.Format(mark)}
	if f.decimalComma {
		cells[f.mark] = strings.Replace(cells[f.mark], ".", ",", 1)
	}
	old, isNumber := parseNumber(before)
	differs := before != "" && before != "-" && (!isNumber || old != mark)
	if column := f.list.Column(sheet.Feedback); column >= 0 {
		cells[column] = f.toHTML(comment(f.class, student))
		differs = differs || row.Cell(column) != "" && row.Cell(column) != cells[column]
	}
	f.edits[index] = cells
	if differs {
		f.replaced++
	}
}

func (f *filler) warnf(format string, args ...any) {
	f.warnings = append(f.warnings, f.path+": "+fmt.Sprintf(format, args...))
}

// toHTML escapes text for Moodle, which shows a comment as HTML. That also
// lets any character into a file whose encoding lacks it.
func (b *Book) toHTML(text string) string {
	var out strings.Builder
	for _, r := range html.EscapeString(escape.Line(text)) {
		if r > unicode.MaxASCII && !b.list.Unicode() {
			fmt.Fprintf(&out, "&#%d;", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func describe(student marks.Student) string {
	if student.Name == "" || student.Name == student.ID {
		return student.ID
	}
	return fmt.Sprintf("%s (%s)", student.Name, student.ID)
}
