package core

import (
	"context"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/auth"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// Authenticate checks a password that came from the network address.
func (s *Server[S]) Authenticate(ctx context.Context, address, username, password string) (store.Account, error) {
	attempt := auth.Attempt{Address: address, Username: strings.TrimSpace(username), Password: password}
	account := s.State().Common().Account(attempt.Username)
	hash := account.PasswordHash
	if account.Removed {
		hash = ""
	}
	correct, err := s.Passwords.Verify(ctx, attempt, hash)
	if err != nil {
		return store.Account{}, err
	}
	if !correct {
		s.log.Warn("wrong password", "username", account.Username, "address", address)
		return store.Account{}, refusal.New(refusal.NotLoggedIn, "the username or the password is wrong")
	}
	if s.State().IsLockedOut(account) {
		return store.Account{}, refusal.New(refusal.Forbidden, s.words.LockedOut)
	}
	return account, nil
}

func (s *Server[S]) loadSessions(ctx context.Context) error {
	stored, err := s.DB.Sessions(ctx)
	var ended []auth.Session
	s.Sessions, ended = auth.NewSessions(stored)
	if len(ended) > 0 {
		s.WriteOrLog("the end of old sessions", func(tx *store.Tx) { endSessions(tx, ended) })
	}
	return err
}

func endSessions(tx *store.Tx, sessions []auth.Session) {
	for _, session := range sessions {
		tx.EndSession(session.TokenHash)
	}
}

// StartSession returns a token for a browser. On a full disk the session lasts only as long as the server.
func (s *Server[S]) StartSession(account store.Account) string {
	session, token, ended := s.Sessions.Start(account.Username, Now())
	s.WriteOrLog("a session", func(tx *store.Tx) {
		tx.AddSession(session)
		endSessions(tx, ended)
	})
	return token
}

// EndSession logs out the browser that has the token.
func (s *Server[S]) EndSession(token string) {
	if session, found := s.Sessions.End(token); found {
		s.WriteOrLog("a session", func(tx *store.Tx) { tx.EndSession(session.TokenHash) })
	}
}

// Session returns the account of a token, or the zero Account if the token is unknown or has expired.
func (s *Server[S]) Session(token string) store.Account {
	session := s.Sessions.Find(token)
	account := s.State().Common().Account(session.Username)
	if s.State().IsLockedOut(account) || !time.Now().Before(session.Expires) {
		return store.Account{}
	}
	return account
}
