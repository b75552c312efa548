package testfolder

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

var leadingZeros = regexp.MustCompile(`(^|\D)0+(\d)`)

// similarNameHint returns a hint that names the test's other file, if only letter case or leading zeros keep the
// two from pairing. Otherwise it returns "".
func (l listing) similarNameHint(stem string) string {
	loose := func(name string) string { return leadingZeros.ReplaceAllString(strings.ToLower(name), "$1$2") }
	_, isInput := l[stem][roleInput]
	for _, other := range slices.Sorted(maps.Keys(l)) {
		files := l[other]
		_, hasInput := files[roleInput]
		if hasInput == isInput || hasInput && len(files) > 1 || loose(other) != loose(stem) {
			continue
		}
		firstExtension := slices.Min(slices.Collect(maps.Keys(files)))
		return fmt.Sprintf(" (%s is close: give the two the same name before the extension)", files[firstExtension])
	}
	return ""
}

// describeMissing says what to name the file that the test lacks. has is the file that it has.
func (l listing) describeMissing(name string, has filetree.Path, missing role) string {
	for _, other := range slices.SortedFunc(maps.Keys(l), filetree.CompareNatural) {
		if files := l[other]; files.isPair() && !files.areSideBySide() {
			return fmt.Sprintf("one named in the manner of %s", files.fileAs(missing))
		}
	}
	base := filetree.Printable(path.Base(name))
	switch _, as := byExtension(has.Base()); {
	case as == "":
		return "the other file of a pair such as input_1.txt and output_1.txt"
	case missing == roleInput:
		return base + ".in beside it"
	}
	return fmt.Sprintf("%s.ans or %[1]s.out beside it", base)
}

// fileAs returns the file with that role. In place of an answer it may return the output.
func (f testFiles) fileAs(as role) filetree.Path {
	if file, found := f[as]; found {
		return file
	}
	return f[roleOutput]
}

// areSideBySide reports whether the files of a pair differ only in their extensions.
func (f testFiles) areSideBySide() bool {
	input, _ := byExtension(f[roleInput].String())
	answer, _ := byExtension(f.fileAs(roleAnswer).String())
	return input != "" && input == answer
}

// ignoredFiles warns of the files that look like tests, in a folder that is read by its extensions alone.
func ignoredFiles(files []filetree.Entry, worded listing) (warnings []string) {
	hasWarnedOfPair := false
	for _, file := range files {
		name, as := byWords(file.Name)
		if !filetree.HasExtension(file.Name, ".txt") {
			continue
		}
		if _, inner := byExtension(strings.TrimSuffix(file.Name, path.Ext(file.Name))); inner != "" {
			warnings = append(warnings, fmt.Sprintf("%s is ignored: drop the .txt from its name to make it a test file",
				file))
		} else if as == roleInput && worded[name].isPair() && !hasWarnedOfPair {
			hasWarnedOfPair = true
			warnings = append(warnings, fmt.Sprintf("%s and the files named like it are ignored, as the folder has "+
				".in files: name all its tests in one manner", file))
		}
	}
	return warnings
}
