package problems

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/polygon"
)

func polygonTestName(number int) string { return fmt.Sprintf("%02d", number) }

func (l *polygonLoader) readTests() error {
	if err := l.set.Normalize(); err != nil {
		return l.errorf("%w", err)
	}
	asksForGroup := l.checkerAsksForGroup()
	for i, spec := range l.set.Tests {
		test, lacking, err := l.readTest(spec, i+1)
		if err != nil {
			return err
		}
		if asksForGroup {
			test.CheckerArgs = l.testsetArgs(spec.Group)
		}
		if spec.Group != "" {
			test.Validators = slices.Clone(l.p.Validators)
			for i, validator := range test.Validators {
				if readsGroup(validator) {
					test.Validators[i].Args = l.testsetArgs(spec.Group)
				}
			}
		}
		l.p.Tests = append(l.p.Tests, test)
		l.missing = append(l.missing, lacking...)
	}
	return nil
}

// incompleteError drops the tests that lack a file, and the groups, which would score those that are left wrongly.
func (l *polygonLoader) incompleteError() error {
	l.p.Tests = slices.DeleteFunc(l.p.Tests, func(test Test) bool { return lacksInput(test) || l.lacksAnswer(test) })
	for i := range l.p.Tests {
		l.p.Tests[i].Group, l.p.Tests[i].Points = "", 0
	}
	l.p.Groups = nil
	return &missingTestsError{l.root, l.missing, "download the full package for Linux", l.p}
}

func lacksInput(test Test) bool { return test.Input == nil && test.Generator == nil }

// lacksAnswer reports whether the test has no answer, and none can be computed. The answer to an interactive test
// is what the interactor wrote, and no reference prints that.
func (l *polygonLoader) lacksAnswer(test Test) bool {
	return test.Answer == nil && (l.p.Reference == nil || l.p.Interactor != nil)
}

// readTest returns a test, and the names of its files that are absent and cannot be generated.
func (l *polygonLoader) readTest(spec polygon.Test, number int) (test Test, missing []string, err error) {
	test = Test{Name: polygonTestName(number), Sample: spec.Sample}
	input, answer := fmt.Sprintf(l.set.InputPattern, number), fmt.Sprintf(l.set.AnswerPattern, number)
	test.Input, err = l.findData(input)
	if err == nil && test.Input == nil {
		test.Generator, err = l.generator(spec)
	}
	if err == nil {
		test.Answer, err = l.findData(answer)
	}
	if lacksInput(test) {
		missing = append(missing, fmt.Sprintf("%q", input))
	}
	if l.lacksAnswer(test) {
		missing = append(missing, fmt.Sprintf("%q", answer))
	}
	return test, missing, err
}

// findData returns nil for a file that is absent.
func (l *polygonLoader) findData(written string) (Data, error) {
	file, err := l.resolve(written)
	if err != nil {
		return nil, err
	}
	if err = file.CheckFile(); err == nil {
		file, _, err = filetree.FindContents(file, "/"+file.Base())
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return fileData{file}, err
}

// generator returns nil unless the package holds a program that prints the test.
func (l *polygonLoader) generator(spec polygon.Test) (*Command, error) {
	words := spec.GeneratorWords()
	if words == nil {
		return nil, nil
	}
	name := words[0]
	if _, known := l.generators[name]; !known {
		at := slices.IndexFunc(l.spec.Executables, func(e polygon.Program) bool {
			base := path.Base(e.Source.Path)
			return name == base || name == strings.TrimSuffix(base, path.Ext(base))
		})
		if at < 0 {
			return nil, nil
		}
		tool, err := l.readTool("generator", l.spec.Executables[at].Source)
		if err != nil {
			return nil, err
		}
		l.generators[name] = tool.Program
	}
	return &Command{Program: l.generators[name], Args: words[1:]}, nil
}
