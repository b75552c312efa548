package contest

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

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
		return refusal.Newf(refusal.Invalid, "%v; list the accounts there, each as: - {username: team1, password: some-words, type: team}", err)
	case err != nil:
		return refusal.Newf(refusal.Invalid, "%v", err)
	case auth.Matches(state.Settings.AccountsDigest, logins.Digest):
		return nil
	}
	c.Log.Info("hashing passwords", "accounts", len(logins.List))
	accounts, listed := make([]store.Account, len(logins.List)), map[string]bool{}
	var group errgroup.Group
	group.SetLimit(runtime.NumCPU())
	for i, login := range logins.List {
		listed[strings.ToLower(login.Username)] = true
		group.Go(func() error {
			if ctx.Err() == nil {
				accounts[i] = c.merge(state.Account(login.Username), login)
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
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

// merge keeps a password that the jury has set, until the one in the file changes.
func (c *Contest) merge(account store.Account, login folder.Login) store.Account {
	account.Username = cmp.Or(account.Username, login.Username)
	account.Role, account.Name, account.Removed = login.Role, login.Name, false
	if account.FileHash == "" || !auth.Matches(account.FileHash, login.Password) {
		account.FileHash = auth.Hash(login.Password)
		account.PasswordHash = account.FileHash
	}
	c.passwords.Remember(account.FileHash, login.Password)
	return account
}

// AddTeam returns the new team's login, with a password that is kept nowhere.
func (c *Contest) AddTeam(actor store.Account, username, name string) (folder.Login, error) {
	username = strings.TrimSpace(username)
	login := folder.Login{Username: username, Password: folder.NewPassword(), Role: folder.Team, Name: cmp.Or(strings.TrimSpace(name), username)}
	if err := login.Check(); err != nil {
		return login, refusal.Newf(refusal.Invalid, "%v", err)
	}
	hash := auth.Hash(login.Password)
	return login, c.change(func(e *edit) error {
		if e.Account(username).Username != "" {
			return refusal.Newf(refusal.Conflict, "the username %q is taken; choose another", username)
		}
		e.putAccounts(store.Account{Username: username, Role: folder.Team, Name: login.Name, PasswordHash: hash})
		e.note(actor, "added the team %s", username)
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
		login, account.PasswordHash = folder.Login{Username: account.Username, Password: password, Role: account.Role, Name: account.Name}, hash
		e.putAccounts(account)
		e.tx.EndSessions(account.Username)
		e.note(actor, "reset the password of %s", account.Username)
		return nil
	})
	if err == nil {
		c.sessions.EndAll(login.Username)
	}
	return login, err
}
