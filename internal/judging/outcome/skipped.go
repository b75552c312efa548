package outcome

import (
	"fmt"

	"github.com/onlinejudge/onlinejudge/judge"
)

// SkippedWarnings names each suite of a prepared job that has cases which are not run.
func SkippedWarnings(job judge.Job) (warnings []string) {
	for _, suite := range job.Suites {
		if suite.Skipped > 0 {
			warnings = append(warnings, fmt.Sprintf("on %s, the test %s leaves out %d of its %d cases as skipped, "+
				"disabled or expected to fail; enable those that should count, and delete the others",
				job.Problem, suite.Name, suite.Skipped, suite.Skipped+len(suite.Cases)))
		}
	}
	return warnings
}
