package statement

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// Past these limits TeX becomes a notice. Each level of nesting reads
// its text once more, so they also keep the time linear.
const (
	maxDepth     = 40
	maxExpansion = 1 << 20
	maxOption    = 300
)

const blanks = " \t\r\n"

var (
	verbatims     = []string{"verbatim", "verbatim*", "Verbatim", "lstlisting", "minted", "comment"}
	lengthPattern = sync.OnceValue(func() *regexp.Regexp {
		const length = `-?[\d.]* ?(pt|mm|cm|em|ex|in|mu|bp|fill?|\\[a-z]*(width|skip|height|indent|sep))`
		return regexp.MustCompile(`^ *=? *(` + length + `( ?(plus|minus) ?` + length + `)*|-?\d+)`)
	})
)

// scanner reads TeX, be it text or maths.
type scanner struct{ rest string }

// peek returns the next character or command, or "" at the end.
// The token of a command such as \verb or \url includes its argument, which is not read as TeX.
func (s *scanner) peek() string {
	text := s.rest
	_, n := utf8.DecodeRuneInString(text)
	if len(text) < 2 || text[0] != '\\' {
		return text[:n]
	}
	for n < len(text) && isLetter(text[n]) {
		n++
	}
	name, after := text[:n], text[n:]
	mark, size := utf8.DecodeRuneInString(after)
	switch {
	case n == 1:
		n += size
	case mark == '{' && (name == `\url` || name == `\href` || name == `\lstinline` || name == `\path`):
		n += lengthInLine(after, '}')
	case name == `\verb` && mark == '*' && len(after) > 1 && !isLetter(after[1]) && after[1] < utf8.RuneSelf:
		n += 2 + lengthInLine(after[2:], rune(after[1]))
	case name == `\verb` || name == `\lstinline` && mark != '[':
		n += size + lengthInLine(after[size:], mark)
	case name == `\begin`:
		for _, kind := range verbatims {
			if strings.HasPrefix(after, "{"+kind+"}") {
				n += lengthThrough(after, `\end{`+kind+"}")
			}
		}
	}
	return text[:n]
}

// lengthThrough returns the length of text up to and including end, or its whole length without one.
func lengthThrough(text, end string) int {
	_, after, _ := strings.Cut(text, end)
	return len(text) - len(after)
}

// lengthInLine is lengthThrough, but stops before the end of the line.
func lengthInLine(text string, end rune) int {
	for i, r := range text {
		switch r {
		case '\n':
			return i
		case end:
			_, size := utf8.DecodeRuneInString(text[i:])
			return i + size
		}
	}
	return len(text)
}

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }
func isDigit(b byte) bool  { return '0' <= b && b <= '9' }

func (s *scanner) next() string {
	token := s.peek()
	s.rest = s.rest[len(token):]
	return token
}

func (s *scanner) take(prefix string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, prefix)
	return found
}

// skipSpace passes over white space, and the comments that [emptyComments] has left.
func (s *scanner) skipSpace() {
	for more := true; more; more = s.take("%\n") {
		s.rest = strings.TrimLeft(s.rest, blanks)
	}
}

// until reads up to and past the first of stops outside any group or environment.
// If there is none, it reads all the rest and stop is "".
func (s *scanner) until(stops ...string) (text, stop string) {
	start := s.rest
	for depth := 0; s.rest != ""; {
		switch token := s.next(); {
		case depth == 0 && slices.Contains(stops, token):
			return start[:len(start)-len(s.rest)-len(token)], token
		case token == "{" || token == `\begin`:
			depth++
		case token == "}" || token == `\end`:
			depth = max(depth-1, 0)
		}
	}
	return start, ""
}

// argument reads a group, without its braces, or one token.
func (s *scanner) argument() string {
	s.skipSpace()
	if !s.take("{") {
		return s.next()
	}
	text, _ := s.restOfGroup()
	return text
}

// restOfGroup reads up to and past the brace that closes a group. The group may start or end environments.
func (s *scanner) restOfGroup() (text string, isClosed bool) {
	start := s.rest
	for depth := 1; s.rest != ""; {
		switch s.next() {
		case "{":
			depth++
		case "}":
			depth--
		}
		if depth == 0 {
			return start[:len(start)-len(s.rest)-1], true
		}
	}
	return start, false
}

// option reads an argument in square brackets, if one is next.
func (s *scanner) option() string {
	ahead := scanner{s.rest[:min(len(s.rest), maxOption)]}
	size := len(ahead.rest)
	ahead.skipSpace()
	if ahead.take("[") {
		if text, stop := ahead.until("]"); stop != "" {
			s.rest = s.rest[size-len(ahead.rest):]
			return text
		}
	}
	return ""
}

// skip passes over a command's star, options and first n arguments.
func (s *scanner) skip(n int) {
	s.take("*")
	for range n {
		s.option()
		s.argument()
	}
}

// skipRowGap passes over the length that may follow \\.
func (s *scanner) skipRowGap() {
	ahead := *s
	gap := ahead.option()
	if gap != "" && !isDigit(gap[len(gap)-1]) && lengthPattern().FindString(gap) == gap {
		*s = ahead
	}
}

// cells splits the rest into the rows and cells of a table.
func (s *scanner) cells() (rows [][]string) {
	var row []string
	for {
		cell, stop := s.until("&", `\\`, `\tabularnewline`, `\cr`)
		row = append(row, cell)
		if stop == "&" {
			continue
		}
		if len(row) > 1 || !isOnlyRules(cell) {
			rows = append(rows, row)
		}
		row = nil
		if stop == "" {
			return rows
		}
		s.skipRowGap()
	}
}

// skipArguments passes over a star, and all the options and groups that follow an unknown command.
func (s *scanner) skipArguments() {
	s.take("*")
	for {
		ahead := *s
		ahead.option()
		ahead.skipSpace()
		if !strings.HasPrefix(ahead.rest, "{") {
			return
		}
		ahead.argument()
		*s = ahead
	}
}

// longOption passes over an option of any length, if one is next.
func (s *scanner) longOption() {
	if s.skipSpace(); s.take("[") {
		s.until("]")
	}
}

// skipLength passes over what TeX reads as a length, such as "=-2.5pt plus 1pt".
func (s *scanner) skipLength() {
	s.rest = s.rest[len(lengthPattern().FindString(s.rest[:min(len(s.rest), maxOption)])):]
}

// fileName reads the argument of a command such as \input, which needs no braces.
func (s *scanner) fileName() string {
	s.option()
	if s.skipSpace(); strings.HasPrefix(s.rest, "{") {
		return strings.TrimSpace(s.argument())
	}
	name, _ := s.until(" ", "\n")
	return name
}

// characterCode reads the number after \char, and returns that character.
func (s *scanner) characterCode() string {
	s.skipSpace()
	inBraces := s.take("{")
	var code rune
	if s.take("`") {
		code, _ = utf8.DecodeLastRuneInString(s.next())
	} else {
		base, digits := 10, "0123456789"
		if s.take(`"`) {
			base, digits = 16, digits+"ABCDEF"
		} else if s.take("'") {
			base = 8
		}
		rest := strings.TrimLeft(s.rest, digits)
		n, _ := strconv.ParseInt(s.rest[:len(s.rest)-len(rest)], base, 32)
		code, s.rest = rune(n), strings.TrimPrefix(rest, " ")
	}
	if inBraces {
		s.take("}")
	}
	return string(max(code, ' '))
}
