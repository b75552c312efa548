package language

// This file makes a problem's main win over one that the student left in a file that the problem needs.

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
	"github.com/onlinejudge/onlinejudge/problems"
)

// mainConflict matches the error of a compiler or linker that found two main functions.
var mainConflict = lazyregexp.New(`(?:multiple definition|redefinition|conflicting \w+|duplicate symbol) ` +
	`.*\b_?main\b|main redeclared|.main. is defined multiple times`)

// codeTokens returns the tokens of a file other than comments.
func codeTokens(file problems.File) []lexer.Token {
	return slices.DeleteFunc(slices.Collect(lexer.ForFile(file.Name).Tokens(string(file.Data))),
		func(token lexer.Token) bool { return token.Kind == lexer.Comment })
}

// mainFunctions returns the name of each function called main outside all braces.
func mainFunctions(file problems.File) (names []lexer.Token) {
	tokens := codeTokens(file)
	word := func(i int) string {
		if i < 0 || i >= len(tokens) {
			return ""
		}
		return string(file.Data[tokens[i].Start:tokens[i].End])
	}
	depth := 0
	for i, token := range tokens {
		switch word(i) {
		case "{":
			depth++
		case "}":
			depth = max(depth-1, 0)
		case "main":
			if depth == 0 && word(i+1) == "(" && word(i-1) != "::" && !isAfterReceiver(file, word(i-1)) {
				names = append(names, token)
			}
		}
	}
	return names
}

// isAfterReceiver reports whether a name after that word is a Go method's.
func isAfterReceiver(file problems.File, previous string) bool {
	return previous == ")" && strings.HasSuffix(file.Name, ".go")
}

func (l Layout) hasMain(source string) bool {
	return len(mainFunctions(problems.File{Name: source, Data: l.Data(source)})) > 0
}

// replaceTokens returns a copy of data with the name in the place of each token.
func replaceTokens(data []byte, tokens []lexer.Token, name string) (replaced []byte) {
	end := 0
	for _, token := range tokens {
		replaced = append(append(replaced, data[end:token.Start]...), name...)
		end = token.End
	}
	return append(replaced, data[end:]...)
}

// WithoutOwnMain returns the layout with the submission's main functions renamed, if the compiler's log
// shows that they conflict with the problem's. It waits for that, as a problem's file may rename the
// submission's main itself, or have a main that is not compiled. The notes are cached for every program
// with these files, so they name a file as the compiler does.
func (l Layout) WithoutOwnMain(log string) (repaired Layout, notes []string) {
	isDriver := func(source string) bool { return l.isIncluded(source) && l.hasMain(source) }
	if !mainConflict.MatchString(log) || !slices.ContainsFunc(l.Sources, isDriver) {
		return l, nil
	}
	l.Files = slices.Clone(l.Files)
	for i, file := range l.Files[:l.own] {
		if names := mainFunctions(file); len(names) > 0 && lexer.ForFile(file.Name).ID != "" {
			l.Files[i].Data = replaceTokens(file.Data, names, fmt.Sprintf("submitted_main_%d", i))
			notes = append(notes, ownMainNote("./"+strings.Replace(file.Name, replacedPrefix, "", 1)))
		}
	}
	return l, notes
}

// undefinedName matches the error of a C linker or of Go's compiler about a function that no file defines.
var undefinedName = lazyregexp.New(`undefined reference|Undefined symbols|: undefined: `)

// replacedPrefix starts the name under which a replaced file is compiled.
const replacedPrefix = "replaced_by_problem_"

// Replaced returns the submitted files with a main that the problem's files of the same names replace. They
// are compiled only by [Layout.WithReplaced].
func (l Layout) Replaced() []problems.File {
	return slices.DeleteFunc(slices.Clone(l.replaced), func(file problems.File) bool {
		return l.Main != "" || !slices.Contains(l.Sources, "./"+file.Name) || len(mainFunctions(file)) == 0
	})
}

// WithReplaced returns the layout with the [Layout.Replaced] files under other names, if the compiler's log
// shows that a function is missing. The student may have written it beside their own main.
func (l Layout) WithReplaced(log string) (_ Layout, ok bool) {
	for _, file := range l.Replaced() {
		name := path.Join(path.Dir(file.Name), replacedPrefix+path.Base(file.Name))
		if undefinedName.MatchString(log) && CanAdd(l.Files, name) {
			l.Files = slices.Insert(slices.Clone(l.Files), l.own, problems.File{Name: name, Data: file.Data})
			l.Sources = append(slices.Clip(l.Sources), "./"+name)
			l.own++
			ok = true
		}
	}
	return l, ok
}

func ownMainNote(name string) string {
	return "the problem supplies main, so the one in " + strings.ToValidUTF8(name, "\uFFFD") + " is not run"
}

// noteOwnMain says that the main in a submitted file is not run.
func (l *Layout) noteOwnMain(index int) {
	l.Notes = append(l.Notes, ownMainNote(l.submittedName(index)))
}

// noteRustMains notes the main functions of the modules that a problem's Main declares.
func (l *Layout) noteRustMains(language *Language) {
	driver := problems.File{Name: l.Main, Data: l.Data(l.Main)}
	if !l.isIncluded(l.Main) || bytes.Contains(driver.Data, []byte("include!")) { // a pasted main conflicts
		return
	}
	for i, file := range l.Files[:l.own] {
		if language.importsAny(driver, []problems.File{file}) && len(mainFunctions(file)) > 0 {
			l.noteOwnMain(i)
		}
	}
}

// yieldJavaMains notes the submission's main methods if the problem has one. A submitted class with a main
// method and the name of the problem's gets another name, as both cannot be compiled.
func (l *Layout) yieldJavaMains(language *Language) {
	var drivers []string
	for _, file := range l.Files[l.own:] {
		if language.claims(file.Name) {
			source := scanJava(string(file.Data))
			for _, class := range source.mains {
				drivers = append(drivers, source.pkg+class)
			}
		}
	}
	for i, file := range l.Files[:l.own] {
		if len(drivers) == 0 || !language.claims(file.Name) {
			continue
		}
		source := scanJava(string(file.Data))
		if len(source.mains) > 0 {
			l.noteOwnMain(i)
		}
		for _, class := range source.mains {
			if slices.Contains(drivers, source.pkg+class) {
				data := l.Files[i].Data
				uses := slices.DeleteFunc(codeTokens(l.Files[i]), func(token lexer.Token) bool {
					return string(data[token.Start:token.End]) != class
				})
				l.Files[i].Data = replaceTokens(data, uses, "Submitted"+class)
			}
		}
	}
}
