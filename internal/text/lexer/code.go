package lexer

// This file separates a program's code from its text, also inside strings that interpolate.

import (
	"path"
	"strings"
)

// maxNesting bounds the strings within strings. Deeper ones are read as plain strings.
const maxNesting = 32

var (
	haskell = Language{lineComment: "--", quotes: []quote{double}, features: dashComments}
	// script has the comments and strings that most scripting languages share.
	script = Language{lineComment: "#", quotes: []quote{double, single}}
)

// Code returns the tokens of a source without its comments. A String token is text between the quotes.
// The code inside an f-string or a template literal is split into tokens too, between the pieces of text.
func Code(fileName, source string) []Token {
	l := ForFile(fileName)
	switch extension := strings.ToLower(path.Ext(fileName)); {
	case extension == ".py2":
		l = ForFile(".py")
	case extension == ".hs":
		l = &haskell
	case l.ID == "" && strings.HasPrefix(source, "#!"):
		l = &script
	case l.ID == "":
		l = ForFile(".c")
	}
	r := codeReader{scanner: scanner{Language: l}, source: source}
	if l.words != nil {
		r.kinds = l.words()
	}
	r.readCode(0, 0)
	return r.tokens
}

type codeReader struct {
	scanner
	source string
	tokens []Token
}

// readCode reads to the end of the source or, inside a string, to the end of the interpolated expression.
func (r *codeReader) readCode(at, nesting int) (end int) {
	r.afterValue = false
	for depth := 0; at < len(r.source); {
		if isSpace(r.source[at]) {
			at++
			continue
		}
		kind, size := r.next(r.source[at:])
		text := r.source[at : at+size]
		startsFormat := text == ":" && (r.ID == "python3" || r.ID == "csharp")
		if nesting > 0 && depth <= 0 && (text == "}" || startsFormat) {
			return at + 1
		}
		switch text {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		if kind == String {
			size = r.readString(at, size, nesting) - at
		} else if kind != Comment {
			r.tokens = append(r.tokens, Token{kind, at, at + size})
		}
		if kind != Comment {
			r.afterValue = endsValue(kind, text)
		}
		at += size
	}
	return len(r.source)
}

// readString reads the string that starts at start. size is its length if it does not interpolate.
func (r *codeReader) readString(start, size, nesting int) (end int) {
	q, at, found := r.opening(start, size)
	if !found { // a regular expression
		return start + size
	}
	hole := r.holeOpening(at-len(q.open), q)
	if hole == "" || nesting == maxNesting {
		r.addText(at, at+len(strings.TrimSuffix(r.source[at:start+size], q.close)))
		return start + size
	}
	piece := at
	for at < len(r.source) {
		switch rest := r.source[at:]; {
		case strings.HasPrefix(rest, q.close):
			r.addText(piece, at)
			return at + len(q.close)
		case rest[0] == '\n' && !q.multiline:
			r.addText(piece, at)
			return at
		case hole == "{" && strings.HasPrefix(rest, "{{"),
			rest[0] == '\\' && !q.raw && !strings.HasPrefix(rest, `\{`):
			at += 2
		case strings.HasPrefix(rest, hole):
			r.addText(piece, at)
			at = r.readCode(at+len(hole), nesting+1)
			piece = at
		default:
			at++
		}
	}
	r.addText(piece, len(r.source))
	return len(r.source)
}

// opening finds a string's quote, after any prefix, and the start of its text.
func (r *codeReader) opening(start, size int) (q quote, text int, found bool) {
	for _, at := range []int{start, start + wordSize(r.source[start:start+size])} {
		for _, q := range r.quotes {
			if strings.HasPrefix(r.source[at:start+size], q.open) {
				return q, at + len(q.open), true
			}
		}
	}
	return quote{}, 0, false
}

// holeOpening returns what starts code in the string whose quote is at the offset, or "" if nothing does.
func (r *codeReader) holeOpening(at int, q quote) string {
	start := at
	for start > 0 && at-start < 3 && isWord(r.source[start-1]) {
		start--
	}
	prefix := strings.ToLower(r.source[start:at])
	switch {
	case r.ID == "python3" && (prefix == "f" || prefix == "rf" || prefix == "fr"), r.ID == "csharp" && prefix == "$":
		return "{"
	case r.ID == "javascript" && q.open == "`", r.ID == "kotlin" && q.open != "'":
		return "${"
	}
	return ""
}

func (r *codeReader) addText(start, end int) {
	if start < end {
		r.tokens = append(r.tokens, Token{String, start, end})
	}
}
