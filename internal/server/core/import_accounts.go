package core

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

// ImportAccounts brings the database in line with accounts.yaml, if that was edited. Once it has been read, the file
// may be deleted. It may be called again while the server runs, and then hashes only the passwords that are new.
// check, unless nil, ends the edit and may refuse it.
func (s *Server[S]) ImportAccounts(ctx context.Context, check func(*Edit[S]) error) error {
	s.accountsMu.Lock()
	defer s.accountsMu.Unlock()
	state := s.State().Common()
	logins, err := folder.ReadLogins(s.dir)
	for _, warning := range logins.Warnings {
		s.log.Warn(warning)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist) && len(state.Accounts) > 0:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return refusal.Newf(refusal.Invalid,
			"%v; list the accounts there, each as: - {username: NAME, password: some-words, type: team}", err)
	case err != nil:
		return refusal.New(refusal.Invalid, err.Error())
	case !s.Passwords.MatchesNow(state.Settings.AccountsDigest, logins.Digest):
		if err := s.storeLogins(ctx, logins, check); err != nil {
			return err
		}
	}
	// The stored hashes were made from this very file, so its passwords can log in without the slow hash.
	for _, login := range logins.List {
		s.Passwords.Remember(s.State().Common().Account(login.Username).FileHash, login.Password)
	}
	if err := folder.RetireProvidedLogins(s.dir); err != nil {
		s.log.Warn("cannot move aside the logins that are no longer used", "error", err)
	}
	return nil
}

func (s *Server[S]) storeLogins(ctx context.Context, logins folder.Logins, check func(*Edit[S]) error) error {
	s.log.Info("hashing passwords", "accounts", len(logins.List))
	accounts, err := mergeLogins(ctx, s.State(), &logins, hasher{auth.Hash, s.Passwords.MatchesNow})
	if err != nil {
		return err
	}
	// The bare digest would be a fast way to test guesses at the passwords.
	digest := auth.Hash(logins.Digest)
	s.Passwords.Remember(digest, logins.Digest)
	return s.Change(func(e *Edit[S]) error {
		next := e.Next.Common()
		next.Roster = logins.Roster
		e.Tx.PutRoster(next.Roster)
		e.PutAccounts(accounts...)
		next.Settings.AccountsDigest = digest
		e.Tx.PutSettings(next.Settings)
		if check == nil {
			return nil
		}
		return check(e)
	})
}

// hasher makes the hash of a new password, and checks a password against an old hash.
type hasher struct {
	hash    func(password string) string
	matches func(hash, password string) bool
}

// mergeLogins returns the account of each login, in order, and then as removed those that the file no longer has.
func mergeLogins[S State[S]](ctx context.Context, state S, logins *folder.Logins, h hasher) ([]store.Account, error) {
	spellOwnersAsStored(logins, state)
	accounts := make([]store.Account, len(logins.List))
	err := parallel.ForEach(ctx, runtime.NumCPU(), len(logins.List), func(_ context.Context, i int) error {
		login := logins.List[i]
		accounts[i] = mergeLogin(state.Common().Account(login.Username), login, h)
		return nil
	})
	listed := map[string]bool{}
	for _, login := range logins.List {
		listed[strings.ToLower(login.Username)] = true
	}
	for _, account := range state.Common().Accounts {
		if account.FileHash != "" && !listed[strings.ToLower(account.Username)] {
			account.Removed = true
			accounts = append(accounts, account)
		}
	}
	return accounts, err
}

// spellOwnersAsStored gives the id of each team or student one letter case: that of the database, or else of its
// first mention. Submissions hold the id, and must stay with their owner.
func spellOwnersAsStored[S State[S]](logins *folder.Logins, state S) {
	spellings := map[string]string{}
	spell := func(id string) string {
		key := strings.ToLower(id)
		spellings[key] = cmp.Or(spellings[key], state.StoredOwnerID(id), id)
		return spellings[key]
	}
	for i, team := range logins.Roster.Teams {
		logins.Roster.Teams[i].ID = spell(team.ID)
	}
	for i, login := range logins.List {
		if login.Role == folder.Team {
			username := cmp.Or(state.Common().Account(login.Username).Username, login.Username)
			logins.List[i].Team = spell(cmp.Or(login.Team, username))
		}
	}
}

// mergeLogin updates an account from its entry in accounts.yaml. A password that an admin has reset is kept
// until the one in the file changes.
func mergeLogin(account store.Account, login folder.Login, h hasher) store.Account {
	account.Username = cmp.Or(account.Username, login.Username)
	account.Role = login.Role
	account.Name = login.Name
	account.ID = login.ID
	account.Team = login.Team
	account.Removed = false
	if account.FileHash == "" || !h.matches(account.FileHash, login.Password) {
		account.FileHash = h.hash(login.Password)
		account.PasswordHash = account.FileHash
		if login.Password == "" { // A jury's account may have none, and cannot log in until an admin resets it.
			account.PasswordHash = ""
		}
	}
	return account
}
