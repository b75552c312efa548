// Package course runs a course: it takes students' hand-ins, has their programs judged, and keeps the staff's
// marks and comments.
//
// It computes every mark from the stored reports with package marking, as "judge grade" does. Each change is on
// disk before it is published as a new [State]. Pages read through a [View], which knows who is looking.
package course

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/ratelimit"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/judge"
)

// Options are a course's folder and dependencies.
type Options struct {
	Dir string
	// Engine prepares the problems and recognises languages. Judges do the judging.
	Engine *judge.Engine
	Judges core.Judges
	Load   Loaders
	Log    *slog.Logger
	// NoCounterexamples keeps students' programs off the Engine, which looks for small failing inputs.
	NoCounterexamples bool
}

// Course is an open course. It is safe for concurrent use.
type Course struct {
	Options
	*core.Server[*State]

	handInLimit  atomic.Pointer[ratelimit.Limiter]
	messageLimit *ratelimit.Limiter
	claims       claims
	// searches has the submissions whose search for a counterexample is queued or running.
	searches sync.Map

	// logMu serializes the changes of marks, and guards logged. Take it before any change, never within one.
	logMu sync.Mutex
	// logged has each student's points as the log last gave them.
	logged map[entryID]*float64

	// reloadMu serializes reloads, and guards versions. Take it before logMu.
	reloadMu sync.Mutex
	// versions are those of the files when they were last read, by path.
	versions map[string]fileVersion
}

type edit = core.Edit[*State]

var words = core.Words{
	Event: "course", Operator: "the teacher", Action: "staff action", Rejudge: "regrade",
	AccountsPage: "the page Students", LockedOut: "you are no longer in this course; ask the teacher",
}

// Open loads a course. It takes hand-ins at once, and prepares the tests and judges only in [Course.Run]. An
// assignment that does not load is no error, so that the others stay open; see [View.Warnings].
func Open(ctx context.Context, options Options) (*Course, error) {
	c, err := open(ctx, options, options.Dir)
	if err != nil {
		return nil, err
	}
	err = c.checkLanguages(c.State().Config)
	if err == nil {
		err = c.ImportAccounts(ctx, nil)
	}
	if err == nil {
		err = errors.Join(c.loadLoggedPoints(ctx), c.loadAssignments())
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	c.Requeue(func(*store.Submission) bool { return true })
	return c, nil
}

// open reads the course in options.Dir, with the database of the folder databaseDir.
func open(ctx context.Context, options Options, databaseDir string) (*Course, error) {
	c := &Course{
		Options:      options,
		messageLimit: ratelimit.PerMinute(messagesPerMinute),
		claims:       claims{byMarker: map[string]claim{}},
		logged:       map[entryID]*float64{},
		versions:     map[string]fileVersion{},
	}
	c.noteVersion(c.courseFile())
	c.noteVersion(c.accountsFile())
	config, err := folder.ReadCourse(options.Dir)
	if err != nil {
		return nil, refusal.New(refusal.Invalid, err.Error())
	}
	c.handInLimit.Store(ratelimit.PerMinute(config.SubmissionsPerMinute))
	c.Server, err = core.Open(ctx, core.Options{Dir: databaseDir, Judges: options.Judges, Log: options.Log, Words: words},
		func(_ *store.DB, records store.Records) (*State, error) { return newState(config, records), nil })
	return c, err
}

func newState(config folder.Course, records store.Records) *State {
	s := &State{Base: core.NewBase(records), Config: config}
	s.AccountsChanged()
	return s
}

func (c *Course) checkLanguages(config folder.Course) error {
	var ids []string
	for _, language := range c.Engine.Languages() {
		ids = append(ids, language.ID)
	}
	for _, entry := range config.Languages {
		if !slices.Contains(ids, entry.Value) {
			return refusal.Newf(refusal.Invalid, `%s: unknown language %q%s; "judge doctor" lists the ids`,
				entry.Pos, entry.Value, suggest.Hint(entry.Value, ids))
		}
	}
	return nil
}

// Run prepares the tests, judges, and reloads the files that change, until ctx ends.
func (c *Course) Run(ctx context.Context) {
	var running sync.WaitGroup
	running.Go(func() { c.RunQueue(ctx, core.Work{Hold: c.jobFor, Stored: c.logResult(ctx), Try: c.search}) })
	running.Go(func() { c.checkReferences(ctx) })
	c.prepareAll(ctx)
	c.watchFiles(ctx)
	running.Wait()
}

// Languages lists those that students may use, and that this server or its workers may have.
func (c *Course) Languages() []judge.Language {
	allowed := c.State().Config.Languages
	hasWorkers := c.Workers() != nil
	return slices.DeleteFunc(c.Engine.Languages(), func(l judge.Language) bool {
		if len(allowed) > 0 {
			return !slices.ContainsFunc(allowed, func(entry strictyaml.At[string]) bool { return entry.Value == l.ID })
		}
		return len(l.Extensions) == 0 || !hasWorkers && c.Engine.Installed(l.ID) != nil
	})
}

// Uploads has the limits on what is handed in.
func (c *Course) Uploads() core.Uploads {
	return core.Uploads{MaxSize: c.State().Config.SubmissionSize, Wording: c.wording()}
}

func (c *Course) wording() core.Wording { return core.Wording{Staff: "the teacher"} }

// SetJudges is [core.Server.SetJudges].
func (c *Course) SetJudges(judges core.Judges) {
	c.Judges = judges
	c.Server.SetJudges(judges)
}
