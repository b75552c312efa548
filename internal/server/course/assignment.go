package course

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/course/download"
	"github.com/onlinejudge/onlinejudge/internal/course/marking"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Assignment is an assignment as it was loaded. A reload replaces it.
type Assignment struct {
	ID, Title string
	// Path is the assignment's file.
	Path string
	// Broken, unless nil, is why it has not loaded since the server started. The fields below are then empty.
	Broken error
	Rules  *assignment.Assignment
	Parts  []*Part
	// Starter is the code that students are given.
	Starter []problems.File
	// MaxTotal is the sum of the problems' and the rubric's points.
	MaxTotal float64

	cache *classCache
}

// Part is one problem of an assignment.
type Part struct {
	*marking.Part
	// Held, unless nil, is why the problem cannot be judged yet. Its Job and Tests are then empty. Hand-ins are still
	// taken, and wait. The text is for the staff.
	Held error
	// Warnings are for the staff.
	Warnings []string

	// edition is JobKey, or while the problem is held the one that it last had. It is empty if it never had one.
	edition string
	// referenceWarning is nil until the reference has been judged.
	referenceWarning atomic.Pointer[string]
	explainer        *lazyExplainer
}

// ErrPreparing is [Part.Held] just after the server has started.
var ErrPreparing = errors.New("its tests are being prepared")

// Part returns nil for a problem that the assignment does not have.
func (a *Assignment) Part(problemID string) *Part {
	if i := slices.IndexFunc(a.Parts, func(p *Part) bool { return p.ID == problemID }); i >= 0 {
		return a.Parts[i]
	}
	return nil
}

// isNewerThan reports whether the tests, the limits or the checker have changed since the judgement.
func (p *Part) isNewerThan(j *store.Judgement) bool { return p.edition != "" && j.Edition != p.edition }

func (a *Assignment) isPreparing() bool { return errors.Is(a.fault(), ErrPreparing) }

func (a *Assignment) sources() (sources []*problems.Problem) {
	for _, part := range a.Parts {
		sources = append(sources, part.Source)
	}
	return sources
}

func (a *Assignment) newClass() *marks.Class {
	var parts []*marking.Part
	for _, part := range a.Parts {
		parts = append(parts, part.Part)
	}
	class := marking.NewClass(a.Rules, parts)
	class.Layout = download.Layout
	return class
}

// Loaders returns the loader of the problems that an assignment of the course lists.
type Loaders func(folder.Course, folder.CourseAssignment, *assignment.Assignment) assignment.Loader

// LoadAssignment reads and checks an assignment with its problems, and runs nothing. usernames are those that its
// rules may name.
func LoadAssignment(
	config folder.Course, entry folder.CourseAssignment, loaders Loaders, usernames []string,
) (*Assignment, error) {
	rules, err := assignment.Load(entry.Path)
	if err != nil {
		return nil, err
	}
	rules.InZone(config.Zone)
	sources, err := rules.LoadProblems(loaders(config, entry, rules))
	if err == nil && len(sources) == 0 {
		err = fmt.Errorf(`%s: list what students are to solve under "problems"`, entry.Path)
	}
	if err != nil {
		return nil, err
	}
	if err := errors.Join(rules.CheckTimes(), rules.Check(usernames, sources)); err != nil {
		return nil, err
	}
	a := &Assignment{ID: entry.ID, Path: entry.Path, Rules: rules, cache: &classCache{}}
	for _, source := range sources {
		a.Parts = append(a.Parts, newPart(rules, source))
	}
	class := a.newClass()
	a.Title = class.Title
	a.MaxTotal = class.MaxTotal
	if err := a.readStarter(); err != nil {
		return nil, fmt.Errorf("%s: starter: %w", entry.Path, err)
	}
	return a, nil
}

func newPart(rules *assignment.Assignment, source *problems.Problem) *Part {
	part := &Part{Part: marking.NewPart(rules, source), Held: ErrPreparing, Warnings: slices.Clone(source.Warnings)}
	part.Remedy = "set the problem's mark by hand"
	return part
}

// readStarter refuses files that give the solution or the tests away. "judge grade" only compares with them, so an
// assignment that was written for it may name a folder that students must not get.
func (a *Assignment) readStarter() error {
	if a.Rules.Starter == "" {
		return nil
	}
	starter, err := problems.ReadProgram(a.Rules.Path(a.Rules.Starter))
	if err != nil {
		return err
	}
	const remedy = "students download all of it, so name a folder that has only their files"
	secret := []string{"problems.yaml", "problem.yaml", folder.AccountsFile, folder.CourseFile, filepath.Base(a.Path)}
	for _, file := range starter.Files {
		if slices.Contains(secret, path.Base(file.Name)) {
			return fmt.Errorf("it holds %s; %s", file.Name, remedy)
		}
	}
	isWithheld := func(file problems.File) bool {
		return !slices.ContainsFunc(starter.Files, func(given problems.File) bool {
			return bytes.Equal(given.Data, file.Data)
		})
	}
	for _, part := range a.Parts {
		if reference := part.Source.Reference; reference != nil && !slices.ContainsFunc(reference.Files, isWithheld) {
			return fmt.Errorf("it holds the reference solution of %s; %s", part.ID, remedy)
		}
	}
	a.Starter = starter.Files
	return nil
}

// prepare returns a copy of the assignment whose problems are ready to judge, or else are held.
func (c *Course) prepare(ctx context.Context, loaded *Assignment) *Assignment {
	a := *loaded
	a.cache = &classCache{}
	a.Parts = nil
	for _, part := range loaded.Parts {
		prepared := c.preparePart(ctx, a.Rules, part.Source)
		prepared.edition = cmp.Or(prepared.JobKey, part.edition)
		a.Parts = append(a.Parts, prepared)
	}
	return &a
}

func (c *Course) preparePart(ctx context.Context, rules *assignment.Assignment, source *problems.Problem) *Part {
	source, replaced := c.Engine.WithUsableReference(ctx, source)
	part := newPart(rules, source)
	if replaced != "" {
		part.Warnings = append(part.Warnings, replaced)
	}
	var job judge.Job
	if job, part.Held = c.Engine.Prepare(ctx, source, nil); part.Held != nil {
		return part
	}
	// Pages and judging may still use a part after a reload, so its tests are freed with it.
	runtime.AddCleanup(part, c.Engine.Release, job)
	var warning string
	if warning, part.Held = c.KeepTimeLimit(source, &job); part.Held != nil {
		return part
	}
	if warning != "" {
		part.Warnings = append(part.Warnings, warning)
	}
	part.Warnings = append(part.Warnings, outcome.SkippedWarnings(job)...)
	part.SetJob(job, false)
	part.explainer = &lazyExplainer{key: marking.KeyOf(part.JobKey, source.Reference)}
	return part
}
