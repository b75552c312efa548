package core

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/queue"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Edit is a change in progress: the next state, and the transaction that records it.
type Edit[S State[S]] struct {
	// Next began as a shallow copy of Before. An edit may append to its lists, but must copy a list or a map before
	// it changes an item.
	Next, Before S
	Tx           *store.Tx
	Now          time.Time

	server *Server[S]
	// ownsSubmissions is true once the submissions have been copied, so that they may be changed in place.
	ownsSubmissions bool
	afterCommit     []func()
}

// Now returns the time, truncated to the milliseconds that the database stores.
func Now() time.Time { return time.UnixMilli(time.Now().UnixMilli()) }

// Change runs apply in a transaction. If that succeeds, the change is on disk and the new state is published.
// On an error nothing changes.
func (s *Server[S]) Change(apply func(*Edit[S]) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	e := &Edit[S]{Next: s.State().Successor(), Before: s.State(), Now: Now(), server: s}
	e.Next.Common().Revision++
	err := s.DB.Write(func(tx *store.Tx) error {
		e.Tx = tx
		return apply(e)
	})
	if errors.Is(err, store.ErrDisk) {
		s.log.Error("cannot write to the database", "error", err)
		return refusal.Newf(refusal.NoSpace, "nothing was saved, as %v; %s must free some space, and then you can "+
			"try again", store.ErrDisk, s.words.Operator)
	}
	if err != nil {
		return err
	}
	s.state.Store(new(e.Next))
	for _, step := range e.afterCommit {
		step()
	}
	return nil
}

// ChangeUntilStored repeats a change until the disk has room for it, and reports whether it had before ctx ended.
func (s *Server[S]) ChangeUntilStored(ctx context.Context, what string, apply func(*Edit[S])) bool {
	const pause = 2 * time.Second
	for {
		err := s.Change(func(e *Edit[S]) error {
			apply(e)
			return nil
		})
		if err == nil {
			return true
		}
		s.log.Error("cannot store "+what+" yet", "error", err)
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return false
		}
	}
}

// WriteOrLog makes a write that is no part of the state, and only logs a failure, so that the server goes on
// with a full disk.
func (s *Server[S]) WriteOrLog(what string, write func(*store.Tx)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.DB.Write(func(tx *store.Tx) error {
		write(tx)
		return nil
	})
	if err != nil {
		s.log.Error("cannot store "+what, "error", err)
	}
}

// AfterCommit has step called once the new state is published, and before the next change. It must not start one.
func (e *Edit[S]) AfterCommit(step func()) { e.afterCommit = append(e.afterCommit, step) }

// LogAction adds a line to the log of what the staff have done.
func (e *Edit[S]) LogAction(actor store.Account, format string, args ...any) {
	action := store.Action{At: e.Now, Actor: actor.Username, Text: fmt.Sprintf(format, args...)}
	next := e.Next.Common()
	next.Actions = append(next.Actions, action)
	e.Tx.AddAction(action)
	e.AfterCommit(func() { e.server.log.Info(e.server.words.Action, "by", action.Actor, "action", action.Text) })
}

// AddSubmission gives a submission its id, stores it with its files, and queues it for judging.
func (e *Edit[S]) AddSubmission(submission *store.Submission, files []problems.File) {
	next := e.Next.Common()
	submission.ID = len(next.Submissions) + 1
	next.Submissions = append(next.Submissions, submission)
	e.Tx.AddSubmission(submission, files)
	e.enqueue(newTask(submission, 0))
}

func (e *Edit[S]) enqueue(tasks ...*queue.Task) {
	e.AfterCommit(func() { e.server.Queue.Add(tasks...) })
}

// UpdateSubmission changes a copy of a submission.
func (e *Edit[S]) UpdateSubmission(id int, change func(*store.Submission)) {
	next := e.Next.Common()
	if !e.ownsSubmissions {
		next.Submissions = slices.Clone(next.Submissions)
		e.ownsSubmissions = true
	}
	old := next.Submissions[id-1]
	changed := *old
	change(&changed)
	e.Next.SubmissionChanged(e.Before, old, &changed)
	next.Submissions[id-1] = &changed
	e.Tx.UpdateSubmission(&changed)
}

// PutAccounts adds or changes accounts. One whose password changes is logged out everywhere.
func (e *Edit[S]) PutAccounts(accounts ...store.Account) {
	for _, account := range accounts {
		if old := e.Next.Common().Account(account.Username); old.Username != "" &&
			old.PasswordHash != account.PasswordHash {
			e.Tx.EndSessions(old.Username)
			e.AfterCommit(func() { e.server.Sessions.EndAll(old.Username) })
		}
		e.Tx.PutAccount(account)
	}
	e.Next.Common().putAccounts(accounts)
	e.Next.AccountsChanged()
}
