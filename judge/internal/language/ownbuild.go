package language

// This file lays out a program whose problem has its own build command, such as make.

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/filekind"
	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/problems"
)

var (
	// makefileNames are those that make looks for.
	makefileNames = []string{"GNUmakefile", "makefile", "Makefile"}
	// outputExtensions are those of a compiler's output.
	outputExtensions = []string{".o", ".obj", ".a", ".so", ".gch", ".pch", ".class"}
	// namedSource matches the name of a source or of an object file, and captures its stem and its extension.
	namedSource = lazyregexp.New(`(?:^|[\s=:])(\w[\w-]*)(\.\w+)\b`)
)

// arrangeForBuild keeps the files under their own names, and leaves out all that an earlier build has made.
func (l *Language) arrangeForBuild(program problems.Program, encoding string) (Layout, error) {
	layout := Layout{Renamed: map[string]string{}, Scripted: true, Build: program.Build}
	included := l.included(program)
	if err := checkNames(program, included); err != nil {
		return layout, err
	}
	hasMakefile := slices.ContainsFunc(included, isMakefile)
	for _, file := range program.Files {
		if len(program.Files) == 1 && !isPlainPath(file.Name) {
			file.Name = path.Base(file.Name)
		}
		if isPlainPath(file.Name) && !isStale(file, program) && (!hasMakefile || !isMakefile(file)) {
			layout.Files = append(layout.Files, file)
		}
	}
	if !hasMakefile && !slices.ContainsFunc(layout.Files, isMakefile) {
		// Editors on Windows add the extension, and some course sites insist on one.
		isSavedAsText := func(file problems.File) bool { return strings.EqualFold(file.Name, "Makefile.txt") }
		if i := slices.IndexFunc(layout.Files, isSavedAsText); i >= 0 {
			layout.rename(i, "Makefile")
		}
	}
	l.nameForBuild(&layout, included)
	layout.overlay(included)
	layout.replaced = nil
	for i, file := range layout.Files {
		if slices.Contains(makefileNames, path.Base(file.Name)) || path.Ext(file.Name) == ".mk" ||
			interpreterOf(file.Data) != "" {
			layout.Files[i].Data = textenc.CleanBytes(file.Data)
		}
	}
	return layout, l.transcode(&layout, encoding)
}

func isMakefile(file problems.File) bool { return slices.Contains(makefileNames, file.Name) }

// Makefile returns the name of the file that make would read, or "", and whether it is the problem's.
func (l Layout) Makefile() (name string, isIncluded bool) {
	for _, name := range makefileNames {
		if hasFile(l.Files, name) {
			return name, l.isIncluded(name)
		}
	}
	return "", false
}

// isStale reports whether a submitted file is the output of an earlier build, which make would take as up to date.
func isStale(file problems.File, program problems.Program) bool {
	isRun := slices.ContainsFunc(program.Build.Run, func(word string) bool { return path.Clean(word) == file.Name })
	extension := strings.ToLower(path.Ext(file.Name))
	switch {
	case slices.Contains(outputExtensions, extension):
		return true
	case extension == ".d": // a list of the headers on the student's own machine
		return bytes.Contains(file.Data, []byte(".o:"))
	case inspect(file.Data) != nil:
		return isRun || !bytes.HasPrefix(file.Data, []byte("PK")) // An archive may be a library or data.
	case path.Clean(program.Build.Run[0]) != file.Name:
		return false
	}
	// A script is a source, unless it is a copy of one such as prog.py.
	return interpreterOf(file.Data) == "" || slices.ContainsFunc(program.Files, func(other problems.File) bool {
		return other.Name != file.Name && stemOf(other.Name) == path.Base(file.Name)
	})
}

// nameForBuild gives a lone source the name that the problem's Makefile or commands ask for, if they ask for
// just one file that the problem lacks.
func (l *Language) nameForBuild(layout *Layout, included []problems.File) {
	if len(layout.Files) != 1 || !l.claims(layout.Files[0].Name) {
		return
	}
	text := strings.Join(slices.Concat(layout.Build.Command, layout.Build.Run), " ")
	if i := slices.IndexFunc(included, isMakefile); i >= 0 {
		text += "\n" + hashComment.ReplaceAllString(string(textenc.CleanBytes(included[i].Data)), "")
	}
	wanted := map[string]string{} // by stem
	for _, match := range namedSource.FindAllStringSubmatch(text, -1) {
		stem, extension := match[1], match[2]
		switch {
		case slices.ContainsFunc(included, func(f problems.File) bool {
			return stemOf(f.Name) == stem && !filekind.IsHeader(f.Name)
		}):
		case l.claims(extension):
			wanted[stem] = stem + extension
		case extension == ".o" && wanted[stem] == "":
			wanted[stem] = stem + path.Ext(layout.Files[0].Name)
		}
	}
	for _, name := range wanted {
		if len(wanted) == 1 {
			layout.rename(0, name)
		}
	}
}

// mainLanguage returns the language of a project that may have scripts beside its sources: the one with the
// most files, a compiled one before any other. It returns nil if no file is in a known language.
func (r Registry) mainLanguage(files []problems.File) *Language {
	counts := map[*Language]int{}
	var best *Language
	for _, file := range files {
		l := r.byExtension(file.Name)
		if l == nil {
			continue
		}
		counts[l]++
		if len(l.Interpreters) == 0 {
			counts[l] += len(files)
		}
		if counts[l] > counts[best] {
			best = l
		}
	}
	return best
}
