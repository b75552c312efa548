package main

import (
	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/inputformat"
	"github.com/onlinejudge/onlinejudge/problems"
)

func formatFlag() cli.Flag {
	return &cli.StringFlag{Name: "format", Usage: "take the input's description from the YAML `FILE`"}
}

// withFormat applies [formatFlag] to a copy of the problem.
func withFormat(c *cli.Context, problem *problems.Problem) (_ *problems.Problem, err error) {
	changed := *problem
	if c.IsSet("format") {
		changed.Format, err = inputformat.Load(c.String("format"))
	}
	return &changed, invalid(err)
}
