package build

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
	"github.com/onlinejudge/onlinejudge/problems"
)

// mayHaveStaticArray reports whether a C++ program may have an array that is neither on the stack nor on the heap.
// What lies beside such an array is the linker's choice, and decides what an index out of range does.
func mayHaveStaticArray(files []problems.File) bool {
	return slices.ContainsFunc(files, func(file problems.File) bool { return declaresStaticArray(string(file.Data)) })
}

// declaresStaticArray errs towards true. It looks for the word static, and for an array outside all parentheses and
// functions, which includes one in a macro or a class.
func declaresStaticArray(source string) bool {
	depth := 0 // of the parentheses and the function bodies around a token
	previous := ""
	for _, token := range lexer.Code("main.cpp", source) {
		text := source[token.Start:token.End]
		switch {
		case token.Kind == lexer.String:
		case text == "static" || text == "thread_local":
			return true
		case depth == 0 && (text == "[" || text == "array" || text == "bitset"):
			return true
		case text == "(", text == "{" && (depth > 0 || previous == ")"):
			depth++
		case depth > 0 && (text == ")" || text == "}"):
			depth--
		}
		previous = text
	}
	return false
}
