package folder

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// juryFolder takes names and texts in turn.
func juryFolder(t *testing.T, files ...string) string {
	t.Helper()
	dir := folderWith(t, "problemset.yaml", "problems: [{short-name: fire, letter: A}]")
	files = append(files, "fire.zip", "")
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestAJurysContestIsReadHoweverItWasSaved(t *testing.T) {
	const rest = "|[fire]|262144 30"
	for text, want := range map[string]string{
		"": "contest|contest|contest|0001-01-01 00:00:00 5h0m0s 0s|false 20",
		"name: Früh\nshort-name: WF 2011\nstart-time: 2011-02-04T01:23:00Z\nduration: 4:00:00\n" +
			"scoreboard-freeze-length: 1:00:00\npenalty-time: 5\nlanguages: [{name: C}]\n": "WF-2011|Früh|Früh|2011-02-04 01:23:00 4h0m0s 1h0m0s|false 5",
		"title: T\nstart_time: 2011-02-04 01:23\nscoreboard-freeze: 4:30:00\n": "contest|T|T|0001-01-01 00:00:00 5h0m0s 30m0s|false 20",
	} {
		for name, saved := range savings(text) {
			config, err := ReadConfig(juryFolder(t, ConfigFile, saved))
			if err != nil || describe(config) != want+rest {
				t.Errorf("%s: got %s and %v, want %s", name, describe(config), err, want)
			}
			if lacksZone := strings.HasPrefix(text, "title"); lacksZone != (len(config.Warnings) > 0) {
				t.Errorf("%q: got the warnings %q", text, config.Warnings)
			}
		}
	}
}

func TestTheTSVFilesAreReadHoweverTheyWereSaved(t *testing.T) {
	groups := savings("groups\t1\n4\tNorth\n")
	teams := savings("File_Version\t2\n7\t900\t4\tMüller\tThe Uni\tUni\tDEU\tINST-1\n\n8\tnull\t4\tBare\n")
	accounts := savings("accounts\t1\nteam\tM\tteam-007\tpw\nanalyst\tAl\tal\tpw\n")
	const want = "[{team-007 pw team M 7   } {al pw analyst Al    }] {[{7 900 Müller   INST-1 [4] false } " +
		"{8  Bare    [4] false }] [{4  North }] [{INST-1  Uni The Uni DEU}]} []"
	for name := range teams {
		logins, err := ReadLogins(juryFolder(t, "groups.tsv", groups[name], "teams.tsv", teams[name], "accounts.tsv", accounts[name]))
		if got := fmt.Sprint(logins.List, logins.Roster, logins.Warnings); err != nil || got != want {
			t.Errorf("%s: got %s and %v", name, got, err)
		}
	}
}

func TestSwappedColumnsOfTSVFilesAreWarnedOf(t *testing.T) {
	const accounts = "team\tOwls\tteam-001\tsecret\n"
	for want, files := range map[string][]string{
		"accounts.tsv:1:1: the name looks like a username":      {"accounts.tsv", "team\tteam-001\tOwls\tsecret\n"},
		"accounts.tsv:1:1: the password looks like a username":  {"accounts.tsv", "team\tOwls\tsecret\tteam-001\n"},
		"accounts.tsv:1:1: the first field is not a usual type": {"accounts.tsv", "Owls\tteam\tteam-001\tsecret\n"},
		"groups.tsv: every row has a number":                    {"accounts.tsv", accounts, "groups.tsv", "North\t4\n"},
		"teams.tsv: every row has a number":                     {"accounts.tsv", accounts, "teams.tsv", "1\t900\tOwls\t4\n"},
	} {
		logins, err := ReadLogins(juryFolder(t, files...))
		if got := fmt.Sprint(logins.Warnings); err != nil || !strings.Contains(got, want) || strings.Contains(got, "secret") {
			t.Errorf("got %s and %v, want %s", got, err, want)
		}
	}
}

func TestProvidedLoginsDoNotReturnWhenTheJurysAreDeleted(t *testing.T) {
	dir := juryFolder(t)
	_, _, err := ProvideLogins(dir, Numbered(1))
	err = cmp.Or(err, RetireProvidedLogins(dir))
	if logins, readErr := ReadLogins(dir); err != nil || len(logins.List) != 3 {
		t.Fatalf("logins in use were retired: %v, %v", err, readErr)
	}
	own := filepath.Join(dir, AccountsFile)
	if err := cmp.Or(os.WriteFile(own, []byte(someAccounts), 0o600), RetireProvidedLogins(dir), os.Remove(own)); err != nil {
		t.Fatal(err)
	}
	if logins, err := ReadLogins(dir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v and %v", logins.List, err)
	}
}

func TestTwoTeamsOfATSVFileNeverBecomeOne(t *testing.T) {
	const accounts = "team\tM\tmit1\tp\nteam\tC\tcmu1\tp\nteam\tA\tteam01\tp\nteam\tB\twf2\tp\n"
	for teams, want := range map[string]string{
		`[]`:                          "mit1 cmu1 1 wf2 ",
		`[{"id": "01"}, {"id": "2"}]`: "mit1 cmu1 01 2 ",
		`[{"id": "team01"}]`:          "mit1 cmu1 team01 wf2 ",
	} {
		logins, err := ReadLogins(juryFolder(t, "teams.json", teams, "accounts.tsv", accounts))
		got := ""
		for _, login := range logins.List {
			got += cmp.Or(login.Team, login.Username) + " "
		}
		if got != want {
			t.Errorf("%s: got %q and %v, want %q", teams, got, err, want)
		}
	}
	_, err := ReadLogins(juryFolder(t, "teams.json", `[{"id": "1"}]`, "accounts.tsv", accounts))
	checkError(t, err, `accounts.tsv:2:1: the usernames "mit1" and "cmu1" both stand for the team 1`)
}

func TestEachOfAJurysTeamsGetsALogin(t *testing.T) {
	dir := juryFolder(t, "teams.json", `[{"id": "7", "name": "Seven"}, {"id": "team7"}, {"id": "admin"}]`)
	written, _, err := ProvideLogins(dir, Numbered(3))
	read, readErr := ReadLogins(dir)
	got := ""
	for i, login := range read.List {
		got += fmt.Sprintf("%s:%s:%v ", login.Username, login.Team, login == written[i])
	}
	if want := "admin::true judge::true team7:7:true team7-2:team7:true admin-2:admin:true "; got != want {
		t.Errorf("got %s, %v and %v", got, err, readErr)
	}
}

func TestFaultsInAJurysFiles(t *testing.T) {
	const teams, accounts = `[{"id": "1"}]`, "- {username: a, password: p, type: team, team_id: 1}"
	for want, files := range map[string][2]string{
		`teams.json:1:15: the id "1" is also on line 1`:  {`[{"id": "1"}, {"id": "1"}]`, accounts},
		`teams.json:1:2: the id "a b" is not usable`:     {`[{"id": "a b"}]`, accounts},
		`teams.json:1:1: expected a list`:                {`{"id": "1"}`, accounts},
		`accounts.yaml:1:3: there is no team "1"`:        {`[{"id": "2"}]`, accounts},
		`accounts.yaml:1:3: give a a type`:               {teams, "- {username: a}"},
		`accounts.yaml:1:3: the username "a:b" is not u`: {teams, "- {username: 'a:b', type: judge}"},
	} {
		_, err := ReadLogins(juryFolder(t, "teams.json", files[0], AccountsFile, files[1]))
		checkError(t, err, want)
	}
}

func TestFaultsInLabelsColoursAndTeams(t *testing.T) {
	for entry, want := range map[string]string{
		"{problem: a, colour: red}":      `unknown key "colour"`,
		"{label: A}":                     `the key "problem" is missing`,
		"problem: a\n    color: #ff0000": `the colour is blank`,
	} {
		_, err := ReadConfig(folderWith(t, ConfigFile, "id: c\nduration: 1h\nproblems:\n  - "+entry))
		checkError(t, err, want)
	}
	for entry, want := range map[string]string{
		"type: judge, group: G":           "only for the type team",
		"type: team, team: 007, group: G": "where the team is first listed",
		"type: team, team_id: 1":          `unknown key "team_id"`,
	} {
		_, err := ReadLogins(folderWith(t, AccountsFile, someAccounts+"- {username: b, password: p, "+entry+"}"))
		checkError(t, err, want)
	}
}
