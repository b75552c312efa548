package auth

import (
	"crypto/rand"
	"maps"
	"sync"
	"time"
)

// SessionLife is how long a browser stays logged in.
const SessionLife = 24 * time.Hour

// Session is a browser's login. Only the browser has the token itself.
type Session struct {
	TokenHash, Username string
	Expires             time.Time
}

// Sessions is a set of sessions. It is safe for concurrent use.
type Sessions struct {
	mu          sync.Mutex
	byTokenHash map[string]Session
}

// NewSessions returns a set that holds the stored sessions.
func NewSessions(stored []Session) *Sessions {
	s := &Sessions{byTokenHash: map[string]Session{}}
	for _, session := range stored {
		s.byTokenHash[session.TokenHash] = session
	}
	return s
}

// Start adds a session and returns it with its token. It also drops the sessions that have expired.
func (s *Sessions) Start(username string, now time.Time) (session Session, token string) {
	token = rand.Text()
	session = Session{TokenHash: digest(token), Username: username, Expires: now.Add(SessionLife)}
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.byTokenHash, func(_ string, old Session) bool { return now.After(old.Expires) })
	s.byTokenHash[session.TokenHash] = session
	return session, token
}

// Find returns the token's session, or the zero Session. The caller must check Expires.
func (s *Sessions) Find(token string) Session {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.byTokenHash[digest(token)]
}

// End removes the token's session and returns it.
func (s *Sessions) End(token string) (session Session, found bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	session, found = s.byTokenHash[digest(token)]
	delete(s.byTokenHash, session.TokenHash)
	return session, found
}

// EndAll removes every session of an account.
func (s *Sessions) EndAll(username string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.byTokenHash, func(_ string, session Session) bool { return session.Username == username })
}
