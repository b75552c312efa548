package folder

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/onlinejudge/onlinejudge/internal/server/auth"
)

const (
	leastConfig = "id: spring\nduration: 3h\nproblems: [fire]\n"
	fullConfig  = `id: spring
name: Frühjahr
formal_name: Der Frühjahrswettbewerb
start_time: 2027-03-06T10:00:00+01:00
duration: 3:00:00
scoreboard_freeze_duration: 1h 30m
scoreboard_type: score
penalty_time: 0
problems: [fire, ./packages/hello]
languages: [c]
max_submission_size: 1KiB
submissions_per_minute: 2
`
	someAccounts = "- {username: admin, password: a b, type: admin}\n- {username: 007, password: 010, type: team, name: Müller}\n"
)

func folderWith(t *testing.T, name, text string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

// savings is a text as different editors save it.
func savings(text string) map[string]string {
	windows := strings.ReplaceAll(text, "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	return map[string]string{"plain": text, "BOM": "\ufeff" + text, "CRLF": windows, "UTF-16": wide}
}

func describe(c Config) string {
	var listed []string
	for _, entry := range c.Problems {
		listed = append(listed, entry.Value)
	}
	for _, entry := range c.Languages {
		listed = append(listed, entry.Value)
	}
	return fmt.Sprintf("%s|%s|%s|%s %s %s|%v %d|%s|%d %d", c.ID, c.Name, c.FormalName,
		c.Clock.Start.UTC().Format(time.DateTime), c.Clock.Duration, c.Clock.Freeze, c.Scored, c.Penalty, listed, c.SubmissionSize, c.SubmissionsPerMinute)
}

func TestTheConfigIsReadHoweverItWasSaved(t *testing.T) {
	for text, want := range map[string]string{
		leastConfig: "spring|spring|spring|0001-01-01 00:00:00 3h0m0s 0s|false 20|[fire]|262144 30",
		fullConfig:  "spring|Frühjahr|Der Frühjahrswettbewerb|2027-03-06 09:00:00 3h0m0s 1h30m0s|true 0|[fire ./packages/hello c]|1024 2",
	} {
		for name, saved := range savings(text) {
			if config, err := ReadConfig(folderWith(t, ConfigFile, saved)); err != nil || describe(config) != want {
				t.Errorf("%s: got %s and %v, want %s", name, describe(config), err, want)
			}
		}
	}
}

func TestAccountsAreReadHoweverTheyWereSaved(t *testing.T) {
	want := []Login{{Username: "admin", Password: "a b", Role: Admin, Name: "admin"}, {Username: "007", Password: "010", Role: Team, Name: "Müller"}}
	for name, saved := range savings(someAccounts) {
		if logins, err := ReadLogins(folderWith(t, AccountsFile, saved)); err != nil || !slices.Equal(logins.List, want) {
			t.Errorf("%s: got %q and %v", name, logins.List, err)
		}
	}
}

func checkError(t *testing.T, err error, pattern string) {
	t.Helper()
	if err == nil || !regexp.MustCompile(pattern).MatchString(err.Error()) {
		t.Errorf("got %v, want %s", err, pattern)
	}
}

func TestABadConfigGetsPlaceCauseAndRemedy(t *testing.T) {
	for text, want := range map[string]string{
		leastConfig + "version: 2":                      `4:10: .*install a newer judge`,
		leastConfig + "penalty_tim: 2":                  `4:1: .*did you mean "penalty_time"`,
		leastConfig + "penalty_time: -1":                `4:15: give the penalty in minutes`,
		leastConfig + "start_time: 2027-03-06 10:00":    `4:13: .*not a time with a zone; write it as 2027`,
		leastConfig + "scoreboard_freeze_duration: 4h":  `4:29: the freeze is longer than the contest; shorten it`,
		leastConfig + "scoreboard_freeze_duration: -1h": `4:29: .*not a length of time`,
		leastConfig + "scoreboard_type: ioi":            `4:18: .*"ioi"; use pass-fail or score`,
		leastConfig + "max_submission_size: 5MiB":       `4:22: give a size of at most 4 ?MiB`,
		leastConfig + "submissions_per_minute: 0":       `4:25: .*give at least 1`,
		"id: a/b\nduration: 3h\nproblems: [fire]":       `1:5: the id "a/b" is not usable; use up to 36`,
		"id: a\nduration: 180\nproblems: [fire]":        `2:11: .*"180" is not a length of time.*write it as 1:30:00 or 90m`,
		"id: a\nduration: 3:00\nproblems: [fire]":       `2:11: .*"3:00" is not a length of time`,
		"id: a\nduration: 0s\nproblems: [fire]":         `2:11: .*give a duration such as`,
		"id: a\nduration: 3h\nproblems: []":             `3:11: list from 1 to 200 problems`,
		"id: a\nproblems: [fire]":                       `1:1: the key "duration" is missing`,
	} {
		_, err := ReadConfig(folderWith(t, ConfigFile, text))
		checkError(t, err, `contest\.yaml:`+want)
	}
	_, err := ReadConfig(t.TempDir())
	checkError(t, err, `contest\.yaml does not exist; write one with "judge contest init"`)
}

func TestBadAccountsGetPlaceCauseAndRemedy(t *testing.T) {
	for entry, want := range map[string]string{
		"username: ADMIN, password: x, type: team":                                      `the username "ADMIN" is also on line 1; change one`,
		"username: a b, password: x, type: team":                                        `the username "a b" is not usable; use up to 36`,
		"username: a, password: x, type: jury":                                          `unknown type "jury"; use team, judge, admin or staff`,
		"username: a, type: team":                                                       `the key "password" is missing`,
		"username: a, password: '', type: team":                                         `.*password`,
		`username: a, password: x, type: team, name: "a\nb"`:                            `give a a name of one line`,
		"username: a, type: team, password: " + strings.Repeat("x", auth.MaxPassword+1): `give a a password of 1 to 200 bytes`,
	} {
		_, err := ReadLogins(folderWith(t, AccountsFile, someAccounts+"- {"+entry+"}"))
		checkError(t, err, `accounts\.yaml:3:\d+: `+want)
	}
	_, err := ReadLogins(folderWith(t, AccountsFile, "# nobody yet\n"))
	checkError(t, err, `accounts\.yaml: list from 1 to 10000 accounts`)
}

func somePlan() Plan {
	start := time.Date(2027, 3, 6, 10, 0, 0, 0, time.FixedZone("", 3600))
	return Plan{ID: "null", Name: "<Cup>: #1", Clock: Clock{start, 100 * time.Hour, time.Minute}, Scored: true, Problems: []string{"./a: b", "010"}, Teams: Numbered(10)}
}

func TestACreatedContestReadsBack(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	created, err := Create(dir, somePlan())
	if err != nil {
		t.Fatal(err)
	}
	const want = "null|<Cup>: #1|<Cup>: #1|2027-03-06 09:00:00 100h0m0s 1m0s|true 20|[./a: b 010]|262144 30"
	if config, err := ReadConfig(dir); err != nil || describe(config) != want {
		t.Errorf("got %s and %v", describe(config), err)
	}
	if logins, err := ReadLogins(dir); err != nil || len(created) != 12 || !slices.Equal(logins.List, created) {
		t.Errorf("got %q and %v, want %q", logins.List, err, created)
	}
	slips, _ := os.ReadFile(filepath.Join(dir, SlipsFile))
	for _, login := range created {
		if strings.Count(string(slips), login.Password) != 1 || strings.Contains(string(slips), "<Cup>") {
			t.Fatalf("the slips lack a password of its own for %s, or hold markup:\n%s", login.Username, slips)
		}
	}
	for _, name := range []string{AccountsFile, SlipsFile} {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s is not private: %v, %v", name, info, err)
		}
	}
}

func TestCreateReplacesNoFile(t *testing.T) {
	for _, name := range []string{ConfigFile, AccountsFile, SlipsFile, DataDir} {
		dir := folderWith(t, name, "precious")
		_, err := Create(dir, somePlan())
		checkError(t, err, name+" already exists; choose another folder")
		if entries, _ := os.ReadDir(dir); len(entries) != 1 {
			t.Errorf("beside %s it wrote %v", name, entries)
		}
	}
}

func TestRosters(t *testing.T) {
	for text, want := range map[string]string{
		"Team,Member\nMüller,Ann\nMüller,Bo\nRed,Cy\n": "team1 Müller|team2 Red",
		"id,name\n0071,Zoë Ames\nb.chen,Bo\n":          "0071 Zoë Ames|b.chen Bo",
		"email,name\nz@example.org,Zoë\n":              "team1 Zoë",
		"id,name\n1,Zoë\nAdmin,Bo\n":                   "team1 Zoë|team2 Bo",
		"id,name\nab,Zoë\nAB,Bo\n":                     "team1 Zoë|team2 Bo",
	} {
		for name, saved := range savings(text) {
			teams, _, err := FromRoster(filepath.Join(folderWith(t, "roster.csv", saved), "roster.csv"))
			var got []string
			for _, team := range teams {
				got = append(got, team.Username+" "+team.Name)
			}
			if strings.Join(got, "|") != want {
				t.Errorf("%q, %s: got %q and %v, want %s", text, name, got, err, want)
			}
		}
	}
	_, _, err := FromRoster(filepath.Join(folderWith(t, "roster.csv", "Team\nRed\n"+strings.Repeat("x", 101)), "roster.csv"))
	checkError(t, err, `roster\.csv: line 3: give team2 a name of one line, with at most 100 characters`)
}

func FuzzANameThatIsWrittenReadsBack(f *testing.F) {
	for _, name := range []string{
		"null", "NULL", "~", "no", "010", "1.50", "a: b", "a #b", "- a", "a, b}", "[a]", "*a", "&a", "!a", "%a", "@a", "|", "<<", "---",
		`"a"`, "'a'", `a\n`, "a  b", "Müller", "MÃ¼ller", "👩‍💻", "a\u00a0b", "a:\u00a0b", "a\u2028b", "\ufeffa", "a\ufffd", "“a”",
	} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		want := []Login{{Username: "team1", Password: name, Role: Team, Name: strings.TrimSpace(name)}}
		if want[0].Check() != nil || want[0].Name == "" {
			return
		}
		if logins, err := parseLogins(AccountsFile, accountsText(want), Login.Check); err != nil || !reflect.DeepEqual(logins.List, want) {
			t.Errorf("got %q and %v, want %q", logins.List, err, want)
		}
	})
}
