package core

import (
	"cmp"
	"errors"
	"sync"
)

// batcher collects the changes that wait for a transaction.
type batcher[S State[S]] struct {
	// turn is full while one of the callers writes a batch for all.
	turn chan struct{}

	mu      sync.Mutex
	waiting []batchedChange[S]
}

type batchedChange[S State[S]] struct {
	apply  func(*Edit[S]) error
	result chan error
}

// ChangeInBatch is [Server.Change] for changes of which many may come at once. All that wait share one transaction,
// so that the disk's speed does not bound their rate. apply must therefore change nothing if it returns an error, and
// must read the state only from [Edit.Next].
func (s *Server[S]) ChangeInBatch(apply func(*Edit[S]) error) error {
	own := batchedChange[S]{apply, make(chan error, 1)}
	s.batcher.mu.Lock()
	s.batcher.waiting = append(s.batcher.waiting, own)
	s.batcher.mu.Unlock()
	select {
	case err := <-own.result:
		return err
	case s.batcher.turn <- struct{}{}:
		defer func() { <-s.batcher.turn }()
	}
	if len(own.result) == 0 { // Otherwise the batch before had it.
		s.writeBatch()
	}
	return <-own.result
}

// writeBatch gives each waiting change its result. The caller must have the turn.
func (s *Server[S]) writeBatch() {
	s.batcher.mu.Lock()
	batch := s.batcher.waiting
	s.batcher.waiting = nil
	s.batcher.mu.Unlock()

	refusals := make([]error, len(batch))
	failure := errors.New("nothing was saved, as another change in the same transaction panicked")
	defer func() {
		for i, change := range batch {
			change.result <- cmp.Or(failure, refusals[i])
		}
	}()
	failure = s.Change(func(e *Edit[S]) error {
		for i, change := range batch {
			refusals[i] = change.apply(e)
		}
		return nil
	})
}
