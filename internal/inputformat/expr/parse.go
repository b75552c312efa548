// Package expr compiles the expressions of a format, such as "1..min(N, 50)", and resolves their names.
package expr

import (
	"cmp"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// maxExpression is in bytes. It also bounds how deep an expression nests.
const maxExpression = 1000

// exprParser parses one YAML value by recursive descent.
type exprParser struct {
	*Scope
	source string
	pos    strictyaml.Position
	// token starts at start, and the token before it ended at end.
	token      string
	start, end int
	// summing is set inside sum(). There, a variable of a finished loop stands for its value in each pass.
	summing bool
	// each is set in a constraint. It indexes the lists that stand for each of their elements.
	each  *model.Variable
	lists []*model.Variable
	// whole is set while the next name is a list that a function reads as a whole.
	whole bool
}

// parseWhole applies rule to all of a value's text.
func parseWhole[T any](s *Scope, node strictyaml.Node, rule func(*exprParser) (T, error)) (result T, err error) {
	if !node.IsScalar() || strings.TrimSpace(node.Text()) == "" {
		return result, node.Pos().Errorf("expected a number, a range such as 1..N or a condition: write one here")
	}
	result, err = parseAll(&exprParser{Scope: s, source: node.Text(), pos: node.Pos()}, rule)
	if err != nil {
		return result, node.Pos().Errorf("in %.60q: %w", node.Text(), err)
	}
	return result, nil
}

// parseAll applies rule to all of the parser's source.
func parseAll[T any](x *exprParser, rule func(*exprParser) (T, error)) (result T, err error) {
	if len(x.source) > maxExpression {
		return result, fmt.Errorf("the expression is over the limit of %d characters: split it", maxExpression)
	}
	x.advance()
	result, err = rule(x)
	if err == nil && x.token != "" {
		err = x.unexpected("an operator")
	}
	return result, err
}

// ParseExpr compiles a YAML value that must be of the wanted kind. An integer also serves as a decimal.
func (s *Scope) ParseExpr(node strictyaml.Node, want model.Kind) (*model.Expr, error) {
	return parseWhole(s, node, func(x *exprParser) (*model.Expr, error) { return x.typed(want) })
}

// ParseRange compiles a range such as 1..N, or a single value.
func (s *Scope) ParseRange(node strictyaml.Node, want model.Kind) (model.Range, error) {
	return parseWhole(s, node, func(x *exprParser) (model.Range, error) { return x.parseRange(want) })
}

func (x *exprParser) parseRange(want model.Kind) (model.Range, error) {
	lo, err := x.typed(want)
	if err != nil || !x.accept("..") {
		return model.Range{Lo: lo, Hi: lo}, err
	}
	hi, err := x.typed(want)
	return model.Range{Lo: lo, Hi: hi}, err
}

func (x *exprParser) typed(want model.Kind) (*model.Expr, error) {
	result, err := x.binary(0)
	switch {
	case err != nil:
		return nil, err
	case x.token == "=":
		return nil, x.unexpected("an operator")
	case result.Kind == want || want == model.Decimal && result.Kind == model.Integer:
		return result, nil
	case want == model.Integer && result.Kind == model.Decimal:
		return nil, fmt.Errorf("%s is not a whole number: for decimals, write {values: RANGE, places: 2}", result.Text)
	}
	return nil, fmt.Errorf("%s is %s: write %s", result.Text, result.Kind, want)
}

// operator returns the current token's standard spelling and precedence. The level is 0 if it is no operator.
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

// binary parses an expression whose operators all have a precedence higher than above.
func (x *exprParser) binary(above int) (*model.Expr, error) {
	start := x.start
	left, err := x.unary()
	var compared *model.Expr // the middle of a chain such as a < b < c
	for err == nil {
		left.Text = x.source[start:x.end]
		left.Pos = x.pos
		op, level := x.operator()
		if level <= above {
			break
		}
		x.advance()
		var right *model.Expr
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

func chained(op string, left, middle, right *model.Expr) (*model.Expr, error) {
	link, err := comparison(op, cmp.Or(middle, left), right)
	if err != nil || middle == nil {
		return link, err
	}
	link.Text = middle.Text + " " + op + " " + right.Text
	link.Pos = left.Pos
	return logic("and", left, link)
}

func (x *exprParser) unary() (*model.Expr, error) {
	switch {
	case x.accept("-"):
		operand, err := x.binary(multiplying)
		if err != nil {
			return nil, err
		}
		return arithmetic("-", model.Constant(0), operand)
	case x.accept("not", "!"):
		operand, err := x.binary(comparing - 1)
		if err != nil {
			return nil, err
		}
		if operand.Kind != model.Boolean {
			return nil, fmt.Errorf("%s is %s: give not a condition", operand.Text, operand.Kind)
		}
		return model.BooleanExpr(func(e *model.Env) bool { return operand.Int(e) == 0 }).From("not", operand), nil
	case x.accept("("):
		inner, err := x.binary(0)
		return inner, cmp.Or(err, x.expect(")"))
	}
	return x.atom()
}

func (x *exprParser) atom() (*model.Expr, error) {
	token := x.token
	switch {
	case token == "":
	case isDigit(token[0]):
		x.advance()
		return number(token)
	case len(token) > 1 && (token[0] == '"' || token[0] == '\''):
		x.advance()
		return &model.Expr{Kind: model.Text, Str: func(*model.Env) string { return token[1 : len(token)-1] }}, nil
	case isLetter(token[0]):
		x.advance()
		if x.accept("(") {
			return x.call(token)
		}
		return x.named(token)
	}
	return nil, x.unexpected("a number or a name")
}

// number reads 12, 200_000, 2e5 and 2.5e5 as whole numbers, and 0.5, 1.0 and 1e-8 as decimals.
func number(token string) (*model.Expr, error) {
	digits := strings.ReplaceAll(token, "_", "")
	rough, err := strconv.ParseFloat(digits, 64)
	_, exponent, scientific := strings.Cut(digits, "e")
	if err != nil || len(exponent) > 3 || strings.Trim(digits, "0123456789.e-") != "" {
		return nil, fmt.Errorf("%.30q is not a number: write one like 200000, 2e5 or 0.5, and * to multiply", token)
	}
	exact, ok := new(big.Rat).SetString(digits)
	switch {
	case !ok || !exact.IsInt() || strings.Contains(digits, ".") && !scientific:
		return model.DecimalExpr(func(*model.Env) float64 { return rough }), nil
	case !exact.Num().IsInt64():
		return nil, fmt.Errorf("%.30s does not fit in 64 bits: describe so long a number as a string of digits", token)
	}
	return model.Constant(exact.Num().Int64()), nil
}
