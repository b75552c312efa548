package problems

// This file reads the entries of "tests" that are sets of unit tests.

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

const maxTestFileSize = 1 << 20

var (
	testFileExtensions = map[Framework]string{Pytest: ".py", JUnit: ".java", GoTest: ".go"}
	pythonModule       = lazyregexp.New(`^[\pL_][\pL\pN_]*(?:\.[\pL_][\pL\pN_]*)*$`)
)

// setSuite adds the entry's suite, if it has one, to the problem, and makes the test stand for its cases.
func (l testList) setSuite(test *Test, spec yamlspec.Test) (err error) {
	if !spec.IsSuite() {
		return nil
	}
	if !reflect.ValueOf(test.Procedure).IsZero() {
		return errors.New(`unit tests do their own checking: remove the keys that say how a program is run or ` +
			`checked, and list any data files under the problem's "include"`)
	}
	suite, err := l.suite(spec)
	if err != nil {
		return err
	}
	if !spec.Name.IsSet() && len(suite.Files) > 0 {
		test.Name = strings.TrimSuffix(suite.Files[0].Name, path.Ext(suite.Files[0].Name))
	}
	for _, name := range slices.Sorted(maps.Keys(spec.Weights)) {
		spec.Points = spec.Weights[name]
		if _, err := l.weight(spec); err != nil {
			return err
		}
		if test.CaseWeights == nil {
			test.CaseWeights = map[string]float64{}
		}
		test.CaseWeights[name] = spec.Points.Value
	}
	suite.Name = test.Name
	test.Answer = textData("")
	test.Procedure = Procedure{Suite: suite.Name}
	l.problem.Suites = append(l.problem.Suites, suite)
	return nil
}

func (l testList) suite(spec yamlspec.Test) (suite Suite, err error) {
	suite.Modules = spec.Modules.Value
	for _, name := range suite.Modules {
		if !pythonModule.MatchString(name) || strings.HasSuffix(name, ".py") {
			return suite, spec.Modules.Pos.Errorf(
				"%.40q is not a module's name: write it as after import, such as stats or shop.cart, with no .py", name)
		}
	}
	if spec.Suite.IsSet() {
		suite = Suite{Framework: XMLReport, Command: spec.Suite.Value, Report: spec.Report.Value, Cases: spec.Cases.Value}
		if suite.Report = path.Clean(suite.Report); !isValidTestName(suite.Report) {
			return suite, spec.Report.Pos.Errorf("%.80q is not in the command's folder: give a relative path", suite.Report)
		}
		if l.problem.Reference == nil && len(suite.Cases) == 0 {
			return suite, errors.New(`nothing says which cases the command has: give the problem a "reference", ` +
				`or list their names under "cases"`)
		}
		return suite, spec.Suite.Pos.Wrap(checkArguments(slices.Concat(suite.Command, suite.Cases)))
	}
	files := map[Framework]strictyaml.At[string]{Pytest: spec.Pytest, JUnit: spec.JUnit, GoTest: spec.GoTest}
	for framework, written := range files {
		if written.IsSet() { // Only one is.
			suite.Framework = framework
			suite.Files, err = l.suiteFiles(framework, written)
			err = written.Pos.Wrap(err)
		}
	}
	return suite, err
}

// suiteFiles reads a test file, and for pytest the conftest.py beside it.
func (l testList) suiteFiles(framework Framework, written strictyaml.At[string]) (files []File, err error) {
	file, err := l.resolve(written)
	if err != nil {
		return nil, err
	}
	if extension := testFileExtensions[framework]; path.Ext(file.Base()) != extension {
		return nil, fmt.Errorf("%q takes one file whose name ends in %s: name the test file", framework, extension)
	}
	data, err := file.ReadAtMost(maxTestFileSize + 1)
	if err == nil && len(data) > maxTestFileSize {
		err = fmt.Errorf("%s is over the limit of %s for a test file: split it", file, units.FormatSize(maxTestFileSize))
	}
	files = []File{{Name: file.Base(), Data: data}}
	if settings := file.Dir().Join("conftest.py"); framework == Pytest && settings.Exists() {
		more, readErr := readFiles(settings)
		files, err = append(files, more...), cmp.Or(err, readErr)
	}
	return files, err
}

// waiveMain gives a problem that has only unit tests a build that does nothing, as each suite builds the submission
// in its own way. As with any problem's own build, a submission is then taken whole, and needs no main.
func waiveMain(p *Problem) {
	if p.HasOnlySuites() && p.Build == nil {
		p.Build = &Build{Command: []string{"true"}, Run: []string{"true"}}
	}
}
