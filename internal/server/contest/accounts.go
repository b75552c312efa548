package contest

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"runtime"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/parallel"
	"github.com/onlinejudge/onlinejudge/internal/server/auth"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// importAccounts brings the database in line with accounts.yaml, if that was edited.
// Once it has been read, the file may be deleted.
func (c *Contest) importAccounts(ctx context.Context) error {
	state := c.State()
	logins, err := folder.ReadLogins(c.Dir)
	for _, warning := range logins.Warnings {
		c.Log.Warn(warning)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist) && len(state.Accounts) > 0:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return refusal.Newf(refusal.Invalid,
			"%v; list the accounts there, each as: - {username: team1, password: some-words, type: team}", err)
	case err != nil:
		return refusal.New(refusal.Invalid, err.Error())
	case !auth.Matches(state.Settings.AccountsDigest, logins.Digest):
		if err := c.storeLogins(ctx, logins); err != nil {
			return err
		}
	}
	if err := folder.RetireProvidedLogins(c.Dir); err != nil {
		c.Log.Warn("cannot move aside the logins that are no longer used", "error", err)
	}
	return nil
}

func (c *Contest) storeLogins(ctx context.Context, logins folder.Logins) error {
	c.Log.Info("hashing passwords", "accounts", len(logins.List))
	state := c.State()
	accounts, err := state.mergeLogins(ctx, &logins, auth.Hash)
	if err != nil {
		return err
	}
	for i, login := range logins.List {
		c.passwords.Remember(accounts[i].FileHash, login.Password)
	}
	return c.change(func(e *edit) error {
		for _, account := range accounts {
			if account.PasswordHash != state.Account(account.Username).PasswordHash {
				e.tx.EndSessions(account.Username)
			}
		}
		e.Roster = logins.Roster
		e.tx.PutRoster(e.Roster)
		e.putAccounts(accounts...)
		// The bare digest would be a fast way to test guesses at the passwords.
		e.Settings.AccountsDigest = auth.Hash(logins.Digest)
		e.tx.PutSettings(e.Settings)
		return e.checkFinalTerms()
	})
}

// mergeLogins returns the account of each login, in order, and then as removed those that the file no longer has.
// hash makes the hash of a new password.
func (s *State) mergeLogins(ctx context.Context, logins *folder.Logins, hash func(string) string) (
	[]store.Account, error,
) {
	spellTeamsAsStored(logins, s)
	accounts := make([]store.Account, len(logins.List))
	err := parallel.ForEach(ctx, runtime.NumCPU(), len(logins.List), func(_ context.Context, i int) error {
		login := logins.List[i]
		accounts[i] = mergeLogin(s.Account(login.Username), login, hash)
		return nil
	})
	listed := map[string]bool{}
	for _, login := range logins.List {
		listed[strings.ToLower(login.Username)] = true
	}
	for _, account := range s.Accounts {
		if account.FileHash != "" && !listed[strings.ToLower(account.Username)] {
			account.Removed = true
			accounts = append(accounts, account)
		}
	}
	return accounts, err
}

// spellTeamsAsStored gives each team's id one letter case: that of the database, or else of its first mention.
// Submissions hold the id, and must stay with their team.
func spellTeamsAsStored(logins *folder.Logins, state *State) {
	spellings := map[string]string{}
	spell := func(id string) string {
		key := strings.ToLower(id)
		spellings[key] = cmp.Or(spellings[key], state.Team(id).ID, id)
		return spellings[key]
	}
	for i, team := range logins.Roster.Teams {
		logins.Roster.Teams[i].ID = spell(team.ID)
	}
	for i, login := range logins.List {
		if login.Role == folder.Team {
			username := cmp.Or(state.Account(login.Username).Username, login.Username)
			logins.List[i].Team = spell(cmp.Or(login.Team, username))
		}
	}
}

// mergeLogin updates an account from its entry in accounts.yaml. A password that the jury has reset is kept
// until the one in the file changes.
func mergeLogin(account store.Account, login folder.Login, hash func(string) string) store.Account {
	account.Username = cmp.Or(account.Username, login.Username)
	account.Role = login.Role
	account.Name = login.Name
	account.ID = login.ID
	account.Team = login.Team
	account.Removed = false
	if account.FileHash == "" || !auth.Matches(account.FileHash, login.Password) {
		account.FileHash = hash(login.Password)
		account.PasswordHash = account.FileHash
		if login.Password == "" { // A jury's account may have none, and cannot log in until an admin resets it.
			account.PasswordHash = ""
		}
	}
	return account
}

// AddTeam adds a team and returns its login.
// If the username is the id of a team in the roster that has no login, the account is for that team.
func (c *Contest) AddTeam(actor store.Account, username, name string) (folder.Login, error) {
	username = strings.TrimSpace(username)
	login := folder.Login{
		Username: username,
		Password: folder.NewPassword(),
		Role:     folder.Team,
		Name:     cmp.Or(strings.TrimSpace(name), c.State().Team(username).ShownName(), username),
	}
	if err := login.Check(); err != nil {
		return login, refusal.New(refusal.Invalid, err.Error())
	}
	hash := auth.Hash(login.Password)
	return login, c.change(func(e *edit) error {
		team := e.Team(username).ID
		hasLogin := slices.ContainsFunc(e.Accounts, func(a store.Account) bool {
			return a.CanLogIn() && a.TeamID() == team
		})
		if e.Account(username).Username != "" || team != "" && (hasLogin || !e.Roster.HasTeam(team)) {
			return refusal.Newf(refusal.Conflict, "the username %q is taken; choose another", username)
		}
		e.putAccounts(store.Account{
			Username: username, Role: folder.Team, Name: login.Name, PasswordHash: hash, Team: team,
		})
		e.logAction(actor, "added the team %s", username)
		if err := e.checkNotFinal(); err != nil {
			return err
		}
		c.keepIssued(hash, login)
		return nil
	})
}

// WasAddedSince reports whether the jury added an account with the login's username and name after the contest had
// count accounts. A form that asks for it has then been sent twice.
func (s *State) WasAddedSince(count int, login folder.Login) bool {
	i, known := s.accounts[strings.ToLower(login.Username)]
	return known && i >= count && s.Accounts[i].FileHash == "" && s.Accounts[i].Name == login.Name
}

// Namesake returns the id of another team than id that is on the board with the name, or "".
func (s *State) Namesake(id, name string) string {
	name = juryfolder.OneLine(name)
	for _, team := range s.Teams {
		if !team.Hidden && !strings.EqualFold(team.ID, id) && strings.EqualFold(team.ShownName(), name) {
			return team.ID
		}
	}
	return ""
}

// PasswordStamp returns a text that changes whenever the account's password does, and that reveals nothing of it.
func (s *State) PasswordStamp(username string) string {
	sum := sha256.Sum256([]byte(s.Account(username).PasswordHash))
	return hex.EncodeToString(sum[:8])
}

// ErrAlreadyReset is the error of [Contest.ResetPassword] for a password that has changed meanwhile.
var ErrAlreadyReset = errors.New("the password has already been reset")

// ResetPassword gives an account a new password, and logs it out everywhere.
// stamp must be empty, or still be the account's [State.PasswordStamp].
func (c *Contest) ResetPassword(actor store.Account, username, stamp string) (login folder.Login, err error) {
	password := folder.NewPassword()
	hash := auth.Hash(password)
	err = c.change(func(e *edit) error {
		account := e.Account(username)
		switch {
		case account.Username == "" || account.Removed:
			return refusal.Newf(refusal.NotFound, "there is no account %q", username)
		case stamp != "" && stamp != e.PasswordStamp(username):
			return ErrAlreadyReset
		}
		login = e.loginOf(account, password)
		account.PasswordHash = hash
		e.putAccounts(account)
		e.tx.EndSessions(account.Username)
		e.logAction(actor, "reset the password of %s", account.Username)
		c.keepIssued(hash, login)
		return nil
	})
	if err == nil {
		c.sessions.EndAll(login.Username)
	}
	return login, err
}
