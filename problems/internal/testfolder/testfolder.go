// Package testfolder finds the tests in a folder: NAME.in files with NAME.ans or NAME.out, or pairs such as
// input_1.txt and output_1.txt.
package testfolder

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// Test is the files of one test.
type Test struct {
	// Name is the path from the folder, without an extension.
	Name   string
	Sample bool
	Input  filetree.Path
	// Answer is nil if the test has no such file.
	Answer *filetree.Path
}

// testFiles are the files of one test.
type testFiles map[role]filetree.Path

// listing is the test files under a folder, by the name of their test.
type listing map[string]testFiles

// Read pairs the inputs and answers under root, in natural order. Names such as input_1.txt count only if the
// extensions alone give no sound set of tests, as such files often lie beside the tests for trying programs out.
func Read(root filetree.Path, answersOptional bool) (tests []Test, warnings []string, err error) {
	var files []filetree.Entry
	err = filetree.Walker{Visit: func(file filetree.Entry) error {
		files = append(files, file)
		return nil
	}}.Walk(root)
	if err != nil {
		return nil, nil, err
	}
	plain, err := list(files, byExtension)
	if err != nil {
		return nil, nil, err
	}
	worded, wordedErr := list(files, byWords)
	tests, warnings, err = plain.tests(answersOptional)
	switch {
	case len(tests) > 0:
		return tests, slices.Concat(ignoredFiles(files, worded), warnings), nil
	case err != nil && wordedErr == nil && worded.pairs() <= plain.pairs():
		return nil, nil, err
	case wordedErr != nil:
		return nil, nil, cmp.Or(err, wordedErr)
	}
	if tests, warnings, err = worded.tests(answersOptional); len(tests) == 0 && err == nil {
		err = fmt.Errorf("%s holds no tests: add files named NAME.in, each with NAME.ans or NAME.out, "+
			"or pairs such as input_1.txt and output_1.txt", root)
	}
	return tests, warnings, err
}

// list groups the files that are test files by that naming.
func list(files []filetree.Entry, names naming) (listing, error) {
	found := listing{}
	for _, file := range files {
		name, as := names(file.Name)
		if as == "" {
			continue
		}
		if other, taken := found[name][as]; taken {
			if strings.EqualFold(other.String(), file.String()) {
				return nil, fmt.Errorf("%s and %s differ only in letter case: remove one", other, file)
			}
			return nil, fmt.Errorf("%s and %s are the same file of one test: rename or remove one", other, file)
		}
		if err := file.CheckFile(); err != nil {
			return nil, err
		}
		if found[name] == nil {
			found[name] = testFiles{}
		}
		found[name][as] = file.Path
	}
	return found, nil
}

func (f testFiles) isPair() bool {
	_, hasInput := f[roleInput]
	return hasInput && len(f) > 1
}

// pairs counts the tests that have both an input and an answer.
func (l listing) pairs() (count int) {
	for _, files := range l {
		if files.isPair() {
			count++
		}
	}
	return count
}

func (l listing) tests(answersOptional bool) (tests []Test, warnings []string, err error) {
	for _, name := range slices.SortedFunc(maps.Keys(l), filetree.CompareNatural) {
		files := l[name]
		input, hasInput := files[roleInput]
		answer, hasAnswer := files[roleAnswer]
		if out, hasOut := files[roleOutput]; hasOut && hasAnswer {
			warnings = append(warnings, fmt.Sprintf("%s is ignored: %s is the answer", out, answer))
		} else if hasOut {
			answer, hasAnswer = out, true
		}
		test := Test{Name: filetree.Printable(name), Sample: isSampleName(name), Input: input}
		switch {
		case !hasInput && isCompilerOutput(answer):
			continue
		case !hasInput:
			return nil, nil, fmt.Errorf("%s has no input: add %s, or remove it%s",
				answer, l.describeMissing(name, answer, roleInput), l.similarNameHint(name))
		case hasAnswer:
			test.Answer = &answer
		case !answersOptional:
			return nil, nil, fmt.Errorf("%s has no answer: add %s, or name a reference in problems.yaml%s",
				input, l.describeMissing(name, input, roleAnswer), l.similarNameHint(name))
		}
		tests = append(tests, test)
	}
	return tests, warnings, nil
}

func isSampleName(name string) bool {
	folders := strings.Split(path.Dir(name), "/")
	return strings.HasPrefix(strings.ToLower(path.Base(name)), "sample") ||
		slices.ContainsFunc(folders, IsSampleFolder)
}

// IsSampleFolder reports whether a folder of this name holds samples.
func IsSampleFolder(name string) bool {
	return strings.EqualFold(name, "sample") || strings.EqualFold(name, "samples")
}

// isCompilerOutput recognises the a.out that compiling beside the tests leaves.
func isCompilerOutput(file filetree.Path) bool {
	if file.Base() != "a.out" {
		return false
	}
	head, err := file.ReadAtMost(16)
	return err == nil && slices.Contains(head, 0)
}
