package language

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/problems"
)

var (
	// usesJUnit matches a source that is a test, or that declares classes in a framework's package.
	usesJUnit = lazyregexp.New(`(?m)(?:^|;)\s*(?:import\s+(?:static\s+)?(?:org\.)?junit\.|` +
		`package\s+(?:org\.junit|junit|org\.hamcrest|org\.opentest4j|judgeharness)\b)`)
	javaPackageClause = lazyregexp.New(`(?m)^[ \t]*package\s+[\w.]+\s*;`)
	// javaDottedName matches a name with dots, and the words before it if it is imported.
	javaDottedName = lazyregexp.New(`(\bimport\s+(?:static\s+)?)?([\pL_$][\pL\pN_$]*(?:\.(?:[\pL\pN_$]+|\*))+)`)
	// hostPackage matches the packages of Java itself, and of the test frameworks.
	hostPackage = lazyregexp.New(`^(?:javax?|jdk|sun|com\.sun|junit|` +
		`org\.(?:junit|hamcrest|opentest4j|assertj|mockito|w3c|xml))\.`)
	junitWildcard = lazyregexp.New(`\bimport\s+(org\.junit\.(?:jupiter\.api\.)?)\*\s*;`)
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
	layout.moveToPackageOf(l, teacher)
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

// moveToPackageOf puts a submission that has one package into the one where the test looks for it. The test is
// the first of the teacher's files.
func (l *Layout) moveToPackageOf(language *Language, teacher []problems.File) {
	var packages, types []string
	for _, file := range l.Files {
		if source := scanJava(string(file.Data)); language.claims(file.Name) && source.first != "" {
			packages = append(packages, source.pkg)
			types = append(types, source.first, source.public)
		}
	}
	if packages = slices.Compact(packages); len(packages) != 1 {
		return
	}
	test := string(teacher[0].Data)
	named, opened := packagesUsed(test, types)
	if slices.Contains(slices.Concat(named, opened), packages[0]) {
		return
	}
	opened = slices.DeleteFunc(opened, func(pkg string) bool { return suppliesPackage(teacher, pkg) })
	wanted := slices.Concat(named, opened, []string{scanJava(test).pkg})[0]
	if wanted == packages[0] {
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

// packagesUsed returns the packages in which a test names one of the types, in an import or in its code, and those
// that it imports whole. Each has its last dot.
func packagesUsed(test string, types []string) (named, opened []string) {
	code := javaToken.ReplaceAllStringFunc(test, func(token string) string {
		if strings.ContainsAny(token[:1], `/"'`) {
			return " "
		}
		return token
	})
	for _, match := range javaDottedName.FindAllStringSubmatch(code, -1) {
		keywords, name := match[1], match[2]
		parts := strings.Split(name, ".")
		at := slices.IndexFunc(parts, func(part string) bool { return slices.Contains(types, part) })
		// In code, only the letter case tells shop.Cart from Map.Entry or a field.
		isQualified := at > 0 && parts[0] != "this" && !startsUpper(parts[0]) && startsUpper(parts[at])
		switch {
		case hostPackage.MatchString(name):
		case at > 0 && keywords != "" || isQualified:
			named = append(named, strings.Join(parts[:at], ".")+".")
		case strings.TrimSpace(keywords) == "import" && strings.HasSuffix(name, "*"):
			opened = append(opened, strings.TrimSuffix(name, "*"))
		}
	}
	return named, opened
}

func startsUpper(word string) bool { return strings.IndexFunc(word, unicode.IsUpper) == 0 }

// suppliesPackage reports whether a source or a jar has the package, or a class of that name. A jar lists its
// paths uncompressed.
func suppliesPackage(files []problems.File, pkg string) bool {
	return slices.ContainsFunc(files, func(file problems.File) bool {
		if path.Ext(file.Name) == ".jar" {
			return bytes.Contains(file.Data, []byte(strings.ReplaceAll(strings.TrimSuffix(pkg, "."), ".", "/")))
		}
		source := scanJava(string(file.Data))
		return source.pkg == pkg || source.pkg+source.public+"." == pkg
	})
}
