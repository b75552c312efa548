package contest

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"runtime"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// SessionLife is how long a browser stays logged in.
const SessionLife = 24 * time.Hour

// gate remembers who has proved themselves.
type gate struct {
	// hashing bounds the cores and the memory that logins can take from judging.
	hashing *semaphore.Weighted

	mu sync.Mutex
	// proven spares the slow hash on each call to the API. Its keys are digests of a hash with its password.
	proven   map[string]bool
	sessions map[string]store.Session
}

func newGate() *gate {
	return &gate{hashing: semaphore.NewWeighted(int64(max(runtime.NumCPU()/2, 1))), proven: map[string]bool{}, sessions: map[string]store.Session{}}
}

func digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

func (g *gate) isProven(hash, password string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.proven[digest(hash+"\n"+password)]
}

func (g *gate) prove(hash, password string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.proven[digest(hash+"\n"+password)] = true
}

// Authenticate checks a password that came from the network address.
func (c *Contest) Authenticate(ctx context.Context, address, username, password string) (store.Account, error) {
	account := c.State().Account(strings.TrimSpace(username))
	key := digest(address + "\n" + strings.ToLower(strings.TrimSpace(username)))
	checkQuota := func() error {
		if wait := max(c.quota.guesses.wait(key), c.quota.addressGuesses.wait(address)); wait > 0 {
			return refuse(TooMany, "too many wrong passwords; try again in %s", wait)
		}
		return nil
	}
	if err := checkQuota(); err != nil {
		return store.Account{}, err
	}
	if !account.Removed && c.gate.isProven(account.PasswordHash, password) {
		return account, nil
	}
	if err := c.gate.hashing.Acquire(ctx, 1); err != nil {
		return store.Account{}, err
	}
	defer c.gate.hashing.Release(1)
	if err := checkQuota(); err != nil { // Guesses that came at once have waited their turn.
		return store.Account{}, err
	}
	if len(password) <= folder.MaxPassword && matches(account.PasswordHash, password) && !account.Removed {
		c.gate.prove(account.PasswordHash, password)
		return account, nil
	}
	c.quota.guesses.take(key)
	c.quota.addressGuesses.take(address)
	c.Log.Warn("wrong password", "username", account.Username, "address", address)
	return store.Account{}, refuse(NotLoggedIn, "the username or the password is wrong")
}

func (c *Contest) loadSessions(ctx context.Context) error {
	sessions, err := c.db.Sessions(ctx)
	for _, session := range sessions {
		c.gate.sessions[session.TokenHash] = session
	}
	return err
}

// StartSession returns a token for a browser. On a full disk the session lasts only as long as the server.
func (c *Contest) StartSession(account store.Account) string {
	token := rand.Text()
	session := store.Session{TokenHash: digest(token), Username: account.Username, Expires: Now().Add(SessionLife)}
	c.writeSession(func(tx *store.Tx) { tx.AddSession(session) })
	c.gate.mu.Lock()
	defer c.gate.mu.Unlock()
	maps.DeleteFunc(c.gate.sessions, func(_ string, s store.Session) bool { return time.Now().After(s.Expires) })
	c.gate.sessions[session.TokenHash] = session
	return token
}

// EndSession makes the token worthless.
func (c *Contest) EndSession(token string) {
	c.gate.mu.Lock()
	_, known := c.gate.sessions[digest(token)]
	delete(c.gate.sessions, digest(token))
	c.gate.mu.Unlock()
	if known {
		c.writeSession(func(tx *store.Tx) { tx.EndSession(digest(token)) })
	}
}

func (c *Contest) writeSession(write func(*store.Tx)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	err := c.db.Write(func(tx *store.Tx) error {
		write(tx)
		return nil
	})
	if err != nil {
		c.Log.Error("cannot store a session", "error", err)
	}
}

// Session returns the zero Account for a token that is unknown or has expired.
func (c *Contest) Session(token string) store.Account {
	c.gate.mu.Lock()
	session := c.gate.sessions[digest(token)]
	c.gate.mu.Unlock()
	if account := c.State().Account(session.Username); time.Now().Before(session.Expires) && !account.Removed {
		return account
	}
	return store.Account{}
}

func (g *gate) endSessions(username string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	maps.DeleteFunc(g.sessions, func(_ string, s store.Session) bool { return s.Username == username })
}
