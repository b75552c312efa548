package polygon

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const maxTests = 10_000

var (
	pathPattern = regexp.MustCompile(`^[^%]*%(0[1-9])?d[^%]*$`)
	commandWord = regexp.MustCompile(`(?:[^\s"]|"[^"]*")+`)
)

// Normalize checks the number of tests and the path patterns. It fills in Tests if only their count is given.
func (set *Testset) Normalize() error {
	count := len(set.Tests)
	if set.Count != nil {
		count = *set.Count
	}
	switch {
	case count < 1 || count > maxTests:
		return fmt.Errorf("there are %d tests: give from 1 to %d", count, maxTests)
	case len(set.Tests) == 0:
		set.Tests = make([]Test, count)
	case len(set.Tests) != count:
		return fmt.Errorf("test-count is %d, but %d tests are listed: make the two agree", count, len(set.Tests))
	}
	for _, pattern := range []*string{&set.InputPattern, &set.AnswerPattern} {
		*pattern = strings.TrimSpace(*pattern)
		if !pathPattern.MatchString(*pattern) {
			return fmt.Errorf("the path pattern %.80q has no one place for the test's number: "+
				"write one such as tests/%%02d", *pattern)
		}
	}
	return nil
}

// GeneratorWords splits the command into a program and its arguments. It returns nil unless
// the command is one program that prints the test, with no pipe or redirection.
func (t Test) GeneratorWords() []string {
	words := commandWord.FindAllString(t.Command, -1)
	isOperator := func(word string) bool { return word == "|" || word[0] == '<' || word[0] == '>' }
	hasOpenQuote := strings.Count(t.Command, `"`)%2 != 0
	if len(words) == 0 || t.FromFile != "" || hasOpenQuote || slices.ContainsFunc(words, isOperator) {
		return nil
	}
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, `"`, "")
	}
	return words
}
