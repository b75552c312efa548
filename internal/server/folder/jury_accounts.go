package folder

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// adminFile holds the admin's login for a jury's folder whose own accounts have none.
const adminFile = "admin.yaml"

// retiredFile is the new name of the accounts that were written for a jury's folder, once it has its own.
const retiredFile = "accounts.unused.yaml"

const gitIgnore = ".gitignore"

// ProvidedFiles are the names of the files that may stand beside the database.
var ProvidedFiles = []string{AccountsFile, adminFile, retiredFile, IssuedFile, SlipsFile, oldSlipsFile, gitIgnore}

// juryAccountsFile returns the path of the jury's own accounts, or "".
func juryAccountsFile(dir string) string {
	return juryfolder.FirstFile(dir, AccountsFile, "accounts.yml", "accounts.json", "accounts.tsv")
}

type juryAccount struct {
	ID       string `yaml:"id"`
	Username string `yaml:"username"`
	Password string `yaml:"password"`
	Type     string `yaml:"type"`
	Name     string `yaml:"name"`
	Team     string `yaml:"team_id"`
	// The keys of judge's own accounts.yaml hold here too.
	OwnTeam      string `yaml:"team"`
	Group        string `yaml:"group"`
	Organization string `yaml:"organization"`
	Hidden       bool   `yaml:"hidden"`
}

// accountOfRow reads a row of accounts.tsv, which has no column for the team.
func accountOfRow(row juryfolder.Row, teams roster.Roster) juryAccount {
	a := juryAccount{Type: row.Field(1), Name: row.Field(2), Username: row.Field(3), Password: row.Field(4)}
	a.Team = teamOfUsername(a.Username, teams)
	return a
}

// teamOfUsername returns the id of the team whose number ends a username, as in team-007. It returns "" if the
// username is an id itself, or if nothing shows that the number is a team's, as for mit1 in a folder with no teams.
func teamOfUsername(username string, teams roster.Roster) string {
	prefix := strings.TrimRight(username, "0123456789")
	digits := username[len(prefix):]
	number := cmp.Or(strings.TrimLeft(digits, "0"), "0")
	switch {
	case digits == "" || teams.HasTeam(username):
		return ""
	case teams.HasTeam(digits):
		return digits
	case teams.HasTeam(number) || strings.EqualFold(strings.TrimRight(prefix, "-_"), "team"):
		return number
	}
	return ""
}

// checkOneRowPerTeam refuses two rows of accounts.tsv whose usernames stand for one team, as they would share its
// submissions and its score by accident.
func checkOneRowPerTeam(rows []strictyaml.At[juryAccount]) error {
	usernames := map[string]string{}
	for _, row := range rows {
		e := row.Value.entry()
		if other, taken := usernames[e.Team]; taken && e.Team != "" {
			return row.Pos.Errorf("the usernames %.40q and %.40q both stand for the team %s; "+
				"change a number, or list the accounts in %s with a team_id each", other, e.Username, e.Team, AccountsFile)
		}
		usernames[e.Team] = e.Username
	}
	return nil
}

// usualTypes are the types of account that the ICPC's formats and DOMjudge have.
var usualTypes = []Role{Team, Judge, Admin, Staff, "analyst", "coach", "public"}

// swappedColumnWarnings warns of the first row of accounts.tsv whose columns seem to be in another order.
// It quotes no field, as any may be the password.
func swappedColumnWarnings(rows []strictyaml.At[juryAccount]) []string {
	usualUsername := regexp.MustCompile(`(?i)^team[-_]?\d+$`) // as the ICPC's format names a team's account
	for _, row := range rows {
		var sign string
		switch a := row.Value; {
		case !slices.Contains(usualTypes, a.entry().Role):
			sign = "the first field is not a usual type of account"
		case usualUsername.MatchString(a.Username):
			continue
		case usualUsername.MatchString(a.Name):
			sign = "the name looks like a username"
		case usualUsername.MatchString(a.Password):
			sign = "the password looks like a username"
		default:
			continue
		}
		return []string{fmt.Sprintf("%s: %s; check that the columns are type, name, username, password", row.Pos, sign)}
	}
	return nil
}

func (a juryAccount) entry() accountEntry {
	e := accountEntry{
		id: a.ID, Username: a.Username, Password: a.Password, Role: Role(strings.ToLower(a.Type)),
		Name: juryfolder.OneLine(a.Name), Group: a.Group, Organization: a.Organization, Hidden: a.Hidden,
	}
	switch e.Role { // These are DOMjudge's words.
	case "jury":
		e.Role = Judge
	case "balloon":
		e.Role = Staff
	}
	if e.Role == Team {
		e.Team = cmp.Or(a.Team, a.OwnTeam)
	}
	return e
}

// checkJuryLogin is [Login.Check] for a jury's account, which may have any type and no password, and an address
// for its username.
func checkJuryLogin(l Login) error {
	if err := checkFreeUsername(l.Username); err != nil {
		return err
	}
	switch {
	case !clics.IsID(string(l.Role)):
		return fmt.Errorf("give %s a type, such as %s, %s or %s", l.Username, Team, Judge, Admin)
	case l.Role == Team && !clics.IsID(cmp.Or(l.Team, l.Username)):
		return fmt.Errorf("give %s a team_id of %s", l.Username, clics.IDRule)
	}
	l.Password = cmp.Or(l.Password, "none")
	return l.checkPasswordAndName(roster.MaxName)
}

// readJuryLogins reads a jury's teams and accounts, and the logins that [ProvideLogins] wrote for it.
func readJuryLogins(dir string) (Logins, error) {
	teams, warnings, err := roster.Read(dir)
	if err != nil {
		return Logins{}, err
	}
	path := cmp.Or(juryAccountsFile(dir), filepath.Join(DataIn(dir), AccountsFile))
	ofRow := func(row juryfolder.Row) juryAccount { return accountOfRow(row, teams) }
	accounts, more, err := juryfolder.ReadList(path, ofRow)
	if err == nil && filepath.Ext(path) == ".tsv" {
		more = append(more, swappedColumnWarnings(accounts)...)
		err = checkOneRowPerTeam(accounts)
	}
	if err != nil {
		return Logins{}, err
	}
	isAdmin := func(a strictyaml.At[juryAccount]) bool {
		return a.Value.entry().Role == Admin && a.Value.Password != ""
	}
	if !slices.ContainsFunc(accounts, isAdmin) {
		admins, _, err := juryfolder.ReadList(juryfolder.FirstFile(DataIn(dir), adminFile), ofRow)
		if err != nil {
			return Logins{}, err
		}
		accounts = append(accounts, admins...)
	}
	entries := make([]strictyaml.At[accountEntry], len(accounts))
	for i, a := range accounts {
		entries[i] = strictyaml.At[accountEntry]{Value: a.Value.entry(), Pos: a.Pos}
	}
	logins := Logins{Roster: teams, Warnings: slices.Concat(warnings, more)}
	if err := logins.add(path, entries, checkJuryLogin); err != nil {
		return Logins{}, err
	}
	logins.Digest = digestOf(fmt.Appendf(nil, "%#v %#v", logins.List, logins.Roster))
	return logins, nil
}

// JuryTeamsFile returns the path of a file that settles the teams of a jury's folder, or "".
func JuryTeamsFile(dir string) string { return cmp.Or(roster.TeamsFile(dir), juryAccountsFile(dir)) }

// ProvideLogins writes the logins that a jury's folder lacks beside the database, and returns them and their file.
// Without accounts, those are an admin, a judge, and one for each of the jury's teams or, if it has none, spare.
// With accounts but no admin, it is an admin. If nothing is lacking, path is the file of the admin's login, if any.
func ProvideLogins(dir string, spare []Login) (written []Login, path string, err error) {
	known, err := readJuryLogins(dir)
	name := adminFile
	switch {
	case errors.Is(err, fs.ErrNotExist) && juryAccountsFile(dir) == "":
		if juryfolder.FirstFile(DataIn(dir), DatabaseFile) != "" {
			return nil, "", nil // The accounts are in the database, and their file was deleted.
		}
		teams, _, err := roster.Read(dir)
		if err != nil {
			return nil, "", err
		}
		name = AccountsFile
		written = withJury(loginsFor(teams.Teams, spare))
	case err != nil:
		return nil, "", err
	case known.adminFile != "":
		return nil, known.adminFile, nil
	default:
		taken := map[string]bool{}
		for _, login := range known.List {
			taken[strings.ToLower(login.Username)] = true
		}
		written = []Login{{Username: freeUsername("admin", taken), Password: NewPassword(), Role: Admin, Name: "Admin"}}
	}
	if err := MakeDataDir(dir); err != nil {
		return nil, "", err
	}
	path = filepath.Join(DataIn(dir), name)
	return written, path, os.WriteFile(path, accountsText(written), 0o600)
}

// RetireProvidedLogins renames the accounts that [ProvideLogins] wrote, if the jury's folder now has its own.
// Otherwise they would come back into force when the jury deletes its file.
func RetireProvidedLogins(dir string) error {
	provided := juryfolder.FirstFile(DataIn(dir), AccountsFile)
	if provided == "" || !isJury(dir) || juryAccountsFile(dir) == "" {
		return nil
	}
	return os.Rename(provided, filepath.Join(DataIn(dir), retiredFile))
}

// loginsFor returns a new login for each team, or spare if there are none.
func loginsFor(teams []roster.Team, spare []Login) (logins []Login) {
	if len(teams) == 0 {
		return spare
	}
	taken := map[string]bool{string(Admin): true, string(Judge): true}
	for _, team := range teams {
		username := team.ID
		if strings.Trim(username, "0123456789") == "" {
			username = "team" + username
		}
		logins = append(logins, Login{
			Username: freeUsername(username, taken), Password: NewPassword(), Role: Team, Name: team.ShownName(),
			Team: team.ID,
		})
	}
	return logins
}

// freeUsername returns wanted, with a number if it is taken, and marks the result as taken.
func freeUsername(wanted string, taken map[string]bool) string {
	username := wanted
	for n := 2; taken[strings.ToLower(username)]; n++ {
		username = fmt.Sprintf("%s-%d", wanted, n)
	}
	taken[strings.ToLower(username)] = true
	return username
}

// MakeDataDir makes the server's own folder in a jury's, and keeps Git from adding it to the jury's repository.
func MakeDataDir(dir string) error {
	data := DataIn(dir)
	if err := os.MkdirAll(data, 0o700); err != nil {
		return fmt.Errorf("%w; the server keeps its files there, so work on a copy that you can write to", err)
	}
	if juryfolder.FirstFile(data, gitIgnore) != "" {
		return nil
	}
	return os.WriteFile(filepath.Join(data, gitIgnore), []byte("*\n"), 0o600)
}
