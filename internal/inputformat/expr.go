package inputformat

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// kind is the type of an expression.
type kind int

const (
	integer kind = iota
	decimal
	boolean
	text
	// collection is a list, a grid or a graph, which only functions and indexes take.
	collection
)

func (k kind) String() string {
	return [...]string{"a whole number", "a decimal", "a condition", "text", "a list"}[k]
}

// expr is a compiled expression. Of its functions, num serves integers and
// conditions, real both kinds of number, and str text.
type expr struct {
	kind kind
	text string
	pos  strictyaml.Position
	vars []*variable
	num  func(*env) int64
	real func(*env) float64
	str  func(*env) string
	// op and args are the outermost operator or function.
	op   string
	args []*expr
	// v is set for a bare name, and tally for a sum over a loop.
	v     *variable
	tally *tally
}

func union(a, b []*variable) []*variable {
	all := slices.Clone(a)
	for _, v := range b {
		if !slices.Contains(all, v) {
			all = append(all, v)
		}
	}
	return all
}

func (x *expr) mentions(v *variable) bool { return x != nil && slices.Contains(x.vars, v) }

func (x *expr) isNumber() bool { return x.kind == integer || x.kind == decimal }

func (x *expr) of(op string, args ...*expr) *expr {
	x.op, x.args = op, args
	for _, arg := range args {
		x.vars = union(x.vars, arg.vars)
	}
	return x
}

func integerExpr(num func(*env) int64) *expr {
	return &expr{kind: integer, num: num, real: func(e *env) float64 { return float64(num(e)) }}
}

func decimalExpr(value func(*env) float64) *expr { return &expr{kind: decimal, real: value} }

func booleanExpr(holds func(*env) bool) *expr {
	return &expr{kind: boolean, num: func(e *env) int64 {
		if holds(e) {
			return 1
		}
		return 0
	}}
}

func constant(n int64) *expr {
	x := integerExpr(func(*env) int64 { return n })
	x.text = fmt.Sprint(n)
	return x
}

// cellExpr gives a cell of v the type that v's values have.
func cellExpr(v *variable, cell func(*env) int64) *expr {
	x := integerExpr(cell)
	if f := v.field; f != nil && f.symbols != nil {
		x = &expr{kind: text, str: func(e *env) string { return f.symbols[cell(e)] }}
	} else if f != nil && f.maxPlaces > 0 {
		x = decimalExpr(func(e *env) float64 { return float64(cell(e)) / float64(f.unit) })
	}
	x.vars = []*variable{v}
	return x
}

// reference is the present value of a variable that holds one value.
func reference(v *variable) *expr {
	x := cellExpr(v, func(e *env) int64 { return e.vars[v.id].n })
	x.v, x.text = v, v.name
	return x
}

// spelling is a string variable as a whole.
func spelling(v *variable) *expr {
	return &expr{kind: text, v: v, vars: []*variable{v}, str: func(e *env) string {
		var word strings.Builder
		for _, cell := range e.vars[v.id].cells {
			word.WriteString(v.field.symbols[cell])
		}
		e.spend(word.Len())
		return word.String()
	}}
}

// element is v[index] or v[index][index].
func element(v *variable, indexes []*expr) *expr {
	return cellExpr(v, func(e *env) int64 {
		held, at := &e.vars[v.id], indexes[0].num(e)
		if len(indexes) == 2 {
			col := indexes[1].num(e)
			if col < 0 || col >= int64(held.cols) {
				return e.fail(badIndex)
			}
			at = add(e, multiply(e, at, int64(held.cols)), col)
		}
		if at < 0 || at >= int64(len(held.cells)) {
			return e.fail(badIndex)
		}
		if e.probe == v {
			e.probed = append(e.probed, int(at))
		}
		return held.cells[at]
	}).of("[]", indexes...)
}

func arithmetic(op string, a, b *expr) (*expr, error) {
	exact, rough := operation(op)
	switch {
	case a.kind == integer && b.kind == integer:
		return integerExpr(func(e *env) int64 { return exact(e, a.num(e), b.num(e)) }).of(op, a, b), nil
	case a.isNumber() && b.isNumber():
		return decimalExpr(func(e *env) float64 {
			result := rough(a.real(e), b.real(e))
			if math.IsNaN(result) || math.IsInf(result, 0) {
				return float64(e.fail(overflow))
			}
			return result
		}).of(op, a, b), nil
	}
	return nil, fmt.Errorf("%s takes numbers, but has %s and %s: index a list, or use sum, min, max or len", op, a.kind, b.kind)
}

func operation(op string) (exact func(e *env, a, b int64) int64, rough func(a, b float64) float64) {
	switch op {
	case "+":
		return add, func(a, b float64) float64 { return a + b }
	case "-":
		return subtract, func(a, b float64) float64 { return a - b }
	case "*":
		return multiply, func(a, b float64) float64 { return a * b }
	case "/":
		return divide, func(a, b float64) float64 { return a / b }
	case "%":
		return remainder, math.Mod
	case "min":
		return func(_ *env, a, b int64) int64 { return min(a, b) }, math.Min
	case "max":
		return func(_ *env, a, b int64) int64 { return max(a, b) }, math.Max
	}
	return power, math.Pow
}

func comparison(op string, a, b *expr) (*expr, error) {
	var compare func(*env) int
	switch {
	case a.kind == b.kind && a.num != nil:
		compare = func(e *env) int { return cmp.Compare(a.num(e), b.num(e)) }
	case a.isNumber() && b.isNumber():
		compare = func(e *env) int { return cmp.Compare(a.real(e), b.real(e)) }
	case a.kind == text && b.kind == text:
		compare = func(e *env) int { return strings.Compare(a.str(e), b.str(e)) }
	default:
		return nil, fmt.Errorf("%s cannot compare %s with %s: put characters and words in quotes, and index a list", op, a.kind, b.kind)
	}
	accepts := [3]bool{op[0] == '<' || op == "!=", op != "!=" && strings.HasSuffix(op, "="), op[0] == '>' || op == "!="}
	return booleanExpr(func(e *env) bool { return accepts[compare(e)+1] }).of(op, a, b), nil
}

func logic(op string, a, b *expr) (*expr, error) {
	if a.kind != boolean || b.kind != boolean {
		return nil, fmt.Errorf("%q joins conditions, but has %s and %s: compare each side with something", op, a.kind, b.kind)
	}
	if op == "and" {
		return booleanExpr(func(e *env) bool { return a.num(e) != 0 && b.num(e) != 0 }).of(op, a, b), nil
	}
	return booleanExpr(func(e *env) bool { return a.num(e) != 0 || b.num(e) != 0 }).of(op, a, b), nil
}

// operands flattens nested uses of op.
func (x *expr) operands(op string) []*expr {
	if x.op != op || len(x.args) != 2 {
		return []*expr{x}
	}
	return append(x.args[0].operands(op), x.args[1].operands(op)...)
}

// gap is zero if a condition holds, and otherwise tells how far off it is.
func (x *expr) gap(e *env) float64 {
	if x.op == "all" {
		return x.real(e)
	}
	if x.num(e) != 0 {
		return 0
	}
	switch x.op {
	case "or":
		return min(x.args[0].gap(e), x.args[1].gap(e))
	case "==", "<=", ">=":
		return difference(e, x.args[0], x.args[1])
	case "<", ">":
		return difference(e, x.args[0], x.args[1]) + 1
	}
	return 1
}

func difference(e *env, a, b *expr) float64 {
	switch {
	case a.kind == integer && b.kind == integer:
		return float64(distance(a.num(e), b.num(e)))
	case a.isNumber():
		return math.Abs(a.real(e) - b.real(e))
	}
	return 1
}
