// Package outcome holds the rules by which every command reads a report: what
// counts as full marks, whether a reference is sound, and what a verdict is called.
package outcome

import (
	"cmp"
	"slices"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// IsFullScore reports whether score reaches maximum, apart from rounding errors.
// A maximum of 0 means that the score has no bound, and then any score is full.
func IsFullScore(score, maximum float64) bool {
	const (
		relativeError = 1e-9
		absoluteError = 5e-7 // Scoreboards keep six decimals.
	)
	return maximum <= 0 || score >= maximum-max(relativeError*maximum, absoluteError)
}

// StrictVerdict is AC only for full marks. A report's own verdict may be AC with
// less, as a problem's groups can accept a program that fails some tests.
//
// Only a checker program or an interactor can give a passed test part of its
// points. Without one, a program that passes every test has the best score that
// any program can get, even if the problem states a higher maximum.
func StrictVerdict(problem *problems.Problem, report judge.Report) problems.Verdict {
	if verdict := failedVerdict(report); verdict != "" {
		return verdict
	}
	hasPartialPoints := problem.Checker.Kind == problems.Custom || problem.Interactor != nil ||
		slices.ContainsFunc(problem.Tests, func(test problems.Test) bool {
			return test.Procedure.CheckerOr(problem.Checker).Kind == problems.Custom
		})
	if hasPartialPoints && !IsFullScore(report.Score, report.MaxScore) {
		return problems.WA
	}
	return problems.AC
}

// failedVerdict is the report's verdict unless that is AC, and then that of the
// first failed test. It is empty if nothing failed.
func failedVerdict(report judge.Report) problems.Verdict {
	if report.Verdict != problems.AC {
		return cmp.Or(report.Verdict, problems.JE)
	}
	for _, test := range report.Tests {
		if test.Verdict != problems.AC {
			return test.Verdict
		}
	}
	return ""
}
