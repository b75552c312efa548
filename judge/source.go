package judge

// This file reads the submission's source, for the names that a problem forbids and the text that it prints.

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/compare"
	"github.com/onlinejudge/onlinejudge/judge/internal/forbid"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
)

// ownSources returns the submission's code in UTF-8, without the files that the problem includes.
// submitted gives the name of each file that was renamed.
func (t *judging) ownSources(l *language.Language) (files []problems.File, submitted map[string]string) {
	program := t.job.Program(t.job.Submission)
	files = program.Files
	if layout, err := l.Arrange(program, t.builder.Encoding); err == nil { // The build reports an error.
		files = layout.Files[:len(layout.Files)-len(layout.IncludedFiles())]
		submitted = layout.Renamed
	}
	code := l
	if cpp, err := t.builder.Languages.Find("cpp"); err == nil && program.Build != nil && l.IsC() {
		code = cpp // A Makefile may compile both C and C++.
	}
	return slices.DeleteFunc(slices.Clone(files), func(file problems.File) bool {
		isScript := l.ID == language.Executable && bytes.HasPrefix(file.Data, []byte("#!"))
		return !code.IsCode(file.Name) && !isScript
	}), submitted
}

// forbiddenUses returns a line for each forbidden name in the submission, in the form of a compiler's errors.
// Grading knows them by the words "is forbidden in this problem".
func (t *judging) forbiddenUses(l *language.Language) string {
	if len(t.job.Forbid) == 0 {
		return ""
	}
	files, submitted := t.ownSources(l)
	if len(files) == 0 && l.ID == language.Executable {
		return "this problem forbids some names, which cannot be checked in an executable: submit the source\n"
	}
	var log strings.Builder
	for _, file := range files {
		for _, use := range forbid.Find(t.job.Forbid, file.Name, string(file.Data)) {
			fmt.Fprintf(&log, "%s:%d: error: %q is forbidden in this problem: solve it without that\n",
				cmp.Or(submitted[file.Name], file.Name), use.Line, use.Name)
		}
	}
	return strings.ToValidUTF8(log.String(), "\uFFFD")
}

// readLiterals returns the text in the submission's strings. It is nil if there is no source to read.
func (t *judging) readLiterals() *compare.Literals {
	if t.submission == nil {
		return nil
	}
	files, _ := t.ownSources(t.submission.Language)
	return compare.ReadLiterals(files)
}
