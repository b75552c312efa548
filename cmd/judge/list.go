package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/cli/terminal"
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
	Passes      int              `json:"passes,omitempty"`
	OutputOnly  bool             `json:"output_only,omitempty"`
	Groups      []problems.Group `json:"groups,omitempty"`
	Label       string           `json:"label,omitempty"`
	RGB         string           `json:"rgb,omitempty"`
	Color       string           `json:"color,omitempty"`
	// Error says why a contest's problem cannot be judged. The other fields then hold what is known.
	Error string `json:"error,omitempty"`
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
		Passes:      p.Passes,
		OutputOnly:  p.OutputOnly,
		Label:       p.Label,
		RGB:         p.Color,
		Color:       p.ColorName,
	}
	for _, group := range p.Groups {
		group.Grader = nil
		summary.Groups = append(summary.Groups, group)
	}
	return summary
}

func list(c *cli.Context) error {
	catalogue, err := listCatalogue(cataloguePath(c.String("problems")))
	if err != nil {
		return err
	}
	document := listDocument{jsonVersion, []problemSummary{}}
	var rows []terminal.Listed
	for _, entry := range catalogue {
		p, err := entry.Load()
		row := terminal.Listed{Problem: cmp.Or(p, knownOf(entry, err)), Err: err}
		warnOnce(row.Warnings...)
		summary := summarise(row.Problem)
		if err != nil {
			warnOnce(err.Error())
			summary.Error = err.Error()
		}
		rows = append(rows, row)
		document.Problems = append(document.Problems, summary)
	}
	if c.Bool("json") {
		return printJSON(document)
	}
	text := style().Catalogue(rows)
	if ids := visibleBuiltins(catalogue); c.String("problems") == "" && len(ids) > 0 && catalogue[0].Label == "" {
		text += "These built-in problems run too: " + strings.Join(ids, ", ") + "\n"
	}
	return printText(text)
}

// visibleBuiltins lists the built-in ids that the catalogue does not hide.
func visibleBuiltins(catalogue []problems.Entry) []string {
	own := idsOf(catalogue)
	return slices.DeleteFunc(builtinIDs(), func(id string) bool { return slices.Contains(own, id) })
}
