// Package testfolder finds the tests in a folder of NAME.in files with NAME.ans or NAME.out.
package testfolder

import (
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

// testFiles are the files of one test, by lower-case extension.
type testFiles map[string]filetree.Path

// Read pairs the inputs and answers under root, in natural order.
func Read(root filetree.Path, answersOptional bool) (tests []Test, warnings []string, err error) {
	found, warnings, err := findTestFiles(root)
	if err != nil {
		return nil, nil, err
	}
	for _, stem := range slices.SortedFunc(maps.Keys(found), filetree.CompareNatural) {
		files := found[stem]
		base := filetree.Printable(path.Base(stem))
		input, hasInput := files[".in"]
		answer, hasAnswer := files[".ans"]
		if out, hasOut := files[".out"]; hasOut && hasAnswer {
			warnings = append(warnings, fmt.Sprintf("%s is ignored: %s is the answer", out, answer))
		} else if hasOut {
			answer, hasAnswer = out, true
		}
		test := Test{Name: filetree.Printable(stem), Sample: isSampleName(stem), Input: input}
		switch {
		case !hasInput && isCompilerOutput(answer):
			continue
		case !hasInput:
			return nil, nil, fmt.Errorf("%s has no input: add %s.in beside it, or remove it%s",
				answer, base, similarNameHint(found, stem))
		case hasAnswer:
			test.Answer = &answer
		case !answersOptional:
			return nil, nil, fmt.Errorf("%s has no answer: "+
				"add %s.ans or %s.out beside it, or name a reference in problems.yaml%s",
				input, base, base, similarNameHint(found, stem))
		}
		tests = append(tests, test)
	}
	if len(tests) == 0 {
		return nil, nil, fmt.Errorf("%s holds no tests: add files named NAME.in, each with NAME.ans or NAME.out%s",
			root, firstWarning(append(warnings, namingHints(root)...)))
	}
	return tests, warnings, nil
}

// findTestFiles groups the test files under root by their path without the extension.
func findTestFiles(root filetree.Path) (found map[string]testFiles, warnings []string, err error) {
	found = map[string]testFiles{}
	extensions := []string{".in", ".ans", ".out"}
	err = filetree.Walker{Visit: func(file filetree.Entry) error {
		ext := strings.ToLower(path.Ext(file.Name))
		stem := strings.TrimSuffix(file.Name, path.Ext(file.Name))
		if ext == ".txt" && filetree.HasExtension(stem, extensions...) {
			warnings = append(warnings, fmt.Sprintf("%s is ignored: drop the .txt from its name to make it a test file",
				file))
		}
		if !slices.Contains(extensions, ext) {
			return nil
		}
		if other, taken := found[stem][ext]; taken {
			return fmt.Errorf("%s and %s differ only in letter case: remove one", other, file)
		}
		if found[stem] == nil {
			found[stem] = testFiles{}
		}
		found[stem][ext] = file.Path
		return file.CheckFile()
	}}.Walk(root)
	return found, warnings, err
}

func firstWarning(warnings []string) string {
	if len(warnings) == 0 {
		return ""
	}
	return " (" + warnings[0] + ")"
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
