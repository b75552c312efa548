package inputformat

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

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
func (x *exprParser) call(name string) (*expr, error) {
	var names []string
	for _, known := range usages {
		if names = append(names, known.name); known.name != name {
			continue
		}
		result, err := x.arguments(name)
		if errors.Is(err, errUsage) {
			err = fmt.Errorf("%s cannot take these arguments: write %s", name, known.usage)
		}
		return result, err
	}
	return nil, fmt.Errorf("unknown function %.40q%s", name, cmp.Or(suggest.Hint(name, names), fmt.Sprint(": use one of ", names)))
}

func (x *exprParser) arguments(name string) (*expr, error) {
	if name == "all" || name == "any" {
		return x.quantifier(name)
	}
	outer := x.summing
	x.summing = outer || name == "sum"
	var args []*expr
	for more := true; more; more = x.accept(",") {
		arg, err := x.binary(0)
		if err != nil {
			return nil, err
		}
		args = append(args, arg)
	}
	x.summing = outer
	if err := x.expect(")"); err != nil {
		return nil, err
	}
	if name == "sum" && len(args) == 1 {
		return x.sum(args[0])
	}
	if v := args[0].v; args[0].kind == collection || v != nil && args[0].kind == text && v.field.depth > 0 {
		return overCells(name, v, args)
	}
	return overValues(name, args)
}

func takes(args []*expr, kinds ...kind) bool {
	return slices.EqualFunc(args, kinds, func(arg *expr, k kind) bool { return arg.kind == k })
}

func overValues(name string, args []*expr) (result *expr, err error) {
	switch a := args[0]; {
	case (name == "min" || name == "max") && len(args) > 1:
		for result, args = a, args[1:]; err == nil && len(args) > 0; args = args[1:] {
			result, err = arithmetic(name, result, args[0])
		}
		return result, err
	case name == "abs" && takes(args, integer):
		result = integerExpr(func(e *env) int64 { n := a.num(e); return max(n, subtract(e, 0, n)) })
	case name == "abs" && takes(args, decimal):
		result = decimalExpr(func(e *env) float64 { n := a.real(e); return max(n, -n) })
	case name == "gcd" && takes(args, integer, integer):
		result = integerExpr(func(e *env) int64 { return gcd(e, a.num(e), args[1].num(e)) })
	case name == "prime" && takes(args, integer):
		result = booleanExpr(func(e *env) bool { return prime(e, a.num(e)) })
	case name == "if" && len(args) == 3 && a.kind == boolean && args[1].isNumber() && args[2].isNumber():
		result = choice(a, args[1], args[2])
	default:
		return nil, errUsage
	}
	return result.of(name, args...), nil
}

func choice(test, yes, no *expr) *expr {
	pick := func(e *env) *expr { return [2]*expr{no, yes}[test.num(e)] }
	if yes.kind == integer && no.kind == integer {
		return integerExpr(func(e *env) int64 { return pick(e).num(e) })
	}
	return decimalExpr(func(e *env) float64 { return pick(e).real(e) })
}

func gcd(e *env, a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, subtract(e, 0, a))
}

func prime(e *env, n int64) bool {
	for d := int64(2); d < 1024; d++ {
		if d*d > n || n%d == 0 {
			return d*d > n && n > 1
		}
	}
	e.spend(100)
	return big.NewInt(n).ProbablyPrime(0) // exact below 2^64
}

// overCells compiles a function whose first argument is the collection v.
func overCells(name string, v *variable, args []*expr) (*expr, error) {
	cells := func(e *env) []int64 {
		e.spend(len(e.vars[v.id].cells))
		return e.vars[v.id].cells
	}
	var result *expr
	switch f := v.field; {
	case name == "reaches" && f == nil && takes(args, collection, integer, integer):
		result = booleanExpr(func(e *env) bool { return v.graph.reaches(cells(e), args[1].num(e), args[2].num(e)) })
	case f == nil:
		return nil, errUsage
	case name == "len" && len(args) == 1 && f.depth == 1 && f.rows == nil:
		// The length is known before the cells are, which lets a generator aim at it.
		size := *f.cols.size()
		size.v = nil
		return &size, nil
	case name == "len" && len(args) == 1 && f.depth < 2:
		result = integerExpr(func(e *env) int64 { return int64(len(e.vars[v.id].cells)) })
	case name == "count" && len(args) == 2 && args[1].kind == cellExpr(v, nil).kind && args[1].kind != decimal:
		result = integerExpr(func(e *env) int64 { return occurrences(cells(e), f.cellFor(e, args[1])) })
	case (name == "min" || name == "max" || name == "sum") && len(args) == 1 && f.symbols == nil:
		result = cellExpr(v, func(e *env) int64 { return fold(e, name, cells(e)) })
	default:
		return nil, errUsage
	}
	return result.of(name, args...), nil
}

func (f *field) cellFor(e *env, x *expr) int64 {
	if x.kind == text {
		return int64(slices.Index(f.symbols, x.str(e)))
	}
	return x.num(e)
}

func occurrences(cells []int64, cell int64) (n int64) {
	for _, c := range cells {
		if c == cell {
			n++
		}
	}
	return n
}

func fold(e *env, name string, cells []int64) (total int64) {
	switch {
	case name == "sum":
		for _, cell := range cells {
			total = add(e, total, cell)
		}
		return total
	case len(cells) == 0:
		return e.fail(emptyList)
	case name == "min":
		return slices.Min(cells)
	}
	return slices.Max(cells)
}

// sum adds up a collection, or a term over the passes of a loop: the outermost
// finished loop around the term, or else the innermost one that is under way.
func (x *exprParser) sum(term *expr) (*expr, error) {
	if term.kind == collection {
		total, err := overCells("sum", term.v, []*expr{term})
		if err != nil || term.v.block.holds(x.block) {
			return total, err
		}
		term = total
	}
	if term.kind != integer || len(term.vars) == 0 {
		return nil, errUsage
	}
	t := &tally{id: x.format.tallies, term: term, block: latest(term.vars).block}
	for b := t.block; b != nil; b = b.parent {
		if b.loop != nil && (t.scope == nil || !b.holds(x.block)) {
			t.scope = b.loop
		}
	}
	if t.scope == nil || slices.ContainsFunc(term.vars, func(v *variable) bool { return !v.block.holds(t.block) || v.local }) {
		return nil, errUsage
	}
	x.format.tallies++
	t.block.tallies, t.scope.resets = append(t.block.tallies, t), append(t.scope.resets, t)
	total := integerExpr(func(e *env) int64 { return e.sums[t.id] })
	if t.block.holds(x.block) {
		total = integerExpr(func(e *env) int64 { return add(e, e.sums[t.id], term.num(e)) })
	}
	total.tally = t
	return total.of("sum", term), nil
}

func latest(vars []*variable) *variable {
	return slices.MaxFunc(vars, func(a, b *variable) int { return a.id - b.id })
}

// quantifier parses the arguments of all or any.
func (x *exprParser) quantifier(name string) (*expr, error) {
	index := x.token
	if x.advance(); !x.accept(",") {
		return nil, cmp.Or(x.expect(","), errUsage)
	}
	over, err := x.span(integer)
	if err = cmp.Or(err, x.expect(",")); err != nil {
		return nil, err
	}
	v, err := x.declare(index)
	if err != nil {
		return nil, err
	}
	v.local = true
	test, err := x.typed(boolean)
	if v.name = ""; err != nil {
		return nil, err
	}
	result := booleanExpr(func(e *env) bool { return matches(e, v, over, test, 1, 1) > 0 })
	if name == "all" {
		result = booleanExpr(func(e *env) bool { return matches(e, v, over, test, 0, 1) == 0 })
		result.real = func(e *env) float64 { return float64(matches(e, v, over, test, 0, -1)) }
	}
	result.of(name, over.lo, over.hi, test)
	result.vars = slices.DeleteFunc(result.vars, func(other *variable) bool { return other == v })
	return result, x.expect(")")
}

// matches counts the values of v for which test gives want, and stops at enough.
func matches(e *env, v *variable, over span, test *expr, want int64, enough int) (found int) {
	lo, hi := over.lo.num(e), over.hi.num(e)
	for i := lo; i <= hi && i >= lo && found != enough && e.trouble == ""; i++ {
		if !e.spend(1) {
			e.fail(tooCostly)
		}
		probed := len(e.probed)
		if e.vars[v.id].n = i; test.num(e) == want {
			found++
		} else if want == 0 {
			e.probed = e.probed[:probed]
		}
	}
	return found
}
