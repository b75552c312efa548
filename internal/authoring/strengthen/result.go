package strengthen

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/authoring/strengthen/mutate"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Tally counts candidates by their outcome.
type Tally struct {
	// Mutants is the sum of the next three.
	Mutants       int `json:"mutants"`
	KilledByTests int `json:"killed_by_tests"`
	// KilledByNewTests counts the proven gaps.
	KilledByNewTests int `json:"killed_by_new_tests"`
	Survived         int `json:"survived"`

	NotCompiled int `json:"not_compiled"`
	// NotReached counts those that were not through the tests when time ran out.
	NotReached int `json:"not_reached"`
	// Undecided counts those on which the judge failed.
	Undecided int `json:"undecided"`
}

// Result is what a study found.
type Result struct {
	Tally
	// Against says that the candidates are submissions, and Searched that there was a source of inputs.
	Against  bool `json:"against"`
	Searched bool `json:"searched"`
	// Complete is false if the study was cut short.
	Complete bool          `json:"complete"`
	Elapsed  time.Duration `json:"-"`
	// Solutions tallies the mutants of each.
	Solutions []Solution `json:"solutions"`
	// Findings list each proven gap once for the whole problem, and once for each subtask.
	Findings []Finding `json:"findings"`
	// Tests are the fewest that close all the gaps.
	Tests     []Test     `json:"new_tests"`
	Survivors []Survivor `json:"survivors"`
	// Errors are the judge's failures on the undecided.
	Errors []Error `json:"errors"`
	// Notes say what was left out, and why.
	Notes []string `json:"notes"`
}

// Solution is an accepted solution, with the outcomes of its mutants.
type Solution struct {
	Path string `json:"path"`
	Tally
}

// Candidate names a mutant, or a submission, which has no change.
type Candidate struct {
	Path string `json:"path"`
	*mutate.Change
}

// Finding is a small input with the gaps that it shows.
type Finding struct {
	Input  string `json:"input"`
	Answer string `json:"answer"`
	Gaps   []Gap  `json:"gaps"`
	// Group, unless empty, is the subtask whose points the gaps get, though the input is valid in it.
	Group string `json:"group,omitempty"`
}

// Test is a new test.
type Test struct {
	Input  string `json:"input"`
	Answer string `json:"answer"`
	// Closes counts the gaps that it closes and the tests before it do not.
	Closes int `json:"closes"`
	// Group, unless empty, is the subtask that it belongs in.
	Group string `json:"group,omitempty"`
	// Saved is for the caller to set, to where it stored the input.
	Saved string `json:"saved,omitempty"`
}

// Gap is a candidate that passes the problem's tests and fails a new one.
type Gap struct {
	Candidate
	Verdict problems.Verdict `json:"verdict"`
	Message string           `json:"message"`
}

// Survivor passes the tests, and was not shown to be wrong.
type Survivor struct {
	Candidate
	// Runs counts the generated inputs that it was tried on.
	Runs int `json:"runs"`
	// Unsteady says that it failed on an input, and not when run again.
	Unsteady bool `json:"unsteady,omitempty"`
}

// Error is a failure of the judge, which says nothing of the candidate.
type Error struct {
	Candidate
	Message string `json:"message"`
}

func (t *Tally) count(s state) {
	switch s {
	case untested, slow:
		t.NotReached++
	case uncompiled:
		t.NotCompiled++
	case undecided:
		t.Undecided++
	case killed:
		t.KilledByTests++
	case exposed:
		t.KilledByNewTests++
	case survived:
		t.Survived++
	}
	t.Mutants = t.KilledByTests + t.KilledByNewTests + t.Survived
}

func (s *candidate) describe() Candidate {
	if s.original == nil {
		return Candidate{Path: s.program.Name}
	}
	name := s.program.Name
	change := s.source.Describe(s.edit)
	if file := s.program.Files[s.file].Name; len(s.program.Files) > 1 || path.Base(name) != file {
		name = path.Join(name, file)
	}
	return Candidate{name, &change}
}

// sortedCandidates lists the candidates by their place in the source.
func (r *run) sortedCandidates() []*candidate {
	candidates := slices.Clone(r.candidates)
	slices.SortStableFunc(candidates, func(a, b *candidate) int {
		return cmp.Or(slices.Index(r.solutions, a.original)-slices.Index(r.solutions, b.original),
			a.file-b.file, a.edit.Start-b.edit.Start, a.edit.End-b.edit.End, strings.Compare(a.edit.Text, b.edit.Text))
	})
	return candidates
}

func (r *run) result(found proven) Result {
	result := Result{
		Against: r.Submissions != nil, Searched: r.Source != nil, Complete: found.complete,
		Solutions: []Solution{}, Findings: append([]Finding{}, found.findings...), Tests: append([]Test{}, found.tests...),
		Survivors: []Survivor{}, Errors: []Error{}, Notes: r.notes.list(),
	}
	candidates := r.sortedCandidates()
	for i, s := range candidates {
		result.count(s.state)
		if s.original != nil {
			if i == 0 || s.original != candidates[i-1].original {
				result.Solutions = append(result.Solutions, Solution{Path: s.program.Name})
			}
			result.Solutions[len(result.Solutions)-1].count(s.state)
		}
		switch s.state {
		case survived:
			result.Survivors = append(result.Survivors, Survivor{s.describe(), s.tried, s.unsteady})
		case undecided:
			result.Errors = append(result.Errors, Error{s.describe(), s.err.Error()})
		}
	}
	return result
}

// describeGaps chooses the inputs that show the exposed candidates, and the tests that reject them.
func (r *run) describeGaps(ctx context.Context) (found proven) {
	gaps := slices.DeleteFunc(r.sortedCandidates(), func(s *candidate) bool { return s.state != exposed })
	small, fewest := r.groupGaps(ctx, gaps)
	for _, g := range small {
		finding := Finding{Input: string(g.test.Input.Data), Answer: string(g.test.Answer.Data)}
		for _, s := range g.gaps {
			finding.Gaps = append(finding.Gaps,
				Gap{s.describe(), s.failures[g.testCase].Verdict, s.failures[g.testCase].Message})
		}
		found.findings = append(found.findings, finding)
	}
	for _, g := range fewest {
		found.tests = append(found.tests,
			Test{Input: string(g.test.Input.Data), Answer: string(g.test.Answer.Data), Closes: len(g.gaps)})
	}
	return found
}
