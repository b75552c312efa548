package outcome

import (
	"errors"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestFullMarksAndTheSoundnessOfAReference(t *testing.T) {
	const ac, wa, tle, ce = problems.AC, problems.WA, problems.TLE, problems.CE
	plain := &problems.Problem{}
	checked := &problems.Problem{Checker: problems.Checker{Kind: problems.Custom}}
	interactive := &problems.Problem{Interactor: &problems.Tool{}}
	for name, c := range map[string]struct {
		problem             *problems.Problem
		overall, test, want problems.Verdict
		score, maximum      float64
		fault               string
	}{
		"full":                 {checked, ac, ac, ac, 100, 100, ""},
		"rounding error":       {checked, ac, ac, ac, 99.9999996, 100, ""},
		"no maximum":           {checked, ac, ac, ac, -3, 0, ""},
		"just short":           {checked, ac, ac, wa, 99.99999, 100, "scores 99.99999 of 100 on its own tests"},
		"interactor's points":  {interactive, ac, ac, wa, 50, 100, "scores 50 of 100 on its own tests"},
		"maximum out of reach": {plain, ac, ac, ac, 50, 100, "scores 50 of 100 on its own tests"},
		"a failed test":        {plain, ac, tle, tle, 100, 100, "gets TLE on its own tests"},
		"compile error":        {plain, ce, "", ce, 0, 100, "gets CE on its own tests"},
	} {
		report := judge.Report{Verdict: c.overall, Score: c.score, MaxScore: c.maximum}
		report.Tests = []judge.TestResult{{Verdict: c.test}}
		if got := StrictVerdict(c.problem, report); got != c.want {
			t.Errorf("%s: the verdict is %s, want %s", name, got, c.want)
		}
		if got := ReferenceFault(report, nil); got != c.fault {
			t.Errorf("%s: the fault is %q, want %q", name, got, c.fault)
		}
	}
}

func TestTheWarningSaysWhyAReferenceCannotBeJudged(t *testing.T) {
	got := ReferenceWarning("sum", judge.Report{}, errors.New("no ghc"))
	if !strings.HasPrefix(got, "the reference of sum cannot be judged") || !strings.HasSuffix(got, ": no ghc") {
		t.Errorf("got %q", got)
	}
}
