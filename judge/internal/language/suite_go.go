package language

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
	"github.com/onlinejudge/onlinejudge/problems"
)

// externalTests is the folder of tests that import the submission.
const externalTests = "judge_tests/"

// ArrangeGoTest makes a program of a submission and the suite's files, of which the last has the main function.
// imported is the path by which the tests import the submission, or "" if they are in its package. The
// submission's own tests are left out.
func (l *Language) ArrangeGoTest(
	program problems.Program, suite []problems.File, imported, encoding string,
) (Layout, error) {
	layout, teacher, err := l.startSuiteLayout(program, suite, encoding)
	if err != nil {
		return layout, err
	}
	layout.Files = slices.DeleteFunc(layout.Files, func(file problems.File) bool {
		return strings.HasSuffix(file.Name, "_test.go") || l.claims(file.Name) && layout.isForOtherBuilds(file.Name)
	})
	dir, found := layout.goPackageFolder(l, strings.TrimSuffix(goPackageOf(teacher[0]), "_test"))
	if !found {
		return layout, MismatchError("the submission has no Go file other than tests")
	}
	pkg, testDir := "main", dir
	if imported != "" {
		pkg, testDir = strings.TrimSuffix(goPackageOf(teacher[0]), "_test"), path.Join(dir, externalTests)
		teacher = append(teacher, problems.File{Name: path.Join(dir, "go.mod"), Data: []byte("module " + imported + "\n")})
	}
	for i, file := range layout.Files {
		if l.claims(file.Name) && path.Dir(file.Name) == dir {
			layout.Files[i].Data = inGoPackage(file, pkg)
		}
	}
	for i, file := range teacher {
		if !l.claims(file.Name) || path.Dir(file.Name) != "." {
			continue
		}
		if i != len(suite)-1 {
			teacher[i].Data = inGoPackage(file, "main")
		}
		teacher[i].Name = path.Join(testDir, file.Name)
		if stem, isTest := strings.CutSuffix(teacher[i].Name, "_test.go"); isTest { // go build would pass over it
			teacher[i].Name = stem + "_test_cases.go"
			layout.Renamed[teacher[i].Name] = file.Name
		}
	}
	layout.overlay(teacher)
	layout.Sources = slices.DeleteFunc(l.sourcesOf(layout.Files), func(name string) bool { return path.Dir(name) != testDir })
	l.readProject(&layout, "")
	return layout, nil
}

// goPackageFolder returns the outermost folder with that package, or else with any.
func (l Layout) goPackageFolder(language *Language, pkg string) (dir string, found bool) {
	sources := language.sourcesOf(l.Files)
	best := outermost(sources, func(name string) bool {
		return goPackageOf(problems.File{Name: name, Data: l.Data(name)}) == pkg
	})
	best = append(best, outermost(sources, func(string) bool { return true })...)
	if len(best) == 0 {
		return "", false
	}
	return path.Dir(best[0]), true
}

func goPackageOf(file problems.File) string {
	if tokens := codeTokens(file); len(tokens) > 1 {
		return string(file.Data[tokens[1].Start:tokens[1].End])
	}
	return ""
}

// inGoPackage returns a source with another package name. Its main function gets another name, and so do the
// calls of it.
func inGoPackage(file problems.File, pkg string) []byte {
	tokens := codeTokens(file)
	word := func(i int) []byte { return file.Data[tokens[i].Start:tokens[i].End] }
	if len(tokens) < 2 || !bytes.Equal(word(0), []byte("package")) {
		return file.Data
	}
	var mains []lexer.Token
	for i := 2; i+1 < len(tokens); i++ {
		if string(word(i)) == "main" && string(word(i+1)) != ":" && string(word(i-1)) != "." && string(word(i-1)) != ")" {
			mains = append(mains, tokens[i])
		}
	}
	return replaceTokens(replaceTokens(file.Data, mains, "submittedMain"), tokens[1:2], pkg)
}
