package verify

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

type rule = problems.Expectation

func verdicts(words string) (list []problems.Verdict) {
	for word := range strings.FieldsSeq(words) {
		list = append(list, problems.Verdict(word))
	}
	return list
}

// reportOf names its tests 1, 2 and so on.
func reportOf(words string, score float64) judge.Report {
	report := judge.Report{Verdict: problems.AC, Score: score, Groups: []judge.GroupResult{{Name: "small", Score: score / 2}}}
	for i, verdict := range verdicts(words) {
		report.Tests = append(report.Tests, judge.TestResult{Name: strconv.Itoa(i + 1), Verdict: verdict, Message: "said " + string(verdict), CPUMillis: float64(100 * (i + 1))})
		if report.Verdict == problems.AC {
			report.Verdict = verdict
		}
	}
	return report
}

func TestASolutionIsHeldToItsRule(t *testing.T) {
	anything := verdicts("AC WA TLE RTE")
	slow := rule{Name: "slow", Permitted: verdicts("AC TLE"), Required: verdicts("TLE")}
	scoring := func(group string, low, high float64) rule {
		return rule{Name: "part", Permitted: anything, Score: &problems.ScoreRange{Group: group, Min: low, Max: high}}
	}
	for name, c := range map[string]struct {
		rule         rule
		report       judge.Report
		reason, test string
		unmet        bool
	}{
		"the required verdict decides":  {rule: slow, report: reportOf("AC TLE TLE", 0), test: "2"},
		"a later verdict is forbidden":  {rule: slow, report: reportOf("TLE WA", 0), reason: "slow permits only AC or TLE; WA: said WA", test: "2"},
		"a fast machine passes it":      {rule: slow, report: reportOf("AC AC", 0), reason: "no test gives it; its slowest takes 200 ms", unmet: true},
		"other tests are not its own":   {rule: rule{Permitted: verdicts("AC"), Tests: []string{"1"}}, report: reportOf("AC WA", 0), test: "2"},
		"the checker says the words":    {rule: rule{Permitted: anything, Message: "d WA"}, report: reportOf("WA", 0), test: "1"},
		"the checker does not":          {rule: rule{Permitted: anything, Message: "cycle"}, report: reportOf("WA", 0), reason: `never says "cycle"`, unmet: true},
		"the overall verdict differs":   {rule: rule{Permitted: anything, Overall: verdicts("TLE")}, report: reportOf("WA TLE", 0), reason: "requires the verdict TLE"},
		"a score is rounded":            {rule: scoring("", 100, 100), report: reportOf("AC", 99.9999999)},
		"a score is too low":            {rule: scoring("", 100, 100), report: reportOf("AC", 99), reason: "the score is 99, too low"},
		"a full score is not partial":   {rule: scoring("", 0, 100-1e-6), report: reportOf("AC", 100), reason: "too high"},
		"a group has its own score":     {rule: scoring("small", 30, math.MaxFloat64), report: reportOf("AC", 40), reason: "the score of small is 20"},
		"no rule forgives a bad source": {rule: rule{Permitted: anything}, report: judge.Report{Verdict: problems.CE, Message: "a.c:1"}, reason: "does not compile:\na.c:1"},
	} {
		t.Run(name, func(t *testing.T) {
			f := assess(problems.Solution{Expected: c.rule}, c.report)
			if (f.reason == "") != (c.reason == "") || !strings.Contains(f.reason, c.reason) || f.test.Name != c.test || f.unmet != c.unmet {
				t.Errorf("got %+v, want the reason %q, the test %q and unmet %t", f, c.reason, c.test, c.unmet)
			}
		})
	}
}

func TestEveryFurtherRuleMustHoldToo(t *testing.T) {
	solution := problems.Solution{
		Expected: rule{Permitted: verdicts("AC WA")},
		Also:     []rule{{Name: "samples", Permitted: verdicts("AC"), Tests: []string{"1"}}},
	}
	if f := assess(solution, reportOf("AC WA", 0)); f.reason != "" {
		t.Errorf("passing the sample gave %q", f.reason)
	}
	if f := assess(solution, reportOf("WA AC", 0)); !strings.HasPrefix(f.reason, "samples permits only AC") {
		t.Errorf("failing the sample gave %q", f.reason)
	}
}

func TestAnswersAreHintsOnlyWhenASolutionProvesTheChecker(t *testing.T) {
	passing, failing := Solution{Verdict: problems.AC}, Solution{Verdict: problems.WA}
	for _, c := range []struct {
		kind     problems.CheckerKind
		solution Solution
		findings []string
		want     bool
	}{
		{problems.Custom, passing, []string{"no", "no", ""}, true},
		{problems.Custom, passing, []string{"", "", ""}, false},
		{problems.Custom, failing, []string{"no", "no", "no"}, false},
		{problems.Tokens, passing, []string{"no", "no", "no"}, false},
	} {
		v := verifier{job: judge.Job{Checker: problems.Checker{Kind: c.kind}}, result: &Result{Solutions: []Solution{c.solution}}}
		if got := v.answersAreCheckerNotes(c.findings); got != c.want {
			t.Errorf("%+v gave %t", c, got)
		}
	}
}
