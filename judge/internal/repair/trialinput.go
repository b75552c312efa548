package repair

// This file keeps from a program the input that its author tried it on. Many programs read input.txt if it
// exists, and would then give one answer to every test.

import (
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/problems"
)

// otherwise matches the start of a branch that may run when a file is missing.
const otherwise = `(?:\bexcept\b[^:\n]*:\s*[^\n]*|\bcatch\b[^{}]*\{[^{}]*|\belse\b[\s:{]*[^\n;]*|\bErr\([^\n;]*)`

// fallbackReach is how many bytes before a fallback to standard input the name of its file may stand.
const fallbackReach = 200

var (
	// trialName matches the names under which people keep an input to try their program on.
	trialName = lazyregexp.New(`(?i)(?:^|/)(?:(?:in|inp|input|stdin|test|sample)[_-]?\d*(?:\.txt)?|[^/]*\.inp?)$`)
	// mayChooseInput matches code that may read some file in place of standard input.
	mayChooseInput = lazyregexp.New(`(?m)freopen|\b[sS]tdin\s*=[^=]|[sS]etIn\(|cin\.rdbuf|\bexec\s*<|` +
		`[eE]xists\w*\(|\.exist\?|is_?[fF]ile|\baccess\(|\bos\.Stat\(|\binput\s*=\s*open\(.*\)\.readline|` +
		`(?:[?=]|\s:)\s*&?(?:std::|sys\.|os\.)?(?:cin|[sS]tdin|System\.in)\s*(?:[;:)]|$)|` +
		otherwise + `\b(?:cin\b|scanf\(|input\()`)
	// fallback matches code that takes standard input as its stream if a file is missing.
	fallback = lazyregexp.New(otherwise + `(?:[.=:/]\s*[sS]tdin\b|\bSystem\.in\b|\bcin\s*;|readFileSync\(0)|` +
		`\?[^;\n]*:\s*&?(?:std::)?(?:stdin|cin|System\.in)\b|\bif\s*\([^;{\n]*\)[\s{]*\w+\s*=\s*stdin\b`)
	// redirection matches a call that makes a file a standard stream, and writesFile the mode of one for output.
	redirection = lazyregexp.New(`(?:freopen(?:_s)?|stdin\s*=\s*open|setIn)\s*\([^)\n;]*`)
	writesFile  = lazyregexp.New(`,\s*"[wa]`)
	// baseName matches the end of a string, and captures what follows its last slash.
	baseName = lazyregexp.New(`([^"'/\\\n]+)["']`)
)

// WithoutTrialInputs leaves out the files that the code would read in place of standard input.
func WithoutTrialInputs(data, code []problems.File) (kept []problems.File, notes []string) {
	if len(data) == 0 {
		return nil, nil
	}
	mayChoose := false
	named := map[string]bool{}
	for _, file := range code {
		places := slices.DeleteFunc(redirection.FindAll(file.Data, -1), writesFile.Match)
		for _, at := range fallback.FindAllIndex(file.Data, -1) {
			places = append(places, file.Data[max(at[0]-fallbackReach, 0):at[0]])
		}
		mayChoose = mayChoose || len(places) > 0 || mayChooseInput.Match(file.Data)
		for _, place := range places {
			for _, match := range baseName.FindAllSubmatch(place, -1) {
				named[strings.ToLower(string(match[1]))] = true
			}
		}
	}
	isTrial := func(file problems.File) bool {
		return named[strings.ToLower(path.Base(file.Name))] || mayChoose && trialName.MatchString(file.Name)
	}
	if first := slices.IndexFunc(data, isTrial); first >= 0 {
		notes = []string{"it ran without " + strings.ToValidUTF8(data[first].Name, "\uFFFD") +
			", as it would read such a file in place of the test"}
	}
	return slices.DeleteFunc(slices.Clone(data), isTrial), notes
}
