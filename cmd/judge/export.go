package main

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/authoring/export"
	"github.com/onlinejudge/onlinejudge/internal/render/chromium"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/judge"
)

func exportCommand() *cli.Command {
	return &cli.Command{
		Name:        "export",
		Usage:       "write a problem as a legacy ICPC package, for DOMjudge or Kattis",
		ArgsUsage:   "PROBLEM DIR",
		Description: "If DIR ends in .zip, the package is written as a zip, which is what DOMjudge imports.",
		Flags: slices.Concat([]cli.Flag{
			&cli.BoolFlag{Name: "domjudge", Usage: "write DOMjudge's form where no form suits both it and Kattis"},
			problemsFlag(), jsonFlag(),
		}, limitFlags(), engineFlags()),
		Action: exportProblem,
	}
}

type exportDocument struct {
	Problem string   `json:"problem"`
	Dir     string   `json:"dir"`
	Tests   int      `json:"tests"`
	Notes   []string `json:"notes"`
}

func exportProblem(c *cli.Context) error {
	dir := c.Args().Get(1)
	if err := export.CheckTarget(dir); err != nil {
		return err
	}
	problem, err := loadProblem(c, c.Args().First())
	if err == nil {
		problem, err = withLimitFlags(c, problem)
	}
	if err != nil {
		return err
	}
	options := export.Options{DOMjudge: c.Bool("domjudge")}
	if browser, err := chromium.Find(); err == nil { // Without one, a note says so.
		options.Browser = &browser
	}
	return withEngine(c, func(engine *judge.Engine) error {
		job, err := prepare(c.Context, engine, problem)
		if err != nil {
			return err
		}
		notes, err := export.Write(c.Context, engine, problem, job, dir, options)
		if err != nil {
			return err
		}
		if c.Bool("json") {
			return printJSON(exportDocument{problem.ID, dir, len(job.Tests), notes})
		}
		warn(notes...)
		return printText(escape.Text(fmt.Sprintf("Wrote %s to %s as a legacy ICPC package.\n", problem.ID, dir)))
	})
}
