// Package backup adds to the copy of a contest folder the files that the contest uses from elsewhere.
//
// It loads each problem as the server does, and records which files that reads. If the copy lacks any, they all go
// into a [mirror.Mirror] in the copy, and contest.yaml is pointed there. No catalogue or package is edited, as the
// paths written in one are part of a problem's edition. Last, it loads the problems from the copy and compares them.
package backup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/files/mirror"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/problems"
)

const mirrorName = "outside"

// Source finds the problems of one contest folder as its server does.
type Source interface {
	// Load is [contest.Options.Load].
	Load(name string) (*problems.Problem, error)
	// Catalogue is the path at which ids are looked up first. It need not exist.
	Catalogue() string
	// Place returns the path that an entry of "problems" stands for, or "" if the entry is an id.
	Place(name string) string
}

// Flags are the paths that "judge serve" is given. Each may be empty.
type Flags struct{ Problems, Languages string }

// Options describe the original. Their paths are absolute.
type Options struct {
	Dir   string
	Flags Flags
	// Source returns the source of the original or of the copy, given the value of --problems.
	Source func(dir string, config folder.Config, problemsFlag string) Source
}

// Result tells how to serve the copy, and what it lacks.
type Result struct {
	// Flags are relative to the copy.
	Flags Flags
	// Mirror is the name of the folder in the copy that has the files from outside, or "" if there are none.
	Mirror string
	// Missing says, for each problem that the copy does not hold as the original does, why not.
	Missing []string
	// Skipped names the other things that were not copied.
	Skipped []string
}

// copier completes one draft.
type copier struct {
	Options
	Result
	ctx context.Context
	// realDir and draft have no links in them.
	realDir, draft string
	mirror         mirror.Mirror
	// originals are by the index of the problem in the configuration.
	originals []loaded
	// leavingLinks are the links that lead out of their packages.
	leavingLinks []string
}

// Complete finishes the draft of a [core.Backup]. A problem that cannot be copied is in the result, and is no
// error, as the submissions are worth saving without it.
func Complete(ctx context.Context, draft string, options Options) (_ Result, err error) {
	c := &copier{Options: options, ctx: ctx}
	if c.realDir, err = filepath.EvalSymlinks(c.Dir); err != nil {
		return Result{}, err
	}
	if c.draft, err = filepath.EvalSymlinks(draft); err != nil {
		return Result{}, err
	}
	name := mirrorName
	for n := 2; exists(filepath.Join(c.draft, name)); n++ {
		name = fmt.Sprint(mirrorName, "-", n)
	}
	c.mirror = mirror.Mirror(filepath.Join(c.draft, name))
	if err := c.complete(); err != nil {
		return Result{}, err
	}
	if exists(string(c.mirror)) {
		c.Mirror = name
	}
	return c.Result, nil
}

func (c *copier) complete() error {
	if languages := c.Options.Flags.Languages; languages != "" && !isFile(languages) {
		c.Missing = append(c.Missing, "the languages file "+languages+" is gone; give --languages its new path")
	} else if languages != "" {
		if err := c.mirror.Add(languages); err != nil {
			return err
		}
		c.Result.Flags.Languages = c.mirrored(languages)
	}
	config, err := folder.ReadConfig(c.Dir)
	if err != nil {
		c.Missing = append(c.Missing, "no problem outside the folder was looked for: "+err.Error())
		return c.relink()
	}
	moved, err := c.copyProblems(config)
	if err != nil {
		return err
	}
	if err := c.relink(); err != nil {
		return err
	}
	for _, link := range c.leavingLinks {
		if target := c.outsideTarget(link); target != "" && !c.mirror.Has(target) {
			c.skipLink(link)
		}
	}
	if !config.FromJury {
		err = moved.writeTo(filepath.Join(c.draft, folder.ConfigFile))
	} else if c.Options.Flags.Problems != "" {
		c.Result.Flags.Problems = moved.catalogue
	}
	if err != nil {
		return err
	}
	return c.compare()
}

// copyProblems fills the mirror, and returns the paths that change.
func (c *copier) copyProblems(config folder.Config) (moved movedPaths, err error) {
	source := c.Source(c.Dir, config, c.Options.Flags.Problems)
	c.originals = make([]loaded, len(config.Problems))
	moved.problems = map[int]string{}
	var ids []int
	for i, entry := range config.Problems {
		place := source.Place(entry.Value)
		if place == "" {
			ids = append(ids, i)
			continue
		}
		trace := mirror.Record(func() { c.originals[i] = load(c.ctx, source, entry.Value) })
		mustMove := !filepath.IsLocal(entry.Value) || place == c.Dir // The folder's name may be the problem's id.
		if moved.problems[i], err = c.take(place, trace, mustMove, !config.FromJury); err != nil {
			return moved, err
		}
	}
	catalogue := source.Catalogue()
	trace := mirror.Record(func() {
		readWholeCatalogue(c.ctx, catalogue)
		for _, i := range ids {
			c.originals[i] = load(c.ctx, source, config.Problems[i].Value)
		}
	})
	isFlag := c.Options.Flags.Problems != ""
	mustMove := isFlag || config.Catalogue.Value != "" && !filepath.IsLocal(config.Catalogue.Value)
	moved.catalogue, err = c.take(catalogue, trace, mustMove, isFlag || !config.FromJury)
	return moved, err
}

// readWholeCatalogue opens the files of all problems in a catalogue of judge's own, which loads only as a whole.
func readWholeCatalogue(ctx context.Context, path string) {
	entries, _ := problems.ListCatalogue(path) // The problems that need it report the error.
	for _, entry := range entries {
		if entry.Label != "" {
			return
		}
		if problem, err := entry.Load(); err == nil {
			_, _ = hashOf(ctx, problem) // An error is reported if the contest has this problem.
		}
	}
}

// take copies into the mirror what the problem or catalogue at place needs there. If that has to be loaded from the
// mirror, it returns the new path, and otherwise "".
func (c *copier) take(place string, trace *mirror.Trace, mustMove, mayMove bool) (string, error) {
	probed := slices.DeleteFunc(trace.Probed, func(path string) bool { return isFile(path) && c.leavesPackage(path) })
	used := slices.Concat([]string{place}, trace.Read, probed, c.filesOfPackages(trace))
	needsMove := mustMove || trace.HasAbsolute || slices.ContainsFunc(trace.Read, c.draftLacks)
	if needsMove && mayMove && exists(place) {
		return c.mirrored(place), c.addAll(used)
	}
	if !slices.ContainsFunc(trace.Read, func(path string) bool { return c.outsideTarget(path) != "" }) {
		return "", nil
	}
	// The files are reached through links in the folder, which relink points at the mirror.
	var targets []string
	for _, path := range used {
		if target := c.outsideTarget(path); target != "" {
			targets = append(targets, target)
		}
	}
	return "", c.addAll(targets)
}

func (c *copier) addAll(paths []string) error {
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		if err := c.ctx.Err(); err != nil {
			return err
		}
		if err := c.mirror.Add(path); errors.Is(err, os.ErrPermission) && !isReadable(path) {
			c.Skipped = append(c.Skipped, path+" was not copied, as it cannot be read")
		} else if err != nil {
			return err
		}
	}
	return nil
}

// mirrored returns the path, from the draft, of the copy of an absolute path.
func (c *copier) mirrored(path string) string {
	return filepath.Base(string(c.mirror)) + path
}

// compare loads the problems from the draft, and lists those that differ from the originals or still need them.
func (c *copier) compare() error {
	config, err := folder.ReadConfig(c.draft)
	if err != nil {
		return fmt.Errorf("the copy does not open: %w", err)
	}
	if len(config.Problems) != len(c.originals) {
		return errors.New("the list of problems changed during the backup; try again")
	}
	flag := c.Result.Flags.Problems
	if flag != "" {
		flag = filepath.Join(c.draft, flag)
	}
	source := c.Source(c.draft, config, flag)
	for i, entry := range config.Problems {
		var copied loaded
		trace := mirror.Record(func() { copied = load(c.ctx, source, entry.Value) })
		if reason := c.describeDifference(c.originals[i], copied, trace); reason != "" {
			c.Missing = append(c.Missing, "problem "+c.originals[i].name+" is not whole in the copy, as "+reason)
		}
	}
	return c.ctx.Err()
}

// describeDifference returns "" if the copy is as good as the original.
func (c *copier) describeDifference(original, copied loaded, trace *mirror.Trace) string {
	if _, isHeld := errors.AsType[*contest.HeldError](original.err); original.err != nil && !isHeld {
		return "the original does not load: " + original.err.Error()
	}
	if copied.err != nil && original.err == nil {
		return "it does not load there: " + copied.err.Error()
	}
	for _, path := range trace.Read {
		// The loader also looks for a contest above the copy. If that one changes the problem, the hash shows it.
		isContestFile := path == juryfolder.ContestFile(filepath.Dir(path))
		target, _ := filepath.EvalSymlinks(path)
		if _, isInside := below(c.draft, target); !isInside && !isContestFile {
			return "it still needs " + target + "; put that file in its package"
		}
	}
	if copied.hash != original.hash {
		return "it differs from the original; if it was being edited, make another backup"
	}
	return ""
}
