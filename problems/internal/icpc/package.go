// Package icpc reads the settings and the folders of a package in any version of the ICPC format.
// Package problems turns them into a Problem.
package icpc

import (
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// Package is a package that is being read. Call ReadSpec, ReadDOMjudge and ReadData, in that order.
type Package struct {
	// Root is the package's folder, which must be confined.
	Root  filetree.Path
	Spec  Spec
	Title string
	// Names are the titles by language, if problem.yaml has several.
	Names   map[string]string
	Credits Credits
	Data    *Folder
	// Missing names the files of tests that the package should have and does not.
	Missing  []string
	Warnings []string
}

// IsPackage reports whether root is an ICPC package, or one of DOMjudge's, which need no problem.yaml.
func IsPackage(root filetree.Path) bool {
	if root.Join("problem.yaml").Present() || root.Join(domjudgeName).Present() {
		return true
	}
	entries, _ := root.List() // a folder that cannot be listed fails when it is loaded
	return (root.Join("data/secret").Present() || root.Join("data/sample").Present()) &&
		!slices.ContainsFunc(entries, func(e filetree.Entry) bool { return filetree.HasExtension(e.Name, ".in") })
}

// Warn adds a warning, unless the package has it already.
func (p *Package) Warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(p.Warnings, warning) {
		p.Warnings = append(p.Warnings, warning)
	}
}

// firstPresent returns the first of the names that the package has. If it has none, it returns names[0] and false.
func (p *Package) firstPresent(names ...string) (name string, found bool) {
	i := slices.IndexFunc(names, func(name string) bool { return p.Root.Join(name).Present() })
	return names[max(i, 0)], i >= 0
}

// List returns the entries of a folder of the package, or none if the folder is absent.
func (p *Package) List(folder string) ([]filetree.Entry, error) {
	if dir := p.Root.Join(folder); dir.Present() {
		return dir.List()
	}
	return nil, nil
}
