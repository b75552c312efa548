package expr

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

func arithmetic(op string, a, b *model.Expr) (*model.Expr, error) {
	exact, rough := operation(op)
	switch {
	case a.Kind == model.Integer && b.Kind == model.Integer:
		return model.IntegerExpr(func(e *model.Env) int64 { return exact(e, a.Int(e), b.Int(e)) }).From(op, a, b), nil
	case a.IsNumber() && b.IsNumber():
		return model.DecimalExpr(func(e *model.Env) float64 {
			result := rough(a.Float(e), b.Float(e))
			if math.IsNaN(result) || math.IsInf(result, 0) {
				return float64(e.Fail(model.Overflow))
			}
			return result
		}).From(op, a, b), nil
	}
	return nil, fmt.Errorf("%s takes numbers, but has %s and %s: index a list, or use sum, min, max or len",
		op, a.Kind, b.Kind)
}

// Combine applies an operator, min or max to two numbers. The result has the text and the place of a.
func Combine(op string, a, b *model.Expr) *model.Expr {
	result, _ := arithmetic(op, a, b) // it fails only on what is not a number
	result.Text = a.Text
	result.Pos = a.Pos
	return result
}

func operation(op string) (exact func(e *model.Env, a, b int64) int64, rough func(a, b float64) float64) {
	switch op {
	case "+":
		return model.Add, func(a, b float64) float64 { return a + b }
	case "-":
		return model.Subtract, func(a, b float64) float64 { return a - b }
	case "*":
		return model.Multiply, func(a, b float64) float64 { return a * b }
	case "/":
		return model.Divide, func(a, b float64) float64 { return a / b }
	case "%":
		return model.Remainder, math.Mod
	case "min":
		return func(_ *model.Env, a, b int64) int64 { return min(a, b) }, math.Min
	case "max":
		return func(_ *model.Env, a, b int64) int64 { return max(a, b) }, math.Max
	}
	return model.Power, math.Pow
}

func comparison(op string, a, b *model.Expr) (*model.Expr, error) {
	var compare func(*model.Env) int
	switch {
	case a.Kind == b.Kind && a.Int != nil:
		compare = func(e *model.Env) int { return cmp.Compare(a.Int(e), b.Int(e)) }
	case a.IsNumber() && b.IsNumber():
		compare = func(e *model.Env) int { return cmp.Compare(a.Float(e), b.Float(e)) }
	case a.Kind == model.Text && b.Kind == model.Text:
		compare = func(e *model.Env) int { return strings.Compare(a.Str(e), b.Str(e)) }
	default:
		return nil, fmt.Errorf("%s cannot compare %s with %s: put characters and words in quotes, and index a list",
			op, a.Kind, b.Kind)
	}
	ifLess := op == "<" || op == "<=" || op == "!="
	ifEqual := op == "==" || op == "<=" || op == ">="
	ifGreater := op == ">" || op == ">=" || op == "!="
	accepts := [3]bool{ifLess, ifEqual, ifGreater}
	return model.BooleanExpr(func(e *model.Env) bool { return accepts[compare(e)+1] }).From(op, a, b), nil
}

func logic(op string, a, b *model.Expr) (*model.Expr, error) {
	if a.Kind != model.Boolean || b.Kind != model.Boolean {
		return nil, fmt.Errorf("%q joins conditions, but has %s and %s: compare each side with something",
			op, a.Kind, b.Kind)
	}
	if op == "and" {
		return model.BooleanExpr(func(e *model.Env) bool { return a.Int(e) != 0 && b.Int(e) != 0 }).From(op, a, b), nil
	}
	return model.BooleanExpr(func(e *model.Env) bool { return a.Int(e) != 0 || b.Int(e) != 0 }).From(op, a, b), nil
}
