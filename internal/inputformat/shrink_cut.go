package inputformat

import (
	"slices"
)

// cut removes positions along whatever a variable measures or indexes.
type cut struct {
	v           *variable
	from, count int
	// contract joins a removed node to a neighbour, in place of dropping its edges.
	contract bool
}

// cutAll removes cases, rows, columns, elements, nodes and edges.
func (s *shrinker) cutAll() {
	patient := s.patience(8)
	for i := 0; i < len(s.best.items) && patient(); i++ {
		v := s.best.items[i].axis()
		if v == nil {
			continue
		}
		for _, contract := range []bool{false, true} {
			if contract && !slices.ContainsFunc(s.format.vars, func(g *variable) bool { return g.graph != nil && g.graph.nodes.mentions(v) }) {
				break
			}
			s.chunks(func() (int, int) { return s.measure(i, v) }, func(from, count int) {
				s.cut(s.best.items[i], cut{v, from, count, contract})
			})
		}
	}
}

// axis is the variable that the item gives a size to, if any.
func (it *item) axis() *variable {
	switch s := it.step.(type) {
	case *repeat:
		return s.count.free
	case *field:
		if s.depth > 0 {
			return s.cols.free
		}
		if s.symbols == nil && s.maxPlaces == 0 && (len(s.v.chains) > 0 && it.cells[0] < 1<<30 || s.v.limits && it.cells[0] <= 1000) {
			return s.v
		}
	}
	return nil
}

// measure is the size of the axis at an index, and how much of that may go.
func (s *shrinker) measure(index int, v *variable) (length, spare int) {
	it := at(s.best.items, index)
	switch {
	case it == nil || it.axis() != v:
		return 0, 0
	case it.v == v:
		return int(it.cells[0]), int(max(it.cells[0], 0) - max(it.lo, 0))
	}
	length = len(it.cells) + len(it.passes)
	return length, length - int(clamp(v.least, 0, int64(length)))
}

// cut lowers an axis, and makes the same cut in everything that depends on it.
func (s *shrinker) cut(axis *item, c cut) {
	scope := s.best.items[axis.index : axis.index+1]
	if axis.v == c.v {
		s.edit(axis).cells[0] -= int64(c.count)
		scope = s.best.items[axis.index+1 : axis.scopeEnd]
	}
	for _, it := range scope {
		switch step := it.step.(type) {
		case *repeat:
			if step.count.follows(c.v) {
				s.edit(it).passes = without(s.edit(it).passes, c, 1)
			}
		case *graph:
			s.cutGraph(it, step, c)
		case *field:
			s.cutField(it, step, c)
		}
	}
}

func (x *extent) follows(v *variable) bool {
	return x != nil && (x.free == v || x.free == nil && x.lo.mentions(v))
}

// within moves the cut to lie inside a sequence, which may be shorter than the axis.
func (c cut) within(length int) (from, to int) {
	from = max(0, min(c.from, length-c.count))
	return from, min(length, from+c.count)
}

// without removes the cut from a list that has width entries for each position.
func without[T any](list []T, c cut, width int) []T {
	from, to := c.within(len(list) / width)
	return slices.Delete(list, from*width, to*width)
}

// renumber keeps an index, counted from first, pointing at the same thing.
func (c cut) renumber(index, first int64) int64 {
	if start := first + int64(c.from); index >= start {
		return max(index-int64(c.count), start)
	}
	return index
}

func (s *shrinker) cutField(it *item, f *field, c cut) {
	if f.rows.follows(c.v) && it.cols > 0 {
		changed := s.edit(it)
		if changed.cols > 0 {
			f.rescue(changed, c, changed.cols, len(changed.cells)/changed.cols)
			changed.cells = without(changed.cells, c, changed.cols)
		}
	}
	if f.cols.follows(c.v) && s.edit(it).cols > 0 {
		changed := s.edit(it)
		f.rescue(changed, c, 1, changed.cols)
		var kept []int64
		for row := range slices.Chunk(changed.cells, changed.cols) {
			kept = append(kept, without(row, c, 1)...)
		}
		changed.cells, changed.cols = kept, max(changed.cols-c.count, 0)
	}
	if f.values.hi.mentions(c.v) && !f.permutation && f.maxPlaces == 0 {
		for i, cell := range s.edit(it).cells {
			it.edited.cells[i] = c.renumber(cell, clamp(f.v.least, 0, 1))
		}
	}
}

// required reports whether a quota calls for such cells.
func (f *field) required(cell int64) bool {
	i := f.quotaOf(cell)
	return i >= 0 && f.quotas[i].least != nil
}

// rescue moves required cells out of the lines that are about to go, to the
// nearest cell of a line that stays. Lines lie stride cells apart.
func (f *field) rescue(it *item, c cut, stride, lines int) {
	from, to := c.within(lines)
	for i := 0; i < len(it.cells) && len(f.quotas) > 0; i++ {
		line := i / stride % lines
		if line < from || line >= to || !f.required(it.cells[i]) {
			continue
		}
		havens := []int{from - 1, to, from - 2, to + 1}
		if to-line < line-from+1 {
			havens = []int{to, from - 1, to + 1, from - 2}
		}
		for _, haven := range havens {
			if j := i + (haven-line)*stride; haven >= 0 && haven < lines && !f.required(it.cells[j]) {
				it.cells[j] = it.cells[i]
				break
			}
		}
	}
}

func (s *shrinker) cutGraph(it *item, g *graph, c cut) {
	switch {
	case g.nodes.mentions(c.v):
		changed := s.edit(it)
		g.removeNodes(changed, c)
		// The number of edges follows, if the input states it.
		if count := g.count.lo.v; count != nil && count != c.v {
			for _, stated := range slices.Backward(s.best.items[:it.index]) {
				if stated.v == count {
					s.edit(stated).cells[0] = int64(len(changed.passes))
					break
				}
			}
		}
	case g.count.follows(c.v):
		changed := s.edit(it)
		changed.cells, changed.passes = without(changed.cells, c, 2), without(changed.passes, c, 1)
	}
}

func (g *graph) removeNodes(it *item, c cut) {
	start := g.first + int64(c.from)
	gone := func(node int64) bool { return node >= start && node < start+int64(c.count) }
	ids, used := compact(it.cells)
	groups, names := newGroups(used), make([]int64, used)
	for i, id := range ids {
		names[id] = it.cells[i]
	}
	heir := func(end int) int64 { return names[groups.find(ids[end])] }
	merged := make([]bool, len(it.passes))
	for i := 0; i < len(ids) && c.contract; i += 2 {
		if gone(heir(i + 1)) {
			merged[i/2] = groups.join(ids[i+1], ids[i])
		} else if gone(heir(i)) {
			merged[i/2] = groups.join(ids[i], ids[i+1])
		}
	}
	passes, seen := it.passes, map[[2]int64]bool{}
	it.cells, it.passes = nil, nil
	for i, pass := range passes {
		u, v := heir(2*i), heir(2*i+1)
		if g.ordered && u > v {
			u, v = v, u
		}
		if merged[i] || gone(u) || gone(v) || u == v && !g.loops || seen[g.key(u, v)] {
			continue
		}
		seen[g.key(u, v)] = !g.multi
		it.cells, it.passes = append(it.cells, c.renumber(u, g.first), c.renumber(v, g.first)), append(it.passes, pass)
	}
}
