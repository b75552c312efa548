// Package core is what the servers of a contest and of a course share: accounts and logins, stored submissions,
// the queue that has them judged, and rejudges.
//
// The database is the record. Each change is written there first, and then published as a new immutable [State],
// which readers use without a lock.
package core

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/onlinejudge/onlinejudge/internal/files/system"
	"github.com/onlinejudge/onlinejudge/internal/server/auth"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/queue"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// Options are a server's folder and dependencies.
type Options struct {
	Dir    string
	Judges Judges
	Log    *slog.Logger
	Words  Words
}

// Words are the terms in which a server's messages differ between a contest and a course.
type Words struct {
	// Event is what is served, such as "contest".
	Event string
	// Operator is who looks after the machine, such as "the organiser".
	Operator string
	// Action is the message under which the log shows an [Edit.LogAction], such as "jury action".
	Action string
	// Rejudge is the name for one, such as "rejudge".
	Rejudge string
	// AccountsPage is where passwords are reset, such as "the page Accounts".
	AccountsPage string
	// LockedOut is the whole message for the right password of an account that [State.IsLockedOut].
	LockedOut string
}

// Server is an open folder with its current state. It is safe for concurrent use.
type Server[S State[S]] struct {
	// DB is for reading. Write through [Server.Change].
	DB        *store.DB
	Queue     *queue.Queue
	Passwords *auth.Verifier
	Sessions  *auth.Sessions

	dir     string
	judges  Judges
	log     *slog.Logger
	words   Words
	metrics metrics
	batcher batcher[S]

	// accountsMu serializes changes to accounts, whose passwords are hashed outside mu. It is taken before mu.
	accountsMu sync.Mutex
	// mu serializes writes to the database and to state.
	mu    sync.Mutex
	state atomic.Pointer[S]
}

// Open locks the folder, and reads its database and sessions. newState makes the first state, and may read more
// tables. The caller goes on with [Server.ImportAccounts], [Server.Requeue] and [Server.RunQueue].
func Open[S State[S]](ctx context.Context, options Options, newState func(*store.DB, store.Records) (S, error)) (
	*Server[S], error,
) {
	if err := checkNotInSandbox(options.Dir, options.Words); err != nil {
		return nil, err
	}
	db, err := store.Open(ctx, folder.DataIn(options.Dir))
	if errors.Is(err, store.ErrInUse) {
		return nil, refusal.New(refusal.Conflict, err.Error())
	}
	if err != nil {
		return nil, err
	}
	s := &Server[S]{
		DB:        db,
		Queue:     queue.New(),
		Passwords: auth.NewVerifier(auth.DefaultGuessLimits),
		dir:       options.Dir,
		judges:    options.Judges,
		log:       options.Log,
		words:     options.Words,
		batcher:   batcher[S]{turn: make(chan struct{}, 1)},
	}
	if err := s.load(ctx, newState); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

// checkNotInSandbox refuses a folder that sandboxed programs can read, as it holds passwords and sources.
func checkNotInSandbox(dir string, words Words) error {
	path, _ := filepath.Abs(dir)
	path, _ = filepath.EvalSymlinks(path)
	if root, visible := system.Within(path, system.Paths()); visible {
		return refusal.Newf(refusal.Invalid,
			"the %s is in %s, and submissions can read all of %s; move it elsewhere", words.Event, dir, root)
	}
	return nil
}

func (s *Server[S]) load(ctx context.Context, newState func(*store.DB, store.Records) (S, error)) error {
	records, err := s.DB.Load(ctx)
	if err != nil {
		return fmt.Errorf("read %s: %w", filepath.Join(folder.DataIn(s.dir), store.File), err)
	}
	state, err := newState(s.DB, records)
	if err != nil {
		return err
	}
	s.state.Store(&state)
	return s.loadSessions(ctx)
}

// Close closes the database and unlocks the folder. [Server.RunQueue] must have returned.
func (s *Server[S]) Close() error { return s.DB.Close() }

// State returns the current snapshot, which never changes.
func (s *Server[S]) State() S { return *s.state.Load() }

// Check reports whether the database answers.
func (s *Server[S]) Check(ctx context.Context) error { return s.DB.Check(ctx) }
