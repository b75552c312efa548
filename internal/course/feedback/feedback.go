// Package feedback decides what a student or a contestant may see of the results of their program.
// Every page, file and reply that is meant for them takes its tests from [Results].
package feedback

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Test is one of a problem's tests, with the rule for showing it.
type Test struct {
	Name   string `json:"name"`
	Sample bool   `json:"sample,omitempty"`
	// Show and Hint are as in [problems.Feedback].
	Show problems.Show `json:"show,omitempty"`
	Hint string        `json:"hint,omitempty"`

	input Given
	given []Given
}

// TestsOf lists a job's tests. With reveal, all are shown in full.
func TestsOf(job judge.Job, reveal bool) []Test {
	tests := make([]Test, len(job.Tests))
	for i, source := range job.Tests {
		test := Test{Name: source.Name, Sample: source.Sample, Show: source.Feedback.Show, Hint: source.Feedback.Hint}
		if reveal {
			test.Show = problems.ShowDiff
		}
		if test.Shown() == problems.ShowDiff {
			test.input = inputOf(source, job.IO)
			test.given = givenTo(source, job.IO)
		}
		tests[i] = test
	}
	return tests
}

// Shown is Show, or its default.
func (t Test) Shown() problems.Show {
	if t.Sample {
		return cmp.Or(t.Show, problems.ShowDiff)
	}
	return cmp.Or(t.Show, problems.ShowNone)
}

// Names returns the names under which students see the tests. A hidden test's own may give its content away.
func Names(tests []Test) []string {
	names := make([]string, len(tests))
	hidden := 0
	for i, test := range tests {
		names[i] = test.Name
		if test.Shown() == problems.ShowNone {
			hidden++
			names[i] = fmt.Sprintf("hidden test %d", hidden)
		}
	}
	return names
}

// Result is all that a student may know of the result of one test.
type Result struct {
	judge.TestResult
	Show problems.Show `json:"show"`
	// Given is what it takes, beside the input, to repeat a failed test.
	Given []Given `json:"given,omitempty"`

	inputTitle string
}

// Parts returns Given, and then the input if there is any.
func (r Result) Parts() []Given {
	if strings.TrimSpace(r.Input) == "" {
		return r.Given
	}
	return append(slices.Clip(r.Given), Given{cmp.Or(r.inputTitle, "Input"), r.Input})
}

// Results has an item for each of the tests. One that was not run has no verdict.
func Results(tests []Test, report judge.Report) []Result {
	byName := make(map[string]judge.TestResult, len(report.Tests))
	for _, result := range report.Tests {
		byName[result.Name] = result
	}
	results := make([]Result, len(tests))
	for i, name := range Names(tests) {
		results[i] = tests[i].filter(byName[tests[i].Name])
		results[i].Name = name
	}
	return results
}

// filter leaves out what is hidden. That includes time and memory, in which a program could spell out its input.
func (t Test) filter(full judge.TestResult) Result {
	result := Result{Show: t.Shown()}
	result.TestResult = judge.TestResult{Verdict: full.Verdict, Score: full.Score, MaxScore: full.MaxScore}
	if result.Show == problems.ShowDiff && full.Verdict != problems.JE {
		result.TestResult = full
	}
	result.Sample = t.Sample
	result.Hint = ""
	if result.Failed() {
		result.Hint = t.Hint
		result.Input = cmp.Or(result.Input, t.input.Text)
		result.inputTitle = t.input.Title
		result.Given = t.given
	}
	return result
}

// Failed reports whether the test was run, and the program is at fault.
func (r Result) Failed() bool {
	return r.Verdict != "" && r.Verdict != problems.AC && r.Verdict != problems.JE
}

// Explains reports whether the result is a failure, and says more of it than the verdict.
func (r Result) Explains() bool { return r.Failed() && (r.Show != problems.ShowNone || r.Hint != "") }
