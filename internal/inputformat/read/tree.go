package read

import (
	"bytes"
	"cmp"
	"math/bits"
	"slices"
	"sort"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// Item holds the values that one step has read.
type Item struct {
	Step model.Step
	// Var is nil for a repeat or a branch.
	Var *model.Variable
	// Cells has one cell for a single value, and lo and hi bound them.
	Cells  []int64
	Cols   int
	Lo, Hi int64
	// Passes are the runs of the step's block, which for a branch is taken.
	Passes []Frame
	Taken  *model.Block
	// The items after Index and before ScopeEnd can depend on this one.
	Index, ScopeEnd int
	// edited, if set, is written in place of the item.
	Edited *Item
}

// Frame has the item of each step of a block, or nil for a step that holds nothing.
type Frame []*Item

// Tree is a valid input and its values. A nil tree collects nothing.
type Tree struct {
	Text  []byte
	Root  Frame
	Items []*Item
	// Columns has every cell of each variable.
	Columns []Column
	// weight is the sum of the cells' distances from zero, in 128 bits.
	weight [2]uint64
}

// Column is the cells of one variable throughout an input, as one sequence.
type Column struct {
	Items []*Item
	// starts has the position of each item's first cell.
	starts []int
	Length int
}

// Locate returns the item that holds a position of the column, and the index in its cells.
func (c *Column) Locate(position int) (it *Item, cell int) {
	i := sort.SearchInts(c.starts, position+1) - 1
	return c.Items[i], position - c.starts[i]
}

// ParseTree validates an input, and returns its values.
func ParseTree(f *model.Format, text []byte) (t *Tree, err error) {
	r := newReader(f, nil)
	t = &Tree{Text: text, Columns: make([]Column, len(f.Vars))}
	r.buffer = text
	r.tree = t
	t.Root, err = r.readAll(f)
	return t, err
}

func (t *Tree) add(s model.Step) *Item {
	if t == nil {
		return nil
	}
	it := &Item{Step: s, Index: len(t.Items)}
	t.Items = append(t.Items, it)
	return it
}

func (t *Tree) addField(f *model.Field, held *model.Value, lo, hi int64) *Item {
	if t == nil {
		return nil
	}
	it := t.add(f)
	cells := held.Cells
	it.Cols = held.Cols
	if f.Depth == 0 {
		cells = []int64{held.N}
	}
	t.fill(it, f.Var, cells, lo, hi)
	return it
}

func (t *Tree) fill(it *Item, v *model.Variable, cells []int64, lo, hi int64) {
	if t == nil {
		return
	}
	it.Var = v
	it.Cells = slices.Clone(cells)
	it.Lo = lo
	it.Hi = hi
	c := &t.Columns[v.ID]
	c.Items = append(c.Items, it)
	c.starts = append(c.starts, c.Length)
	c.Length += len(cells)
	for _, cell := range cells {
		low, carry := bits.Add64(t.weight[1], intmath.Distance(cell, 0), 0)
		t.weight = [2]uint64{t.weight[0] + carry, low}
	}
}

// Simpler orders inputs by length, then weight, then text, so shrinking always ends.
func (t *Tree) Simpler(than *Tree) bool {
	return cmp.Or(len(t.Text)-len(than.Text), slices.Compare(t.weight[:], than.weight[:]),
		bytes.Compare(t.Text, than.Text)) < 0
}
