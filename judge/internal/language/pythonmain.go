package language

// This file makes a problem's main win over the script at the end of a submitted Python module.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
	"github.com/onlinejudge/onlinejudge/problems"
)

var (
	pythonGuard = lazyregexp.New(`__name__ *== *['"]__main__`)
	pythonReads = lazyregexp.New(`\binput\(|\bstdin\b|\bopen\(0`)
	// pythonStarts matches, in a statement without its spaces, a call that reads or starts a program.
	pythonStarts = lazyregexp.New(`(?:^|[^.\w])(?:input|main)\(|\bopen\(0|stdin(?:\.buffer)?(?:\.read\w*\(|:)`)
	pythonPrints = lazyregexp.New(`(?:^|[^.\w])print\(`)
)

// yieldPythonMains notes the main code of the modules that a problem's Main imports. If Main reads the input,
// such code that would run at the import is cut off.
func (l *Layout) yieldPythonMains(language *Language) {
	driver := problems.File{Name: l.Main, Data: l.Data(l.Main)}
	for i, file := range l.Files[:l.own] {
		if !language.importsAny(driver, []problems.File{file}) {
			continue
		}
		stem := quoted(stemOf(file.Name))
		usesNames := regexp.MustCompile(`\bfrom\s+` + stem + `\s|\b` + stem + `(?:\.\w|\s+as\s)`).Match(driver.Data)
		start := pythonScriptStart(file)
		if start > 0 && usesNames && pythonReads.Match(driver.Data) {
			l.Files[i].Data = file.Data[:start:start]
			l.noteOwnMain(i)
		} else if pythonGuard.Match(file.Data) {
			l.noteOwnMain(i)
		}
	}
}

// pythonScriptStart returns the offset of the first statement after a module's last definition that reads,
// prints or calls main without a guard. It returns 0 if there is none.
func pythonScriptStart(file problems.File) (start int) {
	defined := false
	for _, statement := range pythonStatements(file) {
		switch words := statement.words; {
		case slices.Contains([]string{"def", "class", "async"}, words[0]):
			defined, start = true, 0
		case !defined || start > 0 || slices.Contains(words, "__name__") || slices.Contains(words, "lambda"):
		case statement.isScript():
			start = statement.start
		}
	}
	return start
}

// pythonStatement is a statement at the top of a module. Its strings are emptied.
type pythonStatement struct {
	start int
	words []string
}

// isScript reports whether the statement surely reads the input, calls main or prints to standard output. One that
// only may, as under "if DEBUG", can be followed by values that the module's functions need.
func (s pythonStatement) isScript() bool {
	text := strings.Join(s.words, "")
	mayNotPrint := slices.ContainsFunc(s.words, func(word string) bool {
		return word == "if" || word == "except" || word == "file"
	})
	return s.words[0] != "if" && pythonStarts.MatchString(text) || !mayNotPrint && pythonPrints.MatchString(text)
}

func pythonStatements(file problems.File) (statements []pythonStatement) {
	depth := 0
	for _, token := range codeTokens(file) {
		word := string(file.Data[token.Start:token.End])
		startsLine := token.Start > 0 && file.Data[token.Start-1] == '\n'
		if len(statements) == 0 ||
			startsLine && depth == 0 && !slices.Contains([]string{"else", "elif", "except", "finally"}, word) {
			statements = append(statements, pythonStatement{start: token.Start})
		}
		switch {
		case token.Kind == lexer.String:
			word = `""`
		case word == "(" || word == "[" || word == "{":
			depth++
		case word == ")" || word == "]" || word == "}":
			depth--
		}
		last := &statements[len(statements)-1]
		last.words = append(last.words, word)
	}
	return statements
}
