// Package lexer splits source code into tokens, well enough to highlight and compare it.
//
// It never fails, takes linear time, and does no work at start-up. It does not
// look inside strings that interpolate, and of raw strings it knows only the
// common forms: R"( )" in C++, and r" " and r#" "# in Rust.
package lexer

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// Kind is the class of a token.
type Kind uint8

// The kinds.
const (
	Name Kind = iota
	Keyword
	Type   // a built-in type
	Number // without its sign
	String // also a character or a regular expression
	Comment
	Directive // a word such as #define, or the whole of an #include
	Operator  // also punctuation, and any byte that fits nothing else
)

// Token is source[Start:End]. It is never empty, and never splits a character.
type Token struct {
	Kind       Kind
	Start, End int
}

// Tokens yields the tokens in order. Only ASCII white space lies between them.
func (l *Language) Tokens(source string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		s := scanner{Language: l}
		if l.words != nil {
			s.kinds = l.words()
		}
		for at := 0; at < len(source); {
			if isSpace(source[at]) {
				at++
				continue
			}
			kind, size := s.next(source[at:])
			if !yield(Token{kind, at, at + size}) {
				return
			}
			if kind != Comment {
				s.afterValue = endsValue(kind, source[at:at+size])
			}
			at += size
		}
	}
}

// endsValue reports whether a token can be the last of an operand.
func endsValue(kind Kind, token string) bool {
	if kind == Operator {
		return token == ")" || token == "]" || token == "++" || token == "--"
	}
	return kind != Keyword
}

type scanner struct {
	*Language
	kinds map[string]Kind
	// afterValue is true after an operand, where a slash divides and starts no regular expression.
	afterValue bool
}

// next returns the kind and the size in bytes of the token with which text starts.
func (s *scanner) next(text string) (Kind, int) {
	if size := s.commentSize(text); size > 0 {
		return Comment, size
	}
	c := text[0]
	if c == '\'' && s.has(lifetimes) && isLifetime(text) {
		return Name, 1 + wordSize(text[1:])
	}
	if size := s.stringSize(text); size > 0 {
		return String, size
	}
	switch {
	case isDigit(c), c == '.' && !s.afterValue && len(text) > 1 && isDigit(text[1]):
		return Number, s.numberSize(text)
	case isWord(c):
		return s.word(text)
	case c == '#' && s.has(directives):
		return Directive, directiveSize(text)
	case c == '/' && s.has(regexps) && !s.afterValue:
		return String, regexpSize(text)
	}
	return Operator, operatorSize(text)
}

func (s *scanner) word(text string) (Kind, int) {
	size := wordSize(text)
	if size < len(text) && (text[size] == '"' || text[size] == '\'') && s.isPrefix(text[:size]) {
		return String, size + s.stringSize(text[size:])
	}
	return s.kinds[text[:size]], size
}

// commentSize returns 0 if text starts with no comment.
func (l *Language) commentSize(text string) int {
	if l.lineComment != "" && strings.HasPrefix(text, l.lineComment) {
		return lineSize(text)
	}
	if l.has(dashComments) && strings.HasPrefix(text, "{-") {
		_, rest, _ := strings.Cut(text, "-}")
		return len(text) - len(rest)
	}
	if !l.has(blockComments) || !strings.HasPrefix(text, "/*") {
		return 0
	}
	for i, depth := 2, 1; i+1 < len(text); i++ {
		switch pair := text[i : i+2]; {
		case pair == "*/" && depth == 1:
			return i + 2
		case pair == "*/":
			depth--
			i++
		case pair == "/*" && l.has(nestedComments):
			depth++
			i++
		}
	}
	return len(text)
}

// stringSize returns 0 if text starts with no string. A string that is left open ends with
// its line, unless it can span lines.
func (l *Language) stringSize(text string) int {
	for _, q := range l.quotes {
		if text[0] != q.open[0] || !strings.HasPrefix(text, q.open) {
			continue
		}
		for i := len(q.open); i < len(text); i++ {
			switch {
			case strings.HasPrefix(text[i:], q.close):
				return i + len(q.close)
			case text[i] == '\n' && !q.multiline:
				return i
			case strings.HasPrefix(text[i:], "\\\r\n") && !q.raw:
				i += 2
			case text[i] == '\\' && !q.raw:
				i++
			}
		}
		return len(text)
	}
	return 0
}

func (l *Language) numberSize(text string) int {
	exponent := "eE"
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X") {
		exponent = "pP"
	}
	for i := 1; i < len(text); i++ {
		after := byte(' ')
		if i+1 < len(text) {
			after = text[i+1]
		}
		var inside bool
		switch c := text[i]; c {
		case '.': // but not in 0..n or 1.max(x)
			inside = isDigit(after) || after != '.' && !isWord(after)
		case '+', '-':
			inside = isDigit(after) && strings.IndexByte(exponent, text[i-1]) >= 0
		case '\'':
			inside = l.has(digitQuotes) && isWord(after)
		default:
			inside = isWord(c)
		}
		if !inside {
			return i
		}
	}
	return len(text)
}

func directiveSize(text string) int {
	rest := strings.TrimLeft(text[1:], " \t")
	word := rest[:wordSize(rest)]
	if word == "" {
		return 1
	}
	size := len(text) - len(rest) + len(word)
	header := strings.TrimLeft(text[size:], " \t")
	if word == "include" && header != "" && (header[0] == '<' || header[0] == '"') {
		end := strings.IndexAny(header[1:], ">\"\n")
		if end < 0 {
			return len(text)
		}
		return len(text) - len(header) + len(strings.TrimSuffix(header[:end+2], "\n"))
	}
	return size
}

func regexpSize(text string) int {
	inClass := false
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\n':
			return i
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return i + 1 + wordSize(text[i+1:])
		}
	}
	return len(text)
}

func operatorSize(text string) int {
	switch text[:min(3, len(text))] {
	case "<<=", ">>=", ">>>", "===", "!==", "**=", "//=", "...", "..=", "<=>":
		return min(3, len(text))
	}
	switch text[:min(2, len(text))] {
	case "==", "!=", "<=", ">=", "&&", "||", "++", "--", "<<", ">>", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
		"->", "=>", "::", ":=", "**", "//", "..":
		return 2
	}
	return 1
}

// isLifetime reports whether text starts with a Rust lifetime such as 'a, and not a character such as 'a'.
func isLifetime(text string) bool {
	size := wordSize(text[1:])
	return size > 0 && !strings.HasPrefix(text[1+size:], "'")
}

func lineSize(text string) int {
	line, _, _ := strings.Cut(text, "\n")
	return len(strings.TrimSuffix(line, "\r"))
}

func wordSize(text string) int {
	size := 0
	for size < len(text) && isWord(text[size]) {
		size++
	}
	return size
}

func isWord(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '$' || c >= utf8.RuneSelf
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }
