package generate

import (
	"math"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

func (g *generator) generateField(f *model.Field) bool {
	lo, hi := f.Bounds(&g.Env)
	if g.Failure != "" || lo > hi && f.Depth == 0 {
		return g.noValue(f)
	}
	held := &g.Vars[f.Var.ID]
	if f.Depth == 0 {
		if !g.choose(f.Var, lo, hi) {
			return false
		}
		g.Row(&f.Domain, held.N)
		return true
	}
	rows, cols, ok := g.shape(f)
	if !ok {
		return false
	}
	if lo > hi && rows*cols > 0 {
		return g.noValue(f)
	}
	if len(f.Var.Chains) > 0 && !f.Distinct && len(f.Quotas) == 0 && !f.HasShape() {
		room, _ := g.room(f.Var)
		hi = g.grown(f.Var, lo, hi, room)
	}
	held.Cells = slices.Grow(held.Cells[:0], rows*cols)[:rows*cols]
	held.Cols = cols
	t := table{generator: g, f: f, cells: held.Cells, rows: rows, cols: cols, lo: lo, hi: hi}
	t.fill()
	if len(f.Var.Conditions)+len(f.Var.Budgets) > 0 && !t.repair() {
		return false
	}
	g.Table(f, held.Cells, rows, cols)
	return true
}

func (g *generator) noValue(f *model.Field) bool {
	return g.giveUp(f.DisplayName()+": "+f.Values.String(), f.Pos, f.Var.Deps)
}

func (g *generator) shape(f *model.Field) (rows, cols int, ok bool) {
	height := int64(1)
	width, ok := g.extent(f.Cols)
	if ok && f.Rows != nil {
		height, ok = g.extent(f.Rows)
	}
	ok = ok && g.meets(f.Preconditions...) &&
		g.reserve(float64(max(height, 1))*float64(max(width, 1)), f.Pos, f.Var.Deps)
	return int(height), int(width), ok
}

// table is a list, a string or a grid that is being generated.
type table struct {
	*generator
	f          *model.Field
	cells      []int64
	rows, cols int
	lo, hi     int64
	// landmarks are cells where a special value is likely to matter, such as the ends of a corridor.
	landmarks []int
}

func (t *table) fill() {
	t.Spend(len(t.cells))
	if len(t.cells) == 0 {
		return
	}
	t.landmarks = nil
	switch {
	case t.f.Parents != nil:
		t.drawParents()
		return
	case t.f.Polygon != nil:
		t.drawPolygon()
		return
	case t.f.Distinct:
		t.sample(t.cells, t.lo, t.hi)
	case t.f.Depth == 2 && intmath.Distance(t.lo, t.hi) < 16 && !t.oneIn(4), t.f.Depth == 2 && t.oneIn(4):
		t.drawMap()
	default:
		t.fillRandom()
	}
	if t.f.Depth == 1 {
		t.arrange()
	}
	if len(t.f.Quotas) > 0 {
		t.meetQuotas()
	} else if !t.f.Distinct {
		t.mendElements()
	}
	t.sort(t.f.Order)
}

func (t *table) fillRandom() {
	s := t.newStyle(t.lo, t.hi)
	for i := range t.cells {
		t.cells[i] = roundSometimes(t.f, t.random, s.draw(t.random, t.lo, t.hi), t.lo, t.hi)
	}
}

// mendElements redraws the cells that break a constraint on each element. Where that fails, it repeats an earlier
// cell. It leaves the rest to repair.
func (t *table) mendElements() {
	for _, c := range t.f.Var.Conditions {
		if c.Test == nil || c.Test.Each == nil {
			continue
		}
		each := c.Test.Each
		index := each.Vars[slices.IndexFunc(each.Vars, func(v *model.Variable) bool { return v.Local })]
		for i := range t.cells {
			t.Vars[index.ID].N = int64(i)
			for try := 0; try < 64 && each.Int(&t.Env) == 0; try++ {
				switch {
				case try >= 4 && i > 0:
					t.cells[i] = t.cells[t.IntN(i)]
				case try%2 == 0:
					t.cells[i] = t.near(t.cells[i], 2, t.lo, t.hi)
				default:
					t.cells[i] = t.edge(t.lo, t.hi)
				}
			}
			if each.Int(&t.Env) == 0 {
				break
			}
		}
		t.TakeFailure()
	}
}

// sample fills cells with distinct values in random order.
func (d random) sample(cells []int64, lo, hi int64) {
	n := uint64(len(cells))
	if d.oneIn(2) {
		// A narrow window makes neighbours.
		width := n - 1 + d.Uint64N(n+1)*uint64(d.IntN(2))
		hi = intmath.Toward(d.edge(lo, hi), hi, width)
		lo = intmath.Toward(hi, lo, width)
	}
	// Floyd's method takes one draw for each value, however dense they are.
	seen := model.CellSet{Lo: lo, Hi: hi}
	for i := range cells {
		top := hi - int64(len(cells)-1-i)
		cells[i] = d.between(lo, top)
		if i < 3 {
			cells[i] = d.edge(lo, top)
		}
		if !seen.Add(cells[i]) {
			cells[i] = top
			seen.Add(top)
		}
	}
	d.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
}

func (t *table) sort(o model.Order) {
	if o != model.Unsorted {
		slices.Sort(t.cells)
	}
	if o == model.Descending {
		slices.Reverse(t.cells)
	}
}

// arrange sometimes gives a list a pattern, with or without a flaw.
func (t *table) arrange() {
	cells := t.cells
	n := len(t.cells)
	switch roll := t.IntN(16); {
	case roll < 2:
		t.sort(model.Ascending)
	case roll < 3:
		t.sort(model.Descending)
	case roll < 4:
		t.sort(model.Ascending)
		slices.Reverse(cells[t.IntN(n):])
	case roll < 5 && !t.f.Distinct:
		for i := range n / 2 {
			cells[n-1-i] = cells[i]
		}
	case roll < 6 && !t.f.Distinct:
		period := 1 + t.IntN(min(n, 4))
		for i := period; i < n; i++ {
			cells[i] = cells[i-period]
		}
	default:
		return
	}
	if i, j := t.pickCell(), t.IntN(n); t.oneIn(3) {
		cells[i], cells[j] = cells[j], cells[i]
	}
}

// repair changes cells until the field's conditions hold. It keeps each change that does not widen the gap.
func (t *table) repair() bool {
	v := t.f.Var
	var before []int64
	var probed []int
	best := math.Inf(1)
	for round := 0; round < 100 && t.Spend(len(t.cells)/4); round++ {
		t.Probe = v
		t.Probed = nil
		gap := t.gap(v)
		t.Probe = nil
		switch legal := round == 0 || t.meetsCellRules(); {
		case legal && gap == 0:
			return true
		case len(t.cells) == 0:
			return false
		case legal && gap <= best:
			best = gap
			probed = t.Probed
			before = append(before[:0], t.cells...)
		default:
			copy(t.cells, before)
		}
		switch {
		case round%8 == 7 || t.f.HasShape() && round%2 == 1:
			t.fill()
		case len(probed) > 0:
			t.redraw(probed)
		case round%4 == 3:
			t.redraw([]int{t.pickCell()})
		default:
			t.shift(best, [2]int64{t.lo, t.hi}[round%2])
		}
		t.sort(t.f.Order)
	}
	return false
}

func (t *table) meetsCellRules() bool {
	rules := t.f.NewCellRules(&t.Env, t.lo, t.hi)
	return rules == nil || t.Spend(len(t.cells)) &&
		!slices.ContainsFunc(t.cells, func(cell int64) bool { return rules.Add(cell) != "" }) && rules.Finish() == ""
}

// redraw changes some of the cells at the given indexes.
func (t *table) redraw(indexes []int) {
	for range 1 + len(indexes)/3 {
		i := indexes[t.IntN(len(indexes))]
		j := t.IntN(len(t.cells))
		switch {
		case t.f.Permutation || (t.f.Distinct || len(t.f.Quotas) > 0) && t.oneIn(2):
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
	total := 0.0
	left := intmath.SaturateUint(math.Ceil(amount * float64(t.f.Unit)))
	for _, cell := range t.cells {
		total += float64(intmath.Distance(cell, goal))
	}
	share := float64(left) / max(total, 1)
	start := t.IntN(len(t.cells))
	for _, rest := range []bool{false, true} {
		for i := range t.cells {
			cell := &t.cells[(start+i)%len(t.cells)]
			step := left
			if !rest {
				step = min(left, intmath.SaturateUint(float64(intmath.Distance(*cell, goal))*share))
			}
			moved := intmath.Toward(*cell, goal, step)
			*cell, left = moved, left-intmath.Distance(moved, *cell)
		}
	}
}
