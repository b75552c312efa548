package backup

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"maps"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/problems"
)

// loaded is the outcome of loading a problem, or another part of an assignment, and reading all its files.
type loaded struct {
	name string
	// hash covers as much of the problem as loads.
	hash string
	err  error
}

func load(ctx context.Context, read func(name string) (*problems.Problem, error), name string) loaded {
	problem, err := read(name)
	result := loaded{name: name, err: err}
	if problem = cmp.Or(problem, problems.Partial(err)); problem != nil {
		result.hash, err = hashOf(ctx, problem)
		result.err = cmp.Or(result.err, err)
	}
	return result
}

// loadRules reads an assignment file. The rules are nil if it does not parse.
func loadRules(path string) (*assignment.Assignment, loaded) {
	result := loaded{name: "the file"}
	text, err := juryfolder.ReadBytes(path)
	if err != nil {
		result.err = err
		return nil, result
	}
	result.hash = string(text)
	rules, err := assignment.Load(path)
	result.err = err
	return rules, result
}

func loadStarter(path string) loaded {
	starter, err := problems.ReadProgram(path)
	hash := sha256.New()
	err = cmp.Or(err, json.NewEncoder(hash).Encode(starter.Files))
	return loaded{name: "the starter", hash: string(hash.Sum(nil)), err: err}
}

// hashOf covers a problem's settings, programs and data, and not where it is.
func hashOf(ctx context.Context, problem *problems.Problem) (string, error) {
	settings := *problem
	settings.Dir = ""
	settings.Warnings = nil
	// JSON cannot hold these. The format shows in the inputs that it generates.
	settings.Format = nil
	settings.Solutions = nil
	for _, solution := range problem.Solutions {
		settings.Solutions = append(settings.Solutions, problems.Solution{Program: solution.Program})
	}
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode(settings); err != nil {
		return "", err
	}
	var firstErr error
	for _, data := range dataOf(problem) { // After an error the rest are still opened, so that they are copied.
		if ctx.Err() == nil {
			firstErr = cmp.Or(firstErr, contest.WriteData(hash, data))
		}
	}
	return string(hash.Sum(nil)), firstErr
}

// dataOf lists all that a problem reads on demand. Some entries are nil.
func dataOf(p *problems.Problem) []problems.Data {
	all := slices.Concat([]problems.Data{p.StatementPDF}, byName(p.Figures), byName(p.Attachments))
	for _, statement := range p.Translations {
		all = append(all, statement.PDF)
		all = append(all, byName(statement.Figures)...)
	}
	for _, test := range p.Tests {
		all = append(all, test.Input, test.Answer)
	}
	for _, e := range p.Examples {
		all = append(all, e.Input, e.Answer, e.Interaction, e.InputDownload, e.AnswerDownload, e.Output)
	}
	return all
}

func byName(files map[string]problems.Data) (sorted []problems.Data) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		sorted = append(sorted, files[name])
	}
	return sorted
}
