package contest

import (
	"context"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/auth"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// Authenticate checks a password that came from the network address.
func (c *Contest) Authenticate(ctx context.Context, address, username, password string) (store.Account, error) {
	attempt := auth.Attempt{Address: address, Username: strings.TrimSpace(username), Password: password}
	account := c.State().Account(attempt.Username)
	hash := account.PasswordHash
	if account.Removed {
		hash = ""
	}
	correct, err := c.passwords.Verify(ctx, attempt, hash)
	if err != nil {
		return store.Account{}, err
	}
	if !correct {
		c.Log.Warn("wrong password", "username", account.Username, "address", address)
		return store.Account{}, refusal.New(refusal.NotLoggedIn, "the username or the password is wrong")
	}
	if c.State().IsLockedOut(account) {
		return store.Account{}, refusal.New(refusal.Forbidden,
			"the jury has removed your team from the contest; ask the jury if that is a mistake")
	}
	return account, nil
}

func (c *Contest) loadSessions(ctx context.Context) error {
	stored, err := c.db.Sessions(ctx)
	var ended []auth.Session
	c.sessions, ended = auth.NewSessions(stored)
	if len(ended) > 0 {
		c.writeOrLog("the end of old sessions", func(tx *store.Tx) { endSessions(tx, ended) })
	}
	return err
}

func endSessions(tx *store.Tx, sessions []auth.Session) {
	for _, session := range sessions {
		tx.EndSession(session.TokenHash)
	}
}

// StartSession returns a token for a browser. On a full disk the session lasts only as long as the server.
func (c *Contest) StartSession(account store.Account) string {
	session, token, ended := c.sessions.Start(account.Username, Now())
	c.writeOrLog("a session", func(tx *store.Tx) {
		tx.AddSession(session)
		endSessions(tx, ended)
	})
	return token
}

// EndSession logs out the browser that has the token.
func (c *Contest) EndSession(token string) {
	if session, found := c.sessions.End(token); found {
		c.writeOrLog("a session", func(tx *store.Tx) { tx.EndSession(session.TokenHash) })
	}
}

// Session returns the account of a token, or the zero Account if the token is unknown or has expired.
func (c *Contest) Session(token string) store.Account {
	session := c.sessions.Find(token)
	account := c.State().Account(session.Username)
	if c.State().IsLockedOut(account) || !time.Now().Before(session.Expires) {
		return store.Account{}
	}
	return account
}
