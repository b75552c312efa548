package filekind

import (
	"path"
	"slices"
	"strings"
)

// IsOutput reports whether the file may be the output for a test of an output-only problem.
func IsOutput(name string) bool {
	return slices.Contains([]string{".out", ".ans", ".txt"}, strings.ToLower(path.Ext(name)))
}
