package language

// This file holds what the readers of manifests, such as a Makefile or a Cargo.toml, have in common.

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

// Version is the version of the language that a manifest asks for.
type Version struct {
	// Manifest is the file that asks, and Name is the version as a message gives it.
	Manifest, Name string
	// Flags each choose a version. The first that the compiler knows is used.
	Flags []string
	// Retry is a regular expression for the errors that the usual version may not have.
	Retry string
}

// Dependency is a library that a manifest asks for and the program does not bring.
type Dependency struct {
	Manifest, Name string
	// Missing is a regular expression for the compiler's errors when the host lacks it.
	Missing string
}

// builtinLanguages are the languages as they are without a languages file.
var builtinLanguages = sync.OnceValues(func() (Registry, error) { return Load("") })

// hasBuiltinFlags reports whether the user has left the compiler's flags alone. If not, they have chosen
// the language's version, and a submission cannot choose another.
func (l *Language) hasBuiltinFlags() bool {
	registry, _ := builtinLanguages() // they loaded before l did
	return slices.ContainsFunc(registry, func(known *Language) bool {
		return known.ID == l.ID && slices.Equal(known.Compile, l.Compile) &&
			len(known.Fallbacks) == len(l.Fallbacks) && (known.Fallbacks == nil) == (l.Fallbacks == nil)
	})
}

var cCompiler = lazyregexp.New(`(?:^|[/-])(?:gcc|g\+\+|cc|c\+\+|clang|clang\+\+)(?:-[\d.]+)?$`)

// readProject adds to the layout what the program's folders and manifests say about building it.
func (l *Language) readProject(layout *Layout, entry string) {
	switch {
	case l.claims(".py3") && layout.Main != "":
		layout.arrangePython(l, entry)
	case len(l.Compile) == 0:
	case cCompiler.MatchString(l.Compile[0]):
		layout.Flags = layout.includeFlags(l)
		if !layout.Strict {
			layout.readCManifest(l.ID == "cpp")
		}
	case l.Conventions == JavaConventions:
		layout.readJavaProject()
	case l.Conventions == GoConventions && l.hasBuiltinFlags():
		layout.readGoModule()
	case path.Base(l.Compile[0]) == "rustc" && layout.Main != "":
		layout.noteRustMains(l)
		layout.readCargo()
	}
	isUsual := len(layout.Version.Flags) > 0 && slices.Contains(l.Compile, layout.Version.Flags[0])
	if isUsual || layout.Strict || !l.hasBuiltinFlags() {
		layout.Version = Version{}
	}
	if l.hasBuiltinFlags() {
		layout.Fallbacks = append(layout.Fallbacks, otherStandards[l.ID]...)
	}
}

// text returns the content of a file, without a byte-order mark or Windows line ends, or "" if there is none.
func (l Layout) text(name string) string {
	for _, file := range l.Files {
		if file.Name == name {
			return string(textenc.CleanBytes(file.Data))
		}
	}
	return ""
}

// named lists the files that have one of the names, in any folder, the outermost first.
func (l Layout) named(names ...string) (found []string) {
	for _, file := range l.Files {
		if slices.Contains(names, path.Base(file.Name)) {
			found = append(found, file.Name)
		}
	}
	slices.SortStableFunc(found, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	return found
}

// manifestOf returns the file of that name in the nearest folder around source, or else "".
func (l Layout) manifestOf(source, name string) string {
	for _, manifest := range slices.Backward(l.named(name)) {
		if dir := path.Dir(manifest); dir == "." || isAtOrBelow(path.Clean(source), dir) {
			return manifest
		}
	}
	return ""
}

// firstGroup returns what the groups of the pattern's first match hold, joined, or else "".
func firstGroup(pattern *lazyregexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return strings.Join(match[1:], "")
	}
	return ""
}

// quoted returns a regular expression that matches the text.
func quoted(text string) string { return regexp.QuoteMeta(strings.ToValidUTF8(text, "\uFFFD")) }
