package auth

import (
	"crypto/rand"
	"slices"
	"sync"
	"time"
)

const (
	// SessionLife is how long a browser stays logged in.
	SessionLife = 24 * time.Hour
	// MaxSessions is how many sessions one account can hold. A new one ends the oldest.
	MaxSessions = 50
)

// Session is a browser's login. Only the browser has the token itself.
type Session struct {
	TokenHash, Username string
	Expires             time.Time
}

// Sessions is a set of sessions. It is safe for concurrent use.
type Sessions struct {
	mu          sync.Mutex
	byTokenHash map[string]Session
	// byUsername holds each account's sessions, oldest first.
	byUsername map[string][]Session
}

// NewSessions returns a set that holds the stored sessions, apart from those that it returns as ended: the oldest
// of an account that has more than [MaxSessions].
func NewSessions(stored []Session) (s *Sessions, ended []Session) {
	s = &Sessions{byTokenHash: map[string]Session{}, byUsername: map[string][]Session{}}
	byExpiry := func(a, b Session) int { return a.Expires.Compare(b.Expires) }
	for _, session := range slices.SortedStableFunc(slices.Values(stored), byExpiry) {
		ended = append(ended, s.add(session, time.Time{})...)
	}
	return s, ended
}

// Start adds a session and returns it with its token. ended are the account's sessions that it drops, because
// they have expired or to stay within [MaxSessions].
func (s *Sessions) Start(username string, now time.Time) (session Session, token string, ended []Session) {
	token = rand.Text()
	session = Session{TokenHash: digest(token), Username: username, Expires: now.Add(SessionLife)}
	s.mu.Lock()
	defer s.mu.Unlock()
	return session, token, s.add(session, now)
}

func (s *Sessions) add(session Session, now time.Time) (ended []Session) {
	s.byTokenHash[session.TokenHash] = session
	own := s.byUsername[session.Username]
	own = append(own, session)
	for len(own) > MaxSessions || len(own) > 0 && now.After(own[0].Expires) {
		ended = append(ended, own[0])
		delete(s.byTokenHash, own[0].TokenHash)
		own = own[1:]
	}
	s.byUsername[session.Username] = own
	return ended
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
	if found {
		delete(s.byTokenHash, session.TokenHash)
		isIt := func(other Session) bool { return other.TokenHash == session.TokenHash }
		s.byUsername[session.Username] = slices.DeleteFunc(s.byUsername[session.Username], isIt)
	}
	return session, found
}

// EndAll removes every session of an account.
func (s *Sessions) EndAll(username string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, session := range s.byUsername[username] {
		delete(s.byTokenHash, session.TokenHash)
	}
	delete(s.byUsername, username)
}
