package infer

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// implausible is the cost of a layout that fits, but most likely hides a structure that was not recognised.
var implausible = math.Inf(1)

// rank returns the plausible layouts, the simplest explanation of the tests first.
func rank(found [][]*node, docs []*doc) (layouts []layout) {
	const budget = 8 << 20
	size := 0
	for _, d := range docs {
		size += d.size
	}
	for i, nodes := range found {
		if i*size > budget && len(layouts) > 0 || i*size > 8*budget {
			break
		}
		if d := analyse(nodes, docs); d != nil {
			if cost := d.cost(); cost < implausible {
				layouts = append(layouts, layout{nodes, cost})
			}
		}
	}
	slices.SortStableFunc(layouts, func(a, b layout) int { return cmp.Compare(a.cost, b.cost) })
	return layouts
}

// cost is about 1 for each line and 0.5 for each value that the format names, and more for what is unusual.
func (d *draft) cost() (cost float64) {
	if d.isVague() {
		return implausible
	}
	uses := map[*field]int{}
	var latest *field
	for _, it := range d.items {
		cost += d.itemCost(it)
		// Of readings that are otherwise equal, take the one that uses each count once, and in order.
		for _, f := range it.countArgs {
			cost += 0.02 * float64(uses[f])
			if latest != nil && f.serial < latest.serial {
				cost += 0.01
			}
			uses[f]++
			latest = f
		}
	}
	for _, f := range d.fields {
		cost += 0.5 + 0.3*f.unevenness(d.root)
		if f.isMixed {
			cost += 3
		}
	}
	return cost
}

func (d *draft) itemCost(it *item) float64 {
	switch {
	case it.in.size == 0:
		return implausible
	case it.body != nil:
		return d.repeatCost(it)
	case it.choice:
		return it.choiceCost()
	case it.count == nil:
		return 1
	}
	cost := 1 + it.count.cost() + 0.3*float64(it.tail)
	if it.endsWithMark() {
		cost -= 1.5
	}
	if it.optional {
		cost += 0.5
	}
	varies := it.length.lo != it.length.hi
	switch {
	case it.count.kind == unstated:
		return cost + d.unstatedListCost(it)
	case it.count.kind == fixed:
		return cost + 1.2
	case it.count.formula == plain && it.head+it.tail == 1 && !it.fields[0].isSize && alike(it.fields[0], it.fields[1]):
		// The value beside the list looks like one more of its values.
		return cost + 1
	case varies:
		return cost
	case it.head+it.tail > 0:
		return cost + 1
	case it.in.parent != nil && len(it.in.items) == 1:
		// Rows of two or three values are more often records than a matrix.
		return cost + 1.2
	}
	return cost + 0.3
}

func (d *draft) repeatCost(it *item) float64 {
	cost := 0.5 + it.count.cost()
	switch varies := it.length.lo != it.length.hi; {
	case it.count.kind == unstated && (!varies && d.root.size > 1 || it.hasHiddenCount()):
		return implausible
	case it.count.kind == toSentinel && (it.length.hi < 2 && !varies || !varies && d.root.size > 2):
		return implausible
	case it.count.kind == toSentinel && it != d.root.items[len(d.root.items)-1]:
		cost += 2
	case it.count.kind == fixed && it.count.fixed < 5 && (it.grid == nil || it.grid.cells.kind == number):
		// A few lines are better taken one by one, each with ranges of its own.
		cost += 10
	case it.count.kind == stated && it.count.formula.cost > oneLess.cost:
		// A line more than the count is more often a line of another kind.
		cost += 1.2
	}
	switch {
	case !it.isCounted() && it.row() != nil:
		// Like lines fit any tests. Each test makes it less likely that counts within them fit by chance.
		cost += min(1+0.8*float64(d.root.size), 6)
	case it.count.kind == fixed && it.grid != nil && it.grid.cells.kind == text:
		cost--
	}
	if g := it.graph; g != nil && (it.isTree() || g.connected.holds() && g.forest.holds()) && it.length.hi > 2 {
		cost -= 3
	}
	return cost
}

// choiceCost charges the kinds of line as if they were one line, when the keys look like keys.
func (it *item) choiceCost() float64 {
	key := it.fields[it.head-1]
	widest, narrowest, refund := 0, maxScalars, 0.0
	for _, arm := range it.arms {
		width := len(arm.items[0].fields)
		widest, narrowest = max(widest, width), min(narrowest, width)
		refund += 1 + 0.5*float64(width)
	}
	cost := 1 + 0.5*float64(widest) - refund + float64(it.head-1)
	keysRecur := it.keysRecur()
	switch {
	case len(it.arms) < 2 || key.isMixed:
		return implausible
	case !keysRecur && (it.in.parent == nil && key.isDigits() || it.choosesText()):
		return cost + 5
	case widest != narrowest && (keysRecur || len(it.arms) <= 4):
		return cost + 1.5
	case widest != narrowest:
		return cost + 5
	case it.in.parent != nil && it.head == 1 && len(it.arms) <= 4 && it.in.size >= 6*len(it.arms) && it.armsDiffer():
		return cost - 0.4
	}
	return implausible
}

func (it *item) keysRecur() bool { return it.in.size >= 2*len(it.arms) }

func (it *item) choosesText() bool {
	return slices.ContainsFunc(it.arms, func(arm *block) bool {
		return slices.ContainsFunc(arm.items[0].fields, func(f *field) bool { return f.kind != number })
	})
}

// armsDiffer reports whether lines of one width still differ by their key: in a type, or in which values are in
// order, or much in a range.
func (it *item) armsDiffer() bool {
	first := it.arms[0].items[0].fields
	for _, arm := range it.arms[1:] {
		for i, f := range arm.items[0].fields {
			other := first[i]
			if min(len(f.values), len(other.values)) < 6 {
				return false
			}
			if f.kind != other.kind || f.kind == number && !alike(f, other) ||
				f.followsNeighbour() != other.followsNeighbour() {
				return true
			}
		}
	}
	return false
}

func (f *field) followsNeighbour() bool {
	return slices.ContainsFunc(f.bounds, func(b *bound) bool { return b.by.in == f.in })
}

// unevenness is from 0 to 1, and grows as the values within one test differ in their number of digits. It is high
// where a layout has put a line among the wrong neighbours.
func (f *field) unevenness(root *block) float64 {
	total := 0.0
	for lo, hi := range spans(f.offsets(root)) {
		least, most := 64, 0
		for _, v := range f.values[lo:hi] {
			digits := bits.Len64(uint64(max(v, -v)))
			least, most = min(least, digits), max(most, digits)
		}
		total += float64(max(most-least, 0))
	}
	mean := total / float64(root.size)
	return mean / (mean + 8)
}
