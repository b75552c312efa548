// Package junk recognises, by name, the files and folders that nobody meant to hand over.
package junk

import (
	"path"
	"slices"
	"strings"
)

// Is reports whether the name is hidden, or one that a system or an editor leaves behind.
func Is(name string) bool { return OfSystem(name) || OfEditor(name) }

// OfSystem recognises hidden files, and what file managers, office programs and Python leave.
func OfSystem(name string) bool {
	lower := strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") ||
		strings.HasSuffix(lower, ":zone.identifier") ||
		slices.Contains([]string{"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "icon\r"}, lower)
}

// OfEditor recognises backups and swap files.
func OfEditor(name string) bool {
	return strings.HasSuffix(name, "~") || strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") ||
		slices.Contains([]string{".swp", ".swo", ".bak", ".orig"}, strings.ToLower(path.Ext(name)))
}
