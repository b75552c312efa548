package ctd

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// token is a word, a number, a string with its quotes, or a symbol. The last token of a script has no text.
type token struct {
	text   string
	offset int
	pos    strictyaml.Position
}

// tokenPattern matches a token, or else blanks or a comment. Keywords need no blank after them.
var tokenPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?s:[ \t\r\n]+|#[^\n]*|"(?:[^"\\]|\\.)*"|[a-z][a-z0-9]*|` +
		`[0-9]+(?:\.[0-9]*)?(?:[eE][+-]?[0-9]+)?|` +
		`SPACE|NEWLINE|EOF|INT|FLOATP?|STRING|REGEX|ASSERT|SET|UNSET|REPI?|WHILEI?|IF|ELSE|END|` +
		`ISEOF|MATCH|UNIQUE|INARRAY|STRLEN|FIXED|SCIENTIFIC|[A-Z]\w*|&&|\|\||[<>=!]=|.)`)
})

func tokenize(name, source string) ([]token, error) {
	var tokens []token
	pos := strictyaml.Position{File: name, Line: 1, Column: 1}
	for offset := 0; offset < len(source); {
		text := tokenPattern().FindString(source[offset:])
		if text == `"` {
			return nil, pos.Errorf(`the string is not closed: end it with "`)
		}
		if !strings.ContainsAny(text[:1], " \t\r\n#") {
			tokens = append(tokens, token{text, offset, pos})
		}
		offset += len(text)
		pos.Column += len(text)
		if last := strings.LastIndexByte(text, '\n'); last >= 0 {
			pos.Line += strings.Count(text, "\n")
			pos.Column = len(text) - last
		}
	}
	return append(tokens, token{"", len(source), pos}), nil
}

var escapes = map[byte]string{'n': "\n", 't': "\t", 'r': "\r", 'b': "\b", 'f': "\f", '"': `"`, '\\': `\`, '\n': ""}

// unquote returns the text of a string token. A backslash that starts no escape stands for itself.
func (t token) unquote() (string, error) {
	var text strings.Builder
	for rest := t.text[1 : len(t.text)-1]; rest != ""; {
		if rest[0] != '\\' {
			text.WriteByte(rest[0])
			rest = rest[1:]
			continue
		}
		end := 1
		for end < min(4, len(rest)) && '0' <= rest[end] && rest[end] <= '7' {
			end++
		}
		if end > 1 {
			code, err := strconv.ParseUint(rest[1:end], 8, 8)
			if err != nil {
				return "", t.pos.Errorf(`%s is not a byte: write an octal escape of at most \377`, rest[:end])
			}
			text.WriteByte(byte(code))
			rest = rest[end:]
			continue
		}
		meaning, isEscape := escapes[rest[1]]
		if !isEscape {
			meaning = rest[:2]
		}
		text.WriteString(meaning)
		rest = rest[2:]
	}
	return text.String(), nil
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
