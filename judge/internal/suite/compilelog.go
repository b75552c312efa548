package suite

import (
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/problems"
)

// compilerMessage matches an error or a warning, with the source line and the details that javac puts below it.
var compilerMessage = lazyregexp.New(`(?m)^(?:\S*/)?([^\s/]+?):\d+(?::\d+)?: (.*)(?:\n.*\n\s*\^)?((?:\n[ \t]+\S.*)*)\n?`)

// quotedValue matches a literal that Go quotes from an expression, or that it has cut short.
var quotedValue = lazyregexp.New(`"(?:[^"\\\n]|\\.)*"?|` + "`[^`]*`?" + `|'(?:[^'\\\n]|\\[^'\n]*'?)'|` +
	`\b(?:true|false)\b|\b\d[\w.]*(?: (?:variable|value)s?\b)?`)

// withoutLiterals hides the values in a message, which may be those of a hidden case. Counts, as in
// "2 variables", stay.
func withoutLiterals(message string) string {
	return quotedValue.ReplaceAllStringFunc(message, func(value string) string {
		if value[0] >= '0' && value[0] <= '9' && strings.Contains(value, " ") {
			return value
		}
		return "..."
	})
}

// withoutTestCode rewrites a compiler's log for the student, who must not see the lines of the test files.
func withoutTestCode(log string, tests []problems.File) string {
	var misfits []string
	own := compilerMessage.ReplaceAllStringFunc(log, func(message string) string {
		match := compilerMessage.FindStringSubmatch(message)
		isTest := slices.ContainsFunc(tests, func(file problems.File) bool { return file.Name == match[1] })
		if !isTest {
			return message
		}
		text := withoutLiterals(strings.TrimPrefix(match[2], "error: ") + match[3])
		if !slices.Contains(misfits, text) {
			misfits = append(misfits, text)
		}
		return ""
	})
	if len(misfits) == 0 {
		return log
	}
	if !compilerMessage.MatchString(own) {
		own = ""
	}
	return own + "The tests do not compile with this submission. " +
		"Check its names, parameters and types against the assignment:\n" + strings.Join(misfits, "\n") + "\n"
}
