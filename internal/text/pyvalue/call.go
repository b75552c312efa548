package pyvalue

// This file reads the Python code of a call.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
)

var (
	// anyStringStart also matches the start of an f-string.
	anyStringStart = lazyregexp.New(`^(?i:[bfru]{0,2})('''|"""|'|")`)
	anyNumberStart = lazyregexp.New(numberStart.String() + `[jJ]?`)
	keywords       = strings.Fields(`and as assert async await break class continue def del elif else except finally for
		from global if import in is lambda nonlocal not or pass raise return try while with yield match case`)
)

// CheckCall finds the common slips in code that should call a function: brackets, quotes and commas that are
// missing or left over. Code that passes may still not be Python.
func CheckCall(code string) error {
	c := callChecker{parser: parser{rest: code}, last: separator}
	for c.skipSpace(); c.rest != ""; c.skipSpace() {
		if err := c.token(); err != nil {
			return err
		}
	}
	switch {
	case len(c.closers) > 0:
		return c.expected(string(c.closers[len(c.closers)-1]))
	case c.last == operator:
		return c.expected("a value")
	case !c.calls:
		return errors.New("it calls nothing; write a function with its arguments, as in f(1, 2)")
	}
	return nil
}

type tokenClass int

const (
	separator tokenClass = iota // an opening bracket, a comma or the end of a statement
	operator
	keyword // also the punctuation that may come last, or before anything
	operand
	text
)

type callChecker struct {
	parser
	closers []byte
	last    tokenClass
	calls   bool
}

func (c *callChecker) skipSpace() {
	before := c.rest
	if !c.atEnd() && len(c.closers) == 0 && strings.Contains(before[:len(before)-len(c.rest)], "\n") {
		c.last = separator
	}
}

func (c *callChecker) token() error {
	quote := anyStringStart.FindStringSubmatch(c.rest)
	word := cmp.Or(nameStart.FindString(c.rest), anyNumberStart.FindString(c.rest))
	switch {
	case quote == nil && word == "":
		return c.punctuation()
	case slices.Contains(keywords, word):
		c.rest, c.last = c.rest[len(word):], keyword
		c.calls = c.calls || word == "match" || word == "case" // They are also plain names.
	case c.last == operand || c.last == text && quote == nil:
		return c.expected("a comma or an operator")
	case quote != nil:
		c.rest, c.last = c.rest[len(quote[0]):], text
		return c.quoted(new(strings.Builder), Str, quote[1], true)
	default:
		c.rest, c.last = c.rest[len(word):], operand
	}
	return nil
}

func (c *callChecker) punctuation() error {
	mark, class := c.rest[0], operator
	switch opener := strings.IndexByte("([{", mark); {
	case opener >= 0:
		c.calls = c.calls || mark == '(' && c.last == operand
		c.closers, class = append(c.closers, ")]}"[opener]), separator
	case mark == ',' && c.last == separator, strings.IndexByte(",)]}", mark) >= 0 && c.last == operator:
		return c.expected("a value")
	case strings.IndexByte(")]}", mark) >= 0:
		if len(c.closers) == 0 {
			return fmt.Errorf("it has a %c that closes nothing", mark)
		}
		last := len(c.closers) - 1
		if c.closers[last] != mark {
			return c.expected(string(c.closers[last]))
		}
		c.closers, class = c.closers[:last], operand
	case mark == ',' || mark == ';':
		class = separator
	case strings.IndexByte(`:.*/\`, mark) >= 0:
		class = keyword
	case strings.HasPrefix(c.rest, ">>>") || strings.IndexByte("+-%@&|^~<>=!", mark) < 0:
		r, _ := utf8.DecodeRuneInString(c.rest)
		return fmt.Errorf("the %q in %.20q is not Python; write the code alone, with straight quotes", r, c.rest)
	}
	c.rest, c.last = c.rest[1:], class
	return nil
}

// Call is a plain call, split at its literal arguments.
type Call struct {
	// Pattern is the code with %s in place of each literal, as in "sorted(f(%s, TABLE, k=%s))".
	Pattern string
	Args    []Value
}

// ParseCall reads a call whose arguments are all literals, names or such calls. It fails for any other code.
func ParseCall(code string) (call Call, ok bool) {
	p := parser{rest: code}
	ok = utf8.ValidString(code) && p.term(&call) && p.atEnd()
	return call, ok
}

// term reads a name, with any arguments and attributes, and adds it to the call.
func (p *parser) term(call *Call) bool {
	p.depth++
	defer func() { p.depth-- }()
	p.atEnd()
	name := nameStart.FindString(p.rest)
	if name == "" || p.depth > MaxDepth {
		return false
	}
	p.rest = p.rest[len(name):]
	call.Pattern += name
	if p.take("(") && !p.arguments(call) {
		return false
	}
	if p.take(".") {
		call.Pattern += "."
		return p.term(call)
	}
	return true
}

func (p *parser) arguments(call *Call) bool {
	call.Pattern += "("
	for first := true; !p.take(")"); first = false {
		if !first {
			call.Pattern += ", "
		}
		if !p.argument(call) || !p.take(",") && !strings.HasPrefix(p.rest, ")") {
			return false
		}
	}
	call.Pattern += ")"
	return true
}

func (p *parser) argument(call *Call) bool {
	name := nameStart.FindString(p.rest)
	if ahead := (parser{p.rest[len(name):], p.depth}); name != "" && ahead.take("=") {
		call.Pattern += name + "="
		*p = ahead
	}
	ahead := *p
	v, err := ahead.value()
	if err != nil {
		return p.term(call)
	}
	*p = ahead
	call.Pattern += "%s"
	call.Args = append(call.Args, v)
	return true
}

// String returns the code of the call.
func (c Call) String() string {
	var b strings.Builder
	for i, piece := range strings.Split(c.Pattern, "%s") {
		b.WriteString(piece)
		if i < len(c.Args) {
			c.Args[i].write(&b, false)
		}
	}
	return b.String()
}
