package build

// This file decides which files a run finds in its working folder.

import (
	"path/filepath"
	"slices"

	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/judge/internal/repair"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// dataDir is the folder of a program's cache entry that holds its starting files.
const dataDir = "data"

// startingFiles returns the data files with which each run of the program starts. Where two have one name,
// the problem's wins.
func startingFiles(
	l *language.Language, program problems.Program, layout language.Layout,
) (files []problems.File, notes []string) {
	own, files := l.DataFiles(program)
	if len(own)+len(files) == 0 || layout.Build != nil {
		return nil, nil
	}
	codeIn := func(files []problems.File) []problems.File {
		return slices.DeleteFunc(slices.Clone(files), func(file problems.File) bool {
			return !l.IsCode(file.Name) && layout.Interpreter == "" // A script is the layout's only file.
		})
	}
	code := codeIn(layout.Files)
	// A submitted file must not take a name by which the problem's code opens the problem's data.
	files, forProblem := repair.DataNames(files, codeIn(layout.IncludedFiles()))
	own, leftOut := repair.WithoutTrialInputs(own, code)
	for _, file := range slices.Concat(own, repair.BesideSources(l, own, program.Files)) {
		if language.CanAdd(files, file.Name) {
			files = append(files, file)
		}
	}
	files, copied := repair.DataNames(files, code)
	return files, slices.Concat(forProblem, leftOut, copied)
}

// startingDir is where, in the program's cache entry, the starting files lie. A folder with its own scripts
// starts with all that it has built, as its script may look for any of it.
func (p *Built) startingDir(entry string) string {
	if p.layout.Scripted {
		return filepath.Join(entry, programDir)
	}
	return filepath.Join(entry, dataDir)
}

// diskUse is an upper bound on the space that copies of the files take. It is 0 only for no files.
func diskUse(files []problems.File) (size int64) {
	const largestPage = 64 << 10
	for _, file := range files {
		size += int64(len(file.Data)) + largestPage
	}
	return size
}

// Spec describes a run of the program, which starts with fresh copies of its data files. The caller sets its
// streams.
func (p *Built) Spec(limits sandbox.Limits, args ...string) sandbox.Spec {
	spec := p.ToolSpec(limits, args...)
	if p.dataSize > 0 {
		spec.CopyIn = p.startingDir(p.entry.Dir)
		spec.Limits.Disk += p.dataSize // The limit is on what the run writes.
	}
	return spec
}
