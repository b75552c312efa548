package statement

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Past these limits TeX is shown as its source. Each level of nesting reads
// its text once more, so they also keep the time linear.
const (
	maxDepth     = 40
	maxExpansion = 1 << 20
	maxOption    = 300
)

const blanks = " \t\r\n"

var (
	verbatims = []string{"verbatim", "verbatim*", "Verbatim", "lstlisting", "minted", "comment"}
	rowGap    = regexp.MustCompile(`^-?[\d.]+ ?(pt|mm|cm|em|ex|in)$`)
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
	case mark == '{' && (name == `\url` || name == `\href` || name == `\lstinline`):
		n += lengthThrough(after, "}")
	case name == `\verb` && mark == '*' && len(after) > 1 && !isLetter(after[1]) && after[1] < utf8.RuneSelf:
		n += 2 + lengthThrough(after[2:], after[1:2])
	case name == `\verb` || name == `\lstinline` && mark != '[':
		n += size + lengthThrough(after[size:], string(mark))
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

func (s *scanner) skipSpace() { s.rest = strings.TrimLeft(s.rest, blanks) }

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
	text, _ := s.until("}")
	return text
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
	if ahead := *s; rowGap.MatchString(ahead.option()) {
		*s = ahead
	}
}

// body reads the rest of an environment.
func (s *scanner) body() string {
	text, _ := s.until(`\end`)
	s.argument()
	return text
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
		isEmpty := len(row) == 1 && slices.Contains([]string{"", `\hline`, `\bottomrule`}, strings.TrimSpace(cell))
		if !isEmpty {
			rows = append(rows, row)
		}
		row = nil
		if stop == "" {
			return rows
		}
		s.skipRowGap()
	}
}

func withoutComments(source string) string {
	var b strings.Builder
	var last string
	s := scanner{source}
	for s.rest != "" {
		if token := s.next(); token != "%" {
			b.WriteString(token)
			last = token
			continue
		}
		s.rest = strings.TrimLeft(s.rest[lengthThrough(s.rest, "\n"):], " \t")
		if strings.HasPrefix(s.rest, "\n") {
			b.WriteString("\n") // a blank line still ends the paragraph
		} else if len(last) > 1 && isLetter(last[1]) {
			b.WriteString(" ") // keeps the next line out of the command's name
		}
	}
	return b.String()
}
