package python

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// constantWork bounds the work of evaluating a constant while translating.
const constantWork = 1000

// expr returns x in Python, as one operand. Its type there is int, float, bool or str, by x's kind.
func (w *writer) expr(x *model.Expr) string {
	if text, ok := w.constant(x); ok {
		return text
	}
	w.exprDepth++
	defer func() { w.exprDepth-- }()
	if w.exprDepth > maxExprDepth {
		w.err = x.Pos.Errorf("%.40q lies more than %d operators deep, which Python may refuse", x.Text, maxExprDepth)
		return ""
	}
	switch {
	case x.Op == "":
		return w.reference(x)
	case x.Op == "[]":
		return scaled(x.Vars[0], fmt.Sprintf("%s.at(%s)", w.cells(x.Vars[0]), w.list(x.Args, w.expr)))
	case x.Index != nil:
		return w.quantifier(x)
	case x.Sum != nil && x.InPass:
		return fmt.Sprintf("fit(%s + %s)", w.total(x.Sum), w.expr(x.Sum.Term))
	case x.Sum != nil:
		return w.total(x.Sum)
	case x.Op == "len", x.Op == "count", x.Args[0].Kind == model.Collection:
		return w.overCells(x)
	case x.Kind == model.Decimal:
		return w.decimalOperation(x)
	}
	return w.operation(x)
}

// constant evaluates a number or a text that reads no variable, so that it is rounded exactly as it is here.
func (w *writer) constant(x *model.Expr) (text string, ok bool) {
	if len(x.Vars) > 0 || x.Kind == model.Boolean {
		return "", false
	}
	env := w.format.NewEnv(constantWork)
	switch x.Kind {
	case model.Text:
		text = quote(x.Str(&env))
	case model.Decimal:
		if text = strconv.FormatFloat(x.Float(&env), 'g', -1, 64); !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
	default:
		text = fmt.Sprint(x.Int(&env))
	}
	return text, env.Failure == ""
}

func (w *writer) reference(x *model.Expr) string {
	v := x.Vars[0]
	if v.Field != nil && v.Field.Depth > 0 {
		return `"".join(` + w.cells(v) + ")"
	}
	return scaled(v, w.value(v))
}

// scaled turns a cell of v into its value.
func scaled(v *model.Variable, cell string) string {
	if v.Field == nil || v.Field.MaxPlaces == 0 {
		return cell
	}
	return fmt.Sprintf("(float(%s) / 1e%d)", cell, v.Field.MaxPlaces)
}

// float is expr for a place where an integer is first rounded to double precision.
func (w *writer) float(x *model.Expr) string {
	if x.Kind == model.Integer {
		return "float(" + w.expr(x) + ")"
	}
	return w.expr(x)
}

func (w *writer) list(args []*model.Expr, write func(*model.Expr) string) string {
	var texts []string
	for _, arg := range args {
		texts = append(texts, write(arg))
	}
	return strings.Join(texts, ", ")
}

func (w *writer) quantifier(x *model.Expr) string {
	if x.Each == nil {
		return fmt.Sprintf("%s(%s for %s in range(%s, %s + 1))",
			x.Op, w.expr(x.Args[2]), w.value(x.Index), w.expr(x.Args[0]), w.expr(x.Args[1]))
	}
	var lists []string
	for _, v := range x.Lists {
		lists = append(lists, w.cells(v))
	}
	return fmt.Sprintf("all(%s for %s in indexes(%s))", w.expr(x.Each), w.value(x.Index), strings.Join(lists, ", "))
}

// overCells writes a function whose first argument is a list, a string, a grid or a graph.
func (w *writer) overCells(x *model.Expr) string {
	v := x.Args[0].Var
	switch x.Op {
	case "len":
		return "len(" + w.cells(v) + ")"
	case "count", "reaches":
		return fmt.Sprintf("%s.%s(%s)", w.cells(v), x.Op, w.list(x.Args[1:], w.expr))
	}
	return scaled(v, fmt.Sprintf("%s.%s()", w.cells(v), x.Op))
}

func (w *writer) decimalOperation(x *model.Expr) string {
	switch x.Op {
	case "+", "-", "*", "/":
		return fmt.Sprintf("finite(%s %s %s)", w.float(x.Args[0]), x.Op, w.float(x.Args[1]))
	case "%":
		return "math.fmod(" + w.list(x.Args, w.float) + ")"
	case "^":
		if !w.isExactExponent(x.Args[1]) {
			w.caveats = append(w.caveats,
				fmt.Sprintf("%s: %.60q is a fractional power, whose last binary digit may differ", x.Pos, x.Text))
		}
		return "decimal_power(" + w.list(x.Args, w.float) + ")"
	case "if":
		return fmt.Sprintf("(%s if %s else %s)", w.float(x.Args[1]), w.expr(x.Args[0]), w.float(x.Args[2]))
	case "min", "max", "abs":
		return x.Op + "(" + w.list(x.Args, w.float) + ")"
	}
	panic("unknown operator " + x.Op)
}

// isExactExponent reports whether a power is computed without logarithms, on which libraries disagree.
func (w *writer) isExactExponent(x *model.Expr) bool {
	if x.Kind == model.Integer || len(x.Vars) > 0 {
		return x.Kind == model.Integer
	}
	env := w.format.NewEnv(constantWork)
	exponent := x.Float(&env)
	return exponent == math.Trunc(exponent) || math.Abs(exponent) == 0.5
}

// operation writes an operator or a function that gives an integer or a condition.
func (w *writer) operation(x *model.Expr) string {
	switch x.Op {
	case "+", "-", "*":
		return fmt.Sprintf("fit(%s %s %s)", w.expr(x.Args[0]), x.Op, w.expr(x.Args[1]))
	case "<", "<=", ">", ">=", "==", "!=", "and", "or":
		write := w.expr
		if x.Args[0].Kind != x.Args[1].Kind {
			write = w.float
		}
		return fmt.Sprintf("(%s %s %s)", write(x.Args[0]), x.Op, write(x.Args[1]))
	case "not":
		return "(not " + w.expr(x.Args[0]) + ")"
	case "if":
		return fmt.Sprintf("(%s if %s else %s)", w.expr(x.Args[1]), w.expr(x.Args[0]), w.expr(x.Args[2]))
	}
	call, known := map[string]string{
		"/": "divide(%s)", "%": "remainder(%s)", "^": "power(%s)", "min": "min(%s)", "max": "max(%s)",
		"abs": "fit(abs(%s))", "gcd": "fit(math.gcd(%s))", "prime": "is_prime(%s)",
		model.OpSpan: "span(%s, 1)", model.OpSpanLessOne: "span(%s, 0)", model.OpTreeEdges: "(max(%s, 1) - 1)",
	}[x.Op]
	if !known {
		panic("unknown operator " + x.Op)
	}
	return fmt.Sprintf(call, w.list(x.Args, w.expr))
}
