package sheet

import (
	"fmt"
	"slices"
	"strings"
)

// ReadTeams is [ReadList], except that under a heading "team" or "team name" each different name is one entry.
func ReadTeams(path string) (*List, error) {
	tables, err := readTables(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, table := range tables {
		if header, column, found := table.findTeams(); found {
			list := &List{Table: table, Header: header}
			if err := list.readTeams(column); err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			return list, nil
		}
	}
	return ReadList(path)
}

func (t *Table) findTeams() (header, column int, found bool) {
	const titleRows = 10
	for header, row := range t.Rows[:min(len(t.Rows), titleRows)] {
		for _, wanted := range []string{"teamname", "team"} {
			column := slices.IndexFunc(row.Cells, func(heading string) bool { return Fold(heading) == wanted })
			if column >= 0 {
				return header, column, true
			}
		}
	}
	return 0, 0, false
}

// readTeams adds an entry for each different name in column. Unlike readPeople it skips no remarks, as a team may
// be called "Average" or "???".
func (l *List) readTeams(column int) error {
	header := l.Rows[l.Header]
	seen := map[string]bool{"": true}
	for i := l.Header + 1; i < len(l.Rows); i++ {
		row := l.Rows[i]
		switch {
		case slices.Equal(row.Cells, header.Cells):
			continue
		case header.width == 1 && l.Delimiter != 0: // A lone column needs no quotes.
			row.Cells = []string{strings.Join(row.Cells, string(l.Delimiter)+" ")}
		case l.Delimiter != 0 && len(row.Cells) > header.width:
			return fmt.Errorf("line %d: it has more cells than there are headings: "+
				"put quotes around any text that holds %q", row.Line, l.Delimiter)
		}
		if name := strings.Join(strings.Fields(row.Cell(column)), " "); !seen[name] {
			seen[name] = true
			l.People = append(l.People, Person{ID: name, Name: name, Rows: []int{i}})
		}
	}
	if len(l.People) == 0 {
		return fmt.Errorf("no team is listed under the heading on line %d: check that it is the right file",
			header.Line)
	}
	return nil
}
