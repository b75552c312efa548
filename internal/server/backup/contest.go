package backup

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/onlinejudge/onlinejudge/internal/files/mirror"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Source finds the problems of one contest folder as its server does.
type Source interface {
	// Load is [contest.Options.Load].
	Load(name string) (*problems.Problem, error)
	// Catalogue is the path at which ids are looked up first. It need not exist.
	Catalogue() string
	// Place returns the path that an entry of "problems" stands for, or "" if the entry is an id.
	Place(name string) string
}

// movedPaths are new values for contest.yaml. One that is empty leaves the old value.
type movedPaths struct {
	catalogue string
	problems  []pathEdit
}

func (c *copier) completeContest() error {
	config, err := folder.ReadConfig(c.Dir)
	if err != nil {
		c.Missing = append(c.Missing, "no problem outside the folder was looked for: "+err.Error())
		return c.relink()
	}
	moved, err := c.copyProblems(config)
	if err != nil {
		return err
	}
	if err := c.finishLinks(); err != nil {
		return err
	}
	if !config.FromJury {
		err = editPaths(filepath.Join(c.draft, folder.ConfigFile),
			append(moved.problems, pathEdit{key: "catalogue", path: moved.catalogue}))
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
	var ids []int
	for i, entry := range config.Problems {
		place := source.Place(entry.Value)
		if place == "" {
			ids = append(ids, i)
			continue
		}
		trace := mirror.Record(func() { c.originals[i] = load(c.ctx, source.Load, entry.Value) })
		mustMove := !filepath.IsLocal(entry.Value) || place == c.Dir // The folder's name may be the problem's id.
		path, err := c.take(place, trace, mustMove, !config.FromJury)
		if err != nil {
			return moved, err
		}
		moved.problems = append(moved.problems, pathEdit{list: "problems", index: i, key: "problem", path: path})
	}
	catalogue := source.Catalogue()
	trace := mirror.Record(func() {
		readWholeCatalogue(c.ctx, catalogue)
		for _, i := range ids {
			c.originals[i] = load(c.ctx, source.Load, config.Problems[i].Value)
		}
	})
	isFlag := c.Options.Flags.Problems != ""
	mustMove := isFlag || config.Catalogue.Value != "" && !filepath.IsLocal(config.Catalogue.Value)
	moved.catalogue, err = c.take(catalogue, trace, mustMove, isFlag || !config.FromJury)
	return moved, err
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
		trace := mirror.Record(func() { copied = load(c.ctx, source.Load, entry.Value) })
		if reason := c.describeDifference(c.originals[i], copied, trace); reason != "" {
			c.Missing = append(c.Missing, "problem "+c.originals[i].name+" is not whole in the copy, as "+reason)
		}
	}
	return c.ctx.Err()
}
