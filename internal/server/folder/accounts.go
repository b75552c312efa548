package folder

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/server/auth"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// Limits on accounts.
const (
	MaxAccounts = 10_000
	// MaxTeams leaves room for the admin and the judge of a new contest.
	MaxTeams    = MaxAccounts - 2
	maxName     = 100
	maxUsername = 100
)

// Role is the type of an account. The public has none.
type Role string

// The roles. An account of any other type, which only a jury's folder has, sees what the public does.
const (
	Team  Role = "team"
	Judge Role = "judge"
	Admin Role = "admin"
	// Staff run the room. They see what the public does, and the balloon and print queues.
	Staff Role = "staff"
)

// Login is an account with its password, as accounts.yaml holds it.
type Login struct {
	Username string `json:"username"`
	Password string `json:"password"`
	Role     Role   `json:"type"`
	Name     string `json:"name"`
	// Team is the id of a team account's team, and ID that of the account in the API. Each may be empty, and is
	// then the username.
	Team string `json:"team,omitempty"`
	ID   string `json:"-"`
	// Group and Organization are set only for a new team, to be written to the file. [Logins] has them in its Roster.
	Group        string `json:"group,omitempty"`
	Organization string `json:"organization,omitempty"`
}

// Logins is what a folder says of its accounts and teams.
type Logins struct {
	List []Login
	// Roster may leave out a team of which there is nothing to say but its account's name.
	Roster roster.Roster
	// Digest changes with any of the above.
	Digest   string
	Warnings []string
	// adminFile is the path of the file that has an admin who can log in, if one does.
	adminFile string
}

// ReadLogins reads the folder's accounts.yaml, or the accounts and teams of a jury's folder.
func ReadLogins(dir string) (Logins, error) {
	if isJury(dir) {
		return readJuryLogins(dir)
	}
	path := filepath.Join(dir, AccountsFile)
	data, err := juryfolder.ReadBytes(path)
	if err != nil {
		return Logins{}, err
	}
	if IsCourse(dir) {
		return parseLogins(path, data, CheckCourseLogin)
	}
	return parseLogins(path, data, Login.Check)
}

type accountEntry struct {
	Username     string `yaml:"username,required"`
	Password     string `yaml:"password,required"`
	Role         Role   `yaml:"type,required"`
	Name         string `yaml:"name"`
	Team         string `yaml:"team"`
	Group        string `yaml:"group"`
	Organization string `yaml:"organization"`
	Hidden       bool   `yaml:"hidden"`
	id           string
}

func parseLogins(path string, data []byte, check func(Login) error) (Logins, error) {
	var entries []strictyaml.At[accountEntry]
	if err := strictyaml.Unmarshal(path, data, &entries); err != nil {
		return Logins{}, err
	}
	if len(entries) == 0 {
		return Logins{}, accountCountError(path)
	}
	logins := Logins{Digest: digestOf(data)}
	if err := logins.add(path, entries, check); err != nil {
		return Logins{}, err
	}
	return logins, nil
}

func accountCountError(path string) error {
	return fmt.Errorf("%s: list from 1 to %d accounts", path, MaxAccounts)
}

func digestOf(data []byte) string {
	digest := sha256.Sum256(data)
	return hex.EncodeToString(digest[:])
}

// add checks the entries of the file at path and adds them. If the roster has teams already, an entry that names
// a team must name one of those.
func (l *Logins) add(path string, entries []strictyaml.At[accountEntry], check func(Login) error) error {
	if len(entries) > MaxAccounts {
		return accountCountError(path)
	}
	// listed and teams are by the id in lower case. teams also has those that only accounts name.
	listed := map[string]roster.Team{}
	for _, team := range l.Roster.Teams {
		listed[strings.ToLower(team.ID)] = team
	}
	teams := maps.Clone(listed)
	lines := map[string]int{}
	for _, entry := range entries {
		e := entry.Value
		login := Login{Username: e.Username, Password: e.Password, Role: e.Role, Team: e.Team, ID: e.id}
		login.Name = cmp.Or(strings.TrimSpace(e.Name), teams[e.teamKey()].ShownName(), e.Username)
		if err := check(login); err != nil {
			return entry.Pos.Wrap(err)
		}
		key := strings.ToLower(login.Username)
		if line, taken := lines[key]; taken {
			return entry.Pos.Errorf("the username %q is also on line %d; change one", login.Username, line)
		}
		if _, known := listed[e.teamKey()]; !known && e.Team != "" && len(listed) > 0 {
			return entry.Pos.Errorf("there is no team %q among the folder's teams; correct the id, or add the team",
				e.Team)
		}
		if err := l.addTeam(e, login.Name, teams); err != nil {
			return entry.Pos.Wrap(err)
		}
		if login.Role == Admin && login.Password != "" {
			l.adminFile = entry.Pos.File
		}
		l.List = append(l.List, login)
		lines[key] = entry.Pos.Line
	}
	return nil
}

// teamKey is the id of the entry's team in lower case, or "" if the account is not a team's.
func (e accountEntry) teamKey() string {
	if e.Role != Team {
		return ""
	}
	return strings.ToLower(cmp.Or(e.Team, e.Username))
}

// addTeam adds the entry's team to teams if it is new, and to the roster if the entry describes it.
func (l *Logins) addTeam(e accountEntry, name string, teams map[string]roster.Team) error {
	describes := e.Group != "" || e.Organization != "" || e.Hidden
	_, known := teams[e.teamKey()]
	switch {
	case e.Role != Team && (describes || e.Team != ""):
		return errors.New("team, group, organization and hidden are only for the type team; remove them")
	case known && describes:
		return errors.New("group, organization and hidden belong where the team is first listed; move them there")
	case known || e.Role != Team:
		return nil
	}
	team := roster.Team{ID: cmp.Or(e.Team, e.Username), Name: name, Hidden: e.Hidden}
	teams[e.teamKey()] = team
	if !describes {
		return nil
	}
	return l.Roster.AddByNames(team, strings.TrimSpace(e.Group), strings.TrimSpace(e.Organization))
}

// Check refuses a login that cannot be used.
func (l Login) Check() error {
	switch {
	case !clics.IsID(l.Username):
		return fmt.Errorf("the username %q is not usable; use %s", l.Username, clics.IDRule)
	case l.Role != Team && l.Role != Judge && l.Role != Admin && l.Role != Staff:
		return fmt.Errorf("unknown type %q; use %s, %s, %s or %s", l.Role, Team, Judge, Admin, Staff)
	case l.Team != "" && !clics.IsID(l.Team):
		return fmt.Errorf("the team %q is not usable as an id; use %s", l.Team, clics.IDRule)
	}
	return l.checkPasswordAndName(maxName)
}

// checkFreeUsername checks a username that need not be an id. It must still fit in a segment of an address, and
// in the header of Basic authentication.
func checkFreeUsername(username string) error {
	isReserved := func(r rune) bool { return !unicode.IsGraphic(r) || strings.ContainsRune(` :/\?#%`, r) }
	if strings.Trim(username, ".") == "" || len(username) > maxUsername || strings.ContainsFunc(username, isReserved) {
		return fmt.Errorf(`the username %.40q is not usable; give up to %d bytes, without spaces or any of :/\?#%%`,
			username, maxUsername)
	}
	return nil
}

func (l Login) checkPasswordAndName(maxName int) error {
	switch {
	case l.Password == "" || len(l.Password) > auth.MaxPassword:
		return fmt.Errorf("give %s a password of 1 to %d bytes", l.Username, auth.MaxPassword)
	case !utf8.ValidString(l.Name) || utf8.RuneCountInString(l.Name) > maxName ||
		strings.ContainsFunc(l.Name, unicode.IsControl):
		return fmt.Errorf("give %s a name of one line, with at most %d characters and no control character", l.Username,
			maxName)
	}
	return nil
}

// NewPassword returns a random password of 60 bits, without characters that are easily confused.
func NewPassword() string {
	const alphabet = "abcdefghijkmnpqrstuvwxyz23456789"
	text := make([]byte, 14)
	_, _ = rand.Read(text) // It never fails.
	for i, random := range text {
		text[i] = alphabet[int(random)%len(alphabet)]
		if i%5 == 4 {
			text[i] = '-'
		}
	}
	return string(text)
}
