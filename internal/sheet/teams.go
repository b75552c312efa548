package sheet

import (
	"slices"
	"strings"
)

// ReadTeams is [ReadList], except that under a heading "team" or "team name" each different name is one entry.
func ReadTeams(path string) (*List, error) {
	tables, _ := readTables(path) // ReadList reports a failure.
	for _, table := range tables {
		if list := table.teams(); list != nil {
			return list, nil
		}
	}
	return ReadList(path)
}

func (t *Table) teams() *List {
	const titleRows = 10
	for header, row := range t.Rows[:min(len(t.Rows), titleRows)] {
		folded := make([]string, len(row.Cells))
		for i, heading := range row.Cells {
			folded[i] = Fold(heading)
		}
		column := slices.Index(folded, "teamname")
		if column < 0 {
			column = slices.Index(folded, "team")
		}
		if column < 0 {
			continue
		}
		list, seen := &List{Table: t, Header: header}, map[string]bool{"": true}
		for i := header + 1; i < len(t.Rows); i++ {
			if name := strings.TrimSpace(t.Rows[i].Cell(column)); !seen[name] {
				seen[name], list.People = true, append(list.People, Person{ID: name, Name: name, Rows: []int{i}})
			}
		}
		return list
	}
	return nil
}
