// Package auth hashes and verifies passwords, limits guessing, and tracks login sessions.
// It keeps everything in memory: the caller stores the hashes and the sessions.
package auth

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/onlinejudge/onlinejudge/internal/server/ratelimit"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
)

// MaxPassword is the most bytes that a password may have.
const MaxPassword = 200

// GuessLimits are the wrong passwords allowed in a minute.
type GuessLimits struct {
	// PerAccount is for one account from one address.
	PerAccount int
	// PerAddress is for all accounts from one address, which a whole site may share.
	PerAddress int
}

// DefaultGuessLimits are the limits that a server uses.
var DefaultGuessLimits = GuessLimits{PerAccount: 10, PerAddress: 300}

// Verifier checks passwords. It is safe for concurrent use.
type Verifier struct {
	// hashing bounds the cores and the memory that logins can take from judging.
	hashing        *semaphore.Weighted
	accountGuesses *ratelimit.Limiter
	addressGuesses *ratelimit.Limiter

	mu sync.Mutex
	// verified caches correct passwords by cacheKey, so that an API call needs no slow hash.
	verified map[string]bool
}

// NewVerifier returns a verifier with an empty cache.
func NewVerifier(limits GuessLimits) *Verifier {
	return &Verifier{
		hashing:        semaphore.NewWeighted(int64(max(runtime.NumCPU()/2, 1))),
		accountGuesses: ratelimit.PerMinute(limits.PerAccount),
		addressGuesses: ratelimit.PerMinute(limits.PerAddress),
		verified:       map[string]bool{},
	}
}

// Attempt is a username and a password, as sent from a network address.
type Attempt struct{ Address, Username, Password string }

// Verify reports whether the attempt's password matches hash. For an unknown account, pass an
// empty hash: that takes as long as a wrong password. After too many wrong passwords it returns a refusal.
func (v *Verifier) Verify(ctx context.Context, attempt Attempt, hash string) (bool, error) {
	accountKey := digest(attempt.Address + "\n" + strings.ToLower(attempt.Username))
	if err := v.checkLimits(accountKey, attempt.Address); err != nil {
		return false, err
	}
	if v.isCached(hash, attempt.Password) {
		return true, nil
	}
	if err := v.hashing.Acquire(ctx, 1); err != nil {
		return false, err
	}
	defer v.hashing.Release(1)
	// Concurrent guesses may have used up the limit while this one waited.
	if err := v.checkLimits(accountKey, attempt.Address); err != nil {
		return false, err
	}
	if len(attempt.Password) <= MaxPassword && Matches(hash, attempt.Password) {
		v.Remember(hash, attempt.Password)
		return true, nil
	}
	v.accountGuesses.Take(accountKey)
	v.addressGuesses.Take(attempt.Address)
	return false, nil
}

// Matches is [Matches] with the verifier's cache and its bound on hashing. It is for a password that the server
// has read from a file, so a mismatch is not counted as a guess.
func (v *Verifier) Matches(ctx context.Context, hash, password string) (bool, error) {
	if v.isCached(hash, password) {
		return true, nil
	}
	if err := v.hashing.Acquire(ctx, 1); err != nil {
		return false, err
	}
	defer v.hashing.Release(1)
	return v.MatchesNow(hash, password), nil
}

// MatchesNow is [Verifier.Matches] without the bound on hashing, for a caller that has its own.
func (v *Verifier) MatchesNow(hash, password string) bool {
	if v.isCached(hash, password) {
		return true
	}
	if !Matches(hash, password) {
		return false
	}
	v.Remember(hash, password)
	return true
}

func (v *Verifier) checkLimits(accountKey, address string) error {
	if delay := max(v.accountGuesses.Delay(accountKey), v.addressGuesses.Delay(address)); delay > 0 {
		return refusal.Newf(refusal.TooMany, "too many wrong passwords; try again in %s", delay)
	}
	return nil
}

// Remember caches a password that the caller knows to match hash.
func (v *Verifier) Remember(hash, password string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.verified[cacheKey(hash, password)] = true
}

func (v *Verifier) isCached(hash, password string) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.verified[cacheKey(hash, password)]
}

func cacheKey(hash, password string) string { return digest(hash + "\n" + password) }

func digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}
