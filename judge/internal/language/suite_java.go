package language

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems"
)

var (
	// usesJUnit matches a source that is a test, or that declares classes in a framework's package.
	usesJUnit = regexp.MustCompile(`(?m)(?:^|;)\s*(?:import\s+(?:static\s+)?(?:org\.)?junit\.|` +
		`package\s+(?:org\.junit|junit|org\.hamcrest|org\.opentest4j|judgeharness)\b)`)
	javaPackageClause = regexp.MustCompile(`(?m)^[ \t]*package\s+[\w.]+\s*;`)
	javaClassImport   = regexp.MustCompile(`\bimport\s+(?:static\s+)?((?:[a-z]\w*\.)+)([A-Z]\w*)`)
	junitWildcard     = regexp.MustCompile(`\bimport\s+(org\.junit\.(?:jupiter\.api\.)?)\*\s*;`)
	// junitNames are the classes of a package that a submitted class of the same name must not hide.
	junitNames = map[string]string{
		"org.junit.":             "Test Assert Assume Before After BeforeClass AfterClass",
		"org.junit.jupiter.api.": "Test Assertions Assumptions BeforeEach AfterEach BeforeAll AfterAll",
	}
)

// ArrangeJUnit lays a submission out with the suite's files, of which the first is the test. The submission's
// own tests are left out. class starts the run.
func (l *Language) ArrangeJUnit(
	program problems.Program, suite []problems.File, class, encoding string,
) (Layout, error) {
	layout, teacher, err := l.startSuiteLayout(program, suite, encoding)
	if err != nil {
		return layout, err
	}
	test := string(teacher[0].Data)
	var supplied []string
	for _, file := range teacher {
		if source := scanJava(string(file.Data)); l.claims(file.Name) && source.first != "" {
			supplied = append(supplied, cmp.Or(source.public, source.first))
		}
	}
	layout.Files = slices.DeleteFunc(layout.Files, func(file problems.File) bool {
		if !l.claims(file.Name) {
			return false
		}
		source := scanJava(string(file.Data))
		return path.Base(file.Name) == "module-info.java" || slices.Contains(supplied, cmp.Or(source.public, source.first)) ||
			len(program.Files) > 1 && usesJUnit.Match(file.Data)
	})
	layout.moveToPackageOf(l, test)
	teacher[0].Data = []byte(junitWildcard.ReplaceAllStringFunc(test, func(clause string) string {
		pkg := junitWildcard.FindStringSubmatch(clause)[1]
		for name := range strings.FieldsSeq(junitNames[pkg]) {
			clause += " import " + pkg + name + ";"
		}
		return clause
	}))
	layout.overlay(teacher)
	layout.arrangeJava(l, class)
	layout.Sources = l.sourcesOf(layout.Files)
	l.readProject(&layout, class)
	return layout, nil
}

// moveToPackageOf puts a submission that has one package into the one where the test looks for it.
func (l *Layout) moveToPackageOf(language *Language, test string) {
	var packages, types []string
	for _, file := range l.Files {
		if source := scanJava(string(file.Data)); language.claims(file.Name) && source.first != "" {
			packages = append(packages, source.pkg)
			types = append(types, source.first, source.public)
		}
	}
	wanted := scanJava(test).pkg
	for _, match := range javaClassImport.FindAllStringSubmatch(test, -1) {
		if slices.Contains(types, match[2]) && !strings.HasPrefix(match[1], "java.") && !strings.Contains(match[1], "junit.") {
			wanted = match[1]
		}
	}
	packages = slices.Compact(packages)
	if len(packages) != 1 || packages[0] == wanted || packages[0] != "" && strings.Contains(test, " "+packages[0]+"*") {
		return
	}
	clause, name := "", "no package"
	if pkg := strings.TrimSuffix(wanted, "."); pkg != "" {
		clause, name = "package "+pkg+"; ", "the package "+pkg
	}
	for i, file := range l.Files {
		if language.claims(file.Name) {
			l.Files[i].Data = append([]byte(clause), javaPackageClause.ReplaceAll(file.Data, nil)...)
		}
	}
	l.Notes = append(l.Notes, "the tests expect the classes in "+name+", so a copy was compiled that way")
}
