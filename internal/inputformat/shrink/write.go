package shrink

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/read"
)

// writer prints an edited tree. It clamps each value to its bounds, and cuts or pads each list to its count, so
// an edit need not update what depends on it.
type writer struct {
	model.Env
	model.Printer
	// limit is the length past which the text is of no use.
	limit int
}

// fits reports whether the given number of further values is worth writing.
func (w *writer) fits(values int64) bool {
	if values < 0 || values > int64(w.limit-len(w.Out)) || !w.Spend(1) {
		w.Fail(model.TooCostly)
	}
	return w.Failure == ""
}

func (w *writer) block(b *model.Block, items read.Frame) {
	for i, s := range b.Steps {
		it := &read.Item{}
		if i < len(items) && items[i] != nil {
			it = cmp.Or(items[i].Edited, items[i])
		}
		if !w.fits(0) {
			return
		}
		w.step(s, it)
	}
	w.EndBlock(b)
}

// step appends an item, adjusted to fit the values before it.
func (w *writer) step(s model.Step, it *read.Item) {
	switch s := s.(type) {
	case *model.Field:
		w.writeField(s, it)
	case *model.Repeat:
		w.writeRepeat(s, it)
	case *model.Branch:
		w.writeBranch(s, it)
	case *model.Graph:
		w.writeGraph(s, it)
	case *model.Condition:
		// The candidate is validated afterwards.
	case model.LineEnd:
		w.EndLine()
	default:
		panic(fmt.Sprintf("unknown step %T", s))
	}
}

// at is list[i], or the zero value past its end.
func at[T any](list []T, i int) (value T) {
	if i < len(list) {
		return list[i]
	}
	return value
}

func (w *writer) writeBranch(b *model.Branch, it *read.Item) {
	if taken := b.Taken(&w.Env); taken == it.Taken {
		w.block(taken, it.Passes[0])
	} else {
		w.block(taken, nil)
	}
}

// extent is the size nearest to have that is allowed.
func (w *writer) extent(x *model.Extent, have int) int {
	n := intmath.Clamp(int64(have), x.Lo.Int(&w.Env), x.Hi.Int(&w.Env))
	if x.Free != nil {
		w.Vars[x.Free.ID].N = n
	}
	if n < 0 || n > int64(max(w.limit, have)) {
		return int(w.Fail(model.TooCostly))
	}
	return int(n)
}

func (w *writer) writeRepeat(p *model.Repeat, it *read.Item) {
	passes := w.extent(&p.Count, len(it.Passes))
	w.BeginLoop(&p.Loop)
	for i := 0; i < passes && w.fits(0); i++ {
		w.block(p.Body, at(it.Passes, i))
		w.EndPass(&p.Loop)
	}
	w.Out = append(w.Out, p.Sentinel...)
}

func (w *writer) writeGraph(g *model.Graph, it *read.Item) {
	edges := w.extent(&g.Count, len(it.Passes))
	last := g.Nodes.Int(&w.Env) - 1 + g.First
	held := &w.Vars[g.Var.ID]
	held.Cells = held.Cells[:0]
	w.BeginLoop(&g.Loop)
	for i := 0; i < edges && w.fits(0); i++ {
		for end := range 2 {
			node := intmath.Clamp(at(it.Cells, 2*i+end), g.First, last)
			held.Cells = append(held.Cells, node)
			w.Integer(node)
		}
		w.block(g.Body, at(it.Passes, i))
		w.EndPass(&g.Loop)
	}
}

func (w *writer) writeField(f *model.Field, it *read.Item) {
	lo, hi := f.Bounds(&w.Env)
	held := &w.Vars[f.Var.ID]
	if f.Depth == 0 {
		held.N = intmath.Clamp(at(it.Cells, 0), lo, hi)
		w.Row(&f.Domain, held.N)
		return
	}
	rows := 1
	cols := w.extent(f.Cols, it.Cols)
	if f.Rows != nil {
		rows = w.extent(f.Rows, 0)
	}
	if !w.fits(int64(rows) * int64(cols)) {
		return
	}
	held.Cells = slices.Grow(held.Cells[:0], rows*cols)
	held.Cols = cols
	for row := range rows {
		for col := range cols {
			held.Cells = append(held.Cells, at(it.Cells, row*it.Cols+col))
		}
	}
	if f.Permutation {
		rank(held.Cells, lo)
	}
	for i, cell := range held.Cells {
		held.Cells[i] = intmath.Clamp(cell, lo, hi)
	}
	w.Table(f, held.Cells, rows, cols)
}

// rank replaces cells by consecutive values from first on, in the same order.
func rank(cells []int64, first int64) {
	sorted := slices.Compact(slices.Sorted(slices.Values(cells)))
	for i, cell := range cells {
		position, _ := slices.BinarySearch(sorted, cell)
		cells[i] = first + int64(position)
	}
}
