package expr

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
)

// usages shows how each function is called.
var usages = []struct{ name, usage string }{
	{"abs", "abs(x)"},
	{"all", "all(i, 0..N-1, a[i] > 0)"},
	{"any", "any(i, 0..N-1, a[i] > 0)"},
	{"count", `count(list, 0) or count(grid, "#")`},
	{"gcd", "gcd(a, b)"},
	{"if", "if(condition, a, b), with a and b both numbers"},
	{"len", "len(list) or len(string)"},
	{"max", "max(a, b) or max(list)"},
	{"min", "min(a, b) or min(list)"},
	{"prime", "prime(n)"},
	{"reaches", "reaches(graph, from, to)"},
	{"sum", "sum(list), or sum(N) for whole numbers inside a repeat"},
}

var errUsage = errors.New("wrong arguments")

// call parses a call from after its opening bracket.
func (x *exprParser) call(name string) (*model.Expr, error) {
	var names []string
	for _, known := range usages {
		names = append(names, known.name)
		if known.name != name {
			continue
		}
		result, err := x.arguments(name)
		if errors.Is(err, errUsage) {
			err = fmt.Errorf("%s cannot take these arguments: write %s", name, known.usage)
		}
		return result, err
	}
	return nil, fmt.Errorf("unknown function %.40q%s", name,
		cmp.Or(suggest.Hint(name, names), fmt.Sprint(": use one of ", names)))
}

func (x *exprParser) arguments(name string) (*model.Expr, error) {
	if name == "all" || name == "any" {
		return x.quantifier(name)
	}
	outer := x.summing
	x.summing = outer || name == "sum"
	x.whole = x.takesWholeList(name)
	var args []*model.Expr
	for more := true; more; more = x.accept(",") {
		arg, err := x.binary(0)
		if err != nil {
			return nil, err
		}
		args = append(args, arg)
		x.whole = false
	}
	x.summing = outer
	if err := x.expect(")"); err != nil {
		return nil, err
	}
	if name == "sum" && len(args) == 1 {
		return x.sum(args[0])
	}
	if v := args[0].Var; args[0].Kind == model.Collection ||
		v != nil && args[0].Kind == model.Text && v.Field.Depth > 0 {
		return overCells(name, v, args)
	}
	return overValues(name, args)
}

func takes(args []*model.Expr, kinds ...model.Kind) bool {
	return slices.EqualFunc(args, kinds, func(arg *model.Expr, k model.Kind) bool { return arg.Kind == k })
}

func overValues(name string, args []*model.Expr) (result *model.Expr, err error) {
	switch a := args[0]; {
	case (name == "min" || name == "max") && len(args) > 1:
		result = a
		for _, arg := range args[1:] {
			if result, err = arithmetic(name, result, arg); err != nil {
				return nil, err
			}
		}
		return result, nil
	case name == "abs" && takes(args, model.Integer):
		result = model.IntegerExpr(func(e *model.Env) int64 { n := a.Int(e); return max(n, model.Subtract(e, 0, n)) })
	case name == "abs" && takes(args, model.Decimal):
		result = model.DecimalExpr(func(e *model.Env) float64 { n := a.Float(e); return max(n, -n) })
	case name == "gcd" && takes(args, model.Integer, model.Integer):
		result = model.IntegerExpr(func(e *model.Env) int64 { return gcd(e, a.Int(e), args[1].Int(e)) })
	case name == "prime" && takes(args, model.Integer):
		result = model.BooleanExpr(func(e *model.Env) bool { return prime(e, a.Int(e)) })
	case name == "if" && len(args) == 3 && a.Kind == model.Boolean && args[1].IsNumber() && args[2].IsNumber():
		result = choice(a, args[1], args[2])
	default:
		return nil, errUsage
	}
	return result.From(name, args...), nil
}

func choice(test, yes, no *model.Expr) *model.Expr {
	pick := func(e *model.Env) *model.Expr { return [2]*model.Expr{no, yes}[test.Int(e)] }
	if yes.Kind == model.Integer && no.Kind == model.Integer {
		return model.IntegerExpr(func(e *model.Env) int64 { return pick(e).Int(e) })
	}
	return model.DecimalExpr(func(e *model.Env) float64 { return pick(e).Float(e) })
}

func gcd(e *model.Env, a, b int64) int64 {
	divisor := intmath.GCD(intmath.Distance(a, 0), intmath.Distance(b, 0))
	if divisor > math.MaxInt64 {
		return e.Fail(model.Overflow)
	}
	return int64(divisor)
}

func prime(e *model.Env, n int64) bool {
	for d := int64(2); d < 1024; d++ {
		if d*d > n || n%d == 0 {
			return d*d > n && n > 1
		}
	}
	e.Spend(100)
	return big.NewInt(n).ProbablyPrime(0) // exact below 2^64
}

// overCells compiles a function whose first argument is the collection v.
func overCells(name string, v *model.Variable, args []*model.Expr) (*model.Expr, error) {
	cells := func(e *model.Env) []int64 {
		e.Spend(len(e.Vars[v.ID].Cells))
		return e.Vars[v.ID].Cells
	}
	var result *model.Expr
	switch f := v.Field; {
	case name == "reaches" && f == nil && takes(args, model.Collection, model.Integer, model.Integer):
		result = model.BooleanExpr(func(e *model.Env) bool {
			return v.Graph.Reaches(cells(e), args[1].Int(e), args[2].Int(e))
		})
	case f == nil:
		return nil, errUsage
	case name == "len" && len(args) == 1 && f.Depth == 1 && f.Rows == nil:
		// The length is known before the cells are, which lets a generator aim at it.
		size := *f.Cols.Size()
		size.Var = nil
		return &size, nil
	case name == "len" && len(args) == 1 && f.Depth < 2:
		result = model.IntegerExpr(func(e *model.Env) int64 { return int64(len(e.Vars[v.ID].Cells)) })
	case name == "count" && len(args) == 2 && args[1].Kind == model.CellExpr(v, nil).Kind &&
		args[1].Kind != model.Decimal:
		result = model.IntegerExpr(func(e *model.Env) int64 { return occurrences(cells(e), cellFor(f, e, args[1])) })
	case (name == "min" || name == "max" || name == "sum") && len(args) == 1 && f.Symbols == nil:
		result = model.CellExpr(v, func(e *model.Env) int64 { return fold(e, name, cells(e)) })
	default:
		return nil, errUsage
	}
	return result.From(name, args...), nil
}

func cellFor(f *model.Field, e *model.Env, x *model.Expr) int64 {
	if x.Kind == model.Text {
		return int64(slices.Index(f.Symbols, x.Str(e)))
	}
	return x.Int(e)
}

func occurrences(cells []int64, cell int64) (n int64) {
	for _, c := range cells {
		if c == cell {
			n++
		}
	}
	return n
}

func fold(e *model.Env, name string, cells []int64) (total int64) {
	switch {
	case name == "sum":
		for _, cell := range cells {
			total = model.Add(e, total, cell)
		}
		return total
	case len(cells) == 0:
		return e.Fail(model.EmptyList)
	case name == "min":
		return slices.Min(cells)
	}
	return slices.Max(cells)
}

// sum adds up a collection, or a term over the passes of a loop: the outermost
// finished loop around the term, or else the innermost one that is under way.
func (x *exprParser) sum(term *model.Expr) (*model.Expr, error) {
	if term.Kind == model.Collection {
		total, err := overCells("sum", term.Var, []*model.Expr{term})
		if err != nil || term.Var.Block.Contains(x.Block) {
			return total, err
		}
		term = total
	}
	if term.Kind != model.Integer || len(term.Vars) == 0 {
		return nil, errUsage
	}
	t := &model.RunningSum{ID: x.Format.SumCount, Term: term, Block: model.Latest(term.Vars).Block}
	for b := t.Block; b != nil; b = b.Parent {
		if b.Loop != nil && (t.Scope == nil || !b.Contains(x.Block)) {
			t.Scope = b.Loop
		}
	}
	if t.Scope == nil || slices.ContainsFunc(term.Vars, func(v *model.Variable) bool {
		return !v.Block.Contains(t.Block) || v.Local
	}) {
		return nil, errUsage
	}
	if x.each != nil && t.Scope.Body.Contains(x.Block) {
		return nil, ErrOutOfScope // a constraint is on the finished sum
	}
	x.Format.SumCount++
	t.Block.Sums = append(t.Block.Sums, t)
	t.Scope.Resets = append(t.Scope.Resets, t)
	total := model.IntegerExpr(func(e *model.Env) int64 { return e.Sums[t.ID] })
	if t.Block.Contains(x.Block) {
		total = model.IntegerExpr(func(e *model.Env) int64 { return model.Add(e, e.Sums[t.ID], term.Int(e)) })
		total.InPass = true
	}
	total.Sum = t
	return total.From("sum", term), nil
}

// quantifier parses the arguments of all or any.
func (x *exprParser) quantifier(name string) (*model.Expr, error) {
	index := x.token
	x.advance()
	if !x.accept(",") {
		return nil, cmp.Or(x.expect(","), errUsage)
	}
	over, err := x.parseRange(model.Integer)
	if err = cmp.Or(err, x.expect(",")); err != nil {
		return nil, err
	}
	v, err := x.declare(index)
	if err != nil {
		return nil, err
	}
	v.Local = true
	test, err := x.typed(model.Boolean)
	v.Name = ""
	if err != nil {
		return nil, err
	}
	result := model.BooleanExpr(func(e *model.Env) bool { return matches(e, v, over, test, 1, 1) > 0 })
	if name == "all" {
		result = forAll(v, over, test)
	}
	result.From(name, over.Lo, over.Hi, test)
	result.Index = v
	result.Vars = slices.DeleteFunc(result.Vars, func(other *model.Variable) bool { return other == v })
	return result, x.expect(")")
}

// forAll is the condition that test holds for each value of v. Its Float counts the values for which it fails.
func forAll(v *model.Variable, over model.Range, test *model.Expr) *model.Expr {
	result := model.BooleanExpr(func(e *model.Env) bool { return matches(e, v, over, test, 0, 1) == 0 })
	result.Float = func(e *model.Env) float64 { return float64(matches(e, v, over, test, 0, -1)) }
	return result
}

// matches counts the values of v for which test gives want, and stops at enough.
func matches(e *model.Env, v *model.Variable, over model.Range, test *model.Expr, want int64, enough int) (found int) {
	lo, hi := over.Lo.Int(e), over.Hi.Int(e)
	for i := lo; i <= hi && i >= lo && found != enough && e.Failure == ""; i++ {
		if !e.Spend(1) {
			e.Fail(model.TooCostly)
		}
		probed := len(e.Probed)
		e.Vars[v.ID].N = i
		if test.Int(e) == want {
			found++
		} else if want == 0 {
			e.Probed = e.Probed[:probed]
		}
	}
	return found
}
