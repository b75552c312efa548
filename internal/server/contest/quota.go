package contest

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
)

const (
	questionsPerMinute = 10
	// Wrong passwords are counted for one account from one address, and for an address
	// as a whole, which may be that of a whole site.
	guessesPerMinute, addressGuessesPerMinute = 10, 300
)

type quotas struct {
	submissions, questions, guesses, addressGuesses *quota
}

func newQuotas(config folder.Config) quotas {
	return quotas{newQuota(config.SubmissionsPerMinute), newQuota(questionsPerMinute), newQuota(guessesPerMinute), newQuota(addressGuessesPerMinute)}
}

// quota gives each key a minute's worth of turns at once, which then refill evenly.
type quota struct {
	perMinute int
	mu        sync.Mutex
	keys      map[string]*rate.Limiter
	swept     time.Time
}

func newQuota(perMinute int) *quota {
	return &quota{perMinute: perMinute, keys: map[string]*rate.Limiter{}}
}

// wait is 0 if the key has a turn left, and else the whole seconds until it has.
func (q *quota) wait(key string) time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.waitOf(q.keys[key])
}

// take is [quota.wait], and uses up the turn.
func (q *quota) take(key string) time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	if time.Since(q.swept) > time.Minute {
		q.swept = time.Now()
		maps.DeleteFunc(q.keys, func(_ string, l *rate.Limiter) bool { return l.Tokens() >= float64(q.perMinute) })
	}
	if q.keys[key] == nil {
		q.keys[key] = rate.NewLimiter(rate.Limit(q.perMinute)/60, q.perMinute)
	}
	wait := q.waitOf(q.keys[key])
	if wait == 0 {
		q.keys[key].Allow()
	}
	return wait
}

// giveBack returns a turn that came to nothing.
func (q *quota) giveBack(key string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if l := q.keys[key]; l != nil {
		l.AllowN(time.Now(), -1)
	}
}

func (q *quota) waitOf(l *rate.Limiter) time.Duration {
	if l == nil {
		return 0
	}
	if lack := 1 - l.Tokens(); lack > 0 {
		return time.Duration(lack/float64(l.Limit())+1) * time.Second
	}
	return 0
}
