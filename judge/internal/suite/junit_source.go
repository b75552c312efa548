package suite

// This file reads the tests from a JUnit source, which cannot be compiled without a submission.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

var testAnnotations = []string{"@Test", "@ParameterizedTest", "@RepeatedTest", "@TestFactory", "@TestTemplate", "@Theory"}

// junitFile is what a test file declares.
type junitFile struct {
	isJUnit5 bool
	pkg      string // with its last dot
	// classes are those to give to JUnit, and cases the test methods that are not disabled.
	classes []string
	cases   []Case
	// disabled counts the other test methods.
	disabled int
	// inherits says that an abstract class or an interface has tests.
	inherits bool
	// fault says why JUnit would refuse or pass over a test.
	fault string
}

// javaScope is an open brace. Its name is empty unless it is a type's.
type javaScope struct {
	name  string
	words []string
}

// source returns the test file in UTF-8.
func (r *Runner) source() []byte {
	source, _ := textenc.DecodeSource(r.Suite.Files[0].Data, "") // Only a named encoding can be unknown.
	return source.Text
}

// scanJUnit follows only braces and declarations, so it accepts any text.
func scanJUnit(source []byte, isJUnit5 bool) junitFile {
	file := junitFile{isJUnit5: isJUnit5}
	var open []javaScope
	var words []string // since the last brace or semicolon, less what is in parentheses
	parentheses := 0
	for token := range lexer.ForFile("Test.java").Tokens(string(source)) {
		switch word := string(source[token.Start:token.End]); {
		case token.Kind == lexer.Comment:
		case word == "(":
			if parentheses++; parentheses == 1 {
				words = append(words, word)
			}
		case word == ")":
			parentheses = max(parentheses-1, 0)
		case parentheses > 0:
		case word == "{":
			open = append(open, file.declare(open, words))
			words = nil
		case word == "}":
			open, words = open[:max(len(open)-1, 0)], nil
		case word == ";":
			if len(words) > 1 && words[0] == "package" {
				file.pkg = strings.Join(words[1:], "") + "."
			}
			words = nil
		default:
			words = appendWord(words, word)
		}
	}
	return file
}

// appendWord makes one word of an annotation, such as "@Test" of @org.junit.Test.
func appendWord(words []string, word string) []string {
	last := len(words) - 1
	switch {
	case last >= 0 && words[last] == "@":
		words[last] += word
	case last >= 0 && word == "." && strings.HasPrefix(words[last], "@"):
		words[last] = "@"
	default:
		words = append(words, word)
	}
	return words
}

// declare records the type or the test that the words before a brace declare.
func (f *junitFile) declare(open []javaScope, words []string) javaScope {
	const maxNesting = 16
	if len(open) > maxNesting || slices.ContainsFunc(open, func(s javaScope) bool { return s.name == "" }) {
		return javaScope{}
	}
	for i, word := range words[:max(len(words)-1, 0)] {
		switch {
		case word == "class" || word == "interface":
			scope := javaScope{name: f.pkg + words[i+1], words: words}
			if len(open) > 0 {
				scope.name = open[len(open)-1].name + "$" + words[i+1]
			} else if slices.Contains(words, "extends") && !slices.Contains(words, "abstract") && strings.Contains(scope.name, "Test") {
				f.addClass(scope.name) // It may inherit all its tests.
			}
			return scope
		case words[i+1] == "(" && word[0] != '@' && len(open) > 0:
			f.addMethod(open, word, words[:i])
			return javaScope{}
		}
	}
	return javaScope{}
}

func (f *junitFile) addClass(name string) {
	if !slices.Contains(f.classes, name) {
		f.classes = append(f.classes, name)
	}
}

func (f *junitFile) addMethod(open []javaScope, name string, modifiers []string) {
	class := open[len(open)-1]
	has := func(words []string, wanted ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
	}
	isOldStyle := has(class.words, "TestCase") && strings.HasPrefix(name, "test") && has(modifiers, "public")
	isDisabled := func(s javaScope) bool { return has(s.words, "@Disabled", "@Ignore") }
	switch {
	case !has(modifiers, testAnnotations...) && !isOldStyle:
		return
	case isDisabled(javaScope{words: modifiers}) || slices.ContainsFunc(open, isDisabled):
		f.disabled++
		return
	case has(class.words, "abstract", "interface"):
		f.inherits = true
		return
	case has(modifiers, "static", "private"):
		f.fault = "the test " + name + " is static or private, so JUnit cannot run it; remove that word"
	case !f.isJUnit5 && (!has(modifiers, "public") || !has(class.words, "public")):
		f.fault = "JUnit 4 runs only public tests in a public class; make " + name + " and its class public"
	case len(open) > 1 && !has(class.words, "@Nested", "static"):
		f.fault = "the test " + name + " is in an inner class, which JUnit passes over; mark the class @Nested"
	}
	f.addClass(open[0].name)
	if f.isJUnit5 {
		f.addClass(class.name)
	}
	f.cases = append(f.cases, Case{class.name + "." + name, class.name + "." + name})
}

// countSkipped counts the test methods that are disabled, or that JUnit has left out of the listed cases.
func (f junitFile) countSkipped(listed []Case) int {
	isListed := map[string]bool{}
	for _, c := range listed {
		method, _, _ := strings.Cut(c.ID, "#")
		isListed[method] = true
	}
	return f.disabled + len(slices.DeleteFunc(slices.Clone(f.cases), func(c Case) bool { return isListed[c.ID] }))
}

// sortAndName puts cases in the order of the source, and drops the package and the first class from their names.
func (f junitFile) sortAndName(cases []Case) {
	place := map[string]int{}
	for i, c := range f.cases {
		place[c.ID] = i
	}
	placeOf := func(c Case) int {
		method, _, _ := strings.Cut(c.ID, "#")
		return place[method]
	}
	slices.SortStableFunc(cases, func(a, b Case) int { return cmp.Compare(placeOf(a), placeOf(b)) })
	for i, c := range cases {
		name := strings.ReplaceAll(c.Name, "$", ".")
		cases[i].Name = strings.TrimPrefix(strings.TrimPrefix(name, f.classes[0]+"."), f.pkg)
	}
}
