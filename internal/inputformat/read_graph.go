package inputformat

import (
	"fmt"
	"math"
	"slices"
)

func (g *graph) read(r *reader) (*item, error) {
	nodes := g.nodes.num(&r.env)
	edges, _, err := r.extent(&g.count)
	if err != nil {
		return nil, err
	}
	start, it, held := r.place(), r.tree.add(g), &r.vars[g.v.id]
	r.starts[g.v.id], held.cells = start, held.cells[:0]
	last, numbers := max(nodes, 0)-1+g.first, &domain{unit: 1}
	r.beginLoop(&g.loop)
	for range edges {
		for range 2 {
			end, err := r.spaced(numbers, "a node", g.first, last)
			if err != nil {
				return nil, err
			}
			held.cells = append(held.cells, end)
		}
		rest, err := r.block(g.body)
		if err != nil {
			return nil, err
		}
		if r.endPass(&g.loop); it != nil {
			it.passes = append(it.passes, rest)
		}
	}
	if edge, broken := g.check(nodes, held.cells); broken != "" {
		return nil, place{start.line + edge, 1}.violation("%s", broken)
	}
	r.tree.fill(it, g.v, held.cells, g.first, last)
	return it, nil
}

// capacity is the most edges that so many nodes can have.
func (g *graphRules) capacity(nodes int64) int64 {
	n := clamp(nodes, 0, 1<<31)
	pairs := n * (n - 1) / 2
	switch {
	case g.acyclic && !g.directed:
		return max(nodes, 1) - 1
	case g.twoWay():
		pairs *= 2
	}
	if g.loops {
		pairs += n
	}
	if g.multi && pairs > 0 {
		return math.MaxInt64
	}
	return pairs
}

// twoWay reports whether a pair of nodes can have a different edge each way.
func (g *graphRules) twoWay() bool { return g.directed && !g.acyclic && !g.ordered }

// key is the same for edges that count as the same.
func (g *graphRules) key(u, v int64) [2]int64 {
	if !g.directed && u > v {
		u, v = v, u
	}
	return [2]int64{u, v}
}

// check returns a rule that the edges break, or "", and the edge at which that shows.
func (g *graph) check(nodes int64, ends []int64) (edge int, broken string) {
	ids, used := compact(ends)
	groups, entered := newGroups(used), make([]bool, used)
	for i := 0; i < len(ends); i += 2 {
		u, v := ends[i], ends[i+1]
		switch joined := groups.join(ids[i], ids[i+1]); {
		case u == v && !g.loops:
			return i / 2, fmt.Sprintf("an edge must join two different nodes, but this is a loop at %d", u)
		case u > v && g.ordered:
			return i / 2, fmt.Sprintf("an edge must give its lower node first, but this is %d %d", u, v)
		case !joined && g.acyclic && !g.directed:
			return i / 2, fmt.Sprintf("there must be no cycle, but the edge %d %d closes one", u, v)
		case g.rooted && (v == g.first || entered[ids[i+1]]):
			return i / 2, fmt.Sprintf("edges must lead away from the root %d, but %d %d does not", g.first, u, v)
		}
		entered[ids[i+1]] = true
	}
	if !g.multi {
		if i := g.doubled(ids); i >= 0 {
			return i / 2, fmt.Sprintf("edges must be distinct, but %d %d came before", ends[i], ends[i+1])
		}
	}
	switch {
	case g.connected && nodes-groups.joins > 1:
		return 0, fmt.Sprintf("the graph must be connected, but has %d parts", nodes-groups.joins)
	case g.acyclic && g.directed && cyclic(ids, used):
		return 0, "the graph must be acyclic, but has a cycle"
	}
	return 0, ""
}

// compact renumbers nodes so that tables of them are in proportion to the edges.
func compact(ends []int64) (ids []int32, used int) {
	ids = make([]int32, len(ends))
	if len(ends) == 0 {
		return ids, 0
	}
	if highest := slices.Max(ends); highest < int64(2*len(ends)+64) {
		for i, end := range ends {
			ids[i] = int32(end)
		}
		return ids, int(highest) + 1
	}
	known := map[int64]int32{}
	for i, end := range ends {
		if _, ok := known[end]; !ok {
			known[end] = int32(len(known))
		}
		ids[i] = known[end]
	}
	return ids, len(known)
}

// doubled is the index in ids of an edge that came before, or -1.
func (g *graphRules) doubled(ids []int32) int {
	pack := func(i int) int64 {
		key := g.key(int64(ids[i]), int64(ids[i+1]))
		return key[0]<<32 | key[1]
	}
	keys := make([]int64, len(ids)/2)
	for i := range keys {
		keys[i] = pack(2 * i)
	}
	if slices.Sort(keys); len(slices.Compact(keys)) == len(ids)/2 {
		return -1
	}
	seen := cellSet{hi: math.MaxInt64}
	i := 0
	for seen.add(pack(i)) {
		i += 2
	}
	return i
}

// groups is a disjoint-set forest.
type groups struct {
	parent []int32
	joins  int64
}

func newGroups(n int) *groups {
	g := &groups{parent: make([]int32, n)}
	for i := range g.parent {
		g.parent[i] = int32(i)
	}
	return g
}

func (g *groups) find(x int32) int32 {
	for g.parent[x] != x {
		g.parent[x] = g.parent[g.parent[x]]
		x = g.parent[x]
	}
	return x
}

// join puts a's group under b's, and reports whether they were apart.
func (g *groups) join(a, b int32) bool {
	if a, b = g.find(a), g.find(b); a == b {
		return false
	}
	g.parent[a] = b
	g.joins++
	return true
}

// adjacency links the ends at each node: first[node] and next[end] are one more
// than an index into ids, and the other end of index i is i^1.
func adjacency(ids []int32, used int, directed bool) (first, next []int32) {
	first, next = make([]int32, used), make([]int32, len(ids))
	for i, id := range ids {
		if i%2 == 0 || !directed {
			next[i], first[id] = first[id], int32(i+1)
		}
	}
	return first, next
}

func cyclic(ids []int32, used int) bool {
	first, next := adjacency(ids, used, true)
	entering := make([]int32, used)
	for i := 1; i < len(ids); i += 2 {
		entering[ids[i]]++
	}
	var free []int32
	for id, n := range entering {
		if n == 0 {
			free = append(free, int32(id))
		}
	}
	for i := 0; i < len(free); i++ {
		for end := first[free[i]]; end > 0; end = next[end-1] {
			if entering[ids[end]]--; entering[ids[end]] == 0 {
				free = append(free, ids[end])
			}
		}
	}
	return len(free) < used
}

func (g *graph) reaches(ends []int64, from, to int64) bool {
	start, goal := slices.Index(ends, from), slices.Index(ends, to)
	if start < 0 || goal < 0 {
		return from == to
	}
	ids, used := compact(ends)
	first, next := adjacency(ids, used, g.directed)
	seen, queue := make([]bool, used), []int32{ids[start]}
	seen[ids[start]] = true
	for i := 0; i < len(queue); i++ {
		for end := first[queue[i]]; end > 0; end = next[end-1] {
			if other := ids[(end-1)^1]; !seen[other] {
				seen[other], queue = true, append(queue, other)
			}
		}
	}
	return seen[ids[goal]]
}
