package contest

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Problem is a problem of the contest.
type Problem struct {
	ID, Label, Name string
	Color           board.Color
	Source          *problems.Problem
	// Held, unless nil, is why the problem cannot be judged. Job then has only the samples, and must not be run.
	Held error
	// Job is the template for judging: the caller copies it and sets Submission.
	Job judge.Job
	// MaxScore is 0 when the score has no bound.
	MaxScore float64
	// Edition is a hash of the tests, the limits and the checker.
	Edition string
	// OutputNames are the files that teams must send, if the problem is output-only.
	OutputNames []string
	// Warnings are those of loading and preparing the problem.
	Warnings []string

	// subtasks is built by the first call of [Problem.subtaskTree].
	subtasks     *subtaskTree
	subtasksOnce sync.Once
	// referenceWarning is nil until the reference has been judged.
	referenceWarning atomic.Pointer[string]
	// users is a reference count: one for each [Contest.Hold], and one until a reload replaces the problem. It is
	// guarded by [Contest.usersMu].
	users int
	// missingLanguage is the reference's language, if the server lacks it. Only checkReferences uses it.
	missingLanguage string
}

// Samples are the tests that teams may see.
func (p *Problem) Samples() (samples []judge.Test) {
	for _, test := range p.Job.Tests {
		if test.Sample {
			samples = append(samples, test)
		}
	}
	return samples
}

func (c *Contest) loadProblems(ctx context.Context) error {
	var loaded []*Problem
	var labels []string
	for i, entry := range c.Config.Problems {
		p, err := c.prepare(ctx, i)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(loaded, func(other *Problem) bool { return other.ID == p.ID }) {
			return refusal.Newf(refusal.Invalid, "%s: a second problem has the id %q; remove or rename one", entry.Pos,
				p.ID)
		}
		if p.Label != "" && slices.ContainsFunc(labels, func(l string) bool { return strings.EqualFold(l, p.Label) }) {
			return refusal.Newf(refusal.Invalid, "%s: a second problem has the label %q; give one another, "+
				"as in {problem: %s, label: Z}", entry.Pos, p.Label, entry.Value)
		}
		loaded = append(loaded, p)
		labels = append(labels, p.Label)
	}
	for i, label := range juryfolder.FillLabels(labels) {
		loaded[i].Label = label
	}
	err := c.change(func(e *edit) error {
		e.Problems = loaded
		return nil
	})
	if err == nil {
		c.recordVersions(loaded...)
	}
	return err
}

// prepare loads the problem at that place in the configuration. Its label may be empty.
func (c *Contest) prepare(ctx context.Context, index int) (*Problem, error) {
	entry := c.Config.Problems[index]
	source, err := c.Load(entry.Value)
	if held, ok := errors.AsType[*HeldError](err); ok {
		source = held.Known
	} else if err != nil {
		return nil, refusal.Newf(refusal.Invalid, "%s: %v", entry.Pos, err)
	}
	if !clics.IsID(source.ID) {
		return nil, refusal.Newf(refusal.Invalid, "%s: the problem's id %q is not usable; name it with %s", entry.Pos,
			source.ID, clics.IDRule)
	}
	if entry.RGB+entry.ColorName != "" {
		coloured := *source
		coloured.Color = entry.RGB
		coloured.ColorName = entry.ColorName
		source = &coloured
	}
	source, replaced := c.Engine.WithUsableReference(ctx, source)
	p := &Problem{
		ID:       source.ID,
		Label:    cmp.Or(entry.Label, source.Label),
		Color:    board.Color{RGB: source.Color, Name: source.ColorName},
		Held:     err,
		Name:     cmp.Or(source.Title, source.ID),
		Source:   source,
		MaxScore: 100,
		users:    1,
	}
	p.Warnings = slices.Clone(source.Warnings)
	if replaced != "" {
		c.Log.Warn(replaced)
		p.Warnings = append(p.Warnings, replaced)
	}
	if len(source.Groups) > 0 {
		p.MaxScore = source.Groups[0].MaxScore
	}
	if p.Held == nil {
		err = c.prepareJob(ctx, p)
	}
	switch {
	case err == nil:
	case p.Held != nil || c.Config.FromJury && ctx.Err() == nil:
		p.Held = err
		p.Job = c.sampleJob(ctx, source)
	default:
		return nil, err
	}
	return p, nil
}

// prepareJob sets the job and the edition of p.
func (c *Contest) prepareJob(ctx context.Context, p *Problem) (err error) {
	c.Log.Info("preparing a problem", "problem", p.ID, "tests", len(p.Source.Tests))
	if p.Job, err = c.Engine.Prepare(ctx, p.Source, nil); errors.Is(err, judge.ErrInvalid) {
		err = refusal.New(refusal.Invalid, c.wording().Reword(err.Error()))
	}
	if err != nil {
		return err
	}
	for _, warning := range outcome.SkippedWarnings(p.Job) {
		c.Log.Warn(warning, "problem", p.ID)
	}
	p.OutputNames = p.Job.OutputNames()
	if len(p.Job.Groups) > 0 {
		p.MaxScore = p.Job.Groups[0].MaxScore
		p.Job.FailFast = true
	} else {
		// A team is shown its results on the samples, so those run first.
		hidden := slices.DeleteFunc(slices.Clone(p.Job.Tests), func(t judge.Test) bool { return t.Sample })
		p.Job.Tests = slices.Concat(p.Samples(), hidden)
		p.Job.FailFast = !c.Config.Scored
	}
	warning, err := c.KeepTimeLimit(p.Source, &p.Job)
	if err != nil {
		c.Engine.Release(p.Job)
		return err
	}
	if warning != "" {
		p.Warnings = append(p.Warnings, warning)
	}
	hash := sha256.New()
	err = json.NewEncoder(hash).Encode(p.Job)
	p.Edition = hex.EncodeToString(hash.Sum(nil)[:8])
	return err
}

// Reload reads a problem from disk again. If that fails, the one in use stays. It rejudges nothing.
func (c *Contest) Reload(ctx context.Context, actor store.Account, id string) error {
	index := slices.IndexFunc(c.State().Problems, func(p *Problem) bool { return p.ID == id })
	if index < 0 {
		return refusal.Newf(refusal.NotFound, "there is no problem %q", id)
	}
	p, err := c.prepare(ctx, index)
	if err == nil && p.Held != nil {
		c.release(p)
		err = p.Held
	}
	if err != nil {
		return refusal.Newf(refusal.Invalid, "the problem stays as it was: %v", err)
	}
	if p.ID != id {
		c.release(p)
		return refusal.Newf(refusal.Invalid, "the problem stays as it was, since its id is now %q; change that back",
			p.ID)
	}
	var replaced *Problem
	err = c.change(func(e *edit) error {
		replaced = e.Problems[index]
		p.Label = replaced.Label
		change := "its tests, limits or checker changed"
		if replaced.Edition == p.Edition {
			change = "its tests, limits and checker are the same"
		}
		e.Problems = slices.Clone(e.Problems)
		e.Problems[index] = p
		e.LogAction(actor, "reloaded problem %s: %s", id, change)
		return e.checkFinalTerms()
	})
	if err != nil {
		c.release(p)
		return err
	}
	c.release(replaced)
	c.recordVersions(p)
	return nil
}

// Hold returns the current edition of a problem that the contest has. Its tests stay
// readable, through any reload, until the caller calls release.
func (c *Contest) Hold(id string) (p *Problem, release func()) {
	c.usersMu.Lock()
	defer c.usersMu.Unlock()
	p = c.State().Problem(id)
	p.users++
	return p, func() { c.release(p) }
}

// release drops a reference to a problem. After the last, the engine frees its tests.
func (c *Contest) release(p *Problem) {
	c.usersMu.Lock()
	p.users--
	unused := p.users == 0
	c.usersMu.Unlock()
	if unused {
		c.Engine.Release(p.Job)
	}
}
