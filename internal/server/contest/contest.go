// Package contest runs a contest: it takes submissions, has them judged, and
// carries out the jury's decisions.
//
// The database is the record. Each change is written there first, and then
// published as a new immutable [State], which readers use without a lock.
package contest

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/system"
	"github.com/onlinejudge/onlinejudge/internal/server/auth"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/queue"
	"github.com/onlinejudge/onlinejudge/internal/server/ratelimit"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Options are a contest's configuration and dependencies.
type Options struct {
	Dir    string
	Config folder.Config
	// Engine prepares the problems and recognises languages. Judges do the judging.
	Engine *judge.Engine
	Judges Judges
	// Languages are those that teams may use.
	Languages []judge.Language
	// Load reads a problem, by its entry in the configuration, as it is on disk now. See [HeldError].
	Load func(name string) (*problems.Problem, error)
	Log  *slog.Logger
	// PrintCommand prints what teams send to the printer. Without one they cannot print.
	PrintCommand []string
}

// Judges is a [judge.Judger] that also reports its capacity: the local engine or a cluster.
type Judges interface {
	judge.Judger
	// Capacity is how many jobs in the language it can run at once. For "" it covers all languages.
	Capacity(language string) int
	// Inspect is as [judge.Engine.Inspect], but may return only the start of a long output.
	Inspect(ctx context.Context, job judge.Job) (judge.Inspection, error)
}

// Local has an engine do all the judging.
type Local struct{ *judge.Engine }

// Capacity implements [Judges].
func (l Local) Capacity(string) int { return l.Jobs() }

// Contest is an open contest. It is safe for concurrent use.
type Contest struct {
	Options
	db      *store.DB
	queue   *queue.Queue
	metrics *metrics

	passwords       *auth.Verifier
	sessions        *auth.Sessions
	submissionLimit *ratelimit.Limiter
	questionLimit   *ratelimit.Limiter
	tries           *tries
	printer         *printer

	// mu serializes writes to the database and to state.
	mu    sync.Mutex
	state atomic.Pointer[State]
	// usersMu guards each problem's count of users.
	usersMu sync.Mutex
}

// Open loads the contest and prepares its problems. Nothing is judged before [Contest.Run].
func Open(ctx context.Context, options Options) (*Contest, error) {
	if err := checkNotInSandbox(options.Dir); err != nil {
		return nil, err
	}
	db, err := store.Open(ctx, folder.DataIn(options.Dir))
	if errors.Is(err, store.ErrInUse) {
		err = refusal.New(refusal.Conflict, err.Error())
	}
	if err != nil {
		return nil, err
	}
	c := &Contest{
		Options:         options,
		db:              db,
		queue:           queue.New(),
		passwords:       auth.NewVerifier(auth.DefaultGuessLimits),
		submissionLimit: ratelimit.PerMinute(options.Config.SubmissionsPerMinute),
		questionLimit:   ratelimit.PerMinute(questionsPerMinute),
		tries:           newTries(options.Config),
		printer:         newPrinter(),
	}
	c.metrics = newMetrics(c.queue)
	if err := c.load(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return c, nil
}

// checkNotInSandbox refuses a folder that sandboxed programs can read, as it holds passwords and sources.
func checkNotInSandbox(dir string) error {
	path, _ := filepath.Abs(dir)
	path, _ = filepath.EvalSymlinks(path)
	if root, visible := system.Within(path, system.Paths()); visible {
		return refusal.Newf(refusal.Invalid,
			"the contest is in %s, and submissions can read all of %s; move it elsewhere", dir, root)
	}
	return nil
}

func (c *Contest) load(ctx context.Context) error {
	records, err := c.db.Load(ctx)
	if err != nil {
		return fmt.Errorf("read %s: %w", filepath.Join(folder.DataIn(c.Dir), store.File), err)
	}
	state := newState(c.Config, records)
	state.HasPrinter = len(c.PrintCommand) > 0
	c.state.Store(state)
	if err := c.change(c.importClock); err != nil {
		return err
	}
	for _, step := range []func(context.Context) error{c.loadProblems, c.importAccounts, c.loadSessions} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	if err := c.State().checkGroups(); err != nil {
		return err
	}
	if err := c.change((*edit).holdFinalTerms); err != nil {
		return err
	}
	for _, warning := range c.State().Warnings() {
		c.Log.Warn(warning)
	}
	c.requeue()
	return c.rejudgeBusyHostVerdicts(ctx)
}

// Run judges, prints and keeps the heartbeat until ctx ends. What it is judging then is left for the next start.
func (c *Contest) Run(ctx context.Context) {
	var running sync.WaitGroup
	for _, work := range []func(context.Context){c.runQueue, c.checkReferences, c.runPrinter, c.watchDowntime} {
		running.Go(func() { work(ctx) })
	}
	running.Wait()
}

// Close closes the database and unlocks the folder. [Contest.Run] must have returned.
func (c *Contest) Close() error { return c.db.Close() }

// State returns the current snapshot, which never changes. Its ids count from 1 without gaps.
func (c *Contest) State() *State { return c.state.Load() }

// Check reports whether the database answers.
func (c *Contest) Check(ctx context.Context) error { return c.db.Check(ctx) }

// edit is a change in progress: the next state, and the transaction that records it.
type edit struct {
	*State
	// before is the state that the edit started from.
	before *State
	tx     *store.Tx
	now    time.Time
	// ownsSubmissions is true once Submissions has been copied, so that it may be changed in place.
	ownsSubmissions bool
	logged          []store.Action
	tasks           []*queue.Task
}

// change runs apply in a transaction. If that succeeds, it publishes the new state and queues the edit's
// tasks. On an error nothing changes.
func (c *Contest) change(apply func(*edit) error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := &edit{State: c.State().successor(), before: c.State(), now: Now()}
	err := c.db.Write(func(tx *store.Tx) error {
		e.tx = tx
		return apply(e)
	})
	if errors.Is(err, store.ErrDisk) {
		c.Log.Error("cannot write to the database", "error", err)
		return refusal.Newf(refusal.NoSpace,
			"nothing was saved, as %v; the organiser must free some space, and then you can try again", store.ErrDisk)
	}
	if err != nil {
		return err
	}
	c.state.Store(e.State)
	c.queue.Add(e.tasks...)
	for _, action := range e.logged {
		c.Log.Info("jury action", "by", action.Actor, "action", action.Text)
	}
	return nil
}

// changeUntilStored repeats a change until the disk has room for it, and reports whether it had before ctx ended.
func (c *Contest) changeUntilStored(ctx context.Context, what string, apply func(*edit)) bool {
	const pause = 2 * time.Second
	for {
		err := c.change(func(e *edit) error {
			apply(e)
			return nil
		})
		if err == nil {
			return true
		}
		c.Log.Error("cannot store "+what+" yet", "error", err)
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return false
		}
	}
}

// Now returns the time, truncated to the milliseconds that the database stores.
func Now() time.Time { return time.UnixMilli(time.Now().UnixMilli()) }

func (e *edit) viewOf(viewer store.Account) View { return View{e.State, viewer, e.now} }

// writeOrLog makes a write that is no part of the state, and only logs a failure, so that the server goes on
// with a full disk.
func (c *Contest) writeOrLog(what string, write func(*store.Tx)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	err := c.db.Write(func(tx *store.Tx) error {
		write(tx)
		return nil
	})
	if err != nil {
		c.Log.Error("cannot store "+what, "error", err)
	}
}

// logAction adds a line to the jury's log.
func (e *edit) logAction(actor store.Account, format string, args ...any) {
	action := store.Action{At: e.now, Actor: actor.Username, Text: fmt.Sprintf(format, args...)}
	e.Actions = append(e.Actions, action)
	e.logged = append(e.logged, action)
	e.tx.AddAction(action)
}

// update changes a copy of a submission.
func (e *edit) update(id int, change func(*store.Submission)) {
	if !e.ownsSubmissions {
		e.Submissions = slices.Clone(e.Submissions)
		e.ownsSubmissions = true
	}
	before := e.Submissions[id-1]
	changed := *before
	change(&changed)
	if isChangedResult(before, &changed, e.Config.Scored) {
		changed.LastChange = e.before.LastVerdictChange(changed.Team) + 1
	}
	e.Submissions[id-1] = &changed
	e.tx.UpdateSubmission(&changed)
}
