package parse

import (
	"fmt"
	"math"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// resetEstimate prepares p.least or p.most for one evaluation, and returns it.
func (p *parser) resetEstimate(e *model.Env) *model.Env {
	e.Failure = ""
	e.Work = 0
	e.Allowed = 1000
	e.Vars = append(e.Vars, make([]model.Value, len(p.Format.Vars)-len(e.Vars))...)
	e.Sums = append(e.Sums, make([]int64, p.Format.SumCount-len(e.Sums))...)
	return e
}

// extremes guesses the range of x from its values at the extremes of its variables.
func (p *parser) extremes(x *model.Expr) (least, most int64) {
	var seen []int64
	for _, e := range []*model.Env{&p.least, &p.most} {
		if n := x.Float(p.resetEstimate(e)); e.Failure == "" {
			seen = append(seen, int64(max(-1<<62, min(n, 1<<62))))
		}
	}
	if len(seen) == 0 {
		return 0, 1000
	}
	return slices.Min(seen), slices.Max(seen)
}

func (p *parser) estimate(v *model.Variable, s model.Range) {
	v.Deps = s.Vars()
	v.LowerDeps = s.Lo.Vars
	v.Least, _ = p.extremes(s.Lo)
	_, v.Most = p.extremes(s.Hi)
	p.least.Vars[v.ID].N = v.Least
	p.most.Vars[v.ID].N = v.Most
}

// addChain records that the extents, and the loops around them, multiply to give the input's size. Extents that
// take no room in the input are not limited by [model.MaxVolume].
func (p *parser) addChain(takesRoom bool, extents ...*model.Extent) {
	own := len(extents)
	for b := p.Block; b != nil; b = b.Parent {
		if b.Loop != nil {
			extents = append(extents, &b.Loop.Count)
		}
	}
	c := &model.Chain{Volume: 1}
	cells := 1.0
	for _, x := range extents {
		c.Vars = model.Union(c.Vars, x.Size().Vars)
		_, most := p.extremes(x.Hi)
		cells *= float64(max(most, 1))
	}
	c.Vars = slices.DeleteFunc(c.Vars, func(v *model.Variable) bool { return v.Field != nil && v.Field.Symbols != nil })
	for _, v := range c.Vars {
		c.Volume *= 1 + max(float64(v.Most)-float64(v.Least), 0)/v.Stride()
		v.Chains = append(v.Chains, c)
	}
	if takesRoom {
		c.Volume = max(c.Volume*min(1, model.MaxVolume/cells), min(c.Volume, 64))
	}
	if !(c.Volume < 1e18) {
		c.Volume = 1e18
	}
	// A variable in a length's lower bound makes the input grow too, so treat it as a length.
	for _, x := range extents[:own] {
		for _, v := range x.Size().Vars {
			for _, floor := range v.LowerDeps {
				if len(floor.Chains) == 0 && (floor.Field == nil || floor.Field.Symbols == nil) && floor.Graph == nil {
					p.addChain(false, &model.Extent{Range: exactly(counter(floor))})
				}
			}
		}
	}
}

// counter is the plain number that v holds, whatever its type.
func counter(v *model.Variable) *model.Expr {
	x := model.IntegerExpr(func(e *model.Env) int64 { return e.Vars[v.ID].N })
	x.Vars = []*model.Variable{v}
	return x
}

// attachCondition has the generator check c as soon as its last variable has a value, if that variable is in the
// current block. It returns c.
func (p *parser) attachCondition(c *model.Condition) *model.Condition {
	if len(c.Vars) == 0 {
		return c
	}
	if v := model.Latest(c.Vars); v.Block == p.Block {
		v.Conditions = append(v.Conditions, c)
	}
	return c
}

// planField records the conditions that earlier values must meet for the field to be possible.
func (p *parser) planField(f *model.Field) {
	imply := func(rule string, vars []*model.Variable, gap func(*model.Env) float64) {
		f.Preconditions = append(f.Preconditions,
			p.attachCondition(&model.Condition{Text: rule, Pos: f.Pos, Vars: vars, Gap: gap}))
	}
	if f.Depth == 0 {
		if f.Symbols == nil && len(f.Var.Deps) > 0 {
			imply(f.Var.Name+": "+f.Values.String(), f.Var.Deps, func(e *model.Env) float64 {
				return intmath.Excess(f.Bounds(e))
			})
		}
		return
	}
	extents := []*model.Extent{f.Cols}
	rows := model.Constant(1)
	cols := f.Cols.Size()
	if f.Rows != nil {
		extents = append(extents, f.Rows)
		rows = f.Rows.Size()
	}
	p.addChain(true, extents...)
	f.Var.Deps = model.Union(f.Var.Deps, model.Union(rows.Vars, cols.Vars))
	cells := func(e *model.Env) int64 { return model.Multiply(e, rows.Int(e), cols.Int(e)) }
	if f.Distinct {
		imply("distinct values in "+f.DisplayName(), f.Var.Deps, func(e *model.Env) float64 {
			lo, hi := f.Bounds(e)
			return max(0, float64(cells(e))-float64(intmath.Distance(lo, hi))-1)
		})
	}
	for _, q := range f.Quotas {
		for _, x := range []*model.Expr{q.Least, q.Most} {
			if x != nil {
				f.Var.Deps = model.Union(f.Var.Deps, x.Vars)
			}
		}
	}
	if len(f.Quotas) > 0 {
		imply("the counts in "+f.DisplayName(), f.Var.Deps, func(e *model.Env) float64 {
			return quotaGap(f, e, cells(e))
		})
	}
}

// quotaGap is how far the quotas are from fitting into the given number of cells.
func quotaGap(f *model.Field, e *model.Env, cells int64) (gap float64) {
	lo, hi := f.Bounds(e)
	needed := 0.0
	room := 0.0
	others := float64(intmath.Distance(lo, hi)) + 1
	for _, q := range f.Quotas {
		least, most := q.Limits(e)
		if q.Cell < lo || q.Cell > hi {
			most = min(most, 0)
		} else {
			others--
		}
		gap += intmath.Excess(max(least, 0), most)
		needed, room = needed+float64(max(least, 0)), room+float64(most)
	}
	if others > 0 {
		room = math.Inf(1)
	}
	return gap + max(0, needed-float64(cells)) + max(0, float64(cells)-room)
}

func (p *parser) planGraph(g *model.Graph) {
	edges := g.Count.Lo
	g.Var.Deps = model.Union(g.Nodes.Vars, edges.Vars)
	p.addChain(false, &model.Extent{Range: exactly(g.Nodes)})
	rule := fmt.Sprintf("such a graph with %s nodes and %s edges", g.Nodes.Text, edges.Text)
	g.Preconditions = []*model.Condition{p.attachCondition(
		&model.Condition{Text: rule, Pos: g.Pos, Vars: g.Var.Deps, Gap: func(e *model.Env) float64 {
			n, m := g.Nodes.Int(e), edges.Int(e)
			gap := intmath.Excess(0, n) + intmath.Excess(m, g.Capacity(n))
			if g.Connected && n > 0 {
				gap += intmath.Excess(n-1, m)
			}
			return gap
		}})}
}

// planBudget recognises sum(term) <= limit, and attaches it as a budget to each variable of the term.
func (p *parser) planBudget(c *model.Condition) bool {
	if !slices.Contains([]string{"<", "<=", "==", ">=", ">"}, c.Test.Op) {
		return false
	}
	total := c.Test.Args[0]
	limit := c.Test.Args[1]
	op := c.Test.Op
	if op[0] == '>' || op == "==" && total.Sum == nil {
		total, limit = limit, total
	}
	t := total.Sum
	if t == nil || limit.Kind != model.Integer || !p.Block.Contains(t.Block) ||
		slices.ContainsFunc(limit.Vars, func(v *model.Variable) bool { return v.ID >= t.Scope.Index.ID }) {
		return false
	}
	b := &model.Budget{Condition: c, Sum: t, Limit: limit, Exact: op == "=="}
	b.Least, _ = p.extremes(t.Term)
	if b.Least < 0 {
		return false
	}
	if len(op) == 1 {
		b.Slack = -1
	}
	for _, v := range t.Term.Vars {
		if t.Scope.Body.Contains(v.Block) {
			v.Budgets = append(v.Budgets, b)
		}
	}
	p.limitPasses(b)
	return true
}

// limitPasses adds the condition that the loop has few enough passes for the budget.
func (p *parser) limitPasses(b *model.Budget) {
	scope := b.Sum.Scope
	if scope.Body != b.Sum.Block {
		return
	}
	count := scope.Count.Size()
	c := &model.Condition{Text: b.Text, Pos: b.Pos, Vars: model.Union(count.Vars,
		b.Limit.Vars), Gap: func(e *model.Env) float64 {
		return intmath.Excess(model.Multiply(e, count.Int(e), b.Least), model.Add(e, b.Limit.Int(e), b.Slack))
	}}
	if len(c.Vars) > 0 && model.Latest(c.Vars).Block == scope.Body.Parent {
		v := model.Latest(c.Vars)
		v.Conditions = append(v.Conditions, c)
	}
}
