package inputformat

import "slices"

func (gr *graph) generate(g *generator) bool {
	edges, ok := g.extent(&gr.count)
	if !ok || !g.meets(gr.needs...) || !g.startLoop(&gr.loop, edges) {
		return false
	}
	held := &g.vars[gr.v.id]
	for try := 0; try == 0 || g.gap(gr.v) > 0; try++ {
		if try == 8 || !g.spend(int(edges)) {
			return false
		}
		b := builder{dice: g.dice, graph: gr, want: int(edges)}
		held.cells = b.build(gr.nodes.num(&g.env))
	}
	for edge := range slices.Chunk(held.cells, 2) {
		g.integer(edge[0])
		g.integer(edge[1])
		if !g.reserve(0, gr.pos, nil) || !g.block(gr.body) {
			return g.blameAlso(gr.v.deps)
		}
		g.endPass(&gr.loop)
	}
	return true
}

// builder makes the edges of a graph among the nodes 0..active-1, and labels
// them last. In a graph that must be acyclic, every edge leads upward.
type builder struct {
	dice
	*graph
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
	if !b.connected {
		b.active = min(nodes, 2*int64(b.want)+1)
		if b.oneIn(4) {
			// As few nodes as can hold the edges make a clique among loners.
			b.active = nearest(0, b.active, func(n int64) bool { return b.capacity(n) >= int64(b.want) })
		}
	}
	if b.connected || b.acyclic && !b.directed || b.oneIn(2) {
		b.span()
	}
	if len(b.edges) < b.want {
		b.thicken()
	}
	return b.label(nodes)
}

// span adds a tree of some shape, or as much of it as is wanted.
func (b *builder) span() {
	shape, spine := b.IntN(8), b.between(1, b.active)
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

// thicken adds edges until there are enough.
func (b *builder) thicken() {
	if !b.multi {
		b.taken = make(map[[2]int64]bool, b.want)
		for _, edge := range b.edges {
			b.taken[edge] = true
		}
	}
	if !b.multi && int64(b.want) > b.capacity(b.active)/2 {
		b.pickFromAll()
		return
	}
	last, local := b.active-1, b.oneIn(3)
	from, to := b.newStyle(0, last), b.newStyle(0, last)
	for len(b.edges) < b.want {
		u, v := from.draw(b.dice, 0, last), to.draw(b.dice, 0, last)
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
			if u <= v || b.twoWay() {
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
	if u > v && !b.twoWay() {
		u, v = v, u
	}
	edge := [2]int64{u, v}
	if u == v && !b.loops || b.taken[edge] {
		return false
	}
	if b.edges = append(b.edges, edge); !b.multi {
		b.taken[edge] = true
	}
	return true
}

// label numbers the nodes, and decides the order and the direction of the edges.
func (b *builder) label(nodes int64) []int64 {
	labels := make([]int64, b.active)
	b.sample(labels, b.first, nodes-1+b.first)
	switch {
	case b.oneIn(3) || b.rooted && b.ordered:
		slices.Sort(labels)
	case b.rooted:
		root := slices.Index(labels, b.first)
		labels[0], labels[root] = labels[root], labels[0]
	}
	if !b.oneIn(3) {
		b.shuffle(b.edges)
	}
	flip := !b.directed && !b.rooted && !b.oneIn(3)
	ends := make([]int64, 0, 2*len(b.edges))
	for _, edge := range b.edges {
		u, v := labels[edge[0]], labels[edge[1]]
		if b.ordered && u > v || !b.ordered && flip && b.oneIn(2) {
			u, v = v, u
		}
		ends = append(ends, u, v)
	}
	return ends
}
