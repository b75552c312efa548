package language

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/files/filekind"
	"github.com/onlinejudge/onlinejudge/problems"
)

// DataFiles returns the files that are not code: the program's own, and those that its problem includes.
func (l *Language) DataFiles(program problems.Program) (own, included []problems.File) {
	isCode := func(file problems.File) bool {
		return l.IsCode(file.Name) || filekind.ManifestFor(file.Name) != nil
	}
	if _, own = l.splitOffData(program); len(own) == 0 && len(program.Files) > 1 && l.ID != Executable {
		own = slices.DeleteFunc(slices.Clone(program.Files), isCode)
	}
	return own, slices.DeleteFunc(slices.Clone(l.included(program)), isCode)
}

// splitOffData parts a program whose code is one script or executable, with none of the language's extensions,
// from the files beside it. It returns any other program whole.
func (l *Language) splitOffData(program problems.Program) (problems.Program, []problems.File) {
	i := onlyRunnable(program.Files)
	if i < 0 || slices.ContainsFunc(program.Files, func(file problems.File) bool {
		return l.compiles(file.Name) || file.Name == BuildScript || file.Name == RunScript
	}) {
		return program, nil
	}
	data := slices.Delete(slices.Clone(program.Files), i, i+1)
	program.Files = program.Files[i : i+1]
	return program, data
}

// onlyRunnable returns the index of the one file that is a script or an executable, or else -1.
func onlyRunnable(files []problems.File) int {
	isRunnable := func(file problems.File) bool {
		binary := inspect(file.Data)
		return binary != nil && binary.check(file.Name) == nil || interpreterOf(file.Data) != ""
	}
	i := slices.IndexFunc(files, isRunnable)
	if slices.ContainsFunc(files[i+1:], isRunnable) {
		return -1
	}
	return i
}

// isOnlyCode reports whether the file at index is the program's only code, so that all others are data.
func (l *Language) isOnlyCode(files []problems.File, index int) bool {
	isCode := func(file problems.File) bool { return l.IsCode(file.Name) }
	return len(files) == 1 ||
		l.claims(files[index].Name) && !slices.ContainsFunc(files[:index], isCode) &&
			!slices.ContainsFunc(files[index+1:], isCode)
}

// IsCode reports whether the file is a source or a header.
func (l *Language) IsCode(name string) bool {
	return l.compiles(name) || filekind.IsHeader(name)
}

// IsC reports whether the language is C or C++.
func (l *Language) IsC() bool { return l.compiles(".c") }

// CanAdd reports whether a file of that name can be written beside the others, inside their folder.
func CanAdd(files []problems.File, name string) bool {
	return isPlainPath(name) &&
		!slices.ContainsFunc(files, func(file problems.File) bool { return pathsConflict(file.Name, name) })
}
