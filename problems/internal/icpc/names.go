package icpc

import (
	"strings"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// isValidName reports whether version 2025-09 of the format lets a file or folder have the name.
func isValidName(name string) bool {
	const first = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	return strings.Trim(name, first+".-") == "" && strings.IndexAny(name, first) == 0
}

// ignoreInvalidNames has every listing of the package leave out the names that the format ignores, with a warning.
func (p *Package) ignoreInvalidNames() {
	p.Root = p.Root.Skipping(func(entry filetree.Path) bool {
		if isValidName(entry.Base()) {
			return false
		}
		p.Warn("%s is ignored for its name: to use it, name it with only a-z, A-Z, 0-9, _, . and -, and no - first",
			entry)
		return true
	})
}
