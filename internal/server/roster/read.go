package roster

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// maxEntries bounds each file.
const maxEntries = 10_000

type groupEntry struct {
	ID     string `yaml:"id"`
	ICPCID string `yaml:"icpc_id"`
	Name   string `yaml:"name"`
	Type   string `yaml:"type"`
	Hidden bool   `yaml:"hidden"`
}

type organizationEntry struct {
	ID         string `yaml:"id"`
	ICPCID     string `yaml:"icpc_id"`
	Name       string `yaml:"name"`
	FormalName string `yaml:"formal_name"`
	Country    string `yaml:"country"`
}

type teamEntry struct {
	ID           string   `yaml:"id"`
	ICPCID       string   `yaml:"icpc_id"`
	Name         string   `yaml:"name"`
	DisplayName  string   `yaml:"display_name"`
	Label        string   `yaml:"label"`
	Organization string   `yaml:"organization_id"`
	Groups       []string `yaml:"group_ids"`
	Hidden       bool     `yaml:"hidden"`
	// inline is the organisation as a row of teams.tsv describes it.
	inline organizationEntry
}

// reader builds a roster from one folder.
type reader struct {
	Roster
	warnings     []string
	hiddenGroups map[string]bool
}

// Read reads the teams, groups and organisations of a jury's folder. Each of their files may be absent.
func Read(dir string) (Roster, []string, error) {
	r := &reader{hiddenGroups: map[string]bool{}}
	err := readEach(r, dir, "groups", groupOfRow, r.addGroup)
	if err == nil {
		err = readEach(r, dir, "organizations", nil, r.addOrganization)
	}
	if err == nil {
		err = readEach(r, dir, "teams", teamOfRow, r.addTeam)
	}
	return r.Roster, r.warnings, err
}

// TeamsFile returns the path of the folder's list of teams, or "".
func TeamsFile(dir string) string { return fileOf(dir, "teams", true) }

func fileOf(dir, kind string, hasTSV bool) string {
	names := []string{kind + ".json", kind + ".yaml", kind + ".yml"}
	if hasTSV {
		names = append(names, kind+".tsv")
	}
	return juryfolder.FirstFile(dir, names...)
}

// identified is an entry that has an id.
type identified interface {
	id() string
	// looksSwapped reports whether the entry may come from a row of TSV whose columns are in another order.
	looksSwapped() bool
}

var tsvColumns = map[string]string{
	"groups": "id, name",
	"teams":  "number, ICPC id, group id, name, institution, its short name, country",
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func (e groupEntry) looksSwapped() bool      { return isNumber(e.Name) && !isNumber(e.ID) }
func (organizationEntry) looksSwapped() bool { return false }

func (e teamEntry) looksSwapped() bool {
	return isNumber(e.Name) && e.Name != e.ID || isNumber(e.inline.FormalName)
}

func (e groupEntry) id() string        { return e.ID }
func (e organizationEntry) id() string { return e.ID }
func (e teamEntry) id() string         { return e.ID }

// readEach checks the id of each entry in the file of one kind, and calls add. ofRow is nil if the kind has no TSV.
func readEach[T identified](r *reader, dir, kind string, ofRow func(juryfolder.Row) T,
	add func(T, strictyaml.Position) error) error {
	path := fileOf(dir, kind, ofRow != nil)
	entries, warnings, err := juryfolder.ReadList(path, ofRow)
	if err != nil {
		return err
	}
	if len(entries) > maxEntries {
		return fmt.Errorf("%s: list at most %d %s", path, maxEntries, kind)
	}
	r.warnings = append(r.warnings, warnings...)
	lines := map[string]int{}
	for _, entry := range entries {
		id := entry.Value.id()
		if err := checkID(id); err != nil {
			return entry.Pos.Wrap(err)
		}
		if line, taken := lines[strings.ToLower(id)]; taken {
			return entry.Pos.Errorf("the id %q is also on line %d; change one", id, line)
		}
		lines[strings.ToLower(id)] = entry.Pos.Line
		if err := add(entry.Value, entry.Pos); err != nil {
			return entry.Pos.Wrap(err)
		}
	}
	if filepath.Ext(path) == ".tsv" && len(entries) > 0 &&
		!slices.ContainsFunc(entries, func(e strictyaml.At[T]) bool { return !e.Value.looksSwapped() }) {
		r.warnings = append(r.warnings, fmt.Sprintf("%s: every row has a number where a name belongs; "+
			"check that the columns are %s", path, tsvColumns[kind]))
	}
	return nil
}

func checkID(id string) error {
	if !clics.IsID(id) {
		return fmt.Errorf("the id %.40q is not usable; use %s", id, clics.IDRule)
	}
	return nil
}

func groupOfRow(row juryfolder.Row) groupEntry {
	return groupEntry{ID: row.Field(1), Name: row.Field(2)}
}

func teamOfRow(row juryfolder.Row) teamEntry {
	team := teamEntry{ID: row.Field(1), ICPCID: row.Field(2), Name: row.Field(4)}
	team.ID = cmp.Or(team.ID, team.ICPCID)
	if group := row.Field(3); group != "" {
		team.Groups = []string{group}
	}
	if name := cmp.Or(row.Field(5), row.Field(6)); name != "" {
		team.Organization = idOf(cmp.Or(row.Field(8), name))
		team.inline = organizationEntry{Name: row.Field(6), FormalName: name, Country: row.Field(7)}
	}
	return team
}

func (r *reader) addGroup(e groupEntry, _ strictyaml.Position) error {
	name := cmp.Or(juryfolder.OneLine(e.Name), e.ID)
	r.Groups = append(r.Groups, clics.Group{ID: e.ID, ICPCID: e.ICPCID, Name: name, Type: e.Type})
	r.hiddenGroups[e.ID] = e.Hidden
	return CheckNames(name)
}

func (r *reader) addOrganization(e organizationEntry, at strictyaml.Position) error {
	o := clics.Organization{ID: e.ID, ICPCID: e.ICPCID}
	if code := strings.ToUpper(e.Country); len(code) == 3 && strings.Trim(code, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == "" {
		o.Country = code
	} else if code != "" {
		r.warnings = append(r.warnings,
			fmt.Sprintf("%s: the country %.40q is ignored; give its three-letter code, such as BEL", at, e.Country))
	}
	o.FormalName = juryfolder.OneLine(e.FormalName)
	o.Name = cmp.Or(juryfolder.OneLine(e.Name), o.FormalName, e.ID)
	r.Organizations = append(r.Organizations, o)
	return CheckNames(o.Name, o.FormalName)
}

// addTeam also adds each group and organisation that only the team names, as DOMjudge has some built in.
func (r *reader) addTeam(e teamEntry, at strictyaml.Position) error {
	team := Team{
		ID: e.ID, ICPCID: e.ICPCID, DisplayName: juryfolder.OneLine(e.DisplayName), Label: juryfolder.OneLine(e.Label),
		Organization: e.Organization, Groups: slices.Compact(slices.Sorted(slices.Values(e.Groups))), Hidden: e.Hidden,
	}
	team.Name = cmp.Or(juryfolder.OneLine(e.Name), team.DisplayName, e.ID)
	err := CheckNames(team.Name, team.DisplayName, team.Label)
	for _, id := range team.Groups {
		team.Hidden = team.Hidden || r.hiddenGroups[id]
		if _, known := r.hiddenGroups[id]; !known {
			r.warnUnlisted(at, "group", id)
			err = cmp.Or(err, checkID(id), r.addGroup(groupEntry{ID: id}, at))
		}
	}
	if id := e.Organization; id != "" && !r.HasOrganization(id) {
		if e.inline == (organizationEntry{}) {
			r.warnUnlisted(at, "organisation", id)
		}
		e.inline.ID = id
		err = cmp.Or(err, checkID(id), r.addOrganization(e.inline, at))
	}
	r.Teams = append(r.Teams, team)
	return err
}

func (r *reader) warnUnlisted(at strictyaml.Position, kind, id string) {
	r.warnings = append(r.warnings, fmt.Sprintf("%s: no file lists the %s %.40q, so its id is its name", at, kind, id))
}
