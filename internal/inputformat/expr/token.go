package expr

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }

func (x *exprParser) advance() {
	x.end = x.start + len(x.token)
	rest := strings.TrimLeft(x.source[x.end:], " \t\n")
	x.start = len(x.source) - len(rest)
	x.token = rest[:tokenLength(rest)]
}

func tokenLength(s string) int {
	switch {
	case s == "":
		return 0
	case s[0] == '"' || s[0] == '\'':
		return strings.IndexByte(s[1:], s[0]) + 2
	case isLetter(s[0]) || isDigit(s[0]):
		n := 1
		for n < len(s) && (isLetter(s[n]) || isDigit(s[n]) || isDigit(s[0]) && continuesNumber(s, n)) {
			n++
		}
		return n
	case len(s) > 1 && slices.Contains([]string{"..", "<=", ">=", "==", "!=", "&&", "||"}, s[:2]):
		return 2
	}
	return 1
}

func continuesNumber(s string, at int) bool {
	return at+1 < len(s) && isDigit(s[at+1]) && (s[at] == '.' || s[at] == '-' && s[at-1] == 'e')
}

func (x *exprParser) accept(tokens ...string) bool {
	found := slices.Contains(tokens, x.token)
	if found {
		x.advance()
	}
	return found
}

func (x *exprParser) expect(token string) error {
	if x.accept(token) {
		return nil
	}
	return x.unexpected(strconv.Quote(token))
}

func (x *exprParser) unexpected(want string) error {
	switch x.token {
	case "":
		return fmt.Errorf("expected %s at the end: complete it, and inside {...} quote text that holds a comma", want)
	case "=":
		return errors.New("= is not an operator: write ==")
	}
	return fmt.Errorf("expected %s before %.20q: mend the expression", want, x.source[x.start:])
}
