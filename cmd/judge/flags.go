package main

import (
	"cmp"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems"
)

// The flags that several commands share. Numbers are string flags, as the
// library would read 010 as 8.

func boolFlag(name, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, DisableDefaultText: true}
}

func problemsFlag() cli.Flag {
	return &cli.StringFlag{
		Name:  "problems",
		Usage: "the catalogue at `PATH` (default: ./problems.yaml, else the built-ins)",
	}
}

func jsonFlag() cli.Flag {
	return boolFlag("json", "print one JSON document")
}

func languageFlag() cli.Flag {
	return &cli.StringFlag{Name: "language", Usage: "the language `ID` of the files (default: by their names)"}
}

func limitFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "time", Usage: "the CPU time `LIMIT`, such as 2s or 500ms (default: the problem's)"},
		&cli.StringFlag{Name: "memory", Usage: "the memory `LIMIT`, such as 256MiB (default: the problem's)"},
	}
}

// overrideLimits applies [limitFlags]. Without --time, a limit that is yet to be derived stays 0.
func overrideLimits(c *cli.Context, limits problems.Limits) (problems.Limits, error) {
	var err error
	if c.IsSet("time") {
		if limits.Time, err = units.ParseDuration(c.String("time")); err != nil {
			return limits, invalidf("--time: %w", err)
		}
	}
	if c.IsSet("memory") {
		if limits.Memory, err = units.ParseSize(c.String("memory")); err != nil {
			return limits, invalidf("--memory: %w", err)
		}
	}
	return limits, invalid(withPlaceholderTime(limits).Validate())
}

// withLimitFlags applies [limitFlags] to a copy of the problem.
func withLimitFlags(c *cli.Context, problem *problems.Problem) (_ *problems.Problem, err error) {
	changed := *problem
	if c.IsSet("time") || c.IsSet("memory") {
		changed.Limits, err = overrideLimits(c, problem.Limits)
	}
	return &changed, err
}

// withPlaceholderTime fills in a time limit that is yet to be derived, for work that does not depend on it.
func withPlaceholderTime(limits problems.Limits) problems.Limits {
	limits.Time = cmp.Or(limits.Time, time.Second)
	return limits
}

func promptsFlag() cli.Flag {
	return boolFlag("ignore-prompts", `skip text such as "Enter n: " in the output`)
}

// ignorePrompts applies [promptsFlag].
func ignorePrompts(problem *problems.Problem) error {
	if problem.Checker.Kind == problems.Custom || problem.Interactor != nil {
		return invalidf("%s has its own program to judge the output, which cannot be made to ignore prompts",
			problem.ID)
	}
	problem.Checker.IgnorePrompts = true
	for _, test := range problem.Tests {
		if own := test.Procedure.Checker; own != nil && own.Kind != problems.Custom {
			own.IgnorePrompts = true
		}
	}
	return nil
}
