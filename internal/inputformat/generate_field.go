package inputformat

import (
	"math"
	"slices"
)

func (f *field) generate(g *generator) bool {
	lo, hi := f.bounds(&g.env)
	if g.trouble != "" || lo > hi && f.depth == 0 {
		return f.noValue(g)
	}
	held := &g.vars[f.v.id]
	if f.depth == 0 {
		if !g.choose(f.v, lo, hi) {
			return false
		}
		g.row(&f.domain, held.n)
		return true
	}
	rows, cols, ok := f.shape(g)
	if !ok {
		return false
	}
	if lo > hi && rows*cols > 0 {
		return f.noValue(g)
	}
	if len(f.v.chains) > 0 && !f.distinct && len(f.quotas) == 0 {
		room, _ := g.room(f.v)
		hi = g.grown(f.v, lo, hi, room)
	}
	held.cells, held.cols = slices.Grow(held.cells[:0], rows*cols)[:rows*cols], cols
	t := table{generator: g, f: f, cells: held.cells, rows: rows, cols: cols, lo: lo, hi: hi}
	if t.fill(); len(f.v.conditions)+len(f.v.budgets) > 0 && !t.mend() {
		return false
	}
	g.table(f, held.cells, rows, cols)
	return true
}

func (f *field) noValue(g *generator) bool {
	return g.giveUp(f.title()+": "+f.values.String(), f.pos, f.v.deps)
}

func (f *field) shape(g *generator) (rows, cols int, ok bool) {
	height := int64(1)
	width, ok := g.extent(f.cols)
	if ok && f.rows != nil {
		height, ok = g.extent(f.rows)
	}
	ok = ok && g.meets(f.needs...) && g.reserve(float64(max(height, 1))*float64(max(width, 1)), f.pos, f.v.deps)
	return int(height), int(width), ok
}

// table is a list, a string or a grid that is being generated.
type table struct {
	*generator
	f          *field
	cells      []int64
	rows, cols int
	lo, hi     int64
	// landmarks are cells at which a special value is telling, such as the ends of a corridor.
	landmarks []int
}

func (t *table) fill() {
	if t.spend(len(t.cells)); len(t.cells) == 0 {
		return
	}
	t.landmarks = nil
	switch {
	case t.f.distinct:
		t.sample(t.cells, t.lo, t.hi)
	case t.f.depth == 2 && distance(t.lo, t.hi) < 16 && !t.oneIn(4), t.f.depth == 2 && t.oneIn(4):
		t.paint()
	default:
		t.scatter()
	}
	if t.f.depth == 1 {
		t.arrange()
	}
	if len(t.f.quotas) > 0 {
		t.meetQuotas()
	}
	t.sort(t.f.order)
}

func (t *table) scatter() {
	s := t.newStyle(t.lo, t.hi)
	for i := range t.cells {
		t.cells[i] = t.f.roughen(t.dice, s.draw(t.dice, t.lo, t.hi), t.lo, t.hi)
	}
}

// sample fills cells with distinct values in random order.
func (d dice) sample(cells []int64, lo, hi int64) {
	n := uint64(len(cells))
	if d.oneIn(2) {
		// A narrow window makes neighbours.
		width := n - 1 + d.Uint64N(n+1)*uint64(d.IntN(2))
		hi = toward(d.edge(lo, hi), hi, width)
		lo = toward(hi, lo, width)
	}
	// Floyd's method takes one draw for each value, however dense they are.
	seen := cellSet{lo: lo, hi: hi}
	for i := range cells {
		top := hi - int64(len(cells)-1-i)
		if cells[i] = d.between(lo, top); i < 3 {
			cells[i] = d.edge(lo, top)
		}
		if !seen.add(cells[i]) {
			cells[i] = top
			seen.add(top)
		}
	}
	d.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
}

func (t *table) sort(o order) {
	if o != unsorted {
		slices.Sort(t.cells)
	}
	if o == descending {
		slices.Reverse(t.cells)
	}
}

// arrange sometimes gives a list a pattern, with or without a flaw.
func (t *table) arrange() {
	cells, n := t.cells, len(t.cells)
	switch roll := t.IntN(16); {
	case roll < 2:
		t.sort(ascending)
	case roll < 3:
		t.sort(descending)
	case roll < 4:
		t.sort(ascending)
		slices.Reverse(cells[t.IntN(n):])
	case roll < 5 && !t.f.distinct:
		for i := range n / 2 {
			cells[n-1-i] = cells[i]
		}
	case roll < 6 && !t.f.distinct:
		period := 1 + t.IntN(min(n, 4))
		for i := period; i < n; i++ {
			cells[i] = cells[i-period]
		}
	default:
		return
	}
	if i, j := t.spot(), t.IntN(n); t.oneIn(3) {
		cells[i], cells[j] = cells[j], cells[i]
	}
}

// mend changes cells until the field's conditions hold, and keeps each change that does no harm.
func (t *table) mend() bool {
	v := t.f.v
	var before []int64
	var probed []int
	best := math.Inf(1)
	for round := 0; round < 100 && t.spend(len(t.cells)/4); round++ {
		t.probe, t.probed = v, nil
		gap := t.gap(v)
		t.probe = nil
		switch legal := round == 0 || t.legal(); {
		case legal && gap == 0:
			return true
		case len(t.cells) == 0:
			return false
		case legal && gap <= best:
			best, probed, before = gap, t.probed, append(before[:0], t.cells...)
		default:
			copy(t.cells, before)
		}
		switch {
		case round%8 == 7:
			t.fill()
		case len(probed) > 0:
			t.redraw(probed)
		case round%4 == 3:
			t.redraw([]int{t.spot()})
		default:
			t.shift(best, [2]int64{t.lo, t.hi}[round%2])
		}
		t.sort(t.f.order)
	}
	return false
}

func (t *table) legal() bool {
	rules := t.f.newRules(&t.env, t.lo, t.hi)
	return rules == nil || t.spend(len(t.cells)) &&
		!slices.ContainsFunc(t.cells, func(cell int64) bool { return rules.add(cell) != "" }) && rules.finish() == ""
}

// redraw changes some of the suspect cells.
func (t *table) redraw(suspects []int) {
	for range 1 + len(suspects)/3 {
		i, j := suspects[t.IntN(len(suspects))], t.IntN(len(t.cells))
		switch {
		case t.f.permutation || (t.f.distinct || len(t.f.quotas) > 0) && t.oneIn(2):
			t.cells[i], t.cells[j] = t.cells[j], t.cells[i]
		case t.oneIn(3):
			t.cells[i] = t.edge(t.lo, t.hi)
		default:
			t.cells[i] = t.between(t.lo, t.hi)
		}
	}
}

// shift moves the total of the cells by amount toward a bound, each cell in proportion to its distance.
func (t *table) shift(amount float64, goal int64) {
	total, left := 0.0, whole(math.Ceil(amount*float64(t.f.unit)))
	for _, cell := range t.cells {
		total += float64(distance(cell, goal))
	}
	share, start := float64(left)/max(total, 1), t.IntN(len(t.cells))
	for _, rest := range []bool{false, true} {
		for i := range t.cells {
			cell, step := &t.cells[(start+i)%len(t.cells)], left
			if !rest {
				step = min(left, whole(float64(distance(*cell, goal))*share))
			}
			moved := toward(*cell, goal, step)
			*cell, left = moved, left-distance(moved, *cell)
		}
	}
}
