package language

// This file starts a Python program that lies in a package as python -m would.

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	launcherName = "_run_as_module.py"
	// launcher is given the folder of the top package, that package's name, and the module to run. The
	// package is loaded by its path, as it may be the program's own folder, whose name is the cache's.
	launcher = `import sys
root = sys.path.pop(0)
import importlib.machinery, importlib.util, os, runpy
folder, package, module = %q, %q, %q
if folder != ".":
    sys.path.insert(0, os.path.join(root, os.path.dirname(folder)))
folder = os.path.normpath(os.path.join(root, folder))
sys.path.append(os.path.join(folder, *module.split(".")[:-1]))
spec = importlib.machinery.ModuleSpec(package, None, is_package=True)
if os.path.exists(folder + "/__init__.py"):
    spec = importlib.util.spec_from_file_location(package, folder + "/__init__.py")
spec.submodule_search_locations = [folder]
sys.modules[package] = importlib.util.module_from_spec(spec)
if spec.origin:
    spec.loader.exec_module(sys.modules[package])
runpy.run_module(package + "." + module, run_name="__main__", alter_sys=True)
`
)

var (
	relativeImport = lazyregexp.New(`(?m)^[ \t]*from[ \t]+(\.+)`)
	// absoluteImport matches the first two names of an import, as in "a.b" or "from a import b".
	absoluteImport = lazyregexp.New(`(?m)^[ \t]*(?:from|import)[ \t]+(\w+)(?:(?:\.|[ \t]+import[ \t(]+)(\w+))?`)
)

// arrangePython settles what starts a Python program.
func (l *Layout) arrangePython(language *Language, entry string) {
	if l.isIncluded(l.Main) {
		l.yieldPythonMains(language)
		return
	}
	dir := path.Dir(l.Main)
	start := "./" + path.Join(dir, "__main__.py")
	if entry == "" && start != l.Main && slices.Contains(l.Sources, start) && !pythonGuard.Match(l.Data(l.Main)) &&
		!l.isUnreferenced(l.Main) && pythonScriptStart(problems.File{Name: l.Main, Data: l.Data(l.Main)}) == 0 {
		l.Notes = slices.DeleteFunc(l.Notes, func(note string) bool { return strings.HasPrefix(note, startsAt) })
		l.Main = start
		l.noteMain(nil)
	}
	folder, name := l.topPackage(dir)
	if name == "" || hasFile(l.Files, launcherName) {
		return
	}
	module := strings.TrimSuffix(strings.TrimPrefix(path.Clean(l.Main), folder+"/"), ".py")
	source := fmt.Appendf(nil, launcher, folder, name, strings.ReplaceAll(module, "/", "."))
	l.Files = append(l.Files, problems.File{Name: launcherName, Data: source})
	l.Main = "./" + launcherName
	l.Notes = append(l.Notes, "it is a package, and was run as with python -m")
}

// topPackage returns the folder and the name of the outermost package around dir that the imports there
// need. The name is "" if they need none.
func (l Layout) topPackage(dir string) (folder, name string) {
	around := []string{dir} // dir and the folders around it, from the inside out
	for last := dir; last != "."; around = append(around, last) {
		last = path.Dir(last)
	}
	level, rootName := -1, "submitted_package"
	for _, source := range l.sourcesReachedIn(dir) {
		for _, match := range relativeImport.FindAllSubmatch(l.Data(source), -1) {
			level = max(level, min(len(match[1]), len(around))-1)
		}
		for _, match := range absoluteImport.FindAllSubmatch(l.Data(source), -1) {
			first, second := string(match[1]), string(match[2])
			switch i := slices.IndexFunc(around, func(dir string) bool { return l.hasModule(dir, first) }); {
			case i > 0:
				level = max(level, i-1)
			case i < 0 && l.namesRoot(first, second):
				level, rootName = len(around)-1, first
			}
		}
	}
	if level < 0 {
		return "", ""
	}
	for level+1 < len(around)-1 && l.hasModule(around[level+1], "__init__") {
		level++
	}
	if around[level] == "." {
		return ".", rootName
	}
	return around[level], strings.ReplaceAll(path.Base(around[level]), ".", "_")
}

// sourcesReachedIn lists Main, and the sources in dir that it may import.
func (l Layout) sourcesReachedIn(dir string) []string {
	return slices.DeleteFunc(slices.Clone(l.Sources), func(source string) bool {
		return source != l.Main && (path.Dir(source) != dir || !strings.Contains(string(l.Data(l.Main)), stemOf(source)))
	})
}

// namesRoot reports whether an import of first.second calls the program's own folder first.
func (l Layout) namesRoot(first, second string) bool {
	isPackage := l.hasModule(".", "__init__") || l.hasModule(".", "__main__")
	return isPackage && second != "" && l.hasModule(".", second) && !slices.Contains(libraryModules, first)
}

// hasModule reports whether dir holds a module or a package of that name.
func (l Layout) hasModule(dir, name string) bool {
	name = "./" + path.Join(dir, name)
	return slices.ContainsFunc(l.Sources, func(source string) bool {
		return source == name+".py" || strings.HasPrefix(source, name+"/")
	})
}
