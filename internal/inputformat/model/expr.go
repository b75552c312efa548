package model

import (
	"fmt"
	"math"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// Kind is the type of an expression.
type Kind int

// The kinds of expression.
const (
	Integer Kind = iota
	Decimal
	Boolean
	Text
	// Collection is a list, a grid or a graph, which only functions and indexes take.
	Collection
)

func (k Kind) String() string {
	return [...]string{"a whole number", "a decimal", "a condition", "text", "a list"}[k]
}

// Expr is a compiled expression. Int evaluates integers and conditions, Float both kinds of number, and Str
// text.
type Expr struct {
	Kind  Kind
	Text  string
	Pos   strictyaml.Position
	Vars  []*Variable
	Int   func(*Env) int64
	Float func(*Env) float64
	Str   func(*Env) string
	// Op and Args are the outermost operator or function, and its arguments.
	Op   string
	Args []*Expr
	// Var is set for a bare name, and Sum for a sum over a loop.
	Var *Variable
	Sum *RunningSum
	// Each is set for a constraint on each element of a list. It is the condition on one element.
	Each *Expr
	// Lists are those whose elements Each reads.
	Lists []*Variable
	// Index is the variable that all, any or Each runs over.
	Index *Variable
	// InPass is set for a Sum that also counts the pass that is under way.
	InPass bool
}

// The operators that only the parser applies, to count what a step holds.
const (
	// OpSpan is the number of integers from its first argument to its second.
	OpSpan = "span"
	// OpSpanLessOne is one fewer.
	OpSpanLessOne = "span-1"
	// OpTreeEdges is the number of edges in a tree with the given number of nodes.
	OpTreeEdges = "tree edges"
)

// Union returns the variables of a, followed by those that are only in b.
func Union(a, b []*Variable) []*Variable {
	all := slices.Clone(a)
	for _, v := range b {
		if !slices.Contains(all, v) {
			all = append(all, v)
		}
	}
	return all
}

// Mentions reports whether x reads v. A nil x reads nothing.
func (x *Expr) Mentions(v *Variable) bool { return x != nil && slices.Contains(x.Vars, v) }

// IsNumber reports whether x is an integer or a decimal.
func (x *Expr) IsNumber() bool { return x.Kind == Integer || x.Kind == Decimal }

// From records the operator and the arguments that x is computed from, and returns x.
func (x *Expr) From(op string, args ...*Expr) *Expr {
	x.Op = op
	x.Args = args
	for _, arg := range args {
		x.Vars = Union(x.Vars, arg.Vars)
	}
	return x
}

// IntegerExpr wraps a function that computes an integer.
func IntegerExpr(num func(*Env) int64) *Expr {
	return &Expr{Kind: Integer, Int: num, Float: func(e *Env) float64 { return float64(num(e)) }}
}

// DecimalExpr wraps a function that computes a decimal.
func DecimalExpr(value func(*Env) float64) *Expr { return &Expr{Kind: Decimal, Float: value} }

// BooleanExpr wraps a function that tests a condition.
func BooleanExpr(holds func(*Env) bool) *Expr {
	return &Expr{Kind: Boolean, Int: func(e *Env) int64 {
		if holds(e) {
			return 1
		}
		return 0
	}}
}

// Constant returns an expression that is always n.
func Constant(n int64) *Expr {
	x := IntegerExpr(func(*Env) int64 { return n })
	x.Text = fmt.Sprint(n)
	return x
}

// CellExpr gives a cell of v the type that v's values have.
func CellExpr(v *Variable, cell func(*Env) int64) *Expr {
	x := IntegerExpr(cell)
	if f := v.Field; f != nil && f.Symbols != nil {
		x = &Expr{Kind: Text, Str: func(e *Env) string { return f.Symbols[cell(e)] }}
	} else if f != nil && f.MaxPlaces > 0 {
		x = DecimalExpr(func(e *Env) float64 { return float64(cell(e)) / float64(f.Unit) })
	}
	x.Vars = []*Variable{v}
	return x
}

// Reference is the present value of a variable that holds one value.
func Reference(v *Variable) *Expr {
	x := CellExpr(v, func(e *Env) int64 { return e.Vars[v.ID].N })
	x.Var = v
	x.Text = v.Name
	return x
}

// Operands flattens nested uses of op.
func (x *Expr) Operands(op string) []*Expr {
	if x.Op != op || len(x.Args) != 2 {
		return []*Expr{x}
	}
	return append(x.Args[0].Operands(op), x.Args[1].Operands(op)...)
}

// Gap is zero if the condition x holds, and otherwise grows with the distance from holding.
func (x *Expr) Gap(e *Env) float64 {
	if x.Op == "all" {
		return x.Float(e)
	}
	if x.Int(e) != 0 {
		return 0
	}
	switch x.Op {
	case "or":
		return min(x.Args[0].Gap(e), x.Args[1].Gap(e))
	case "==", "<=", ">=":
		return difference(e, x.Args[0], x.Args[1])
	case "<", ">":
		return difference(e, x.Args[0], x.Args[1]) + 1
	}
	return 1
}

func difference(e *Env, a, b *Expr) float64 {
	switch {
	case a.Kind == Integer && b.Kind == Integer:
		return float64(intmath.Distance(a.Int(e), b.Int(e)))
	case a.IsNumber():
		return math.Abs(a.Float(e) - b.Float(e))
	}
	return 1
}

// Latest returns the variable that comes last in the input. vars must not be empty.
func Latest(vars []*Variable) *Variable {
	return slices.MaxFunc(vars, func(a, b *Variable) int { return a.ID - b.ID })
}
