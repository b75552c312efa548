// Package forbid finds the names that a problem forbids in a source, by its tokens.
package forbid

import (
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
)

// Use is the first place where a source has a forbidden name.
type Use struct {
	// Name is as the problem lists it.
	Name string
	Line int
}

// Find returns a use for each of the names that the source has, in the order of their lines.
func Find(names []string, fileName, text string) (uses []Use) {
	s := source{text: text, tokens: lexer.Code(fileName, text)}
	s.readImports()
	for _, name := range names {
		if at := s.find(name); at >= 0 {
			uses = append(uses, Use{name, 1 + strings.Count(text[:s.tokens[at].Start], "\n")})
		}
	}
	slices.SortStableFunc(uses, func(a, b Use) int { return a.Line - b.Line })
	return uses
}

type source struct {
	text   string
	tokens []lexer.Token
	// imports are the statements that import, as ranges of tokens.
	imports []statement
}

type statement struct{ start, end int }

// code returns a token's text, or "" for a string or an index out of range. All ways to name a member are ".".
func (s *source) code(i int) string {
	if i < 0 || i >= len(s.tokens) || s.tokens[i].Kind == lexer.String {
		return ""
	}
	text := s.text[s.tokens[i].Start:s.tokens[i].End]
	if text == "::" || text == "->" {
		return "."
	}
	return text
}

// find returns the index of the token where the name is first used, or else -1.
func (s *source) find(name string) int {
	name = strings.TrimSuffix(name, "()")
	if at := s.findModule(name); at >= 0 {
		return at
	}
	pattern := source{text: name, tokens: lexer.Code(".c", name)}
	var parts []string
	for i := range pattern.tokens {
		parts = append(parts, pattern.code(i))
	}
	if len(parts) == 0 || slices.Contains(parts, "") {
		return -1
	}
	if len(parts) == 1 && s.isVariable(name) {
		return s.findTokens(name, "(")
	}
	if at := s.findTokens(parts...); at >= 0 {
		return at
	}
	if last := len(parts) - 1; last >= 2 && parts[last-1] == "." {
		return s.findMember(parts[last-2], parts[last])
	}
	return -1
}

// isVariable reports whether the source assigns to the name and imports nothing by it. A keyword argument, which
// stands in parentheses, is no assignment.
func (s *source) isVariable(name string) (assigned bool) {
	depth := 0
	for i, token := range s.tokens {
		switch s.code(i) {
		case "(":
			depth++
		case ")":
			depth--
		case name:
			if slices.ContainsFunc(s.imports, func(in statement) bool { return in.start <= i && i < in.end }) {
				return false
			}
			assigns := slices.Contains([]string{"=", ":=", "+="}, s.code(i+1))
			assigned = assigned || assigns && depth == 0 && token.Kind != lexer.Operator
		}
	}
	return assigned
}

func (s *source) findTokens(parts ...string) int {
	for start := range s.tokens {
		n := 0
		for n < len(parts) && s.code(start+n) == parts[n] {
			n++
		}
		if n == len(parts) {
			return start
		}
	}
	return -1
}

// findMember finds owner.member where it is written without the owner's name.
func (s *source) findMember(owner, member string) int {
	if slices.Contains([]string{"list", "str", "dict", "set", "tuple", "String", "Array", "prototype"}, owner) {
		return s.findTokens(".", member) // a method of a built-in type, which is called on a value
	}
	aliases, opened := s.importsOf(owner, member)
	for i := range s.tokens {
		if s.code(i) != member {
			continue
		}
		if isQualified := s.code(i-1) == "."; isQualified && aliases[s.code(i-2)] || !isQualified && opened {
			return i
		}
	}
	return -1
}
