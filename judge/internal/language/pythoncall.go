package language

// This file says which files of a Python program a test that calls a function loads.

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/judge/internal/pycall"
)

// notLoaded matches the problem's files that a call loads only if they are imported: those in folders, and
// those that belong to other kinds of test.
var notLoaded = lazyregexp.New(`/|^test_|^(?:main|__main__|conftest|.*_test)\.py$`)

// IsPython3 reports whether the language is Python 3 or a variant of it.
func (l *Language) IsPython3() bool { return l.ID == python3 || l.VariantOf == python3 }

// CallSources gives each source its role in a call, with the main file first.
func (l *Language) CallSources(layout Layout) (sources []pycall.Source) {
	if !l.IsPython3() {
		return nil
	}
	for i, file := range layout.Files {
		source := pycall.Source{Role: pycall.Own, Name: "./" + file.Name}
		switch {
		case !slices.Contains(layout.Sources, source.Name):
			continue
		case i < layout.own:
		case notLoaded.MatchString(file.Name):
			continue
		case l.importsAny(file, layout.Files[:layout.own]):
			source.Role = pycall.Caller
		default:
			source.Role = pycall.Library
		}
		if source.Name == layout.Main {
			sources = slices.Insert(sources, 0, source)
		} else {
			sources = append(sources, source)
		}
	}
	return sources
}
