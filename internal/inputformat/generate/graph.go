package generate

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

func (g *generator) generateGraph(graph *model.Graph) bool {
	edges, ok := g.extent(&graph.Count)
	if !ok || !g.meets(graph.Preconditions...) || !g.startLoop(&graph.Loop, edges) {
		return false
	}
	held := &g.Vars[graph.Var.ID]
	for try := 0; try == 0 || g.gap(graph.Var) > 0; try++ {
		if try == 8 || !g.Spend(int(edges)) {
			return false
		}
		b := builder{random: g.random, Graph: graph, want: int(edges)}
		held.Cells = b.build(graph.Nodes.Int(&g.Env))
	}
	for edge := range slices.Chunk(held.Cells, 2) {
		g.Integer(edge[0])
		g.Integer(edge[1])
		if !g.reserve(0, graph.Pos, nil) || !g.block(graph.Body) {
			return g.addCauses(graph.Var.Deps)
		}
		g.EndPass(&graph.Loop)
	}
	return true
}

// builder makes the edges of a graph among the nodes 0..active-1, and labels
// them last. In a graph that must be acyclic, every edge leads upward.
type builder struct {
	random
	*model.Graph
	want   int
	active int64
	edges  [][2]int64
	taken  map[[2]int64]bool
}

// build returns the ends of the edges.
func (b *builder) build(nodes int64) []int64 {
	if b.want == 0 {
		return nil
	}
	b.active = nodes
	if !b.Connected {
		b.active = min(nodes, 2*int64(b.want)+1)
		if b.oneIn(4) {
			// Use as few nodes as can hold the edges. That makes a clique, and leaves the rest isolated.
			b.active = intmath.Bisect(0, b.active, func(n int64) bool { return b.Capacity(n) >= int64(b.want) })
		}
	}
	if b.Connected || b.Acyclic && !b.Directed || b.oneIn(2) {
		b.addSpanningTree()
	}
	if len(b.edges) < b.want {
		b.addEdges()
	}
	return b.label(nodes)
}

// addSpanningTree adds a tree of some shape, or as much of it as is wanted.
func (b *builder) addSpanningTree() {
	shape := b.IntN(8)
	spine := b.between(1, b.active)
	for child := int64(1); child < b.active; child++ {
		var parent int64
		switch {
		case shape < 2 || shape < 4 && child < spine: // a path
			parent = child - 1
		case shape == 2: // a caterpillar
			parent = b.between(0, spine-1)
		case shape == 3: // a broom
			parent = spine - 1
		case shape == 4: // a star
		case shape == 5: // a binary tree
			parent = (child - 1) / 2
		default:
			parent = b.between(0, child-1)
		}
		b.edges = append(b.edges, [2]int64{parent, child})
	}
	if len(b.edges) > b.want && b.oneIn(2) {
		b.shuffle(b.edges)
	}
	b.edges = b.edges[:min(len(b.edges), b.want)]
}

func (b *builder) shuffle(edges [][2]int64) {
	b.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
}

// addEdges adds edges until there are enough.
func (b *builder) addEdges() {
	if !b.Multi {
		b.taken = make(map[[2]int64]bool, b.want)
		for _, edge := range b.edges {
			b.taken[edge] = true
		}
	}
	if !b.Multi && int64(b.want) > b.Capacity(b.active)/2 {
		b.pickFromAll()
		return
	}
	last := b.active - 1
	local := b.oneIn(3)
	from, to := b.newStyle(0, last), b.newStyle(0, last)
	for len(b.edges) < b.want {
		u, v := from.draw(b.random, 0, last), to.draw(b.random, 0, last)
		if local {
			v = b.near(u, 3, 0, last)
		}
		for !b.add(u, v) {
			u, v = b.between(0, last), b.between(0, last)
		}
	}
}

// pickFromAll serves dense graphs, where most random pairs are taken.
func (b *builder) pickFromAll() {
	var all [][2]int64
	for u := range b.active {
		for v := range b.active {
			if u <= v || b.HasBothDirections() {
				all = append(all, [2]int64{u, v})
			}
		}
	}
	b.shuffle(all)
	for i := 0; len(b.edges) < b.want; i++ {
		b.add(all[i][0], all[i][1])
	}
}

func (b *builder) add(u, v int64) bool {
	if u > v && !b.HasBothDirections() {
		u, v = v, u
	}
	edge := [2]int64{u, v}
	if u == v && !b.Loops || b.taken[edge] {
		return false
	}
	b.edges = append(b.edges, edge)
	if !b.Multi {
		b.taken[edge] = true
	}
	return true
}

// label numbers the nodes, and decides the order and the direction of the edges.
func (b *builder) label(nodes int64) []int64 {
	labels := make([]int64, b.active)
	b.sample(labels, b.First, nodes-1+b.First)
	switch {
	case b.oneIn(3) || b.Rooted && b.Ordered:
		slices.Sort(labels)
	case b.Rooted:
		root := slices.Index(labels, b.First)
		labels[0], labels[root] = labels[root], labels[0]
	}
	if !b.oneIn(3) {
		b.shuffle(b.edges)
	}
	flip := !b.Directed && !b.Rooted && !b.oneIn(3)
	ends := make([]int64, 0, 2*len(b.edges))
	for _, edge := range b.edges {
		u, v := labels[edge[0]], labels[edge[1]]
		if b.Ordered && u > v || !b.Ordered && flip && b.oneIn(2) {
			u, v = v, u
		}
		ends = append(ends, u, v)
	}
	return ends
}
