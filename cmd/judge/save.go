package main

import (
	"context"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/authoring/scaffold"
	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// testSaverFrom applies --save and --save-to, and returns nil if neither is given. Call it before the search,
// so that a bad destination is reported before any result could be lost.
func testSaverFrom(c *cli.Context, problem *problems.Problem) (*scaffold.TestSaver, error) {
	switch {
	case c.IsSet("save-to"):
		return scaffold.TestSaverAt(c.String("save-to")), nil
	case !c.Bool("save"):
		return nil, nil
	case len(problem.Tests) == 0:
		return scaffold.TestSaverAt("tests"), nil
	}
	isSame := func(p *problems.Problem) bool { return p.ID == problem.ID && p.Dir == problem.Dir }
	catalogue := ""
	for _, path := range []string{catalogueIn(problem.Dir), c.Args().First(), c.String("problems")} {
		if problem.Dir == "" || !isFile(path) || juryfolder.IsProblemList(path) {
			continue
		}
		loaded, err := problems.LoadCatalogue(path)
		if err == nil && slices.ContainsFunc(loaded.Problems, isSame) {
			catalogue = path
		}
	}
	saver, err := scaffold.NewTestSaver(problem, catalogue, c.String("group"))
	if err != nil {
		return nil, invalid(err)
	}
	saver.Warn = warn
	saver.Homes = func(input []byte) ([]string, error) { return homesOf(c, problem, input) }
	return saver, nil
}

// homesOf returns the subtasks that an input may be saved to. It runs after the search has closed its engine, and
// also after Ctrl-C, which saves what is known.
func homesOf(c *cli.Context, problem *problems.Problem, input []byte) (homes []string, err error) {
	ctx := context.WithoutCancel(c.Context)
	err = withEngine(c, func(engine *judge.Engine) error {
		rules, err := validate.NewRules(ctx, engine, problem, c.String("group"))
		if err == nil {
			homes, err = rules.Homes(ctx, input)
		}
		return err
	})
	return homes, err
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
