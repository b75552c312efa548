package main

import (
	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/problems"
)

func listCommand() *cli.Command {
	return &cli.Command{
		Name:   "list",
		Usage:  "list the problems in the catalogue",
		Flags:  []cli.Flag{problemsFlag(), jsonFlag()},
		Action: list,
	}
}

// listDocument is the JSON of "judge list".
type listDocument struct {
	Version  int              `json:"version"`
	Problems []problemSummary `json:"problems"`
}

type problemSummary struct {
	ID      string           `json:"id"`
	Title   string           `json:"title"`
	Limits  problems.Limits  `json:"limits"`
	Checker problems.Checker `json:"checker"`
	Tests   int              `json:"tests"`
}

func summarise(p *problems.Problem) problemSummary {
	return problemSummary{p.ID, p.Title, p.Limits, p.Checker, len(p.Tests)}
}

func list(c *cli.Context) error {
	catalogue, err := loadCatalogue(cataloguePath(c.String("problems")))
	if err != nil {
		return err
	}
	document := listDocument{jsonVersion, []problemSummary{}}
	for _, p := range catalogue.Problems {
		warn(p.Warnings...)
		document.Problems = append(document.Problems, summarise(p))
	}
	if c.Bool("json") {
		return printJSON(document)
	}
	return printText(style().Catalogue(catalogue.Problems))
}
