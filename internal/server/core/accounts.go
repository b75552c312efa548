package core

import (
	"errors"

	"github.com/onlinejudge/onlinejudge/internal/server/auth"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// AddAccount adds an account that is not in accounts.yaml. The caller has given the login a [folder.NewPassword], and
// has checked it. admit runs first in the edit: it may refuse or amend the account, and should log the action.
func (s *Server[S]) AddAccount(login folder.Login, admit func(*Edit[S], *store.Account) error) error {
	hash := auth.Hash(login.Password)
	account := store.Account{Username: login.Username, Role: login.Role, Name: login.Name, PasswordHash: hash}
	s.accountsMu.Lock()
	defer s.accountsMu.Unlock()
	return s.Change(func(e *Edit[S]) error {
		if e.Next.Common().Account(login.Username).Username != "" {
			return UsernameTaken(login.Username)
		}
		if err := admit(e, &account); err != nil {
			return err
		}
		e.PutAccounts(account)
		s.keepIssued(hash, login)
		return nil
	})
}

// UsernameTaken is the refusal of a new account whose username is in use.
func UsernameTaken(username string) error {
	return refusal.Newf(refusal.Conflict, "the username %q is taken; choose another", username)
}

// ErrAlreadyReset is the error of [Server.ResetPassword] for a password that has changed meanwhile.
var ErrAlreadyReset = errors.New("the password has already been reset")

// ResetPassword gives an account a new password, and logs it out everywhere.
// stamp must be empty, or still be the account's [Base.PasswordStamp].
func (s *Server[S]) ResetPassword(actor store.Account, username, stamp string) (login folder.Login, err error) {
	password := folder.NewPassword()
	hash := auth.Hash(password)
	s.accountsMu.Lock()
	defer s.accountsMu.Unlock()
	err = s.Change(func(e *Edit[S]) error {
		account := e.Next.Common().Account(username)
		switch {
		case account.Username == "" || account.Removed:
			return refusal.Newf(refusal.NotFound, "there is no account %q", username)
		case stamp != "" && stamp != e.Next.Common().PasswordStamp(username):
			return ErrAlreadyReset
		}
		login = loginOf(e.Next, account, password)
		account.PasswordHash = hash
		e.PutAccounts(account)
		e.LogAction(actor, "reset the password of %s", account.Username)
		s.keepIssued(hash, login)
		return nil
	})
	return login, err
}
