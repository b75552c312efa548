package language

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/problems"
)

var pythonTestFile = lazyregexp.New(`(?i)(?:^|/)(?:tests?(?:_[^/]*)?|[^/]*_tests?|__init__)\.py$`)

// ArrangePytest lays a submission out so that each of the modules can be imported. The last of the suite's
// files is the one to run.
func (l *Language) ArrangePytest(
	program problems.Program, suite []problems.File, modules []string, encoding string,
) (Layout, error) {
	layout, teacher, err := l.startSuiteLayout(program, suite, encoding)
	if err != nil {
		return layout, err
	}
	var tests string
	for _, file := range teacher[:len(suite)-1] {
		tests += string(file.Data) + "\n"
	}
	var missing []string
	tops := TopModules(modules)
	found := false
	for _, top := range tops {
		switch inner := layout.submodules(top, modules, tests); {
		case len(inner) > 0 && layout.placeSubmodules(inner):
			found = true
		case len(inner) > 0:
			for _, name := range inner {
				missing = append(missing, name+".py")
			}
		case layout.placeByInit(top, tests, len(tops) == 1) || layout.bringToTop(top):
			found = true
		default:
			missing = append(missing, top+".py")
		}
	}
	if !found && len(missing) > 0 && !layout.nameOnlyModule(missing, teacher) {
		return layout, MismatchError(fmt.Sprintf("the tests import %s, and the submission has no file of that name",
			strings.Join(missing, " and ")))
	}
	// With this file, pytest would take the whole folder for a package and import it.
	layout.Files = slices.DeleteFunc(layout.Files, func(file problems.File) bool { return file.Name == "__init__.py" })
	layout.overlay(teacher)
	layout.Main = "./" + suite[len(suite)-1].Name
	return layout, nil
}

// bringToTop finds a module or a package in any folder, a module also in any letter case, and moves it to the
// top with the files beside it. It reports whether there is one.
func (l *Layout) bringToTop(module string) bool {
	var names []string
	for _, file := range l.Files {
		names = append(names, file.Name)
	}
	isModule := func(name string) bool { return strings.EqualFold(path.Base(name), module+".py") }
	if found := outermost(names, isModule); len(found) > 0 {
		l.moveToTop(path.Dir(found[0]))
		if i := slices.Index(names, found[0]); !hasFile(l.Files, module+".py") {
			l.rename(i, module+".py")
		}
		return true
	}
	found := outermost(names, func(name string) bool {
		return path.Ext(name) == ".py" && strings.Contains("/"+name, "/"+module+"/")
	})
	if len(found) > 0 && !hasFile(l.Files, module) {
		folder, _, _ := strings.Cut(found[0], "/"+module+"/")
		l.moveToTop(folder)
	}
	return len(found) > 0
}

// nameOnlyModule gives the wanted name to the submission's only module, and reports whether it could. Tests
// do not count, nor does a file that only starts another.
func (l *Layout) nameOnlyModule(wanted []string, teacher []problems.File) bool {
	var candidates []int
	for i, file := range l.Files {
		isSpare := pythonTestFile.MatchString(file.Name) || hasFile(teacher, path.Base(file.Name))
		if path.Ext(file.Name) == ".py" && (len(l.Files) == 1 || !isSpare) {
			candidates = append(candidates, i)
		}
	}
	if len(candidates) > 1 {
		candidates = slices.DeleteFunc(candidates, func(i int) bool {
			return !slices.ContainsFunc(pythonStatements(l.Files[i]), func(s pythonStatement) bool {
				return s.words[0] == "class" || s.words[0] == "def" && !slices.Contains(s.words[:min(2, len(s.words))], "main")
			})
		})
	}
	if len(wanted) != 1 || len(candidates) != 1 {
		return false
	}
	i := candidates[0]
	l.moveToTop(path.Dir(l.Files[i].Name))
	l.rename(i, wanted[0])
	if len(l.Files) > 1 {
		l.Notes = append(l.Notes, fmt.Sprintf("a copy of %s was tested as %s", l.submittedName(i), wanted[0]))
	}
	return true
}
