package problems

// This file deals with unit tests that are listed under "include", and not under "tests".

import (
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

// definesCase matches a unit test of each framework.
var definesCase = map[Framework]*lazyregexp.Regexp{
	Pytest: lazyregexp.New(`(?m)^class \w+\([\w.]*TestCase\)|^def test_`),
	JUnit:  lazyregexp.New(`@Test\b`),
	GoTest: lazyregexp.New(`(?m)^func Test\w*\(\w+ \*testing\.T\)`),
}

// warnOfIncludedCases warns of unit tests that are only included. Run as a program, they pass any submission
// that exits early, and fail one that prints.
func (p *Problem) warnOfIncludedCases(spec yamlspec.Include) {
	if len(p.Suites) > 0 {
		return
	}
	for _, language := range slices.Sorted(maps.Keys(spec)) {
		for _, file := range p.Include[language] {
			for framework, pattern := range definesCase {
				if path.Ext(file.Name) != testFileExtensions[framework] || !pattern.Match(file.Data) {
					continue
				}
				warning := spec[language].Pos.Errorf(`%.200q has unit tests, but as an included file its cases are `+
					`not marked, so marks may be wrong: move it from "include" to "tests", as in {%s: %.200[1]q}`,
					file.Name, framework)
				p.Warnings = append(p.Warnings, warning.Error())
			}
		}
	}
}

// adoptIncludedCases makes a suite of the only included file, if it has Python unit tests and the only test has
// no input and an empty answer. Such a problem can mean nothing else. It returns the tests to read.
func (p *Problem) adoptIncludedCases(spec yamlspec.Problem) []strictyaml.At[yamlspec.Test] {
	tests, files, paths := spec.Tests.Value, p.Include["python3"], spec.Include["python3"].Value
	if len(tests) != 1 || len(p.Include) != 1 || len(files) != 1 || len(paths) != 1 || p.Build != nil ||
		path.Ext(paths[0].Value) != ".py" || !definesCase[Pytest].Match(files[0].Data) {
		return tests
	}
	test := tests[0].Value
	suite := yamlspec.Test{Name: test.Name, Sample: test.Sample, Group: test.Group}
	plain := suite
	plain.Input, plain.Answer = test.Input, test.Answer
	if !reflect.DeepEqual(test, plain) || !isBlank(test.Input) || !isBlank(test.Answer) {
		return tests
	}
	suite.Pytest = paths[0]
	p.Include = nil
	warning := paths[0].Pos.Errorf(`%.200q has unit tests, which are marked case by case: `+
		`remove it from "include", and make the test {pytest: %.200[1]q}`, paths[0].Value)
	p.Warnings = append(p.Warnings, warning.Error())
	return []strictyaml.At[yamlspec.Test]{{Value: suite, Pos: tests[0].Pos}}
}

func isBlank(data yamlspec.Inline) bool {
	return data.Text != nil && strings.TrimSpace(*data.Text) == ""
}
