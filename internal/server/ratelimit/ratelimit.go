// Package ratelimit limits how often each user or address may do something.
package ratelimit

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Limiter keeps a token bucket for each key. A bucket holds one minute's tokens, starts
// full and refills evenly. A Limiter is safe for concurrent use.
type Limiter struct {
	perMinute int

	mu         sync.Mutex
	buckets    map[string]*rate.Limiter
	lastPruned time.Time
}

// PerMinute returns a limiter that gives each key count tokens a minute.
func PerMinute(count int) *Limiter {
	return &Limiter{perMinute: count, buckets: map[string]*rate.Limiter{}}
}

// Delay returns 0 if the key has a token, and otherwise the time until it has one, in whole seconds.
func (l *Limiter) Delay(key string) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	return delayOf(l.buckets[key])
}

// Take uses one of the key's tokens and returns 0. If there is none, it returns [Limiter.Delay].
func (l *Limiter) Take(key string) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.pruneFullBuckets()
	if l.buckets[key] == nil {
		l.buckets[key] = rate.NewLimiter(rate.Limit(l.perMinute)/60, l.perMinute)
	}
	delay := delayOf(l.buckets[key])
	if delay == 0 {
		l.buckets[key].Allow()
	}
	return delay
}

// Refund returns a token that was taken for an action which then failed.
func (l *Limiter) Refund(key string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if bucket := l.buckets[key]; bucket != nil {
		bucket.AllowN(time.Now(), -1)
	}
}

// pruneFullBuckets frees the buckets of idle keys, at most once a minute. l.mu must be held.
func (l *Limiter) pruneFullBuckets() {
	if time.Since(l.lastPruned) <= time.Minute {
		return
	}
	l.lastPruned = time.Now()
	maps.DeleteFunc(l.buckets, func(_ string, b *rate.Limiter) bool { return b.Tokens() >= float64(l.perMinute) })
}

func delayOf(bucket *rate.Limiter) time.Duration {
	if bucket == nil {
		return 0
	}
	if missing := 1 - bucket.Tokens(); missing > 0 {
		return time.Duration(missing/float64(bucket.Limit())+1) * time.Second
	}
	return 0
}
