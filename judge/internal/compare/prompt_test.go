package compare

import (
	"io"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

func acceptsWithPrompts(t *testing.T, checker problems.Checker, answer, output string) bool {
	t.Helper()
	open := func(text string) *io.SectionReader {
		return io.NewSectionReader(strings.NewReader(text), 0, int64(len(text)))
	}
	d, err := Compare(checker, open(answer), open(output))
	if err != nil {
		t.Fatal(err)
	}
	return d == nil
}

func TestPromptsAreForgivenAndWrongAnswersAreNot(t *testing.T) {
	for _, c := range []struct {
		answer, output string
		accepted       bool
	}{
		{"3\n", "Enter n: 3\n", true},
		{"3\n", "Enter n:3\n", true},
		{"3\n", "Enter 2 numbers (n >= 1): Enter m: The sum = 3\n", true},
		{"3\n", "How many?\nWhich?\n3\nAgain? ", true},
		{"3\n", "숫자 입력: 3\n", true},
		{"Case 1: 3\nCase 2: 5\n", "Size: Case 1: 3\nSize: Case 2: 5\n", true},
		{"Entered\n", "Enter a word: Entered\n", true},
		{"3\n", "Enter n: 4\n", false},
		{"3\n", "Enter n: 33\n", false},
		{"3\n", "Enter n:33\n", false},
		{"3\n", "Enter 3: \n", false},
		{"3\n", "Enter n: 3 4\n", false},
		{"3\n", "x: 2 x:\nx: 3 x:\n", false},
		{"3\n", "4 or: 3\n", false},
		{"3\n", "Enter n: 4\nor: 3\n", false},
		{"3\n", "the answer is 3\n", true},
		{"3\n5\n", "Enter n: 3\n", false},
		{"Case 1: 3\n", "Case 1: 4\n", false},
		{"Case 1: 3\n", "Case 2: 3\n", false},
		{"YES\n", "Enter n: NO\n", false},
	} {
		for _, kind := range []problems.CheckerKind{problems.Tokens, problems.Lines, problems.Floats, problems.ICPCDefault} {
			if got := acceptsWithPrompts(t, problems.Checker{Kind: kind, IgnorePrompts: true}, c.answer, c.output); got != c.accepted {
				t.Errorf("%s: %q for %q: accepted is %v", kind, c.output, c.answer, got)
			}
			if acceptsWithPrompts(t, problems.Checker{Kind: kind}, c.answer, c.output) {
				t.Errorf("%s: %q for %q is accepted without the option", kind, c.output, c.answer)
			}
		}
	}
}

func FuzzEveryTokenOfTheAnswerIsInAnOutputWithPrompts(f *testing.F) {
	f.Add("3 4\n", "n:3 m? 4")
	f.Add("a: b\n", "a:\na: b")
	f.Fuzz(func(t *testing.T, answer, output string) {
		if !acceptsWithPrompts(t, problems.Checker{Kind: problems.Tokens, IgnorePrompts: true}, answer, output) {
			return
		}
		rest := output
		for _, token := range strings.FieldsFunc(answer, func(r rune) bool { return strings.ContainsRune(" \t\n\v\f\r", r) }) {
			var found bool
			if _, rest, found = strings.Cut(rest, token); !found {
				t.Fatalf("%q is accepted for %q", output, answer)
			}
		}
	})
}
