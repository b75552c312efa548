package polygon

import (
	"cmp"
	"math/rand/v2"
)

// findCrossing looks for two edges that meet and are not neighbours, by the sweep of Shamos and Hoey. Edge i follows
// point i. The points must be distinct and sorted by order, and no edge may fold back over the one before it.
func findCrossing(points []Point, order []int) (first, second int, found bool) {
	n := len(points)
	edges := make([]edge, n)
	for i := range edges {
		edges[i] = edge{index: i, start: points[i], end: points[(i+1)%n], priority: rand.Uint32()}
		if e := &edges[i]; Compare(e.start, e.end) > 0 {
			e.start, e.end = e.end, e.start
		}
	}
	check := func(a, b *edge) {
		if !found && a != nil && b != nil && (a.index+1)%n != b.index && (b.index+1)%n != a.index {
			first, second, found = a.index, b.index, Meet(a.start, a.end, b.start, b.end)
		}
	}
	var crossed *edge // the edges that the sweep line crosses
	for _, i := range order {
		pair := [2]*edge{&edges[(i+n-1)%n], &edges[i]}
		for _, e := range pair {
			if e.end == points[i] && !found {
				lower, upper := split(crossed, e)
				check(lower.highest(), upper.lowest())
				crossed = join(lower, upper)
			}
		}
		for _, e := range pair {
			if e.start == points[i] && !found {
				lower, upper := split(crossed, e)
				check(lower.highest(), e)
				check(e, upper.lowest())
				crossed = join(join(lower, e), upper)
			}
		}
	}
	return first, second, found
}

// edge is a segment, and a node of a treap that orders segments from the bottom up. The random priority affects only
// the treap's balance.
type edge struct {
	index        int
	start, end   Point
	priority     uint32
	lower, upper *edge
}

// isBelow compares two edges where the later of them starts.
func (e *edge) isBelow(other *edge) bool {
	if Compare(e.start, other.start) > 0 {
		return !other.isBelow(e)
	}
	return cmp.Or(Turn(e.start, e.end, other.start), Turn(e.start, e.end, other.end)) > 0
}

// split returns the edges of a treap that are below and above at, which is left out.
func split(root, at *edge) (lower, upper *edge) {
	switch {
	case root == nil:
		return nil, nil
	case root == at:
		return root.lower, root.upper
	case root.isBelow(at):
		root.upper, upper = split(root.upper, at)
		return root, upper
	}
	lower, root.lower = split(root.lower, at)
	return lower, root
}

// join returns one treap, given two of which the first is wholly below the second.
func join(lower, upper *edge) *edge {
	switch {
	case lower == nil || upper == nil:
		return cmp.Or(lower, upper)
	case lower.priority > upper.priority:
		lower.upper = join(lower.upper, upper)
		return lower
	}
	upper.lower = join(lower, upper.lower)
	return upper
}

func (e *edge) lowest() *edge {
	for e != nil && e.lower != nil {
		e = e.lower
	}
	return e
}

func (e *edge) highest() *edge {
	for e != nil && e.upper != nil {
		e = e.upper
	}
	return e
}
