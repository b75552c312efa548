package sheet

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReadTeams(t *testing.T) {
	for name, c := range map[string]struct{ file, want string }{
		"a row for each member":    {"Member,Team\nAnn,Red Fox\nBo,Red  Fox\nCy,\nDi,Blue\n", "Red Fox|Blue"},
		"the name before a number": {"Team;Team name\n1;Red\n2;Blue\n", "Red|Blue"},
		"a title":                  {"Spring contest\n\nTEAM NAME,School\nRed,North\n", "Red"},
		"two lists joined":         {"Team,School\nRed,North\nTeam,School\nBlue,South\n", "Red|Blue"},
		"a lone column":            {"Team\nBits, Bytes\nRed\n", "Bits, Bytes|Red"},
		"names like remarks":       {"Team\nAverage\n???\n#1\n", "Average|???|#1"},
		"a class":                  {"id,name\n7,Ann\n8,Bo\n", "Ann|Bo"},
		"a comma without quotes":   {"Team,School\nRed,North\nBits, Bytes,South\n", "teams.csv: line 3: it has more cells than there are headings: put quotes around any text that holds ','"},
		"only headings":            {"Team,School\n", "teams.csv: no team is listed under the heading on line 1: check that it is the right file"},
		"not text":                 {"Team\nRed\x00 Fox\nBlue\n", "teams.csv: it is not text: save it as CSV or xlsx"},
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "teams.csv"), []byte(c.file), 0o600); err != nil {
			t.Fatal(err)
		}
		var got []string
		if teams, _, err := ReadTeams(filepath.Join(dir, "teams.csv")); err != nil {
			got = []string{strings.TrimPrefix(err.Error(), dir+"/")}
		} else {
			for _, team := range teams {
				got = append(got, team.Name)
			}
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestRowsWithOneNameAreToldApartOrReported(t *testing.T) {
	const merged, apart = `lines 2 and 3 are read as one team, "Owls"; if`, `are different teams with the name "Owls"`
	for file, want := range map[string]struct{ teams, warning string }{
		"Team\nOwls\nowls\n":                                    {"Owls//", merged},
		"ID,Member,Team\n1,Ann,Owls\n2,Bo,Owls\n":               {"Owls//", merged},
		"Team,School,Category\nOwls,,Guest\nOwls,North,\n":      {"Owls/Guest/North", merged},
		"id,name\n7,Owls\n7,Owls\n":                             {"Owls//", merged},
		"Team ID,Team,Member\n1,Owls,Ann\n1.0,Owls,Bo\n":        {"Owls//", ""},
		"Team,Division\nOwls,guest\nRed,Guest\n":                {"Owls/guest/ Red/guest/", ""},
		"Team,School\nOwls,North\nOwls,South\n":                 {"Owls (North)//North Owls (South)//South", apart},
		"Team,Category\nOwls,Junior\nOwls,Senior\n":             {"Owls (Junior)/Junior/ Owls (Senior)/Senior/", apart},
		"ID,Team\n7,Owls\n8,Owls\n":                             {"Owls (1)// Owls (2)//", apart},
		"Team,Team name\n7,Owls\n8,Owls\n":                      {"Owls (1)// Owls (2)//", apart},
		"ID,Member,Team\n1,Ann,Owls\n1,Bo,Owls\n2,Cy,Owls\n":    {"Owls (1)// Owls (2)//", "lines 2 and 4 " + apart},
		"id,name,university\n7,Owls,North\n8,Owls,North\n":      {"Owls (1)//North Owls (2)//North", apart},
		"Team ID,Team,School\n1,Owls,North\n1,Owls,Elsewhere\n": {"Owls//North", `line 3: "Owls" has another affiliation`},
	} {
		path := filepath.Join(t.TempDir(), "teams.csv")
		if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
		teams, warnings, err := ReadTeams(path)
		var got []string
		for _, team := range teams {
			got = append(got, fmt.Sprintf("%s/%s/%s", team.Name, team.Category, team.Affiliation))
		}
		if strings.Join(got, " ") != want.teams || len(warnings) != min(len(want.warning), 1) ||
			!strings.Contains(strings.Join(warnings, ""), want.warning) {
			t.Errorf("%q: got %q, %q and %v, want %q", file, got, warnings, err, want)
		}
	}
}
