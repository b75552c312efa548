package sheet

import (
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
		if list, err := ReadTeams(filepath.Join(dir, "teams.csv")); err != nil {
			got = []string{strings.TrimPrefix(err.Error(), dir+"/")}
		} else {
			for _, team := range list.People {
				got = append(got, team.Name)
			}
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
