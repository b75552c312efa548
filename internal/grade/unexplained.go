package grade

import (
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
)

// warnOfUnexplained returns a warning for each problem on which some students are told only that they failed.
func warnOfUnexplained(class *marks.Class) (warnings []string) {
	for i, problem := range class.Problems {
		count := 0
		for _, student := range class.Students {
			if isUnexplained(problem, student.Work[i]) {
				count++
			}
		}
		if count > 0 {
			warnings = append(warnings, fmt.Sprintf(
				`on %s, %d of the students failed only hidden tests, and learn nothing but the verdict; `+
					`add a sample or a reference, give tests "show" or "hint", or grade with --reveal after the deadline`,
				problem.ID, count))
		}
	}
	return warnings
}

func isUnexplained(problem marks.Problem, work marks.Work) bool {
	if work.Status != marks.Graded || work.Report == nil || work.Counterexample != nil {
		return false
	}
	results := feedback.Results(problem.Tests, *work.Report)
	return slices.ContainsFunc(results, feedback.Result.Failed) && !slices.ContainsFunc(results, feedback.Result.Explains)
}
