// Package filekind recognises, by their names, figures, outputs, and the files that a compiler needs beside the
// sources.
package filekind

import (
	"path"
	"slices"
	"strings"
)

var headerExtensions = []string{".h", ".hh", ".hpp", ".hxx", ".inc", ".tpp", ".ipp", ".inl"}

// IsHeader reports whether the file is a header of C or C++.
func IsHeader(name string) bool {
	return slices.Contains(headerExtensions, strings.ToLower(path.Ext(name)))
}

// manifests has each build tool's file by its name in lower case.
var manifests = map[string][]string{
	"makefile": {".c"}, "gnumakefile": {".c"}, "cmakelists.txt": {".c"},
	"pom.xml": {".java", ".kt"}, "build.gradle": {".java", ".kt"}, "build.gradle.kts": {".java", ".kt"},
	"cargo.toml": {".rs"}, "go.mod": {".go"}, "go.sum": {".go"}, "package.json": {".js"},
}

// ManifestFor returns the extensions of the sources that a build tool's file describes, or nil for any other
// file. ".c" stands for C++ too.
func ManifestFor(name string) []string { return manifests[strings.ToLower(path.Base(name))] }
