package inputformat

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// maxExpression is in bytes. It also bounds how deep an expression nests.
const maxExpression = 1000

// exprParser parses one YAML value by recursive descent.
type exprParser struct {
	*parser
	source string
	pos    strictyaml.Position
	// token starts at start, and the token before it ended at end.
	token      string
	start, end int
	// summing is set inside sum(), where a value of a finished loop stands for each in turn.
	summing bool
}

// parseWhole applies rule to all of a value's text.
func parseWhole[T any](p *parser, node strictyaml.Node, rule func(*exprParser) (T, error)) (result T, err error) {
	switch source := node.Text(); {
	case !node.IsScalar() || strings.TrimSpace(source) == "":
		return result, node.Pos().Errorf("expected a number, a range such as 1..N or a condition: write one here")
	case len(source) > maxExpression:
		return result, node.Pos().Errorf("the expression is over the limit of %d characters: split it", maxExpression)
	}
	x := &exprParser{parser: p, source: node.Text(), pos: node.Pos()}
	x.advance()
	if result, err = rule(x); err == nil && x.token != "" {
		err = x.unexpected("an operator")
	}
	if err != nil {
		return result, node.Pos().Errorf("in %.60q: %w", x.source, err)
	}
	return result, nil
}

func (p *parser) expression(node strictyaml.Node, want kind) (*expr, error) {
	return parseWhole(p, node, func(x *exprParser) (*expr, error) { return x.typed(want) })
}

func (p *parser) span(node strictyaml.Node, want kind) (span, error) {
	return parseWhole(p, node, func(x *exprParser) (span, error) { return x.span(want) })
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }

func (x *exprParser) advance() {
	x.end = x.start + len(x.token)
	rest := strings.TrimLeft(x.source[x.end:], " \t\n")
	x.start, x.token = len(x.source)-len(rest), rest[:tokenLength(rest)]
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

func (x *exprParser) span(want kind) (span, error) {
	lo, err := x.typed(want)
	if err != nil || !x.accept("..") {
		return span{lo, lo}, err
	}
	hi, err := x.typed(want)
	return span{lo, hi}, err
}

func (x *exprParser) typed(want kind) (*expr, error) {
	result, err := x.binary(0)
	switch {
	case err != nil:
		return nil, err
	case x.token == "=":
		return nil, x.unexpected("an operator")
	case result.kind == want || want == decimal && result.kind == integer:
		return result, nil
	case want == integer && result.kind == decimal:
		return nil, fmt.Errorf("%s is not a whole number: for decimals, write {values: RANGE, places: 2}", result.text)
	}
	return nil, fmt.Errorf("%s is %s: write %s", result.text, result.kind, want)
}

// operator gives the usual spelling of the token, and how tightly it binds, or 0.
func (x *exprParser) operator() (op string, level int) {
	switch x.token {
	case "or", "||":
		return "or", 1
	case "and", "&&":
		return "and", 2
	case "<", "<=", ">", ">=", "==", "!=":
		return x.token, comparing
	case "+", "-":
		return x.token, 4
	case "*", "/", "%":
		return x.token, multiplying
	case "^":
		return x.token, multiplying + 1
	}
	return "", 0
}

const comparing, multiplying = 3, 5

// binary parses operators that bind more tightly than above.
func (x *exprParser) binary(above int) (*expr, error) {
	start := x.start
	left, err := x.unary()
	var compared *expr // the middle of a chain such as a < b < c
	for err == nil {
		left.text, left.pos = x.source[start:x.end], x.pos
		op, level := x.operator()
		if level <= above {
			break
		}
		x.advance()
		var right *expr
		if right, err = x.binary(min(level, multiplying)); err != nil {
			break
		}
		switch {
		case level < comparing:
			left, err = logic(op, left, right)
		case level > comparing:
			left, err = arithmetic(op, left, right)
		default:
			left, err = chained(op, left, compared, right)
			compared = right
		}
	}
	return left, err
}

func chained(op string, left, middle, right *expr) (*expr, error) {
	link, err := comparison(op, cmp.Or(middle, left), right)
	if err != nil || middle == nil {
		return link, err
	}
	link.text, link.pos = middle.text+" "+op+" "+right.text, left.pos
	return logic("and", left, link)
}

func (x *exprParser) unary() (*expr, error) {
	switch {
	case x.accept("-"):
		operand, err := x.binary(multiplying)
		if err != nil {
			return nil, err
		}
		return arithmetic("-", constant(0), operand)
	case x.accept("not", "!"):
		operand, err := x.binary(comparing - 1)
		if err != nil {
			return nil, err
		}
		if operand.kind != boolean {
			return nil, fmt.Errorf("%s is %s: give not a condition", operand.text, operand.kind)
		}
		return booleanExpr(func(e *env) bool { return operand.num(e) == 0 }).of("not", operand), nil
	case x.accept("("):
		inner, err := x.binary(0)
		return inner, cmp.Or(err, x.expect(")"))
	}
	return x.atom()
}

func (x *exprParser) atom() (*expr, error) {
	token := x.token
	switch {
	case token == "":
	case isDigit(token[0]):
		x.advance()
		return number(token)
	case len(token) > 1 && (token[0] == '"' || token[0] == '\''):
		x.advance()
		return &expr{kind: text, str: func(*env) string { return token[1 : len(token)-1] }}, nil
	case isLetter(token[0]):
		if x.advance(); x.accept("(") {
			return x.call(token)
		}
		return x.named(token)
	}
	return nil, x.unexpected("a number or a name")
}

// number reads 12, 200_000, 2e5 and 2.5e5 as whole numbers, and 0.5, 1.0 and 1e-8 as decimals.
func number(token string) (*expr, error) {
	digits := strings.ReplaceAll(token, "_", "")
	rough, err := strconv.ParseFloat(digits, 64)
	_, exponent, scientific := strings.Cut(digits, "e")
	if err != nil || len(exponent) > 3 || strings.Trim(digits, "0123456789.e-") != "" {
		return nil, fmt.Errorf("%.30q is not a number: write one like 200000, 2e5 or 0.5, and * to multiply", token)
	}
	exact, ok := new(big.Rat).SetString(digits)
	switch {
	case !ok || !exact.IsInt() || strings.Contains(digits, ".") && !scientific:
		return decimalExpr(func(*env) float64 { return rough }), nil
	case !exact.Num().IsInt64():
		return nil, fmt.Errorf("%.30s does not fit in 64 bits: describe so long a number as a string of digits", token)
	}
	return constant(exact.Num().Int64()), nil
}

func (x *exprParser) indexes() (indexes []*expr, err error) {
	for x.accept("[") {
		index, err := x.typed(integer)
		if err = cmp.Or(err, x.expect("]")); err != nil {
			return nil, err
		}
		indexes = append(indexes, index)
	}
	return indexes, nil
}

// named parses a variable with its indexes.
func (x *exprParser) named(name string) (*expr, error) {
	v, err := x.lookUp(name, x.summing)
	if err != nil {
		return nil, err
	}
	indexes, err := x.indexes()
	if err != nil {
		return nil, err
	}
	single := v.graph == nil && (v.field == nil || v.field.depth == 0)
	finished := !v.block.holds(x.block)
	switch {
	case single && len(indexes) == 0 && v == x.defining:
		return nil, fmt.Errorf("%s has no value yet: use an earlier name, or %[1]s[i-1] inside a repeat with index i", name)
	case single && len(indexes) == 0 && (!finished || x.summing):
		return reference(v), nil
	case single && (v.field == nil || v.block.loop == nil):
		return nil, fmt.Errorf("%s is a single value: remove the index", name)
	case single && !v.kept:
		v.block.loop.history = append(v.block.loop.history, v)
	case !single && finished && !x.summing:
		return nil, fmt.Errorf("%s ends with each pass of its repeat: move this into the repeat", name)
	}
	return cellsOf(v, indexes)
}

func cellsOf(v *variable, indexes []*expr) (*expr, error) {
	v.kept = true
	switch f := v.field; {
	case len(indexes) == 0 && f != nil && f.chars != nil && f.depth == 1:
		return spelling(v), nil
	case len(indexes) == 0:
		return &expr{kind: collection, v: v, vars: []*variable{v}}, nil
	case f == nil || len(indexes) != max(f.depth, 1):
		return nil, fmt.Errorf("%s does not take %d indexes: give a list one and a grid two", v.name, len(indexes))
	}
	return element(v, indexes), nil
}
