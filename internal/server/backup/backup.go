// Package backup adds to the copy of a contest's or a course's folder the files that it uses from elsewhere.
//
// It loads each problem as the server does, and records which files that reads. If the copy lacks any, they all go
// into a [mirror.Mirror] in the copy, and contest.yaml or course.yaml is pointed there. No catalogue, package or
// assignment file is edited, as the paths written in one are part of a problem's edition. Last, it loads the problems
// from the copy and compares them.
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

// Flags are the paths that "judge serve" is given. Each may be empty.
type Flags struct{ Problems, Languages string }

// Options describe the original. Their paths are absolute.
type Options struct {
	Dir   string
	Flags Flags
	// Source returns the source of the original contest or of its copy, given the value of --problems.
	Source func(dir string, config folder.Config, problemsFlag string) Source
	// Locate finds a problem of the original course or of its copy.
	Locate Locator
}

// Result tells how to serve the copy, and what it lacks.
type Result struct {
	// Flags are relative to the copy.
	Flags Flags
	// Mirror is the name of the folder in the copy that has the files from outside, or "" if there are none.
	Mirror string
	// Missing says, for each problem or assignment that the copy does not hold as the original does, why not.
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
	// originals are by the index of the problem in a contest's configuration.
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
	if folder.IsCourse(c.Dir) {
		return c.completeCourse()
	}
	return c.completeContest()
}

// finishLinks points the draft's links at the copies, and notes the links whose targets were left out.
func (c *copier) finishLinks() error {
	if err := c.relink(); err != nil {
		return err
	}
	for _, link := range c.leavingLinks {
		if target := c.outsideTarget(link); target != "" && !c.mirror.Has(target) {
			c.skipLink(link)
		}
	}
	return nil
}

// readWholeCatalogue opens the files of all problems in a catalogue of judge's own, which loads only as a whole.
func readWholeCatalogue(ctx context.Context, path string) {
	entries, _ := problems.ListCatalogue(path) // The problems that need it report the error.
	for _, entry := range entries {
		if entry.Label != "" {
			return
		}
		if problem, err := entry.Load(); err == nil {
			_, _ = hashOf(ctx, problem) // An error is reported if this problem is used.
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
