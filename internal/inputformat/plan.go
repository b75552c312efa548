package inputformat

import (
	"fmt"
	"math"
	"slices"
)

// maxVolume is about the most values that nested lengths are grown to.
const maxVolume = 1e7

// plan is what the parser works out about a variable for the generator.
type plan struct {
	// deps are the variables in its bounds, and floors those in its lower bound.
	deps, floors []*variable
	least, most  int64
	// chains is empty unless the variable is a length.
	chains []*chain
	// conditions can be checked as soon as the variable has its value.
	conditions []*condition
	budgets    []*budget
}

// stride is by how much a length must grow to double what it measures.
func (p *plan) stride() float64 { return float64(max(p.least, 1)) }

// chain is a set of lengths that multiply, such as cases, rows and columns.
type chain struct {
	vars []*variable
	// volume is how many times larger the largest input is than the smallest.
	volume float64
}

// budget is a cap on a tally, which each pass must leave enough of for the rest.
type budget struct {
	*condition
	tally *tally
	limit *expr
	// least is the smallest term, and slack is -1 if the cap itself is ruled out.
	least, slack int64
	exact        bool
}

// scratch readies an estimate for one evaluation.
func (p *parser) scratch(e *env) *env {
	e.trouble, e.work, e.allowed = "", 0, 1000
	e.sums = append(e.sums, make([]int64, p.format.tallies-len(e.sums))...)
	return e
}

// extremes guesses the range of x from its values at the extremes of its variables.
func (p *parser) extremes(x *expr) (least, most int64) {
	var seen []int64
	for _, e := range []*env{&p.least, &p.most} {
		if n := x.real(p.scratch(e)); e.trouble == "" {
			seen = append(seen, int64(max(-1<<62, min(n, 1<<62))))
		}
	}
	if len(seen) == 0 {
		return 0, 1000
	}
	return slices.Min(seen), slices.Max(seen)
}

func (p *parser) estimate(v *variable, s span) {
	v.deps, v.floors = s.vars(), s.lo.vars
	v.least, _ = p.extremes(s.lo)
	_, v.most = p.extremes(s.hi)
	p.least.vars[v.id].n, p.most.vars[v.id].n = v.least, v.most
}

// measure makes a chain of the extents and of the loops around them.
// Extents that take no room in the input are not held to maxVolume.
func (p *parser) measure(takesRoom bool, extents ...*extent) {
	own := len(extents)
	for b := p.block; b != nil; b = b.parent {
		if b.loop != nil {
			extents = append(extents, &b.loop.count)
		}
	}
	c, cells := &chain{volume: 1}, 1.0
	for _, x := range extents {
		c.vars = union(c.vars, x.size().vars)
		_, most := p.extremes(x.hi)
		cells *= float64(max(most, 1))
	}
	c.vars = slices.DeleteFunc(c.vars, func(v *variable) bool { return v.field != nil && v.field.symbols != nil })
	for _, v := range c.vars {
		c.volume *= 1 + max(float64(v.most)-float64(v.least), 0)/v.stride()
		v.chains = append(v.chains, c)
	}
	if takesRoom {
		c.volume = max(c.volume*min(1, maxVolume/cells), min(c.volume, 64))
	}
	if !(c.volume < 1e18) {
		c.volume = 1e18
	}
	// What a length cannot be less than is a length too.
	for _, x := range extents[:own] {
		for _, v := range x.size().vars {
			for _, floor := range v.floors {
				if len(floor.chains) == 0 && (floor.field == nil || floor.field.symbols == nil) && floor.graph == nil {
					p.measure(false, &extent{span: exactly(counter(floor))})
				}
			}
		}
	}
}

// counter is the plain number that v holds, whatever its type.
func counter(v *variable) *expr {
	x := integerExpr(func(e *env) int64 { return e.vars[v.id].n })
	x.vars = []*variable{v}
	return x
}

// hoist has the last variable of a condition meet it, if the two always go together.
func (p *parser) hoist(c *condition) *condition {
	if len(c.vars) == 0 {
		return c
	}
	if v := latest(c.vars); v.block == p.block {
		v.conditions = append(v.conditions, c)
	}
	return c
}

// excess is the gap of a <= b.
func excess(a, b int64) float64 {
	if a <= b {
		return 0
	}
	return float64(distance(a, b))
}

// planField states what the values before a field must leave room for.
func (p *parser) planField(f *field) {
	imply := func(rule string, vars []*variable, gap func(*env) float64) {
		f.needs = append(f.needs, p.hoist(&condition{text: rule, pos: f.pos, vars: vars, gap: gap}))
	}
	if f.depth == 0 {
		if f.symbols == nil && len(f.v.deps) > 0 {
			imply(f.v.name+": "+f.values.String(), f.v.deps, func(e *env) float64 { return excess(f.bounds(e)) })
		}
		return
	}
	extents, rows, cols := []*extent{f.cols}, constant(1), f.cols.size()
	if f.rows != nil {
		extents, rows = append(extents, f.rows), f.rows.size()
	}
	p.measure(true, extents...)
	f.v.deps = union(f.v.deps, union(rows.vars, cols.vars))
	cells := func(e *env) int64 { return multiply(e, rows.num(e), cols.num(e)) }
	if f.distinct {
		imply("distinct values in "+f.title(), f.v.deps, func(e *env) float64 {
			lo, hi := f.bounds(e)
			return max(0, float64(cells(e))-float64(distance(lo, hi))-1)
		})
	}
	for _, q := range f.quotas {
		for _, x := range []*expr{q.least, q.most} {
			if x != nil {
				f.v.deps = union(f.v.deps, x.vars)
			}
		}
	}
	if len(f.quotas) > 0 {
		imply("the counts in "+f.title(), f.v.deps, func(e *env) float64 { return f.quotaGap(e, cells(e)) })
	}
}

// quotaGap is how far the quotas are from fitting into so many cells.
func (f *field) quotaGap(e *env, cells int64) (gap float64) {
	lo, hi := f.bounds(e)
	needed, room, others := 0.0, 0.0, float64(distance(lo, hi))+1
	for _, q := range f.quotas {
		least, most := q.bounds(e)
		if q.cell < lo || q.cell > hi {
			most = min(most, 0)
		} else {
			others--
		}
		gap += excess(max(least, 0), most)
		needed, room = needed+float64(max(least, 0)), room+float64(most)
	}
	if others > 0 {
		room = math.Inf(1)
	}
	return gap + max(0, needed-float64(cells)) + max(0, float64(cells)-room)
}

func (p *parser) planGraph(g *graph) {
	edges := g.count.lo
	g.v.deps = union(g.nodes.vars, edges.vars)
	p.measure(false, &extent{span: exactly(g.nodes)})
	rule := fmt.Sprintf("such a graph with %s nodes and %s edges", g.nodes.text, edges.text)
	g.needs = []*condition{p.hoist(&condition{text: rule, pos: g.pos, vars: g.v.deps, gap: func(e *env) float64 {
		n, m := g.nodes.num(e), edges.num(e)
		gap := excess(0, n) + excess(m, g.capacity(n))
		if g.connected && n > 0 {
			gap += excess(n-1, m)
		}
		return gap
	}})}
}

// planBudget recognises sum(term) <= limit, and has each variable of the term keep to it.
func (p *parser) planBudget(c *condition) bool {
	if !slices.Contains([]string{"<", "<=", "==", ">=", ">"}, c.test.op) {
		return false
	}
	total, limit, op := c.test.args[0], c.test.args[1], c.test.op
	if op[0] == '>' || op == "==" && total.tally == nil {
		total, limit = limit, total
	}
	t := total.tally
	if t == nil || limit.kind != integer || !p.block.holds(t.block) ||
		slices.ContainsFunc(limit.vars, func(v *variable) bool { return v.id >= t.scope.index.id }) {
		return false
	}
	b := &budget{condition: c, tally: t, limit: limit, exact: op == "=="}
	if b.least, _ = p.extremes(t.term); b.least < 0 {
		return false
	}
	if len(op) == 1 {
		b.slack = -1
	}
	for _, v := range t.term.vars {
		if t.scope.body.holds(v.block) {
			v.budgets = append(v.budgets, b)
		}
	}
	p.limitPasses(b)
	return true
}

// limitPasses keeps the number of passes to what a budget can pay for.
func (p *parser) limitPasses(b *budget) {
	scope := b.tally.scope
	if scope.body != b.tally.block {
		return
	}
	count := scope.count.size()
	c := &condition{text: b.text, pos: b.pos, vars: union(count.vars, b.limit.vars), gap: func(e *env) float64 {
		return excess(multiply(e, count.num(e), b.least), add(e, b.limit.num(e), b.slack))
	}}
	if len(c.vars) > 0 && latest(c.vars).block == scope.body.parent {
		v := latest(c.vars)
		v.conditions = append(v.conditions, c)
	}
}
