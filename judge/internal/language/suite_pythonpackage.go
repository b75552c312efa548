package language

// This file lays out a Python package that unit tests import. An upload is named from the folder that its
// sources share, so the package's own folder is often missing from the names.

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/problems"
)

var (
	// dottedImport matches a module in a package, where an import or a call of import_module names it.
	dottedImport = lazyregexp.New(
		`(?m)(?:^[ \t]*(?:from|import)[ \t]+|(?:import|run)_module\(["'])([\pL\pN_]+(?:\.[\pL\pN_]+)+)`)
	// fromImport matches a module, and the list of names that is imported from it.
	fromImport  = lazyregexp.New(`(?m)^[ \t]*from[ \t]+([\pL\pN_.]+)[ \t]+import\b[ \t]*(\([^)]*|[^\n#;]*)`)
	importedAs  = lazyregexp.New(`#.*|([\pL\pN_]+)(?:\s+as\s+([\pL\pN_]+))?`)
	packageCode = lazyregexp.New(`(?m)^[ \t]*(?:from|import|def|class)\s`)
)

// TopModules returns the first part of each module's name, without repeats.
func TopModules(modules []string) (tops []string) {
	for _, module := range modules {
		if top, _, _ := strings.Cut(module, "."); !slices.Contains(tops, top) {
			tops = append(tops, top)
		}
	}
	return tops
}

// importedName is one name of "from module import name as alias".
type importedName struct{ module, name, alias string }

func importedNames(tests string) (names []importedName) {
	for _, statement := range fromImport.FindAllStringSubmatch(tests, -1) {
		for _, match := range importedAs.FindAllStringSubmatch(statement[2], -1) {
			if name := match[1]; name != "" {
				names = append(names, importedName{statement[1], name, cmp.Or(match[2], name)})
			}
		}
	}
	return names
}

// submodules returns the paths, such as shop/cart, of the modules in top that the problem states or the tests import.
// "from shop import cart" counts if the tests look into cart, and a submitted cart.py does not define that name.
func (l *Layout) submodules(top string, stated []string, tests string) (paths []string) {
	modules := slices.Clone(stated)
	for _, match := range dottedImport.FindAllStringSubmatch(tests, -1) {
		if !strings.HasSuffix(match[1], ".py") { // That would be a line of prose.
			modules = append(modules, match[1])
		}
	}
	for _, imported := range importedNames(tests) {
		file, found := l.findPath(imported.name + ".py")
		if !found || !strings.Contains(tests, imported.alias+".") || l.isOwnModule(imported.module) {
			continue
		}
		defines := regexp.MustCompile(`(?m)^(?:(?:def|class)\s+` + imported.name + `\b|` + imported.name + `\s*[:=])`)
		if !defines.Match(file.Data) {
			modules = append(modules, imported.module+"."+imported.name)
		}
	}
	for _, module := range modules {
		if name := strings.ReplaceAll(module, ".", "/"); strings.HasPrefix(name, top+"/") && !slices.Contains(paths, name) {
			paths = append(paths, name)
		}
	}
	// The longest path says most about where the package is.
	slices.SortStableFunc(paths, func(a, b string) int { return strings.Count(b, "/") - strings.Count(a, "/") })
	return paths
}

// isOwnModule reports whether a submitted file has the last part of the module's name, and is in no folder of that name.
func (l *Layout) isOwnModule(module string) bool {
	name := module[strings.LastIndexByte(module, '.')+1:]
	file, found := l.findPath(name + ".py")
	return found && path.Base(path.Dir(file.Name)) != name
}

// findPath returns the outermost file whose path ends with those parts, in any letter case.
func (l *Layout) findPath(end string) (file problems.File, found bool) {
	for _, other := range l.Files {
		start := len(other.Name) - len(end)
		matches := start >= 0 && strings.EqualFold(other.Name[start:], end) && (start == 0 || other.Name[start-1] == '/')
		if matches && (!found || strings.Count(other.Name, "/") < strings.Count(file.Name, "/")) {
			file, found = other, true
		}
	}
	return file, found
}

// placeSubmodules puts the package at the top, by the file that has most of the path of one of its modules. It
// reports whether there is such a file.
func (l *Layout) placeSubmodules(paths []string) bool {
	for lacking := 0; lacking <= strings.Count(paths[0], "/"); lacking++ {
		for _, module := range paths {
			parts := strings.Split(module, "/")
			if lacking >= len(parts) {
				continue
			}
			for _, ending := range []string{".py", "/__init__.py"} {
				end := path.Join(parts[lacking:]...) + ending
				if file, found := l.findPath(end); found {
					l.placePackage(file, end, path.Join(parts[:lacking]...))
					return true
				}
			}
		}
	}
	return false
}

// placePackage gives a file the path end, below the folder under, and keeps the files around it in their places
// relative to it. They also stay at the top, for a submission that was not written as a package.
func (l *Layout) placePackage(file problems.File, end, under string) {
	start := len(file.Name) - len(end)
	if start > 0 {
		l.moveToTop(file.Name[:start-1])
	}
	sent := file.Name[start:]
	for i, other := range slices.Clone(l.Files) {
		name := other.Name
		if name == sent {
			name = end
		} else if folder := path.Dir(sent); folder != "." && isAtOrBelow(name, folder) {
			name = path.Dir(end) + name[len(folder):]
		}
		if name = path.Join(under, name); isPlainPath(name) && CanAdd(l.Files, name) {
			l.Renamed[name] = l.submittedName(i)
			l.Files = append(l.Files, problems.File{Name: name, Data: other.Data})
		}
	}
	// Without this file, Python would prefer a module of the package's name.
	top, _, _ := strings.Cut(path.Join(under, end), "/")
	if marker := top + "/__init__.py"; CanAdd(l.Files, marker) {
		l.Files = append(l.Files, problems.File{Name: marker})
	}
}

// placeByInit puts at the top a package whose __init__.py supplies the names that the tests import, and reports
// whether there is one. isOnly says that the tests import no other module, so that any top folder may be the package.
func (l *Layout) placeByInit(top, tests string, isOnly bool) bool {
	end, under := top+"/__init__.py", ""
	file, found := l.findPath(end)
	if !found {
		end, under = "__init__.py", top
		file, found = l.findPath(end)
		found = found && isOnly && file.Name == end
	}
	if !found || !packageCode.Match(file.Data) || l.hasWholeModule(top, tests) {
		return false
	}
	l.placePackage(file, end, under)
	return true
}

// hasWholeModule reports whether a file of the module's name has the names that the tests import from it, and
// needs no package around it.
func (l *Layout) hasWholeModule(module, tests string) bool {
	file, found := l.findPath(module + ".py")
	source := string(file.Data)
	lacks := func(n importedName) bool { return n.module == module && !strings.Contains(source, n.name) }
	importsItself := func(match []string) bool { return match[1] == module }
	return found && !slices.ContainsFunc(importedNames(tests), lacks) && !relativeImport.MatchString(source) &&
		!slices.ContainsFunc(absoluteImport.FindAllStringSubmatch(source, -1), importsItself)
}
