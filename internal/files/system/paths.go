// Package system knows places on the host: those that every run may read, and the user's configuration.
package system

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// The list leaves out /usr/src, /usr/local/src and /opt, where containers and
// administrators tend to keep their own files, answers among them.
var patterns = []string{
	"/bin", "/lib", "/lib64",
	"/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/include", "/usr/share", "/usr/*-linux-*",
	"/usr/local/bin", "/usr/local/lib", "/usr/local/lib64", "/usr/local/libexec", "/usr/local/include",
	"/etc/alternatives", "/etc/ld.so.cache", "/etc/ld-musl-*",
	"/nix/store",
}

// Paths returns the system's programs, libraries and headers, as far as they exist.
var Paths = sync.OnceValue(func() []string { return Existing(patterns) })

// Existing expands the patterns to the paths that exist.
func Existing(patterns []string) (paths []string) {
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern)
		for _, match := range matches {
			if _, err := os.Stat(match); err == nil {
				paths = append(paths, match)
			}
		}
	}
	return paths
}

// Within returns the one of roots that is path or lies above it, if there is one.
func Within(path string, roots []string) (string, bool) {
	i := slices.IndexFunc(roots, func(root string) bool { return strings.HasPrefix(path+"/", root+"/") })
	if i < 0 {
		return "", false
	}
	return roots[i], true
}
