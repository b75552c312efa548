package compare

import (
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

var (
	numbers  = problems.Checker{Kind: problems.Numbers}
	contains = problems.Checker{Kind: problems.Contains}
	matches  = problems.Checker{Kind: problems.Matches}
)

func TestLooseCheckers(t *testing.T) {
	near := problems.Checker{Kind: problems.Numbers, Absolute: 0.01}
	for _, c := range []struct {
		checker                 problems.Checker
		answer, output, message string
	}{
		{numbers, "5\n", "x=5.", ""},
		{numbers, "5\n", "---5.00--- done...", ""},
		{numbers, "5 .5\n", "No.5, +0.5", ""},
		{numbers, "-5\n", "和是−5", ""},
		{numbers, "3 4 -4\n", "3-4--4", ""},
		{numbers, "100000\n", "1e5 eggs", ""},
		{numbers, "1234.5\n", "$1,234.50", ""},
		{numbers, "100 200\n", "[100,200]", ""},
		{numbers, "0\n", "-0.0", ""},
		{near, "3.14\n", "pi is 3.1416", ""},
		{numbers, "3.14\n", "pi is 3.1416", `line 1: number 1 of the output should be "3.14", but is "3.1416"`},
		{numbers, "5\n", "Sum: -5", `should be "5", but is "-5"`},
		{numbers, "100000000000000001\n", "1e17", "should be"},
		{numbers, "5\n", "nan", `the output has no number: expected "5"`},
		{numbers, "5 6\n", "5", `too few numbers: expected "6" as number 2`},
		{numbers, "5\n", "5\n6", `line 2: the output has too many numbers: "6" is extra`},
		{contains, "5\n", "It is 5.", ""},
		{contains, "Sum: 5\n\nbye\n", "The Sum:5\r\nok, bye!", ""},
		{contains, "a a b\n", "a a a b", ""},
		{contains, "素数\n", "7是素数。", ""},
		{problems.Checker{Kind: problems.Contains, IgnoreCase: true}, "été\n", "L' ÉTÉ", ""},
		{contains, "5\n", "15 -5 5.5 0.5 5,000", `the output should contain "5", but does not`},
		{contains, "valid\n", "invalid non-valid validé", `should contain "valid"`},
		{contains, "a\nb\n", "b a", `should contain "b" after "a"`},
		{matches, `^Mean: 2(\.0+)?$` + "\n", "hello\r\nMean: 2.00\r\n", ""},
		{matches, `\A\d+\n\z`, "12\n3\n", "no part of the output matches"},
		{matches, `(a*)*b`, strings.Repeat("a", 100_000), "no part"},
	} {
		d := run(t, c.checker, c.answer, c.output)
		if (d == nil) != (c.message == "") || d != nil && !strings.Contains(d.Message, c.message) {
			t.Errorf("%s: %.40q for %q: got %+v, want %q", c.checker.Kind, c.output, c.answer, d, c.message)
		}
	}
}

func TestABadPatternIsAnErrorAndNoVerdict(t *testing.T) {
	if d, err := Compare(matches, section("(a\n"), section("a")); d != nil || err == nil {
		t.Errorf("got %v, %v", d, err)
	}
}

func TestLooseCheckersReadPastTheWindow(t *testing.T) {
	for shift := range 8 {
		output := strings.Repeat("x ", windowSize/2-4) + strings.Repeat(" ", shift) + "-12345.5"
		for _, c := range []problems.Checker{numbers, contains, matches} {
			if run(t, c, "-12345.5\n", output) != nil || run(t, c, "-12345.6\n", output) == nil {
				t.Errorf("%s is wrong at shift %d", c.Kind, shift)
			}
		}
	}
}

func FuzzLooseCheckersAcceptTheAnswerItself(f *testing.F) {
	f.Add("1,234.5e3 a-b −.5\xff", "Enter 1: 5", `print("Enter %d: \x"); input()`)
	f.Fuzz(func(t *testing.T, answer, output, source string) {
		for _, c := range []problems.Checker{numbers, contains, tokens, lines} {
			if d := run(t, c, answer, answer); d != nil {
				t.Fatalf("%s: %+v", c.Kind, d)
			}
			c.IgnorePrompts = true
			program{"a.py", source}.compare(t, c, output, answer, output) // must not panic
		}
	})
}
