// Package contest runs a contest: it takes submissions, has them judged, and
// carries out the jury's decisions.
//
// Package core stores and publishes its [State], and has the accounts and the queue.
package contest

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/ratelimit"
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

// Judges do the judging: [Local], or a cluster.
type Judges = core.Judges

// Local has an engine do all the judging.
type Local = core.Local

var words = core.Words{
	Event:        "contest",
	Operator:     "the organiser",
	Action:       "jury action",
	Rejudge:      "rejudge",
	AccountsPage: "the page Accounts",
	LockedOut:    "the jury has removed your team from the contest; ask the jury if that is a mistake",
}

// Contest is an open contest. It is safe for concurrent use.
type Contest struct {
	Options
	*core.Server[*State]

	submissionLimit *ratelimit.Limiter
	questionLimit   *ratelimit.Limiter
	tries           *tries
	printer         *printer

	// usersMu guards each problem's count of users.
	usersMu sync.Mutex
}

// Open loads the contest and prepares its problems. Nothing is judged before [Contest.Run].
func Open(ctx context.Context, options Options) (*Contest, error) {
	shared := core.Options{Dir: options.Dir, Judges: options.Judges, Log: options.Log, Words: words}
	server, err := core.Open(ctx, shared, func(_ *store.DB, records store.Records) (*State, error) {
		state := newState(options.Config, records)
		state.HasPrinter = len(options.PrintCommand) > 0
		return state, nil
	})
	if err != nil {
		return nil, err
	}
	c := &Contest{
		Options:         options,
		Server:          server,
		submissionLimit: ratelimit.PerMinute(options.Config.SubmissionsPerMinute),
		questionLimit:   ratelimit.PerMinute(questionsPerMinute),
		tries:           newTries(options.Config),
		printer:         newPrinter(),
	}
	for _, t := range JudgementTypes {
		c.StartCounting(problems.Verdict(t.ID))
	}
	if err := c.load(ctx); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func (c *Contest) load(ctx context.Context) error {
	if err := c.change(c.importClock); err != nil {
		return err
	}
	if err := c.loadProblems(ctx); err != nil {
		return err
	}
	if err := c.ImportAccounts(ctx, asCoreEdit((*edit).checkFinalTerms)); err != nil {
		return err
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
	c.Requeue(func(s *store.Submission) bool { return c.State().Problem(s.Problem) != nil })
	return c.rejudgeBusyHostVerdicts(ctx)
}

// Run judges, prints and keeps the heartbeat until ctx ends. What it is judging then is left for the next start.
func (c *Contest) Run(ctx context.Context) {
	var running sync.WaitGroup
	for _, work := range []func(context.Context){c.judgeQueue, c.checkReferences, c.runPrinter, c.watchDowntime} {
		running.Go(func() { work(ctx) })
	}
	running.Wait()
}

// edit is a change in progress, with the fields and methods of the next state.
type edit struct {
	*State
	*core.Edit[*State]
}

func asCoreEdit(apply func(*edit) error) func(*core.Edit[*State]) error {
	return func(e *core.Edit[*State]) error { return apply(&edit{e.Next, e}) }
}

// change is [core.Server.Change] for an [edit].
func (c *Contest) change(apply func(*edit) error) error { return c.Change(asCoreEdit(apply)) }

// changeUntilStored is [core.Server.ChangeUntilStored] for an [edit].
func (c *Contest) changeUntilStored(ctx context.Context, what string, apply func(*edit)) bool {
	return c.ChangeUntilStored(ctx, what, func(e *core.Edit[*State]) { apply(&edit{e.Next, e}) })
}

// Now is [core.Now].
func Now() time.Time { return core.Now() }

func (e *edit) viewOf(viewer store.Account) View { return View{e.State, viewer, e.Now} }

// SetJudges is [core.Server.SetJudges].
func (c *Contest) SetJudges(judges Judges) {
	c.Judges = judges
	c.Server.SetJudges(judges)
}
