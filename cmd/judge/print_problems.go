package main

// This file finds the problems that "judge print" is asked for, and their labels.

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/problems"
)

type printedProblem struct {
	*problems.Problem
	label string
	// partial says that the package lacks some tests.
	partial bool
}

// contestDir is the folder whose contest is printed: that of --problems, or else this one.
func contestDir(c *cli.Context) string {
	path := c.String("problems")
	if path == "" || juryfolder.ProblemList(path) != "" {
		return cmp.Or(path, ".")
	}
	return filepath.Dir(path)
}

// problemsToPrint loads the named problems, or else all of the contest or the catalogue.
// A problem of a contest keeps its label. Any other gets a free letter, unless it is the only one.
func problemsToPrint(c *cli.Context) (all []printedProblem, err error) {
	source, listed, err := listedProblems(c)
	if err != nil {
		return nil, err
	}
	names := namedOrHere(c)
	if len(names) == 0 {
		for _, entry := range listed {
			names = append(names, entry.name)
		}
	}
	if len(names) == 0 {
		if names, err = source.all(); err != nil {
			return nil, err
		}
	}
	var labels []string
	for _, name := range names {
		entry := findListed(listed, name)
		next, err := loadToPrint(source, entry.name)
		if err != nil {
			return nil, err
		}
		if entry.RGB+entry.ColorName != "" {
			next.Color = entry.RGB
			next.ColorName = entry.ColorName
		}
		all = append(all, next)
		labels = append(labels, cmp.Or(entry.Label, next.Label))
	}
	if len(labels) > 1 {
		labels = juryfolder.FillLabels(labels)
	}
	for i := range all {
		all[i].label = labels[i]
	}
	return all, nil
}

// listedProblem is an entry of contest.yaml.
type listedProblem struct {
	name string
	juryfolder.Marks
}

// findListed finds an entry by its name or else its label. It makes one up for a problem that is not listed.
func findListed(listed []listedProblem, name string) listedProblem {
	i := slices.IndexFunc(listed, func(p listedProblem) bool { return filepath.Clean(p.name) == filepath.Clean(name) })
	if i < 0 {
		i = slices.IndexFunc(listed, func(p listedProblem) bool { return strings.EqualFold(p.Label, name) })
	}
	if i < 0 {
		return listedProblem{name: name}
	}
	return listed[i]
}

// listedProblems reads this folder's contest.yaml, if it is in judge's own format. A jury's folder needs no more
// than its catalogue.
func listedProblems(c *cli.Context) (source problemSource, listed []listedProblem, err error) {
	source = sourceIn(".", c.String("problems"))
	if source.flag != "" || !exists(folder.ConfigFile) || juryfolder.Is(".") {
		return source, nil, nil
	}
	config, err := folder.ReadConfig(".")
	if err != nil {
		return source, nil, invalid(err)
	}
	source.local = cmp.Or(config.Catalogue.Value, source.local)
	catalogue, _ := listCatalogue(source.searchOrder()[0]) // Loading a problem of a broken one reports that.
	var labels []string
	for _, entry := range config.Problems {
		known, _ := entryNamed(catalogue, entry.Value)
		labels = append(labels, cmp.Or(entry.Label, known.Label))
	}
	for i, label := range juryfolder.FillLabels(labels) {
		entry := config.Problems[i]
		entry.Label = label
		listed = append(listed, listedProblem{entry.Value, entry.Marks})
	}
	return source, listed, nil
}

func loadToPrint(source problemSource, name string) (printedProblem, error) {
	problem, err := source.find(name)
	partial := problems.Partial(err)
	switch {
	case partial != nil:
		warnOnce(err.Error() + ". It is printed with the samples that are whole")
		problem = partial
	case err != nil:
		return printedProblem{}, err
	}
	warnOnce(problem.Warnings...)
	return printedProblem{Problem: problem, partial: partial != nil}, nil
}
