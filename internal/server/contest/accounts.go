package contest

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"runtime"
	"slices"
	"strings"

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
	case auth.Matches(state.Settings.AccountsDigest, logins.Digest):
		return nil
	}
	c.Log.Info("hashing passwords", "accounts", len(logins.List))
	spellTeamsAsStored(&logins, state)
	accounts := make([]store.Account, len(logins.List))
	err = parallel.ForEach(ctx, runtime.NumCPU(), len(logins.List), func(_ context.Context, i int) error {
		login := logins.List[i]
		accounts[i] = c.mergeLogin(state.Account(login.Username), login)
		return nil
	})
	if err != nil {
		return err
	}
	listed := map[string]bool{}
	for _, login := range logins.List {
		listed[strings.ToLower(login.Username)] = true
	}
	for _, account := range state.Accounts {
		if account.FileHash != "" && !listed[strings.ToLower(account.Username)] {
			account.Removed = true
			accounts = append(accounts, account)
		}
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
func (c *Contest) mergeLogin(account store.Account, login folder.Login) store.Account {
	account.Username = cmp.Or(account.Username, login.Username)
	account.Role = login.Role
	account.Name = login.Name
	account.ID = login.ID
	account.Team = login.Team
	account.Removed = false
	if account.FileHash == "" || !auth.Matches(account.FileHash, login.Password) {
		account.FileHash = auth.Hash(login.Password)
		account.PasswordHash = account.FileHash
		if login.Password == "" { // A jury's account may have none, and cannot log in until an admin resets it.
			account.PasswordHash = ""
		}
	}
	c.passwords.Remember(account.FileHash, login.Password)
	return account
}

// AddTeam adds a team and returns its login. Only the password's hash is stored, so the caller must show it.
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
		return e.checkNotFinal()
	})
}

// ResetPassword gives an account a new password, and logs it out everywhere.
func (c *Contest) ResetPassword(actor store.Account, username string) (login folder.Login, err error) {
	password := folder.NewPassword()
	hash := auth.Hash(password)
	err = c.change(func(e *edit) error {
		account := e.Account(username)
		if account.Username == "" || account.Removed {
			return refusal.Newf(refusal.NotFound, "there is no account %q", username)
		}
		login = folder.Login{Username: account.Username, Password: password, Role: account.Role, Name: account.Name}
		account.PasswordHash = hash
		e.putAccounts(account)
		e.tx.EndSessions(account.Username)
		e.logAction(actor, "reset the password of %s", account.Username)
		return nil
	})
	if err == nil {
		c.sessions.EndAll(login.Username)
	}
	return login, err
}
