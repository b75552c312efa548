package main

import (
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/authoring/scaffold"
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
		if problem.Dir == "" || !isFile(path) {
			continue
		}
		loaded, err := problems.LoadCatalogue(path)
		if err == nil && slices.ContainsFunc(loaded.Problems, isSame) {
			catalogue = path
		}
	}
	saver, err := scaffold.NewTestSaver(problem, catalogue)
	return saver, invalid(err)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
