package language

// This file finds the main package of a Go program, and reads its go.mod.

import (
	"bytes"
	"go/build"
	"go/version"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/problems"
)

// GoLanguageFlag starts the flag that chooses a version of Go, such as -lang=go1.21.
const GoLanguageFlag = "-lang=go"

var (
	goMainPackage = lazyregexp.New(`(?m)^\s*package\s+main\b`)
	goReadsInput  = lazyregexp.New(`\bos\.Stdin\b|\bfmt\.Scan`)
	goLine        = lazyregexp.New(`(?m)^[ \t]*go[ \t]+(\d\S*)`)
	// goHostLine matches the lines of a go.mod that ask something of the go command.
	goHostLine = lazyregexp.New(`(?m)^[ \t]*(?:go|toolchain)[ \t]+[\w.-]+[ \t]*(?://.*)?$`)
)

// keepMainPackage reduces Sources to those of one main package. The go command finds the other packages
// itself.
func (l *Layout) keepMainPackage() {
	isMain := func(source string) bool { return goMainPackage.Match(l.Data(source)) }
	sources := slices.DeleteFunc(slices.Clone(l.Sources), func(source string) bool {
		return strings.HasSuffix(source, "_test.go")
	})
	if built := slices.DeleteFunc(slices.Clone(sources), l.isForOtherBuilds); slices.ContainsFunc(built, l.hasMain) {
		sources = built
	}
	mains := outermost(sources, isMain)
	if len(mains) == 0 {
		return
	}
	reader := slices.IndexFunc(mains, func(source string) bool { return goReadsInput.Match(l.Data(source)) })
	dir := path.Dir(mains[max(reader, 0)])
	isElsewhere := func(source string) bool { return path.Dir(source) != dir }
	if slices.ContainsFunc(mains, isElsewhere) {
		l.noteStart(dir, true)
	}
	l.Sources = slices.DeleteFunc(sources, isElsewhere)
}

// goMainFolder returns the folder of the outermost main package, or else "".
func (l Layout) goMainFolder() string {
	var names []string
	for _, file := range l.Files {
		names = append(names, file.Name)
	}
	mains := outermost(names, func(name string) bool {
		return path.Ext(name) == ".go" && goMainPackage.Match(l.Data(name))
	})
	if len(mains) == 0 {
		return ""
	}
	return path.Dir(mains[0])
}

// isForOtherBuilds reports whether a source's name or its //go:build line excludes it on this host.
func (l Layout) isForOtherBuilds(source string) bool {
	host := build.Default
	host.CgoEnabled = false
	host.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(l.Data(source))), nil }
	matches, err := host.MatchFile(path.Split(source))
	return err == nil && !matches && !l.isIncluded(source)
}

// readGoModule takes the version and the dependencies from the go.mod around the main package.
func (l *Layout) readGoModule() {
	manifest := l.manifestOf(l.Sources[0], "go.mod")
	if manifest == "" {
		return
	}
	l.Module = path.Dir(manifest)
	text := l.text(manifest)
	stated := strings.TrimPrefix(version.Lang("go"+firstGroup(goLine, text)), "go")
	if strings.HasPrefix(stated, "1.") {
		l.Version = Version{
			Manifest: manifest, Name: "Go " + stated, Flags: []string{GoLanguageFlag + stated}, Retry: `requires go1\.`,
		}
	}
	for _, required := range l.remoteModules(manifest) {
		l.Dependencies = append(l.Dependencies, Dependency{
			Manifest: manifest, Name: required, Missing: `(?:package|module) ` + quoted(required) + `\b`,
		})
	}
}

func (l Layout) parseGoMod(manifest string) (*modfile.File, error) {
	return modfile.Parse(manifest, []byte(goHostLine.ReplaceAllString(l.text(manifest), "")), nil)
}

// remoteModules lists the modules that a go.mod requires and that would have to be downloaded.
func (l Layout) remoteModules(manifest string) (modules []string) {
	file, err := l.parseGoMod(manifest)
	if err != nil || hasFile(l.Files, path.Join(path.Dir(manifest), "vendor/modules.txt")) {
		return nil
	}
	for _, required := range file.Require {
		if !slices.ContainsFunc(file.Replace, func(replace *modfile.Replace) bool {
			return replace.Old.Path == required.Mod.Path && replace.New.Version == ""
		}) {
			modules = append(modules, required.Mod.Path)
		}
	}
	return modules
}

// FilesForGo returns Files as the go command can build them with no downloads. The program's go.mod and
// any go.work state the version, and no other go.mod states a later one. None requires a remote module,
// which only the tests may need. A go.mod that cannot be read is left for the go command to explain.
func (l Layout) FilesForGo(goVersion string) []problems.File {
	files := slices.Clone(l.Files)
	for i, file := range files {
		switch path.Base(file.Name) {
		case "go.work":
			files[i].Data = []byte("go " + goVersion + "\n" + goHostLine.ReplaceAllString(l.text(file.Name), ""))
		case "go.mod":
			parsed, err := l.parseGoMod(file.Name)
			stated := firstGroup(goLine, l.text(file.Name))
			if path.Dir(file.Name) == l.Module || stated == "" || version.Compare("go"+stated, "go"+goVersion) > 0 {
				stated = goVersion
			}
			if err != nil || parsed.AddGoStmt(stated) != nil {
				continue
			}
			for _, module := range l.remoteModules(file.Name) {
				_ = parsed.DropRequire(module) // it returns no error
			}
			parsed.Cleanup()
			files[i].Data = modfile.Format(parsed.Syntax)
		}
	}
	return files
}
