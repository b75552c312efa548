package upload

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/files/filekind"
	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

// source is one of a student's files while they are sorted by problem. It is read only if that needs it.
type source struct {
	File
	// problem is the one that its path names, or "".
	problem  string
	isSource bool
	// used is set once the file is part of some program.
	used bool
	// isCopy is set for a source in an archive that was also sent unpacked.
	isCopy bool
	// readErr is why the file cannot be read. A call of text may set it.
	readErr error
	// refusal is why a notebook gave no script.
	refusal error
	text    func() string
	// head is the first bytes as they were saved. A call of text sets it.
	head string
	// code is the text without comments and strings.
	code func() string
	// references are the words of the text that can name another file.
	references func() map[string]bool
	// words are the names in the code, and definitions those of them that other files can use.
	words, definitions func() map[string]bool
	// note says how the source was made from what was sent, if it was.
	note string
}

// headSize is enough to tell a file's type.
const headSize = 512

type sourcePatterns struct {
	imports *regexp.Regexp
	// packageImport matches a package and the first name that Python imports from it.
	packageImport *regexp.Regexp
	mainGuard     *regexp.Regexp
	// declaration matches a line of Python that runs nothing at the top level.
	declaration *regexp.Regexp
	// testName matches the stem of a test's file name, and testFramework the line that imports one.
	testName, testFramework *regexp.Regexp
	// function matches the head of a function's definition in C or C++.
	function *regexp.Regexp
	// goName matches a declaration at the top level of a Go file.
	goName *regexp.Regexp
}

// patterns are compiled on first use, so that commands that do not need them start faster.
var patterns = sync.OnceValue(func() (p sourcePatterns) {
	p.imports = regexp.MustCompile(`(?m)^[ \t]*(?:import|from|use|source)\b.*|` +
		`\b(?:require|import|from)\w*[ (]*['"].*|` +
		`^[ \t]*#[ \t]*include.*|//go:embed.*`)
	p.packageImport = regexp.MustCompile(`(?m)^\s*(?:from|import)\s+(\w+)(?:\.|\s+import[\s(]+)(\w+)`)
	p.mainGuard = regexp.MustCompile(`__name__ *== *['"]__main__`)
	p.declaration = regexp.MustCompile(`^(?:[\s@)\]}]|$|(?:def|class|import|from|async def)\b|\w+ *=[^(]*$)`)
	p.testName = regexp.MustCompile(`^(?:test[_-].+|.+[_.-](?:test|spec)|.+Tests?|Test[A-Z].*)$`)
	p.testFramework = regexp.MustCompile(`(?m)^[ \t]*(?:import\s+(?:static\s+)?(?:org\.junit|junit|org\.testng|` +
		`kotlin\.test)\b|#[ \t]*include\s*[<"](?:gtest/|gmock/|catch2/|CUnit/|criterion/|boost/test/)|` +
		`using\s+(?:NUnit|Xunit)\b)`)
	p.goName = regexp.MustCompile(`(?m)^(?:func(?:\s*\([^)]*\))?|type|var|const)\s+(\w+)`)
	p.function = regexp.MustCompile(`(\w+)\s*\([^;{}()]*(?:\([^;{}()]*\)[^;{}()]*)*\)[^;{}()]*\{`)
	return p
})

// mainPatterns find the entry point in the languages that declare one.
var mainPatterns = sync.OnceValue(func() map[string]*regexp.Regexp {
	return map[string]*regexp.Regexp{
		".c":    regexp.MustCompile(`(?m)(?:^|\b(?:int|void|signed|auto|int32_t)\s+)main\s*\(`),
		".cs":   regexp.MustCompile(`\b(?:void|int|Task|Task<int>)\s+Main\s*\(`),
		".hs":   regexp.MustCompile(`(?m)^main\b`),
		".go":   regexp.MustCompile(`\bfunc\s+main\s*\(`),
		".kt":   regexp.MustCompile(`\bfun\s+main\s*\(`),
		".java": regexp.MustCompile(`\bvoid\s+main\s*\(`),
		".rs":   regexp.MustCompile(`\bfn\s+main\s*\(`),
	}
})

func newSource(file File) *source {
	s := &source{File: file, readErr: file.check(MaxFileSize)}
	s.text = sync.OnceValue(func() string {
		var data []byte
		data, s.readErr = file.Read()
		s.head = string(data[:min(len(data), headSize)])
		text, _, _ := textenc.Decode(data, "") // only a named encoding can be unknown
		return string(textenc.CleanBytes(text))
	})
	s.code = sync.OnceValue(s.findCode)
	s.references = sync.OnceValue(s.findReferences)
	s.words = sync.OnceValue(s.findWords)
	s.definitions = sync.OnceValue(s.findDefinitions)
	return s
}

// family is one extension for all files that can make a program together.
func (s *source) family() string {
	switch ext := Extension(s.Name); {
	case filekind.IsHeader(s.Name) || slices.Contains([]string{".cpp", ".cc", ".cxx", ".c++"}, ext):
		return ".c"
	case ext == ".py2" || ext == ".py3":
		return ".py"
	case ext == ".cjs" || ext == ".mjs":
		return ".js"
	default:
		return ext
	}
}

// isScript reports whether the language runs a file from its top, with no main function.
func (s *source) isScript() bool { return mainPatterns()[s.family()] == nil }

func (s *source) findCode() string {
	extension := s.family()
	if extension == ".c" {
		extension = ".cpp"
	}
	var code strings.Builder
	text, end := s.text(), 0
	for token := range lexer.ForFile(extension).Tokens(text) {
		if token.Kind == lexer.Comment || token.Kind == lexer.String {
			code.WriteString(text[end:token.Start] + " ")
			end = token.End
		}
	}
	return code.String() + text[end:]
}

func (s *source) findReferences() map[string]bool {
	text := strings.Join(patterns().imports.FindAllString(s.text(), -1), "\n")
	if family := s.family(); family != ".c" && !s.isScript() {
		text += "\n" + s.code()
	}
	found := map[string]bool{}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.", r)
	}) {
		found[word] = true
		for piece := range strings.SplitSeq(word, ".") {
			found[piece] = true
		}
	}
	return found
}

// uses reports whether s names the other file, or the package that it is part of.
func (s *source) uses(other *source) bool {
	name, folder := Stem(other.Name), path.Dir(other.Name)
	switch {
	case s == other:
		return false
	case !other.isSource:
		return s.references()[path.Base(other.Name)]
	case s.family() != other.family() || strings.HasSuffix(other.Name, "_test.go"):
		return false
	case s.family() == ".go" && folder == path.Dir(s.Name):
		return other.problem == "" || other.problem == s.problem
	case s.family() == ".go" || name == "__init__" || name == "mod" ||
		name == "index" && s.references()[path.Base(folder)]:
		name = path.Base(folder)
	}
	return s.references()[name]
}

// isEntryPoint reports whether a program starts at s, among the sources of one problem.
func (s *source) isEntryPoint(among []*source) bool {
	if !s.isScript() {
		return mainPatterns()[s.family()].MatchString(s.code())
	}
	if slices.ContainsFunc(among, func(other *source) bool { return other.uses(s) }) || Stem(s.Name) == "__init__" {
		return false
	}
	if s.family() != ".py" {
		return strings.TrimSpace(s.text()) != ""
	}
	runsCode := func(line string) bool { return !patterns().declaration.MatchString(line) }
	return slices.ContainsFunc(strings.Split(s.code(), "\n"), runsCode)
}

// outranks reports whether the engine would start at s rather than at start.
// The engine goes by file names, and then by Python's test of __name__.
func (s *source) outranks(start *source) bool {
	rank := func(s *source) int {
		lowestFirst := []string{"index", "solution", "__main__", "main"}
		if at := slices.Index(lowestFirst, strings.ToLower(Stem(s.Name))); at >= 0 {
			return 2 + at
		}
		if patterns().mainGuard.MatchString(s.text()) {
			return 1
		}
		return 0
	}
	return s.isSource && s.isScript() && rank(s) > rank(start)
}

// isTestOrGenerated recognises a student's own tests and generated sources, unless a problem has that name.
func (s *source) isTestOrGenerated(ids problemNames) bool {
	name := Stem(s.Name)
	isTest := patterns().testName.MatchString(name) ||
		s.isScript() && slices.Contains([]string{"test", "tests", "conftest", "setup"}, name) ||
		path.Base(s.Name) == "build.rs" ||
		name == "tempCodeRunnerFile" // VS Code's Code Runner saves there the lines that were selected.
	// Below this folder, Maven and Gradle have the program's packages, whatever their names.
	if strings.Contains("/"+s.Name, "/src/main/") && (s.family() == ".java" || s.family() == ".kt") {
		return s.usesTestFramework()
	}
	return isTest && ids[name] == "" || s.usesTestFramework() || inFolder(s.Name, func(folder string) bool {
		return isApartFolder(folder) && ids[folder] == ""
	})
}

// isApartFolder recognises the folders of a project that do not hold its program.
func isApartFolder(name string) bool {
	names := []string{"test", "tests", "__tests__", "testfixtures", "examples", "benches", "doc", "docs", "buildsrc"}
	return isOutputFolder(name) || isToolFolder(name) || slices.Contains(names, strings.ToLower(name))
}

// usesTestFramework reports whether the source needs a framework for tests, without which it does not compile.
func (s *source) usesTestFramework() bool {
	return s.isSource && !s.isScript() && patterns().testFramework.MatchString(s.text())
}
