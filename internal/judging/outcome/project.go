package outcome

// This file recognises a compile error that the author's own tools would not have met, as they build other files,
// or build them in another way.

import (
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/problems"
)

var (
	// errorInFile captures the file that GCC, Clang or javac reports an error in.
	errorInFile = lazyregexp.New(`(?m)^(?:\./)?([^:\n]+):\d+(?::\d+)?: (?:fatal )?error`)
	// copyName matches what Windows, macOS and browsers call the copy of a source.
	copyName = lazyregexp.New(`(?: - [^\s.]+| copy(?: \d+)?| ?\(\d+\))\.(?:c|cc|cpp|cxx|java)$`)
)

// clashingCopy returns the name of a source that looks like the copy of another, if something is defined twice.
func (f failure) clashingCopy() string {
	if !strings.Contains(f.errors, "multiple definition of") && !strings.Contains(f.errors, "duplicate class") {
		return ""
	}
	for _, file := range f.program.Files {
		original := copyName.ReplaceAllString(file.Name, path.Ext(file.Name))
		if original != file.Name && f.hasFile(original) {
			return file.Name
		}
	}
	return ""
}

// brokenUnusedFile returns the first file with a compile error, if main needs none of the files that have one.
func (f failure) brokenUnusedFile() string {
	matches := errorInFile.FindAllStringSubmatch(f.errors, -1)
	if f.report.Verdict != problems.CE || len(matches) == 0 {
		return ""
	}
	unused := upload.Unused(f.program)
	if slices.ContainsFunc(matches, func(match []string) bool { return !slices.Contains(unused, match[1]) }) {
		return ""
	}
	return matches[0][1]
}

func (f failure) hasFile(name string) bool {
	return slices.ContainsFunc(f.program.Files, func(file problems.File) bool { return file.Name == name })
}

// isCBesideCPP reports whether the C source was compiled as C++ for the sake of other files.
func (f failure) isCBesideCPP(name string) bool { return len(f.program.Files) > 1 && f.hasFile(name) }
