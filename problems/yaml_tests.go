package problems

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/testfolder"
	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

const maxTestName = 200

// testList gathers the tests of one problem.
type testList struct {
	yamlLoader
	problem   *Problem
	generator *Program
	// manyFolders is set when several folders give tests, whose names may then clash.
	manyFolders bool
	// lines holds the line that gave each name.
	lines map[string]int
	// groups are the names of the declared groups.
	groups []string
	// fileBytes is the size of the files that the tests so far give and expect.
	fileBytes *int
	// checkedGroups are those that have "memcheck".
	checkedGroups []string
	// originals gives, for each copy of a secret test in a further group, the name of that test.
	originals map[string]string
}

func (l yamlLoader) addTests(p *Problem, spec yamlspec.Problem) error {
	if len(spec.Tests.Value) == 0 {
		return cmp.Or(spec.Tests.Pos, spec.ID.Pos).
			Errorf(`problem %q has no tests: under "tests", list one with input, dir or generate`, p.ID)
	}
	generator, err := l.program(spec.Generator)
	if err != nil {
		return err
	}
	folders := 0
	for _, entry := range spec.Tests.Value {
		if entry.Value.Dir.IsSet() {
			folders++
		}
	}
	list := testList{
		yamlLoader:    l,
		problem:       p,
		generator:     generator,
		manyFolders:   folders > 1,
		lines:         map[string]int{},
		groups:        groupNames(p.Groups),
		fileBytes:     new(int),
		checkedGroups: checkedGroups(spec.Groups),
		originals:     map[string]string{},
	}
	for i, entry := range spec.Tests.Value {
		first := len(p.Tests)
		if err := list.addEntry(entry, i+1); err != nil {
			return entry.Pos.Wrap(err)
		}
		if err := list.addToGroups(first, entry.Value); err != nil {
			return err
		}
		if err := setFeedback(p.Tests[first:], entry.Value); err != nil {
			return err
		}
	}
	if err := inheritFeedback(p.Tests, spec.Groups); err != nil {
		return err
	}
	list.hideSharedTests()
	setGroupValidators(p, spec.Groups)
	waiveMain(p)
	return cmp.Or(setTestPoints(p, spec.Groups), checkWeights(p, spec))
}

// answersOptional reports whether the problem can do without stored answers.
func (l testList) answersOptional() bool {
	return l.problem.Reference != nil || l.problem.Interactor != nil
}

func missingAnswer(test string, isRandom bool) error {
	if isRandom {
		return fmt.Errorf(`test %q is random, so it has no answer: give the problem a "reference" to compute it`, test)
	}
	return fmt.Errorf(`test %q has no answer: give it an "answer", or give the problem a "reference" to compute it`, test)
}

func (l testList) addEntry(entry strictyaml.At[yamlspec.Test], number int) error {
	spec := entry.Value
	if err := spec.CheckKeys(); err != nil {
		return err
	}
	if err := checkGroupName(spec.Group.At, l.groups); err != nil {
		return err
	}
	procedure, err := l.procedure(spec)
	if err == nil {
		procedure.Memcheck, err = l.memcheck(spec)
	}
	if err != nil {
		return err
	}
	weight, err := l.weight(spec)
	if err != nil {
		return err
	}
	if spec.Dir.IsSet() {
		return spec.Dir.Pos.Wrap(l.addFolder(spec, procedure, weight))
	}
	if err := l.checkInlinePattern(procedure, spec.Answer); err != nil {
		return err
	}
	l.warnIfPath("input", spec.Input, entry.Pos)
	l.warnIfPath("answer", spec.Answer, entry.Pos)
	l.warnIfNewlineForgotten(procedure, spec.Answer)
	test := Test{
		Name:      cmp.Or(spec.Name.Value, fmt.Sprintf("test-%d", number)),
		Sample:    spec.Sample != nil && *spec.Sample,
		Input:     inlineData(spec.Input),
		Answer:    inlineData(spec.Answer),
		Group:     spec.Group.Value,
		Weight:    weight,
		Procedure: procedure,
	}
	if test.Input == nil && !spec.Generate.IsSet() {
		test.Input = textData("")
	}
	if err := l.setSuite(&test, spec); err != nil {
		return err
	}
	if test.Answer == nil && l.leavesOutputUnchecked(spec) {
		test.ignoreOutput()
	}
	if err := l.setCall(&test, spec); err != nil {
		return err
	}
	if test.Answer == nil && !l.answersOptional() {
		return missingAnswer(test.Name, spec.Random != nil)
	}
	return l.addWithInputs(test, entry)
}

// addWithInputs adds a test, or one for each of its seeds.
func (l testList) addWithInputs(template Test, entry strictyaml.At[yamlspec.Test]) error {
	tests, err := l.withInputs(template, entry.Value)
	if err != nil {
		return err
	}
	at := cmp.Or(entry.Value.Name.Pos, entry.Pos)
	for _, test := range tests {
		if !isValidTestName(template.Name) || !isValidTestName(test.Name) {
			return at.Errorf("bad test name %.40q: use up to %d bytes that would do as a relative file name",
				test.Name, maxTestName)
		}
		if err := l.add(test, at); err != nil {
			return err
		}
	}
	return nil
}

// inlineData returns nil if the key was absent.
func inlineData(inline yamlspec.Inline) Data {
	if inline.Text == nil {
		return nil
	}
	return textData(*inline.Text)
}

func isValidTestName(name string) bool {
	return len(name) <= maxTestName && name != "." && fs.ValidPath(name) && filetree.Printable(name) == name
}

func checkArguments(args []string) error {
	const maxBytes = 128 << 10 // Linux starts no program with a longer argument.
	if slices.ContainsFunc(args, func(arg string) bool { return len(arg) >= maxBytes }) {
		return errors.New("an argument is past the limit of 128 KiB: give the data in a file")
	}
	if slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, "\x00") }) {
		return errors.New("an argument holds a NUL, which no program can be given: remove it")
	}
	return nil
}

func (l testList) addFolder(spec yamlspec.Test, procedure Procedure, weight *float64) error {
	dir, err := l.resolve(spec.Dir)
	if err != nil {
		return err
	}
	tests, warnings, err := readTestFolder(dir, l.answersOptional() || l.leavesOutputUnchecked(spec))
	if err != nil {
		return err
	}
	l.problem.Warnings = append(l.problem.Warnings, warnings...)
	hasAnswers := slices.ContainsFunc(tests, func(test Test) bool { return test.Answer != nil })
	for _, test := range tests {
		test.Group = spec.Group.Value
		test.Procedure = procedure
		test.Weight = weight
		if test.Answer == nil && l.leavesOutputUnchecked(spec) {
			test.ignoreOutput()
			if hasAnswers && !spec.IgnoreOutput {
				warning := spec.Dir.Pos.Errorf("test %q has no answer, so its output is not checked", test.Name)
				l.problem.Warnings = append(l.problem.Warnings, warning.Error())
			}
		}
		test.Sample = test.Sample || testfolder.IsSampleFolder(dir.Base())
		if spec.Sample != nil {
			test.Sample = *spec.Sample
		}
		if l.manyFolders {
			test.Name = filetree.Printable(dir.Base()) + "/" + test.Name
		}
		if err := l.add(test, spec.Dir.Pos); err != nil {
			return err
		}
	}
	return nil
}

func (l testList) add(test Test, at strictyaml.Position) error {
	if first, taken := l.lines[test.Name]; taken {
		return at.Errorf("duplicate test name %q, first given on line %d: rename one of the tests", test.Name, first)
	}
	if err := cmp.Or(l.assignGroup(&test), l.checkPattern(test)); err != nil {
		return at.Wrap(err)
	}
	*l.fileBytes += test.Procedure.fileBytes()
	if err := checkTestFileBytes(*l.fileBytes); err != nil {
		return at.Wrap(err)
	}
	if !test.Procedure.Call {
		checker := test.Procedure.CheckerOr(l.problem.Checker)
		test.Input = cleanedFor(checker, test.Input)
		test.Answer = cleanedFor(checker, test.Answer)
	}
	l.lines[test.Name] = at.Line
	l.problem.Tests = append(l.problem.Tests, test)
	return nil
}
