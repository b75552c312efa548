package outcome

import (
	"testing"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestCauseIsEqualForTheSameMistake(t *testing.T) {
	compiled := func(log string) judge.Report { return judge.Report{Verdict: problems.CE, Message: log} }
	passed := judge.TestResult{Verdict: problems.AC}
	ran := func(tests ...judge.TestResult) judge.Report { return judge.Report{Tests: tests} }
	crashed := func(message, stderr string) judge.Report {
		return ran(passed, judge.TestResult{Verdict: problems.RTE, Message: message, Stderr: stderr})
	}
	wrong := func(message, hint string) judge.TestResult {
		return judge.TestResult{Verdict: problems.WA, Message: message, Difference: &judge.Difference{Hint: hint}}
	}
	const exited, traceback = "exited with code 1", "Traceback (most recent call last):\n  File \"a.py\", line 3\n"
	for want, reports := range map[string][]judge.Report{
		"expected ‘;’": {
			compiled("a.c: In function ‘main’:\na.c:4:9: error: expected ‘;’ before ‘return’\n"),
			compiled("b.c:2:1: warning: unused n\nb.c:17:3: error: expected ‘;’ before ‘}’ token\n"),
		},
		"‘cout’ was not declared in this scope": {
			compiled("a.cpp:3:2: error: ‘cout’ was not declared in this scope; did you mean ‘std::cout’?\n"),
			compiled("b.cpp:9:2: error: ‘cout’ was not declared in this scope\n"),
		},
		"cannot find symbol: class Scanner": {
			compiled("A.java:3: error: cannot find symbol\n  Scanner in;\n  ^\n  symbol:   class Scanner\n"),
		},
		"IndexError: list index out of range": {crashed(exited, traceback+"IndexError: list index out of range\n")},
		"ZeroDivisionError: division by zero": {crashed(exited, traceback+"ZeroDivisionError: division by zero\n")},
		"panic: runtime error: index out of range [N] with length N": {
			crashed("exited with code 2", "panic: runtime error: index out of range [5] with length 5\n"),
			crashed("exited with code 2", "panic: runtime error: index out of range [-1] with length 100\n"),
		},
		"'std::out_of_range'": {
			crashed("killed by SIGABRT", "terminate called after throwing an instance of 'std::out_of_range'\n"),
		},
		"killed by SIGSEGV":        {crashed("killed by SIGSEGV", "debug 1\n"), crashed("killed by SIGSEGV", "")},
		"only letter case differs": {ran(wrong("got yes", "only letter case differs")), ran(wrong("got Yes", "only letter case differs"))},
		"expected 3, got 2":        {ran(wrong("expected 3, got 2", ""), wrong("expected 7, got 12", ""))},
		"":                         {ran(passed), ran(passed, wrong("got -1", "")), ran(judge.TestResult{Verdict: problems.TLE})},
	} {
		for i, report := range reports {
			if got := Cause(report); got != want {
				t.Errorf("report %d: got %q, want %q", i, got, want)
			}
		}
	}
}
