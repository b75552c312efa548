package language

// This file applies a problem's own compiler flags and jars.

import (
	"path"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems"
)

// ProblemFlags returns the flags that the program's problem has for this language.
func (l *Language) ProblemFlags(program problems.Program) []string {
	if flags, ok := program.Flags[l.ID]; ok || l.VariantOf == "" {
		return flags
	}
	return program.Flags[l.VariantOf]
}

// Jars lists the problem's jars, if the language runs on the JVM.
func (l *Language) Jars(layout Layout) (names []string) {
	if l.Conventions != JavaConventions && l.Conventions != KotlinConventions {
		return nil
	}
	for _, file := range layout.IncludedFiles() {
		if strings.EqualFold(path.Ext(file.Name), ".jar") {
			names = append(names, file.Name)
		}
	}
	return names
}

// IncludedFiles returns those of Files that are the problem's.
func (l Layout) IncludedFiles() []problems.File { return l.Files[l.own:] }
