package main

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/authoring/stress"
	"github.com/onlinejudge/onlinejudge/internal/inputformat"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func formatCommand() *cli.Command {
	return &cli.Command{
		Name:      "format",
		Usage:     "print the input format that a problem's tests suggest",
		ArgsUsage: "PROBLEM",
		Description: `This is the format from which "judge stress" draws inputs if the problem states
none. Edit it, and pass it with --format or put it in problems.yaml.`,
		Flags:  slices.Concat([]cli.Flag{problemsFlag(), validatorFlag(), groupFlag()}, engineFlags()),
		Action: printFormat,
	}
}

func printFormat(c *cli.Context) error {
	problem, err := loadSearchProblem(c, c.Args().First())
	if err != nil {
		return err
	}
	if problem.Format != nil {
		warn(problem.ID + " has a format of its own, which searches use in place of this one")
	} else {
		for i := range problem.Groups {
			problem.Groups[i].Constraints = nil // They mean nothing until there is a format.
		}
	}
	return withEngine(c, func(engine *judge.Engine) error {
		rules, err := newRules(c, engine, problem)
		if err != nil {
			return err
		}
		examples, err := stress.ReadExamples(c.Context, engine, problem, stress.IncludedTests(problem, rules))
		if err != nil {
			return err
		}
		format, err := stress.InferFormat(c.Context, engine, problem, examples, rules)
		if errors.Is(err, inputformat.ErrNoLayout) {
			return invalidf("%s: %w; write its format as docs/format.md describes", problem.ID, err)
		}
		if err != nil {
			return err
		}
		return printText(format.Text)
	})
}

func formatFlag() cli.Flag {
	return &cli.StringFlag{Name: "format", Usage: "take the input's description from the YAML `FILE`"}
}

// withFormat applies [formatFlag] to a copy of the problem.
func withFormat(c *cli.Context, problem *problems.Problem) (_ *problems.Problem, err error) {
	changed := *problem
	if c.IsSet("format") {
		changed.Format, err = inputformat.Load(c.String("format"))
	}
	if err == nil && inputformat.IsCTD(c.String("format")) {
		// The script may assert more than a format can state.
		var script problems.Tool
		script, err = problems.ReadTool(c.String("format"))
		changed.Validators = append(slices.Clone(changed.Validators), script)
	}
	return &changed, invalid(err)
}
