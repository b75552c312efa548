package feedback

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Report is a report for one reader. Its JSON has every field of a [judge.Report].
type Report struct {
	judge.Report
	Tests []Result `json:"tests"`
}

// Whole hides nothing.
func Whole(report judge.Report) Report {
	whole := Report{Report: report, Tests: []Result{}}
	for _, result := range report.Tests {
		whole.Tests = append(whole.Tests, Result{TestResult: result, Show: problems.ShowDiff})
	}
	return whole
}

// ForContestant leaves hidden tests out altogether, apart from those that failed and have a hint.
func ForContestant(tests []Test, report judge.Report) Report {
	results := slices.DeleteFunc(Results(tests, report), func(r Result) bool {
		return r.Verdict == "" || r.Show == problems.ShowNone && !r.Explains()
	})
	report.Tests = nil
	return Report{report, results}
}

// SamplesOf returns the tests to show of a report on a problem that has changed since.
// A name may now belong to another test, so only what was a sample at the time is safe.
func SamplesOf(report judge.Report) (tests []Test) {
	for _, result := range report.Tests {
		if result.Sample {
			tests = append(tests, Test{Name: result.Name, Sample: true, Hint: result.Hint})
		}
	}
	return tests
}

// TestsOfOld is [SamplesOf] with the report's other tests too, as hidden ones.
func TestsOfOld(report judge.Report) (tests []Test) {
	for _, result := range report.Tests {
		tests = append(tests, Test{Name: result.Name, Sample: result.Sample})
	}
	return tests
}
