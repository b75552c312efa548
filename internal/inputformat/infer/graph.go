package infer

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// graph marks a repeat whose lines start with the ends of an edge.
type graph struct {
	nodes *field
	// first is the number of the first node.
	first int64
	// simple forbids two edges between the same nodes, and unrepeated only two in the same direction.
	noLoops, simple, unrepeated *rule
	connected, ordered, rooted  *rule
	// forest forbids every cycle, and acyclic only those that follow the directions.
	forest, acyclic *rule
}

func (it *item) isTree() bool {
	return it.count.formula == oneLess && it.countArgs[0] == it.graph.nodes && it.graph.connected.holds()
}

// isGraph reports whether the repeat has a property that only a graph can state.
func (it *item) isGraph() bool {
	g := it.graph
	return g != nil && slices.ContainsFunc([]*rule{g.noLoops, g.simple, g.unrepeated, g.connected}, (*rule).holds)
}

func (d *draft) findGraph(it, row *item) {
	if !it.isCounted() || !row.isPlainLine() || row.head < 2 || it.length.hi == 0 {
		return
	}
	u, v := row.fields[0], row.fields[1]
	first := min(u.lo, v.lo, 1)
	if !u.isInteger() || !v.isInteger() || first < 0 {
		return
	}
	nodes := nodeCount(it, u, v, first)
	if nodes == nil {
		return
	}
	shared := sharedTraits(it, nodes, first)
	// Lines of a child and its parent are described better by their columns.
	if lower := v.boundBy(u, true); lower != nil && (!shared.connected || u.isDistinct(it.body.starts)) ||
		!shared.noLoops && !shared.connected {
		return
	}
	g := &graph{nodes: nodes, first: first}
	it.graph = g
	nodes.isSize = true
	subject := "the graph"
	spansTree := it.count.formula == oneLess && it.countArgs[0] == nodes && shared.connected
	if spansTree {
		subject = "the tree"
	}
	g.rooted = d.addRule(spansTree && shared.rooted, subject, "lists each edge as parent, then child")
	g.ordered = d.addRule(shared.ordered, subject, "lists the lower node of each edge first")
	g.connected = d.addRule(shared.connected, subject, "is connected")
	g.forest = d.addRule(shared.forest && !spansTree, subject, "has no cycle")
	g.acyclic = d.addRule(shared.acyclic && !spansTree, subject, "has no directed cycle")
	g.simple = d.addRule(shared.simple, subject, "has at most one edge between two nodes")
	g.unrepeated = d.addRule(shared.unrepeated, subject, "has no edge twice")
	g.noLoops = d.addRule(shared.noLoops, subject, "has no edge from a node to itself")
	d.detachEnds(row, nodes)
}

// detachEnds forgets the bounds that involve an edge's ends, as a graph does not name them. It keeps those by the
// number of nodes, for when the validator shows that the lines are not a graph.
func (d *draft) detachEnds(row *item, nodes *field) {
	for i, f := range row.fields {
		f.bounds = slices.DeleteFunc(f.bounds, func(b *bound) bool {
			needless := b.by == row.fields[0] || b.by == row.fields[1] || i < 2 && b.by != nodes
			if needless {
				d.forget(b.rule, b.strict)
			}
			return needless
		})
	}
}

// nodeCount returns the earlier value that the ends come nearest to, or nil if none looks like a number of nodes.
func nodeCount(it *item, u, v *field, first int64) (nodes *field) {
	best := uint64(2)
	for _, f := range it.scope {
		a, b := u.boundBy(f, true), v.boundBy(f, true)
		if !f.isInteger() || a == nil || b == nil || f.hi > maxCount {
			continue
		}
		// With nodes from 0, a gap of 0 wraps round, and rules the value out.
		gap := min(a.gap, b.gap) - uint64(1-first)
		if gap < best || gap == best && nodes != nil && it.count.formula == oneLess && it.countArgs[0] == f {
			best = gap
			nodes = f
		}
	}
	return nodes
}

// traits are the properties of a graph.
type traits struct {
	noLoops, simple, unrepeated, connected, ordered, rooted, forest, acyclic bool
}

// sharedTraits returns what is true of the graph in every instance.
func sharedTraits(it *item, nodes *field, first int64) traits {
	t := traits{true, true, true, true, true, true, true, true}
	row := it.body.items[0]
	graphs := it.length.offsets(nodes.in)
	for i, n := range nodes.values {
		for lo, hi := range spans(it.body.starts[graphs[i] : graphs[i+1]+1]) {
			t.narrow(n, first, row.fields[0].values[lo:hi], row.fields[1].values[lo:hi])
		}
	}
	return t
}

// narrow clears the traits that one graph lacks.
func (t *traits) narrow(nodes, first int64, from, to []int64) {
	ends := make([]int64, 0, 2*len(from))
	var directed, undirected []int64
	for i, u := range from {
		v := to[i]
		ends = append(ends, u, v)
		t.noLoops = t.noLoops && u != v
		t.ordered = t.ordered && u <= v
		t.rooted = t.rooted && v != first
		if t.unrepeated {
			directed = append(directed, u<<32|v)
			undirected = append(undirected, min(u, v)<<32|max(u, v))
		}
	}
	t.rooted = t.rooted && int64(len(to)) == nodes-1 && allDiffer(to)
	joins := 0
	if t.connected || t.forest {
		ids, used := model.CompactNodes(ends)
		groups := model.NewDisjointSets(used)
		for i := 0; i < len(ids); i += 2 {
			if groups.Join(ids[i], ids[i+1]) {
				joins++
			}
		}
	}
	t.connected = t.connected && nodes-int64(joins) <= 1
	t.forest = t.forest && joins == len(from)
	if t.forest {
		return
	}
	t.simple = t.simple && t.unrepeated && allDiffer(undirected)
	t.unrepeated = t.unrepeated && (t.simple || allDiffer(directed))
	t.acyclic = t.acyclic && t.noLoops
	if t.acyclic && !t.ordered {
		rules := model.Graph{GraphRules: model.GraphRules{Directed: true, Acyclic: true, Multi: true}}
		_, broken := rules.Check(nodes, ends)
		t.acyclic = broken == ""
	}
}
