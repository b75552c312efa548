// Package pattern reads the regular expression that an answer holds for the checker "matches".
package pattern

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"regexp/syntax"
	"strings"
)

const maxSize = 16 << 10

// Read compiles an answer, without its last line ends. In the result, ^ and $ match at each line.
func Read(answer io.Reader, anyCase bool) (expression *regexp.Regexp, written string, err error) {
	data, err := io.ReadAll(io.LimitReader(answer, maxSize+1))
	written = strings.TrimRight(string(data), "\n")
	switch {
	case err != nil:
		return nil, "", err
	case len(data) > maxSize:
		return nil, "", fmt.Errorf("the pattern is over the limit of %d KiB: shorten it", maxSize>>10)
	case written == "":
		return nil, "", errors.New(`the pattern is empty, so any output would match: for no output, write \A\z`)
	}
	flags := "(?m)"
	if anyCase {
		flags = "(?mi)"
	}
	expression, err = regexp.Compile(flags + written)
	if bad, ok := errors.AsType[*syntax.Error](err); ok {
		err = fmt.Errorf(`the answer is not a regular expression: %s in %.60q; put \ before a sign that stands `+
			"for itself, and use no look-around or back-reference", bad.Code, strings.TrimPrefix(bad.Expr, flags))
	}
	return expression, written, err
}
