package inputformat

import (
	"bytes"
	"cmp"
	"math/bits"
	"slices"
	"sort"
)

// item is what one step read.
type item struct {
	step step
	// v is nil for a repeat or a branch.
	v *variable
	// cells has one cell for a single value, and lo and hi bound them.
	cells  []int64
	cols   int
	lo, hi int64
	// passes are the runs of the step's block, which for a branch is taken.
	passes []frame
	taken  *block
	// The items from after index up to scopeEnd can depend on this one.
	index, scopeEnd int
	// edited, if set, is written in place of the item.
	edited *item
}

// frame has the item of each step of a block, or nil for a step that holds nothing.
type frame []*item

// tree is a valid input and its values. A nil tree collects nothing.
type tree struct {
	text  []byte
	root  frame
	items []*item
	// columns has every cell of each variable.
	columns []column
	// weight is the sum of the cells' distances from zero, in 128 bits.
	weight [2]uint64
}

// column is the cells of one variable throughout an input, as one sequence.
type column struct {
	items []*item
	// starts has the position of each item's first cell.
	starts []int
	length int
}

func (c *column) locate(position int) (it *item, cell int) {
	i := sort.SearchInts(c.starts, position+1) - 1
	return c.items[i], position - c.starts[i]
}

func (f *Format) parseInput(text []byte) (t *tree, err error) {
	r := f.newReader(nil)
	t = &tree{text: text, columns: make([]column, len(f.vars))}
	r.buffer, r.tree = text, t
	t.root, err = r.readAll(f)
	return t, err
}

func (t *tree) add(s step) *item {
	if t == nil {
		return nil
	}
	it := &item{step: s, index: len(t.items)}
	t.items = append(t.items, it)
	return it
}

func (t *tree) addField(f *field, held *value, lo, hi int64) *item {
	if t == nil {
		return nil
	}
	it, cells := t.add(f), held.cells
	if it.cols = held.cols; f.depth == 0 {
		cells = []int64{held.n}
	}
	t.fill(it, f.v, cells, lo, hi)
	return it
}

func (t *tree) fill(it *item, v *variable, cells []int64, lo, hi int64) {
	if t == nil {
		return
	}
	it.v, it.cells, it.lo, it.hi = v, slices.Clone(cells), lo, hi
	c := &t.columns[v.id]
	c.items, c.starts, c.length = append(c.items, it), append(c.starts, c.length), c.length+len(cells)
	for _, cell := range cells {
		low, carry := bits.Add64(t.weight[1], distance(cell, 0), 0)
		t.weight = [2]uint64{t.weight[0] + carry, low}
	}
}

// simpler orders inputs by length, then weight, then text, so shrinking always ends.
func (t *tree) simpler(than *tree) bool {
	return cmp.Or(len(t.text)-len(than.text), slices.Compare(t.weight[:], than.weight[:]), bytes.Compare(t.text, than.text)) < 0
}

// writer prints an edited tree. It clamps each value to its bounds, and cuts
// or pads each list to its count, so an edit need not chase its consequences.
type writer struct {
	env
	printer
	// limit is the length past which the text is of no use.
	limit int
}

// fits reports whether so many more values are worth writing.
func (w *writer) fits(values int64) bool {
	if values < 0 || values > int64(w.limit-len(w.out)) || !w.spend(1) {
		w.fail(tooCostly)
	}
	return w.trouble == ""
}

func (w *writer) block(b *block, items frame) {
	for i, s := range b.steps {
		it := &item{}
		if i < len(items) && items[i] != nil {
			it = cmp.Or(items[i].edited, items[i])
		}
		if !w.fits(0) {
			return
		}
		s.write(w, it)
	}
	w.endBlock(b)
}

// at is list[i], or the zero value past its end.
func at[T any](list []T, i int) (value T) {
	if i < len(list) {
		return list[i]
	}
	return value
}

func (lineEnd) write(w *writer, _ *item) { w.endLine() }

func (*condition) write(*writer, *item) {}

func (b *branch) write(w *writer, it *item) {
	if taken := b.taken(&w.env); taken == it.taken {
		w.block(taken, it.passes[0])
	} else {
		w.block(taken, nil)
	}
}

// extent is the size nearest to have that is allowed.
func (w *writer) extent(x *extent, have int) int {
	n := clamp(int64(have), x.lo.num(&w.env), x.hi.num(&w.env))
	if x.free != nil {
		w.vars[x.free.id].n = n
	}
	if n < 0 || n > int64(max(w.limit, have)) {
		return int(w.fail(tooCostly))
	}
	return int(n)
}

func (p *repeat) write(w *writer, it *item) {
	passes := w.extent(&p.count, len(it.passes))
	w.beginLoop(&p.loop)
	for i := 0; i < passes && w.fits(0); i++ {
		w.block(p.body, at(it.passes, i))
		w.endPass(&p.loop)
	}
	w.out = append(w.out, p.sentinel...)
}

func (g *graph) write(w *writer, it *item) {
	edges, last := w.extent(&g.count, len(it.passes)), g.nodes.num(&w.env)-1+g.first
	held := &w.vars[g.v.id]
	held.cells = held.cells[:0]
	w.beginLoop(&g.loop)
	for i := 0; i < edges && w.fits(0); i++ {
		for end := range 2 {
			node := clamp(at(it.cells, 2*i+end), g.first, last)
			held.cells = append(held.cells, node)
			w.integer(node)
		}
		w.block(g.body, at(it.passes, i))
		w.endPass(&g.loop)
	}
}

func (f *field) write(w *writer, it *item) {
	lo, hi := f.bounds(&w.env)
	held := &w.vars[f.v.id]
	if f.depth == 0 {
		held.n = clamp(at(it.cells, 0), lo, hi)
		w.row(&f.domain, held.n)
		return
	}
	rows, cols := 1, w.extent(f.cols, it.cols)
	if f.rows != nil {
		rows = w.extent(f.rows, 0)
	}
	if !w.fits(int64(rows) * int64(cols)) {
		return
	}
	held.cells, held.cols = slices.Grow(held.cells[:0], rows*cols), cols
	for row := range rows {
		for col := range cols {
			held.cells = append(held.cells, at(it.cells, row*it.cols+col))
		}
	}
	if f.permutation {
		rank(held.cells, lo)
	}
	for i, cell := range held.cells {
		held.cells[i] = clamp(cell, lo, hi)
	}
	w.table(f, held.cells, rows, cols)
}

// rank replaces cells by consecutive values from first on, in the same order.
func rank(cells []int64, first int64) {
	sorted := slices.Compact(slices.Sorted(slices.Values(cells)))
	for i, cell := range cells {
		position, _ := slices.BinarySearch(sorted, cell)
		cells[i] = first + int64(position)
	}
}
