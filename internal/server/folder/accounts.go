package folder

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/server/auth"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// Limits on accounts.
const (
	MaxAccounts = 10_000
	// MaxTeams leaves room for the admin and the judge of a new contest.
	MaxTeams = MaxAccounts - 2
	maxName  = 100
)

// Role is the type of an account. The public has none.
type Role string

// The roles.
const (
	Team  Role = "team"
	Judge Role = "judge"
	Admin Role = "admin"
)

// Login is an account with its password, as accounts.yaml holds it.
type Login struct {
	Username string `json:"username"`
	Password string `json:"password"`
	Role     Role   `json:"type"`
	Name     string `json:"name"`
}

// Logins is accounts.yaml.
type Logins struct {
	List []Login
	// Digest changes with any byte of the file.
	Digest string
}

// ReadLogins reads the folder's accounts.yaml.
func ReadLogins(dir string) (Logins, error) {
	path := filepath.Join(dir, AccountsFile)
	data, err := readYAML(path)
	if err != nil {
		return Logins{}, err
	}
	return parseLogins(path, data)
}

func parseLogins(path string, data []byte) (Logins, error) {
	var entries []strictyaml.At[struct {
		Username string `yaml:"username,required"`
		Password string `yaml:"password,required"`
		Role     Role   `yaml:"type,required"`
		Name     string `yaml:"name"`
	}]
	if err := strictyaml.Unmarshal(path, data, &entries); err != nil {
		return Logins{}, err
	}
	if len(entries) == 0 || len(entries) > MaxAccounts {
		return Logins{}, fmt.Errorf("%s: list from 1 to %d accounts", path, MaxAccounts)
	}
	digest := sha256.Sum256(data)
	logins := Logins{Digest: hex.EncodeToString(digest[:])}
	lines := map[string]int{}
	for _, entry := range entries {
		e := entry.Value
		login := Login{e.Username, e.Password, e.Role, cmp.Or(strings.TrimSpace(e.Name), e.Username)}
		if err := login.Check(); err != nil {
			return Logins{}, entry.Pos.Wrap(err)
		}
		key := strings.ToLower(login.Username)
		if line, taken := lines[key]; taken {
			return Logins{}, entry.Pos.Errorf("the username %q is also on line %d; change one", login.Username, line)
		}
		logins.List = append(logins.List, login)
		lines[key] = entry.Pos.Line
	}
	return logins, nil
}

// Check refuses a login that cannot be used.
func (l Login) Check() error {
	switch {
	case !clics.IsID(l.Username):
		return fmt.Errorf("the username %q is not usable; use %s", l.Username, clics.IDRule)
	case l.Role != Team && l.Role != Judge && l.Role != Admin:
		return fmt.Errorf("unknown type %q; use %s, %s or %s", l.Role, Team, Judge, Admin)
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
