package outcome

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// FirstFailures returns the first test to get each failing verdict. These are the tests that commands explain.
func FirstFailures(report judge.Report) (failures []judge.TestResult) {
	seen := []problems.Verdict{problems.AC}
	for _, test := range report.Tests {
		if !slices.Contains(seen, test.Verdict) {
			seen = append(seen, test.Verdict)
			failures = append(failures, test)
		}
	}
	return failures
}
