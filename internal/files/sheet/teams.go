package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Team is a team of a roster, or a person who competes alone.
type Team struct {
	// Name ends in a mark, such as the affiliation, if the roster gives several teams that name.
	Name                  string
	Category, Affiliation string
	// PersonID is the id of a person in a class roster, if it has ids.
	PersonID string
	// Lines are those of the team's rows.
	Lines []int
	id    string
}

// Headings of a roster of teams, as [Fold] returns them. The first that a roster has is used.
var (
	teamNameHeadings = []string{"teamname", "team"}
	teamIDHeadings   = []string{"teamid", "teamnumber", "teamno", "teamnr", "team"}
	// A plain id may be the team's or the member's.
	plainIDHeadings  = []string{"id", "number", "no", "nr"}
	memberHeadings   = []string{"member", "membername", "teammember", "contestant", "participant", "player"}
	categoryHeadings = []string{
		"category", "teamcategory", "division", "league", "group", "kategorie", "categorie", "categoria",
	}
	affiliationHeadings = []string{
		"affiliation", "teamaffiliation", "organization", "organisation", "institution", "institutionname",
		"university", "school", "schoolname", "college", "institute", "company", "club",
		"hochschule", "schule", "universitat", "universidad",
		"universite", "ecole", "etablissement", //nolint:misspell // French
	}
)

// ReadTeams reads the teams under a heading "team" or "team name". Rows with one name are one team, unless their
// ids, affiliations or categories differ. Without such a heading, each person of [ReadList] is a team.
// The warnings say which rows were merged, and which teams had the same name.
func ReadTeams(path string) (teams []Team, warnings []string, err error) {
	tables, err := readTables(path)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	table, header := findTeams(tables)
	if table == nil {
		list, err := ReadList(path)
		if err != nil {
			return nil, nil, err
		}
		teams, warnings = list.teams()
	} else {
		rows, nameless, err := table.teamRows(header)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", path, err)
		}
		teams, warnings = mergeRows(rows)
		if len(nameless) > 0 {
			warnings = append(warnings, "left out, with no team name: "+linesText(nameless)+"; give a name if they are teams")
		}
	}
	unifySpellings(teams)
	warnings = append(warnings, renameNamesakes(teams)...)
	for i, warning := range warnings {
		warnings[i] = path + ": " + warning
	}
	return teams, warnings, nil
}

// findTeams returns the first table that has a heading for teams, or nil, and the index of that row.
func findTeams(tables []*Table) (table *Table, header int) {
	const titleRows = 10
	for _, table := range tables {
		for header, row := range table.Rows[:min(len(table.Rows), titleRows)] {
			if hasHeading(row, teamNameHeadings...) {
				return table, header
			}
		}
	}
	return nil, 0
}

// columnOf returns the column of the first of the headings that header has, or -1.
func columnOf(header Row, headings []string) int {
	for _, wanted := range headings {
		if column := slices.IndexFunc(header.Cells, func(cell string) bool { return Fold(cell) == wanted }); column >= 0 {
			return column
		}
	}
	return -1
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// teams makes a team of each person.
func (l *List) teams() (teams []Team, warnings []string) {
	category := columnOf(l.Rows[l.Header], categoryHeadings)
	affiliation := columnOf(l.Rows[l.Header], affiliationHeadings)
	for _, person := range l.People {
		team := Team{Name: oneLine(cmp.Or(person.Name, person.ID))}
		if person.ID != person.Name {
			team.PersonID = person.ID
		}
		for _, i := range person.Rows {
			team.Category = cmp.Or(team.Category, oneLine(l.Rows[i].Cell(category)))
			team.Affiliation = cmp.Or(team.Affiliation, oneLine(l.Rows[i].Cell(affiliation)))
			team.Lines = append(team.Lines, l.Rows[i].Line)
		}
		if len(team.Lines) > 1 {
			warnings = append(warnings, team.merged()+"; if they are different people, give each an id of their own")
		}
		teams = append(teams, team)
	}
	return teams, warnings
}

// teamRows returns a team for each row that names one, and the lines of the other rows that have text. Unlike
// readPeople it skips no remarks, as a team may be called "Average" or "???".
func (t *Table) teamRows(headerIndex int) (rows []Team, nameless []int, err error) {
	header := t.Rows[headerIndex]
	name := columnOf(header, teamNameHeadings)
	id := teamIDColumn(header, t.Rows[headerIndex+1:], name)
	category := columnOf(header, categoryHeadings)
	affiliation := columnOf(header, affiliationHeadings)
	for _, row := range t.Rows[headerIndex+1:] {
		switch {
		case slices.Equal(row.Cells, header.Cells):
			continue
		case header.width == 1 && t.Delimiter != 0: // A lone column needs no quotes.
			row.Cells = []string{strings.Join(row.Cells, string(t.Delimiter)+" ")}
		case t.Delimiter != 0 && len(row.Cells) > header.width:
			return nil, nil, fmt.Errorf("line %d: it has more cells than there are headings: "+
				"put quotes around any text that holds %q", row.Line, t.Delimiter)
		}
		team := Team{
			Name:        oneLine(row.Cell(name)),
			Category:    oneLine(row.Cell(category)),
			Affiliation: oneLine(row.Cell(affiliation)),
			Lines:       []int{row.Line},
		}
		if plain, isRounded := PlainID(row.Cell(id)); !isRounded {
			team.id = oneLine(plain)
		}
		if team.Name != "" {
			rows = append(rows, team)
		} else if oneLine(strings.Join(row.Cells, "")) != "" {
			nameless = append(nameless, row.Line)
		}
	}
	if len(rows) == 0 {
		return nil, nil, fmt.Errorf("no team is listed under the heading on line %d: check that it is the right file",
			header.Line)
	}
	return rows, nameless, nil
}

// teamIDColumn returns the column of the teams' ids, or -1. Beside a column of people, a plain "id" is taken for
// the person's, unless two people in a row have the same one.
func teamIDColumn(header Row, rows []Row, nameColumn int) int {
	if column := columnOf(header, teamIDHeadings); column >= 0 && column != nameColumn {
		return column
	}
	column := columnOf(header, plainIDHeadings)
	listsPeople := hasHeading(header, memberHeadings...)
	for role := range columnsOf(header) {
		listsPeople = listsPeople || role > MainID && role <= lastName
	}
	if !listsPeople {
		return column
	}
	for i := 1; i < len(rows); i++ {
		id := rows[i].Cell(column)
		if id != "" && id == rows[i-1].Cell(column) && !slices.Equal(rows[i].Cells, rows[i-1].Cells) {
			return column
		}
	}
	return -1
}

// maxNamesakes bounds the teams with one name that a row is compared with.
const maxNamesakes = 100

// mergeRows joins each row to the last team that it can belong to.
func mergeRows(rows []Team) (teams []Team, warnings []string) {
	byName := map[string][]int{}
	// guessed marks the teams that have a row which no id ties to the others.
	guessed := map[int]bool{}
	for _, row := range rows {
		name := strings.ToLower(row.Name)
		at := -1
		for _, i := range byName[name][max(len(byName[name])-maxNamesakes, 0):] {
			if teams[i].canHave(row) {
				at = i
			}
		}
		if at < 0 {
			byName[name] = append(byName[name], len(teams))
			teams = append(teams, row)
			continue
		}
		team := &teams[at]
		guessed[at] = guessed[at] || row.id == "" || team.id == ""
		if team.contradicts(row) {
			warnings = append(warnings, fmt.Sprintf("line %d: %.80q has another affiliation or category above, "+
				"which is the one used; make them the same", row.Lines[0], row.Name))
		}
		team.id = cmp.Or(team.id, row.id)
		team.Category = cmp.Or(team.Category, row.Category)
		team.Affiliation = cmp.Or(team.Affiliation, row.Affiliation)
		team.Lines = append(team.Lines, row.Lines...)
	}
	var merges []string
	for i, team := range teams {
		if guessed[i] {
			merges = append(merges, team.merged())
		}
	}
	if len(merges) > 0 {
		merges[len(merges)-1] += `; if rows with one name are different teams, change a name, or add a column "team id"`
	}
	return teams, append(warnings, merges...)
}

// canHave reports whether a row with the team's name may be one of its rows.
func (t Team) canHave(row Team) bool {
	if t.id != "" && row.id != "" {
		return strings.EqualFold(t.id, row.id)
	}
	return !t.contradicts(row)
}

// contradicts reports whether row has another affiliation or category. A blank cell agrees with anything.
func (t Team) contradicts(row Team) bool {
	differ := func(a, b string) bool { return a != "" && b != "" && Fold(a) != Fold(b) }
	return differ(t.Affiliation, row.Affiliation) || differ(t.Category, row.Category)
}

func (t Team) merged() string {
	return fmt.Sprintf("%s are read as one team, %.80q", linesText(t.Lines), t.Name)
}

func linesText(lines []int) string {
	const most = 12
	var numbers []string
	for _, line := range lines[:min(len(lines), most)] {
		numbers = append(numbers, strconv.Itoa(line))
	}
	if len(lines) > most {
		numbers = append(numbers, fmt.Sprintf("%d more", len(lines)-most))
	}
	last := len(numbers) - 1
	if last == 0 {
		return "line " + numbers[0]
	}
	return "lines " + strings.Join(numbers[:last], ", ") + " and " + numbers[last]
}

// unifySpellings gives the categories, and the affiliations, that differ only in letter case their first spelling.
func unifySpellings(teams []Team) {
	unify := func(first map[string]string, text string) string {
		key := strings.ToLower(text)
		first[key] = cmp.Or(first[key], text)
		return first[key]
	}
	categories := map[string]string{}
	affiliations := map[string]string{}
	for i, team := range teams {
		teams[i].Category = unify(categories, team.Category)
		teams[i].Affiliation = unify(affiliations, team.Affiliation)
	}
}

// renameNamesakes adds to the names that several teams have whatever tells those apart.
func renameNamesakes(teams []Team) (warnings []string) {
	byName := map[string][]*Team{}
	var names []string
	for i, team := range teams {
		name := strings.ToLower(team.Name)
		if len(byName[name]) == 1 {
			names = append(names, name)
		}
		byName[name] = append(byName[name], &teams[i])
	}
	for _, name := range names {
		namesakes := byName[name]
		shared := namesakes[0].Name
		var lines []int
		for i, mark := range marksOf(namesakes) {
			namesakes[i].Name += " (" + mark + ")"
			lines = append(lines, namesakes[i].Lines[0])
		}
		warnings = append(warnings, fmt.Sprintf("%s are different teams with the name %.80q, so they get names such as "+
			"%.120q; if they are one team, give its rows the same id, affiliation and category",
			linesText(lines), shared, namesakes[0].Name))
	}
	return warnings
}

// marksOf returns a different text for each team: their affiliations, else their categories, else numbers.
// It does not use the ids, as a person's id is not for the public board.
func marksOf(teams []*Team) []string {
	var affiliations, categories, numbers []string
	for i, team := range teams {
		affiliations = append(affiliations, team.Affiliation)
		categories = append(categories, team.Category)
		numbers = append(numbers, strconv.Itoa(i+1))
	}
	for _, marks := range [][]string{affiliations, categories} {
		if distinct := slices.Compact(slices.Sorted(slices.Values(marks))); len(distinct) == len(teams) && distinct[0] != "" {
			return marks
		}
	}
	return numbers
}
