package sheet

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
)

// The course sites whose exports are recognised.
const (
	Canvas = "canvas"
	Moodle = "moodle"
)

// List is a table with a row for each person.
type List struct {
	*Table
	// Site is Canvas, Moodle or "".
	Site string
	// Header is an index in Rows.
	Header  int
	People  []Person
	columns map[Role][]int
}

// Person is someone on a list. Where it has no id, the name is the ID.
type Person struct {
	ID, Name string
	OtherIDs []string
	// Rows are indexes in the table's Rows. A person may be listed again, as for a second section.
	Rows []int
}

var (
	participant = lazyregexp.New(`(?i)^(?:particip|partecip|teilnehm|deelnem|uczestn)\D*(\d+)$`)
	lastNumber  = lazyregexp.New(`^\D+(\d+)$`)
	// These are what spreadsheets make of an id that they take for a number.
	roundedID = lazyregexp.New(`^\d([.,]\d+)?[eE]\+\d+$`)
	decimalID = lazyregexp.New(`^(\d+)[.,]00?$`)
	groupedID = lazyregexp.New(`^\d{1,3}([,.' \x{a0}\x{202f}’]\d{3})+$`)
)

// ReadList reads a CSV or xlsx file that lists people under a header row.
func ReadList(path string) (*List, error) {
	return listIn(path, readTables)
}

// ParseList is [ReadList] for the content of a file of that name.
func ParseList(name string, data []byte) (*List, error) {
	return listIn(name, func(string) ([]*Table, error) { return parseTables(name, bytes.NewReader(data)) })
}

func listIn(path string, read func(path string) ([]*Table, error)) (*List, error) {
	tables, err := read(path)
	var list *List
	if err == nil {
		list, err = findList(tables)
	}
	if err == nil {
		err = list.readPeople()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return list, nil
}

// findList returns the one table that lists people. A table with only a header is used if no other has one.
func findList(tables []*Table) (list *List, err error) {
	for _, table := range tables {
		header, found := table.findHeader()
		switch {
		case !found || list != nil && header == len(table.Rows)-1:
		case list != nil && list.Header < len(list.Rows)-1:
			return nil, fmt.Errorf("the sheets %q and %q both list people: hide or remove all but one",
				list.name, table.name)
		default:
			list = &List{Table: table, Header: header, columns: columnsOf(table.Rows[header])}
		}
	}
	if list == nil {
		return nil, errors.New(`no row names the columns: ` +
			`add a first row with headings such as "id", "name" and "email"`)
	}
	list.Site = list.site()
	return list, nil
}

// Column returns the first column that has the role, or -1.
func (l *List) Column(role Role) int {
	if len(l.columns[role]) == 0 {
		return -1
	}
	return l.columns[role][0]
}

// Cell returns the person's text in the column that has the role.
// It is "" if there is no such column, or if the person's rows differ in it.
func (l *List) Cell(person Person, role Role) string {
	column := l.Column(role)
	text := l.Rows[person.Rows[0]].Cell(column)
	if slices.ContainsFunc(person.Rows, func(row int) bool { return l.Rows[row].Cell(column) != text }) {
		return ""
	}
	return text
}

func (l *List) site() string {
	header, below := l.Rows[l.Header], l.Rows[l.Header+1:]
	id := l.Column(MainID)
	isParticipant := func(row Row) bool { return participant.MatchString(row.Cell(id)) }
	switch {
	case id < 0:
		return ""
	case l.Column(MaxGrade) >= 0 || slices.ContainsFunc(below, isParticipant):
		return Moodle
	case hasHeading(header, "sisuserid", "sisloginid") ||
		hasHeading(header, "student") && hasHeading(header, "section"),
		slices.ContainsFunc(below, func(row Row) bool { return hasHeading(row, "pointspossible") }):
		return Canvas
	}
	return ""
}

func (l *List) readPeople() error {
	known := map[string]int{}
	for i := l.Header + 1; i < len(l.Rows); i++ {
		row := l.Rows[i]
		person, err := l.person(row)
		if err != nil {
			return fmt.Errorf("line %d: %w", row.Line, err)
		}
		if person.ID == "" {
			continue
		}
		at, again := known[person.ID]
		if !again {
			at = len(l.People)
			known[person.ID] = at
			l.People = append(l.People, person)
		}
		first := &l.People[at]
		first.Rows = append(first.Rows, i)
		if again && (Fold(first.Name) != Fold(person.Name) || person.ID == person.Name) {
			return fmt.Errorf("line %d: %.80q is also on line %d: give each person one row and an id of their own",
				row.Line, person.ID, l.Rows[first.Rows[0]].Line)
		}
	}
	if len(l.People) == 0 {
		return fmt.Errorf("nobody is listed under the headings on line %d: check that it is the right file",
			l.Rows[l.Header].Line)
	}
	return nil
}

// person reads a row. The result has no ID if the row is not a person's.
func (l *List) person(row Row) (Person, error) {
	header := l.Rows[l.Header]
	if len(header.Cells) == 1 && l.Delimiter == ',' { // a lone column of "Last, First" needs no quotes
		row.Cells = []string{strings.Join(row.Cells, ", ")}
	}
	if slices.Equal(row.Cells, header.Cells) || l.isRemark(row) {
		return Person{}, nil
	}
	if l.Delimiter != 0 && len(row.Cells) > header.width {
		return Person{}, fmt.Errorf("it has more cells than there are headings: "+
			"put quotes around any text that holds %q", l.Delimiter)
	}
	ids, err := l.ids(row)
	name := strings.Join(strings.Fields(l.nameIn(row)), " ")
	switch {
	case err != nil:
		return Person{}, err
	case l.Site == Canvas && (len(ids) == 0 || name == "Student, Test" || name == "Test Student"):
		return Person{}, nil
	case len(ids) == 0:
		return Person{ID: name, Name: name}, nil
	}
	return Person{ID: ids[0], Name: name, OtherIDs: ids[1:]}, nil
}

// isRemark reports whether row is a total, a separator line or a sentence, and so not a person.
func (l *List) isRemark(row Row) bool {
	first := slices.IndexFunc(row.Cells, func(cell string) bool { return cell != "" })
	text := row.Cells[first]
	if slices.Contains([]string{"total", "totals", "grandtotal", "average", "summe", "gesamt", "totale"}, Fold(text)) ||
		Fold(strings.Join(row.Cells, "")) == "" {
		return true
	}
	idColumns := slices.Concat(l.columns[MainID], l.columns[officialID], l.columns[login], l.columns[email])
	inID := slices.Contains(idColumns, first)
	isSentence := inID && strings.Contains(text, " ") || strings.Contains(text, ": ") || strings.HasPrefix(text, "#")
	return isSentence && len(row.Cells) == first+1 && len(l.Rows[l.Header].Cells) > 1
}

func (l *List) ids(row Row) (ids []string, err error) {
	for role := MainID; role <= email; role++ {
		for _, column := range l.columns[role] {
			id, isRounded := PlainID(row.Cell(column))
			switch {
			case isRounded && len(ids) == 0:
				return nil, fmt.Errorf("a spreadsheet has rounded the id to %q: "+
					"export the list again, or format that column as text", id)
			case isRounded:
				continue
			case role == MainID && l.Site == Moodle:
				id = lastNumber.ReplaceAllString(id, "$1")
			}
			if id != "" && !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
	}
	return ids, nil
}

func (l *List) nameIn(row Row) string {
	cell := func(role Role) string { return row.Cell(l.Column(role)) }
	some, first, last := cell(someName), cell(firstName), cell(lastName)
	switch {
	case cell(fullName) != "":
		return cell(fullName)
	case first != "" && last != "":
		return first + " " + last
	case some != "" && strings.Contains(some, " ") && strings.Contains(some, first+last):
		return some
	case l.Site == Canvas && l.Column(MainID) == 1: // the heading is in the teacher's language
		return cmp.Or(some, row.Cell(0))
	}
	return first + " " + some + " " + last
}
