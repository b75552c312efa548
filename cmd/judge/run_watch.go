package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/files/watch"
)

// runOnEachSave judges the programs, and again whenever one is saved, until a signal comes.
func runOnEachSave(c *cli.Context) error {
	paths, err := watchedPaths(c)
	if err != nil {
		return err
	}
	for {
		// The snapshot comes before the files are read, so that no save is missed.
		snapshot := watch.Take(paths...)
		if err := runUntilChange(c, snapshot); err != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "\njudge: saved at %s; judging again\n", time.Now().Format(time.TimeOnly))
	}
}

// runUntilChange judges once, and returns nil at the next save, which may interrupt the judging.
func runUntilChange(c *cli.Context, snapshot watch.Snapshot) error {
	ctx, cancel := context.WithCancel(c.Context)
	defer cancel()
	go func() {
		snapshot.AwaitChange(ctx)
		cancel()
	}()
	round := *c
	round.Context = ctx
	err := runOnce(&round)
	if errors.Is(err, errStdout) {
		return err
	}
	if ctx.Err() == nil {
		finish(err)
		fmt.Fprintln(os.Stderr, "judge: waiting for a save; Ctrl-C ends this")
	}
	<-ctx.Done()
	return c.Err()
}

// watchedPaths returns the programs' and the input's. It fails on a mistake in the command, which no save can mend.
func watchedPaths(c *cli.Context) ([]string, error) {
	if _, err := engineOptions(c); err != nil {
		return nil, err
	}
	r, err := readRunRequest(c)
	if err != nil {
		return nil, err
	}
	paths := c.Args().Tail()
	if len(paths) == 0 {
		path := r.problem.Reference.Name
		if !filepath.IsAbs(path) {
			path = filepath.Join(r.problem.Dir, path)
		}
		if _, err := os.Stat(path); err != nil || r.problem.Dir == "" {
			return nil, invalidf("the reference of %s is no file that --watch can follow; name a FILE", r.problem.ID)
		}
		paths = []string{path}
	}
	if input := c.String("input"); input != "" {
		if info, err := os.Stat(input); input != "-" && (err != nil || !info.Mode().IsRegular()) {
			return nil, invalidf(`--input: %s is no file that --watch can read again; name one, or "-"`, input)
		}
		paths = append(paths, input)
	}
	return paths, nil
}
