package language

// This file lays a problem's files, such as a grader, over a submission's.

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/problems"
)

var (
	// fileImport matches C's quoted includes, Rust's modules and includes, and JavaScript's relative imports.
	fileImport = lazyregexp.New(`(?m)^\s*#\s*include\s*"([\w./+-]+)"|` +
		`^\s*(?:pub\s+)?mod\s+(\w+)\s*;|\binclude!\("([\w.-]+)"|` +
		`(?:require\(|import\(|from)\s*["']\./([\w.-]+)["']`)
	// moduleImport matches Python's imports.
	moduleImport = lazyregexp.New(`(?m)^\s*from\s+(\w+)\s+import\b|(?:^|;)\s*import\s+([\w, \t]+)`)
	// libraryModules are what a Python driver may import that is surely not the submission.
	libraryModules = strings.Fields(`__future__ abc argparse array ast atexit base64 bisect builtins collections
		contextlib copy ctypes dataclasses datetime decimal enum fractions functools gc hashlib heapq importlib
		inspect io itertools json logging math numpy operator os pathlib pickle queue random re resource secrets
		signal statistics string struct subprocess sys threading time traceback types typing unittest warnings zlib`)
)

// included returns the files that the program's problem adds for this language.
func (l *Language) included(program problems.Program) []problems.File {
	for _, id := range []string{l.ID, l.VariantOf, "default"} {
		if files, ok := program.Include[id]; ok && id != "" {
			return files
		}
	}
	return nil
}

// overlay adds the problem's files, and removes the submitted files whose paths conflict with them.
func (l *Layout) overlay(files []problems.File) {
	l.replaced = slices.DeleteFunc(slices.Clone(l.Files), func(own problems.File) bool {
		return !slices.ContainsFunc(files, func(file problems.File) bool {
			return file.Name == own.Name && !bytes.Equal(file.Data, own.Data)
		})
	})
	l.Files = slices.DeleteFunc(l.Files, func(own problems.File) bool {
		return slices.ContainsFunc(files, func(file problems.File) bool { return pathsConflict(own.Name, file.Name) })
	})
	l.own = len(l.Files)
	l.Files = append(l.Files, files...)
}

// moveBesideIncluded moves the files of a folder such as src to the top, if the included files look for one
// of them there.
func (l *Language) moveBesideIncluded(layout *Layout, included []problems.File) {
	folder := l.wantedFolder(*layout, included)
	for i, file := range layout.Files {
		if name, inside := strings.CutPrefix(file.Name, folder+"/"); inside && l.claims(name) {
			layout.rename(i, name)
		}
	}
}

// wantedFolder returns the folder of the submitted source that the included files need beside them, or else "".
func (l *Language) wantedFolder(layout Layout, included []problems.File) string {
	for _, file := range included {
		if !l.claims(file.Name) || path.Dir(file.Name) != "." {
			continue
		}
		for _, name := range l.imports(file.Data, path.Ext(file.Name)) {
			isBeside := hasFile(included, name) || hasFile(layout.Files, name) || hasFile(layout.Files, stemOf(name))
			if found := layout.named(name); len(found) > 0 && l.claims(name) && !isBeside {
				return path.Dir(found[0])
			}
		}
		if l.Conventions == GoConventions && goMainPackage.Match(file.Data) {
			return layout.goMainFolder()
		}
	}
	return ""
}

func (l Layout) isIncluded(source string) bool {
	return hasFile(l.Files[l.own:], strings.TrimPrefix(source, "./"))
}

func hasFile(files []problems.File, name string) bool {
	return slices.ContainsFunc(files, func(file problems.File) bool { return isAtOrBelow(file.Name, name) })
}

// nameForIncluded names a single submitted file as the included files import it. The name is never that of
// an included file.
func (l *Language) nameForIncluded(included []problems.File, submitted, extension string) string {
	var wanted []string
	for _, file := range included {
		if l.IsCode(file.Name) {
			wanted = append(wanted, l.imports(file.Data, extension)...)
		}
	}
	wanted = slices.DeleteFunc(wanted, func(name string) bool {
		return hasFile(included, name) || hasFile(included, stemOf(name)) || !l.claims(name) && name != submitted ||
			!isPlainPath(name) || strings.Contains(name, "/")
	})
	for _, likely := range []string{submitted, "solution" + extension, "submission" + extension} {
		if slices.Contains(wanted, likely) {
			return likely
		}
	}
	if len(wanted) > 0 {
		return wanted[len(wanted)-1] // libraries are imported first
	}
	name := "submission" + extension
	for hasFile(included, name) {
		name = "my_" + name
	}
	return name
}

// imports lists the local files that a source imports or includes.
func (l *Language) imports(source []byte, extension string) (names []string) {
	for _, match := range fileImport.FindAllSubmatch(source, -1) {
		name := string(slices.Concat(match[1:]...))
		if match[1] == nil && path.Ext(name) == "" {
			name += extension
		}
		names = append(names, name)
	}
	if !l.claims(".py") {
		return names
	}
	for _, match := range moduleImport.FindAllSubmatch(source, -1) {
		for clause := range strings.SplitSeq(string(slices.Concat(match[1:]...)), ",") {
			if words := strings.Fields(clause); len(words) > 0 && !slices.Contains(libraryModules, words[0]) {
				names = append(names, words[0]+".py")
			}
		}
	}
	return names
}

// importsAny reports whether a source imports one of the files.
func (l *Language) importsAny(source problems.File, files []problems.File) bool {
	return slices.ContainsFunc(l.imports(source.Data, path.Ext(source.Name)), func(name string) bool {
		return hasFile(files, name)
	})
}

// drivers lists the included sources that start the program: one named main,
// else those that import the submission and that it does not import.
func (l *Language) drivers(layout *Layout) (found []string) {
	own := layout.Files[:layout.own]
	for _, file := range layout.Files[layout.own:] {
		isImported := func(by problems.File) bool { return l.importsAny(by, []problems.File{file}) }
		switch stem := strings.ToLower(strings.TrimSuffix(file.Name, path.Ext(file.Name))); {
		case !l.claims(file.Name):
		case stem == "main" || stem == "__main__":
			return []string{"./" + file.Name}
		case l.importsAny(file, own) && !slices.ContainsFunc(own, isImported):
			found = append(found, "./"+file.Name)
		}
	}
	return found
}

// dropIncludedSources keeps a C or C++ source that another #includes from being compiled twice.
func (l *Language) dropIncludedSources(layout *Layout) {
	if !l.compiles(".c") || len(layout.Sources) < 2 {
		return
	}
	var textuallyIncluded []string
	for _, file := range layout.Files {
		if !l.IsCode(file.Name) {
			continue
		}
		for _, name := range l.imports(file.Data, "") {
			// A submission cannot drop a grader by naming it.
			source := "./" + path.Join(path.Dir(file.Name), name)
			mayDrop := layout.isIncluded(file.Name) || !layout.isIncluded(source) || isLibrary(layout, source)
			if source != "./"+file.Name && mayDrop {
				textuallyIncluded = append(textuallyIncluded, source)
			}
		}
	}
	rest := slices.DeleteFunc(slices.Clone(layout.Sources), func(source string) bool {
		return slices.Contains(textuallyIncluded, source)
	})
	if len(rest) > 0 {
		layout.Sources = rest
	}
}

var cMain = lazyregexp.New(`\bmain\s*\(`)

func isLibrary(layout *Layout, source string) bool {
	return slices.Contains(layout.Sources, source) && !cMain.Match(layout.Data(source))
}
