package language

// This file deals with lone files whose extension misleads.

import (
	"path"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/problems"
)

// cppOnly matches a header of C++'s library, or a using directive.
var cppOnly = lazyregexp.New(`(?m)^[ \t]*(?:#[ \t]*include[ \t]*<(?:\w+|bits/stdc\+\+\.h)>|using\s+namespace\s)`)

// isUpperCpp reports whether a .C file is C++. That extension is C++ by an old custom, and C on systems
// that ignore letter case.
func isUpperCpp(file problems.File) bool {
	return path.Ext(file.Name) == ".C" && cppOnly.Match(textenc.CleanBytes(file.Data))
}

// adviceFor says how to make a file's language known. It recognises a .txt that an editor added to the
// name.
func (r Registry) adviceFor(name string) string {
	extension := path.Ext(name)
	if strings.EqualFold(extension, ".txt") && r.byExtension(strings.TrimSuffix(name, extension)) != nil {
		return "drop the .txt from its name, or give --language"
	}
	return r.advice()
}
