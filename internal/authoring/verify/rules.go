package verify

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// scoreTolerance allows for the rounding in a declared score.
const scoreTolerance = 1e-6

// finding is the result of comparing a report with a solution's rules.
type finding struct {
	// reason is empty when every rule holds.
	reason string
	// test is the one that decided, if one did.
	test judge.TestResult
	// unmet marks a rule that more tests might yet satisfy.
	unmet bool
}

func assess(solution problems.Solution, report judge.Report) finding {
	if report.Verdict == problems.CE {
		return finding{reason: "it does not compile:\n" + strings.TrimSpace(report.Message)}
	}
	var deciding judge.TestResult
	for _, rule := range append([]problems.Expectation{solution.Expected}, solution.Also...) {
		f := assessTests(rule, report.Tests)
		f.reason = cmp.Or(f.reason, assessOverall(rule, report))
		if f.reason != "" {
			return f
		}
		deciding = cmp.Or(deciding, f.test)
	}
	if at := slices.IndexFunc(report.Tests, func(t judge.TestResult) bool {
		return t.Verdict != problems.AC
	}); at >= 0 {
		deciding = cmp.Or(deciding, report.Tests[at])
	}
	return finding{test: deciding}
}

func assessTests(rule problems.Expectation, all []judge.TestResult) finding {
	tests := slices.DeleteFunc(slices.Clone(all), func(t judge.TestResult) bool {
		return rule.Tests != nil && !slices.Contains(rule.Tests, t.Name)
	})
	if at := slices.IndexFunc(tests, func(t judge.TestResult) bool {
		return !slices.Contains(rule.Permitted, t.Verdict)
	}); at >= 0 {
		test := tests[at]
		return finding{test: test, reason: fmt.Sprintf("%s permits only %s; %s", rule.Name, joinWithOr(rule.Permitted),
			strings.TrimSpace(string(test.Verdict)+": "+test.Message+"\n"+test.Stderr))}
	}
	if rule.Message != "" && !slices.ContainsFunc(tests, func(t judge.TestResult) bool {
		return strings.Contains(t.Message, rule.Message)
	}) {
		return finding{unmet: true, reason: fmt.Sprintf("the checker never says %q", rule.Message)}
	}
	if len(rule.Required) == 0 {
		return finding{}
	}
	if at := slices.IndexFunc(tests, func(t judge.TestResult) bool {
		return slices.Contains(rule.Required, t.Verdict)
	}); at >= 0 {
		return finding{test: tests[at]}
	}
	reason := fmt.Sprintf("%s requires %s, and no test gives it", rule.Name, joinWithOr(rule.Required))
	if slices.Contains(rule.Required, problems.TLE) && len(tests) > 0 {
		slowest := slices.MaxFunc(tests, func(a, b judge.TestResult) int {
			return cmp.Compare(a.CPUMillis, b.CPUMillis)
		})
		reason += fmt.Sprintf("; its slowest takes %.0f ms here", slowest.CPUMillis)
	}
	return finding{unmet: true, reason: reason}
}

func assessOverall(rule problems.Expectation, report judge.Report) string {
	if len(rule.Overall) > 0 && !slices.Contains(rule.Overall, report.Verdict) {
		return fmt.Sprintf("%s requires the verdict %s", rule.Name, joinWithOr(rule.Overall))
	}
	if rule.Score == nil {
		return ""
	}
	score, of := report.Score, "the score"
	if name := rule.Score.Group; name != "" {
		score, of = 0, "the score of "+name
		if at := slices.IndexFunc(report.Groups, func(g judge.GroupResult) bool { return g.Name == name }); at >= 0 {
			score = report.Groups[at].Score
		}
	}
	// An end that is not a round number stands for "less than" or "more than", and gets no slack.
	switch low, high := rule.Score.Min, rule.Score.Max; {
	case score < low-toleranceAt(low):
		return fmt.Sprintf("%s is %g, too low for %s", of, score, rule.Name)
	case score > high+toleranceAt(high):
		return fmt.Sprintf("%s is %g, too high for %s", of, score, rule.Name)
	}
	return ""
}

func toleranceAt(end float64) float64 {
	if end != math.Round(end*1e4)/1e4 {
		return 0
	}
	return scoreTolerance
}

func joinWithOr(verdicts []problems.Verdict) string {
	words := make([]string, len(verdicts))
	for i, verdict := range verdicts {
		words[i] = string(verdict)
	}
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " or " + words[last]
	}
	return strings.Join(words, "")
}
