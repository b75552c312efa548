package contest

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"runtime"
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
		e.putAccounts(accounts...)
		// The bare digest would be a fast way to test guesses at the passwords.
		e.Settings.AccountsDigest = auth.Hash(logins.Digest)
		e.tx.PutSettings(e.Settings)
		return nil
	})
}

// mergeLogin updates an account from its entry in accounts.yaml. A password that the jury has reset is kept
// until the one in the file changes.
func (c *Contest) mergeLogin(account store.Account, login folder.Login) store.Account {
	account.Username = cmp.Or(account.Username, login.Username)
	account.Role = login.Role
	account.Name = login.Name
	account.Removed = false
	if account.FileHash == "" || !auth.Matches(account.FileHash, login.Password) {
		account.FileHash = auth.Hash(login.Password)
		account.PasswordHash = account.FileHash
	}
	c.passwords.Remember(account.FileHash, login.Password)
	return account
}

// AddTeam adds a team and returns its login. Only the password's hash is stored, so the caller must show it.
func (c *Contest) AddTeam(actor store.Account, username, name string) (folder.Login, error) {
	username = strings.TrimSpace(username)
	login := folder.Login{
		Username: username,
		Password: folder.NewPassword(),
		Role:     folder.Team,
		Name:     cmp.Or(strings.TrimSpace(name), username),
	}
	if err := login.Check(); err != nil {
		return login, refusal.New(refusal.Invalid, err.Error())
	}
	hash := auth.Hash(login.Password)
	return login, c.change(func(e *edit) error {
		if e.Account(username).Username != "" {
			return refusal.Newf(refusal.Conflict, "the username %q is taken; choose another", username)
		}
		e.putAccounts(store.Account{Username: username, Role: folder.Team, Name: login.Name, PasswordHash: hash})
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
