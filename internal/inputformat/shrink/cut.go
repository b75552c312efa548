package shrink

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/read"
)

// cut removes positions along whatever a variable measures or indexes.
type cut struct {
	v           *model.Variable
	from, count int
	// contract joins a removed node to a neighbour, in place of dropping its edges.
	contract bool
}

// cutAll removes cases, rows, columns, elements, nodes and edges.
func (s *shrinker) cutAll() {
	mayContinue := s.missBudget(8)
	for i := 0; i < len(s.best.Items) && mayContinue(); i++ {
		v := axisOf(s.best.Items[i])
		if v == nil {
			continue
		}
		for _, contract := range s.waysToCut(v) {
			s.chunks(func() (int, int) { return s.measure(i, v) }, func(from, count int) {
				s.cut(s.best.Items[i], cut{v, from, count, contract})
			})
		}
	}
}

// waysToCut lists the values of cut.contract that are worth trying for an axis, the likeliest to be valid first.
func (s *shrinker) waysToCut(v *model.Variable) []bool {
	for _, other := range s.format.Vars {
		if g := other.Graph; g != nil && g.Nodes.Mentions(v) {
			return []bool{g.Connected, !g.Connected}
		}
	}
	return []bool{false}
}

// keepEnds tries a short start or end of each long axis, unless it is one of many cases. Such
// tries are quick, and one can save many halvings.
func (s *shrinker) keepEnds() {
	mayContinue := s.tryBudget()
	for i := 0; i < len(s.best.Items) && mayContinue(); i++ {
		v := axisOf(s.best.Items[i])
		if v == nil || s.format.Root != v.Block && !s.hasOneCase() {
			continue
		}
		length, spare := s.measure(i, v)
		keep := func(from, kept int) bool {
			s.cut(s.best.Items[i], cut{v, from, spare - kept, s.waysToCut(v)[0]})
			return s.try() == accepted
		}
		for kept := 16; 16*kept <= spare && !keep(length-spare+kept, kept) && !keep(0, kept); {
			kept *= 32
		}
	}
}

// hasOneCase reports whether the input's first repeat has a single pass.
func (s *shrinker) hasOneCase() bool {
	i := slices.IndexFunc(s.best.Items, func(it *read.Item) bool { _, ok := it.Step.(*model.Repeat); return ok })
	return i >= 0 && len(s.best.Items[i].Passes) == 1
}

// axisOf is the variable that the item gives a size to, if any.
func axisOf(it *read.Item) *model.Variable {
	switch s := it.Step.(type) {
	case *model.Repeat:
		return s.Count.Free
	case *model.Field:
		if s.Depth > 0 {
			return s.Cols.Free
		}
		if s.Symbols == nil && s.MaxPlaces == 0 &&
			(len(s.Var.Chains) > 0 && it.Cells[0] < 1<<30 || s.Var.IsUpperBound && it.Cells[0] <= 1000) {
			return s.Var
		}
	}
	return nil
}

// measure is the size of the axis at an index, and how much of that may go.
func (s *shrinker) measure(index int, v *model.Variable) (length, spare int) {
	it := at(s.best.Items, index)
	switch {
	case it == nil || axisOf(it) != v:
		return 0, 0
	case it.Var == v:
		return int(it.Cells[0]), int(max(it.Cells[0], 0) - max(it.Lo, 0))
	}
	length = len(it.Cells) + len(it.Passes)
	return length, length - int(intmath.Clamp(v.Least, 0, int64(length)))
}

// cut lowers an axis, and makes the same cut in everything that depends on it.
func (s *shrinker) cut(axis *read.Item, c cut) {
	scope := s.best.Items[axis.Index : axis.Index+1]
	if axis.Var == c.v {
		s.edit(axis).Cells[0] -= int64(c.count)
		scope = s.best.Items[axis.Index+1 : axis.ScopeEnd]
	}
	for _, it := range scope {
		switch step := it.Step.(type) {
		case *model.Repeat:
			if dependsOn(&step.Count, c.v) {
				s.edit(it).Passes = without(s.edit(it).Passes, c, 1)
			}
		case *model.Graph:
			s.cutGraph(it, step, c)
		case *model.Field:
			s.cutField(it, step, c)
		}
	}
}

func dependsOn(x *model.Extent, v *model.Variable) bool {
	return x != nil && (x.Free == v || x.Free == nil && x.Lo.Mentions(v))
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

func (s *shrinker) cutField(it *read.Item, f *model.Field, c cut) {
	if f.HasShape() {
		s.cutShape(it, f, c)
		return
	}
	if dependsOn(f.Rows, c.v) && it.Cols > 0 {
		changed := s.edit(it)
		if changed.Cols > 0 {
			keepRequiredCells(f, changed, c, changed.Cols, len(changed.Cells)/changed.Cols)
			changed.Cells = without(changed.Cells, c, changed.Cols)
		}
	}
	if dependsOn(f.Cols, c.v) && s.edit(it).Cols > 0 {
		changed := s.edit(it)
		keepRequiredCells(f, changed, c, 1, changed.Cols)
		var kept []int64
		for row := range slices.Chunk(changed.Cells, changed.Cols) {
			kept = append(kept, without(row, c, 1)...)
		}
		changed.Cells = kept
		changed.Cols = max(changed.Cols-c.count, 0)
	}
	if f.Values.Hi.Mentions(c.v) && !f.Permutation && f.MaxPlaces == 0 {
		for i, cell := range s.edit(it).Cells {
			it.Edited.Cells[i] = c.renumber(cell, intmath.Clamp(f.Var.Least, 0, 1))
		}
	}
}

// cutShape removes nodes from a parent array, or points from a polygon.
func (s *shrinker) cutShape(it *read.Item, f *model.Field, c cut) {
	if !dependsOn(f.Rows, c.v) && !dependsOn(f.Cols, c.v) {
		return
	}
	changed := s.edit(it)
	if f.Parents != nil {
		changed.Cells = withoutNodes(f.Parents, changed.Cells, c)
	} else {
		changed.Cells = without(changed.Cells, c, 2)
	}
}

// isRequired reports whether a quota calls for such cells.
func isRequired(f *model.Field, cell int64) bool {
	i := f.QuotaOf(cell)
	return i >= 0 && f.Quotas[i].Least != nil
}

// keepRequiredCells moves required cells out of the lines that are about to go, to the
// nearest cell of a line that stays. Lines lie stride cells apart.
func keepRequiredCells(f *model.Field, it *read.Item, c cut, stride, lines int) {
	from, to := c.within(lines)
	for i := 0; i < len(it.Cells) && len(f.Quotas) > 0; i++ {
		line := i / stride % lines
		if line < from || line >= to || !isRequired(f, it.Cells[i]) {
			continue
		}
		targets := []int{from - 1, to, from - 2, to + 1}
		if to-line < line-from+1 {
			targets = []int{to, from - 1, to + 1, from - 2}
		}
		for _, target := range targets {
			if j := i + (target-line)*stride; target >= 0 && target < lines && !isRequired(f, it.Cells[j]) {
				it.Cells[j] = it.Cells[i]
				break
			}
		}
	}
}

func (s *shrinker) cutGraph(it *read.Item, g *model.Graph, c cut) {
	switch {
	case g.Nodes.Mentions(c.v):
		changed := s.edit(it)
		removeNodes(g, changed, c)
		// The number of edges follows, if the input states it.
		if count := g.Count.Lo.Var; count != nil && count != c.v {
			for _, stated := range slices.Backward(s.best.Items[:it.Index]) {
				if stated.Var == count {
					s.edit(stated).Cells[0] = int64(len(changed.Passes))
					break
				}
			}
		}
	case dependsOn(&g.Count, c.v):
		changed := s.edit(it)
		changed.Cells, changed.Passes = without(changed.Cells, c, 2), without(changed.Passes, c, 1)
	}
}

func removeNodes(g *model.Graph, it *read.Item, c cut) {
	start := g.First + int64(c.from)
	gone := func(node int64) bool { return node >= start && node < start+int64(c.count) }
	ids, used := model.CompactNodes(it.Cells)
	groups := model.NewDisjointSets(used)
	names := make([]int64, used)
	for i, id := range ids {
		names[id] = it.Cells[i]
	}
	mergedInto := func(end int) int64 { return names[groups.Find(ids[end])] }
	merged := make([]bool, len(it.Passes))
	for i := 0; i < len(ids) && c.contract; i += 2 {
		if gone(mergedInto(i + 1)) {
			merged[i/2] = groups.Join(ids[i+1], ids[i])
		} else if gone(mergedInto(i)) {
			merged[i/2] = groups.Join(ids[i], ids[i+1])
		}
	}
	passes := it.Passes
	seen := map[[2]int64]bool{}
	it.Cells = nil
	it.Passes = nil
	for i, pass := range passes {
		u, v := mergedInto(2*i), mergedInto(2*i+1)
		if g.Ordered && u > v {
			u, v = v, u
		}
		if merged[i] || gone(u) || gone(v) || u == v && !g.Loops || seen[g.Key(u, v)] {
			continue
		}
		seen[g.Key(u, v)] = !g.Multi
		it.Cells = append(it.Cells, c.renumber(u, g.First), c.renumber(v, g.First))
		it.Passes = append(it.Passes, pass)
	}
}
