package marksheet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
)

// The headings beside the rubric's ids.
const (
	idHeading      = "student_id"
	nameHeading    = "name"
	groupHeading   = "group"
	commentHeading = "comment"
	// privatePrefix starts the heading of a column that is the teacher's own, and is not read.
	privatePrefix = "#"
)

// Reserved reports whether a rubric item with that id would be taken for another column, here or in grades.csv.
func Reserved(id string) bool {
	return slices.ContainsFunc([]string{idHeading, nameHeading, groupHeading, commentHeading, "status", "total"},
		func(heading string) bool { return sheet.Fold(heading) == sheet.Fold(id) })
}

// columns has the index of each column, or -1.
type columns struct {
	id, name, group, comment int
	// items has only the items that have a column.
	items    map[string]int
	headings sheet.Row
}

func readColumns(headings sheet.Row, rubric []marks.Item) (columns, error) {
	known := []string{idHeading, nameHeading, groupHeading, commentHeading}
	for _, item := range rubric {
		known = append(known, item.ID)
	}
	found := map[string]int{}
	for i, heading := range headings.Cells {
		if heading == "" || strings.HasPrefix(heading, privatePrefix) {
			continue
		}
		at := slices.IndexFunc(known, func(name string) bool { return sheet.Fold(name) == sheet.Fold(heading) })
		if at < 0 {
			return columns{}, fmt.Errorf(
				"unknown column %.40q%s: the columns are %s; put %s before the heading of one that is not to be read",
				heading, suggest.Hint(heading, known), strings.Join(known, ", "), privatePrefix)
		}
		if _, isRepeated := found[known[at]]; isRepeated {
			return columns{}, fmt.Errorf("two columns are headed %s: keep one", known[at])
		}
		found[known[at]] = i
	}
	take := func(heading string) int {
		index, isFound := found[heading]
		delete(found, heading)
		if !isFound {
			return -1
		}
		return index
	}
	return columns{
		id: take(idHeading), name: take(nameHeading), group: take(groupHeading), comment: take(commentHeading),
		items: found, headings: headings,
	}, nil
}

var digits = regexp.MustCompile(`^\d+$`)

// checkCells refuses a row whose cells have slipped, as they do at a comma that is typed without quotes.
func (c columns) checkCells(row sheet.Row, delimiter byte) error {
	for i, cell := range row.Cells {
		switch {
		case cell == "" || c.headings.Cell(i) != "":
		case delimiter == 0:
			return fmt.Errorf("%.40q is under no heading: move it, or head its column with %s", cell, privatePrefix)
		default:
			return fmt.Errorf("%.40q is under no heading: move it, or put quotes around any cell that holds %q",
				cell, delimiter)
		}
	}
	before, comment := row.Cell(c.comment-1), row.Cell(c.comment)
	if delimiter == ',' && c.comment-1 != c.id && digits.MatchString(before) && digits.MatchString(comment) {
		return fmt.Errorf("the comment is only the number %.40s, so a decimal comma may have split a mark: "+
			"write decimals as in 7.5, or add a word to the comment", comment)
	}
	return nil
}
