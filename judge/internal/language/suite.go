package language

// This file lays a submission out with unit tests, which need no main.

import (
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems"
)

// MismatchError says that a submission lacks the shape that the tests need. The verdict is CE.
type MismatchError string

func (e MismatchError) Error() string { return string(e) }

// frameworkSettings are files by which a submission could change how the tests are run.
var frameworkSettings = []string{
	"conftest.py", "pytest.ini", ".pytest.ini", "pytest.toml", "tox.ini", "setup.cfg", "pyproject.toml",
	"pytest.py", "unittest.py", "sitecustomize.py", "usercustomize.py", "junit-platform.properties",
}

// IsFrameworkSetting reports whether a submitted file could change how tests are run. So could a compiled
// file, by standing in for a source of the problem.
func IsFrameworkSetting(file problems.File) bool {
	return slices.Contains(frameworkSettings, path.Base(file.Name)) || strings.Contains(file.Name, "META-INF/") ||
		slices.Contains([]string{".pyc", ".class", ".jar"}, path.Ext(file.Name))
}

// startSuiteLayout returns the submitted files in UTF-8, less those that could change how the tests are run.
// It also returns the problem's files: the suite's, and then those that the problem includes.
func (l *Language) startSuiteLayout(
	program problems.Program, suite []problems.File, encoding string,
) (layout Layout, teacher []problems.File, err error) {
	teacher = slices.Clone(suite)
	for _, file := range l.included(program) {
		if CanAdd(teacher, file.Name) {
			teacher = append(teacher, file)
		}
	}
	if err := checkNames(program, teacher); err != nil {
		return layout, nil, err
	}
	layout = Layout{Files: slices.Clone(program.Files), Renamed: map[string]string{}}
	if lone := layout.Files[0].Name; len(layout.Files) > 1 || !l.claims(lone) || !isPlainPath(lone) {
		l.nameSources(&layout, nil)
	}
	layout.Files = slices.DeleteFunc(layout.Files, IsFrameworkSetting)
	if err := l.transcode(&layout, encoding); err != nil {
		return layout, nil, err
	}
	return layout, teacher, l.transcode(&Layout{Files: teacher}, "")
}

// moveToTop moves a folder's files out of it.
func (l *Layout) moveToTop(folder string) {
	for i, file := range l.Files {
		if name, inside := strings.CutPrefix(file.Name, folder+"/"); inside {
			l.rename(i, name)
		}
	}
}

// sourcesOf lists the files that the language compiles.
func (l *Language) sourcesOf(files []problems.File) (names []string) {
	for _, file := range files {
		if l.compiles(file.Name) {
			names = append(names, "./"+file.Name)
		}
	}
	return names
}
