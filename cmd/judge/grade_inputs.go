package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/course/gradebook"
	"github.com/onlinejudge/onlinejudge/internal/grade"
	"github.com/onlinejudge/onlinejudge/internal/judging/intake"
	"github.com/onlinejudge/onlinejudge/problems"
)

// read loads every file that the teacher named, so that a mistake is reported before grading starts.
func (g *gradeRequest) read(c *cli.Context) (err error) {
	if err := checkOutFlag(c); err != nil {
		return err
	}
	g.Assignment = &assignment.Assignment{}
	g.Encoding = c.String("encoding")
	g.MarksFile = c.String("marks")
	g.Reveal = c.Bool("reveal")
	if c.IsSet("assignment") {
		if g.Assignment, err = assignment.Load(c.String("assignment")); err != nil {
			return err
		}
	}
	for _, step := range []func(*cli.Context) error{g.readProblems, g.readStarter, g.readClass} {
		if err := step(c); err != nil {
			return err
		}
	}
	if err := g.Check(); err != nil {
		return err
	}
	return g.CheckHandMarks(c.String("out"))
}

func checkOutFlag(c *cli.Context) error {
	if c.Bool("dry-run") {
		return nil
	}
	if c.String("out") == "" {
		return errors.New("name a folder for the results with --out DIR")
	}
	submissions, _ := filepath.Abs(c.Args().First())
	out, _ := filepath.Abs(c.String("out"))
	if within, err := filepath.Rel(submissions, out); err == nil && filepath.IsLocal(within) {
		return fmt.Errorf("--out: %s is among the submissions, and would be taken for a student; put it elsewhere",
			c.String("out"))
	}
	for _, flag := range []string{"gradebook", "roster", "marks"} {
		if grade.Overwrites(out, c.String(flag)) {
			return fmt.Errorf("--%s: the results would overwrite %s; move it out of %s",
				flag, c.String(flag), c.String("out"))
		}
	}
	return nil
}

func (g *gradeRequest) readProblems(c *cli.Context) (err error) {
	g.Assignment.IgnorePrompts = g.Assignment.IgnorePrompts || c.Bool("ignore-prompts")
	sources := sourcesOfGrade(c.String("problems"), g.Assignment)
	load := func(name string) (*problems.Problem, error) {
		problem, err := sources.loadForClass(name, g.Assignment)
		if err != nil {
			return nil, err
		}
		warnOnce(slices.Concat(problem.Warnings, sources.shadowWarnings(name))...)
		return withLimitFlags(c, problem)
	}
	listed, err := g.Assignment.LoadProblems(load)
	if err != nil {
		return err
	}
	for _, name := range slices.Concat(c.StringSlice("problem"), c.Args().Tail()) {
		problem, err := load(name)
		if err != nil {
			return err
		}
		g.Problems = append(g.Problems, problem)
	}
	if g.Problems == nil {
		g.Problems = listed
	}
	if g.Problems == nil {
		return errors.New(`name what to grade with --problem PROBLEM, or under "problems" in the --assignment file`)
	}
	var titles []string
	for _, problem := range g.Problems {
		titles = append(titles, problem.Title)
	}
	g.Assignment.Title = cmp.Or(g.Assignment.Title, strings.Join(titles, ", "))
	return nil
}

func (g *gradeRequest) readStarter(c *cli.Context) error {
	path := c.String("starter")
	if path == "" && g.Assignment.Starter != "" {
		path = g.Assignment.Path(g.Assignment.Starter)
	}
	if path == "" {
		return nil
	}
	starter, err := problems.ReadProgram(path)
	g.starter = starter.Files
	return err
}

func (g *gradeRequest) readClass(c *cli.Context) (err error) {
	open := g.openDownload
	if c.Bool("gradescope") {
		open = intake.OpenOne
		if c.IsSet("roster") || c.IsSet("gradebook") {
			return errors.New("--gradescope grades one student; leave out --roster and --gradebook")
		}
	}
	if g.Download, err = open(c.Args().First()); err != nil {
		return err
	}
	var lists [][]intake.Person
	if c.IsSet("roster") {
		roster, err := intake.ReadRoster(c.String("roster"))
		if err != nil {
			return err
		}
		lists = append(lists, roster)
	}
	if c.IsSet("gradebook") {
		if g.book, err = gradebook.Open(c.String("gradebook"), c.String("column")); err != nil {
			return err
		}
		// A gradebook from the download's own site has the same ids, so it is applied first.
		// Any other may need the roster's names to match a student, so it is applied last.
		lists = append(lists, g.book.Roster())
		if g.book.Site() == g.Download.Layout {
			slices.Reverse(lists)
		}
	}
	for _, list := range lists {
		g.Download.Enrol(list)
	}
	return nil
}
