package site

import (
	"sync"
	"sync/atomic"
)

// Lazy is a value that the first caller makes while the others wait. A failure is not kept.
type Lazy[T any] struct {
	mu    sync.Mutex
	value atomic.Pointer[T]
}

// Get returns the value, and calls build if there is none yet.
func (l *Lazy[T]) Get(build func() (*T, error)) (*T, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if value := l.value.Load(); value != nil {
		return value, nil
	}
	value, err := build()
	if err != nil {
		return nil, err
	}
	l.value.Store(value)
	return value, nil
}

// Peek returns the value without waiting, or nil if there is none yet.
func (l *Lazy[T]) Peek() *T { return l.value.Load() }
