package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/problems"
)

func listCommand() *cli.Command {
	return &cli.Command{
		Name:   "list",
		Usage:  "list the problems in the catalogue",
		Flags:  []cli.Flag{problemsFlag(), jsonFlag(), encodingFlag()},
		Action: list,
	}
}

// listDocument is the JSON of "judge list".
type listDocument struct {
	Version  int              `json:"version"`
	Problems []problemSummary `json:"problems"`
}

type problemSummary struct {
	ID          string           `json:"id"`
	Title       string           `json:"title"`
	Limits      problems.Limits  `json:"limits"`
	Checker     problems.Checker `json:"checker"`
	Forbid      []string         `json:"forbid,omitempty"`
	Tests       int              `json:"tests"`
	Interactive bool             `json:"interactive"`
	Groups      []problems.Group `json:"groups,omitempty"`
}

func summarise(p *problems.Problem) problemSummary {
	checker := p.Checker
	checker.Tools = nil // their sources are no part of a summary
	summary := problemSummary{
		ID:          p.ID,
		Title:       p.Title,
		Limits:      p.Limits,
		Checker:     checker,
		Forbid:      p.Forbid,
		Tests:       len(p.Tests),
		Interactive: p.Interactor != nil,
	}
	for _, group := range p.Groups {
		group.Grader = nil
		summary.Groups = append(summary.Groups, group)
	}
	return summary
}

func list(c *cli.Context) error {
	catalogue, err := loadCatalogue(cataloguePath(c.String("problems")))
	if err != nil {
		return err
	}
	document := listDocument{jsonVersion, []problemSummary{}}
	for _, p := range catalogue.Problems {
		warnOnce(p.Warnings...)
		document.Problems = append(document.Problems, summarise(p))
	}
	if c.Bool("json") {
		return printJSON(document)
	}
	text := style().Catalogue(catalogue.Problems)
	if ids := visibleBuiltins(catalogue); c.String("problems") == "" && len(ids) > 0 {
		text += "These built-in problems run too: " + strings.Join(ids, ", ") + "\n"
	}
	return printText(text)
}

// visibleBuiltins lists the built-in ids that the catalogue does not hide.
func visibleBuiltins(catalogue *problems.Catalogue) []string {
	own := idsOf(catalogue)
	return slices.DeleteFunc(builtinIDs(), func(id string) bool { return slices.Contains(own, id) })
}
