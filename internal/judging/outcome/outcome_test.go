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

// The errors are those of Java 17, Python 3.11 and GCC 12, as the host's own may accept these programs.
func TestWhatAnOlderHostLacksIsThePlatformsFault(t *testing.T) {
	const noClass = "a.java:1: error: class, interface, enum, or record expected\nvoid main() {}\n^\n"
	const noSymbol = "a.java:1: error: cannot find symbol\n  symbol:   "
	for _, tt := range []struct{ source, errors, want string }{
		{"void main() {}", noClass, "newer Java"},
		{"class A {}\nvoid main() {}", noClass, ""},
		{"", "a.java:1: error: patterns in switch statements are a preview feature and are disabled", "newer Java"},
		{"", noSymbol + "variable IO\n  location: class A", "newer Java"},
		{"", noSymbol + "method getLast()\n  location: variable a of type List<Integer>", "newer Java"},
		{"", noSymbol + "method getLast()\n  location: variable a of type String", ""},
		{"", "    print(f\"{d[\"s\"]}\")\n        ^\nSyntaxError: f-string: unmatched '['", "Python 3.12"},
		{"", "    print(f\"{d[0}\")\n        ^\nSyntaxError: f-string: closing parenthesis", ""},
		{"import turtle", "ModuleNotFoundError: No module named 'tkinter'", "it needs tkinter"},
		{"", "  what():  locale::facet::_S_create_c_locale name not valid", "a locale"},
		{"", "error: no matching function for call to ‘std::exception::exception(const char [4])’", "only Windows"},
	} {
		program := problems.Program{Files: []problems.File{{Name: "a", Data: []byte(tt.source)}}}
		got := PlatformCause(program, judge.Report{Verdict: problems.CE, Message: tt.errors})
		if !strings.Contains(got, tt.want) || (got == "") != (tt.want == "") {
			t.Errorf("%s\nhas the cause %q, want %q", tt.errors, got, tt.want)
		}
	}
}

func TestAMissingReturnExplainsACrashButNoWrongAnswer(t *testing.T) {
	const warning = "a.cpp:2:41: warning: no return statement in function returning non-void [-Wreturn-type]"
	for verdict, want := range map[problems.Verdict]bool{problems.RTE: true, problems.TLE: true, problems.WA: false} {
		report := judge.Report{Verdict: verdict, Message: warning, Tests: []judge.TestResult{{Verdict: verdict}}}
		if got := PlatformCause(problems.Program{}, report); strings.Contains(got, "a.cpp:2 has no return") != want {
			t.Errorf("%s has the cause %q", verdict, got)
		}
	}
}
