package model

import (
	"fmt"
	"math"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
)

// Capacity is the most edges that a graph with the given number of nodes can have.
func (g *GraphRules) Capacity(nodes int64) int64 {
	n := intmath.Clamp(nodes, 0, 1<<31)
	pairs := n * (n - 1) / 2
	switch {
	case g.Acyclic && !g.Directed:
		return max(nodes, 1) - 1
	case g.HasBothDirections():
		pairs *= 2
	}
	if g.Loops {
		pairs += n
	}
	if g.Multi && pairs > 0 {
		return math.MaxInt64
	}
	return pairs
}

// HasBothDirections reports whether a pair of nodes can have a different edge each way.
func (g *GraphRules) HasBothDirections() bool { return g.Directed && !g.Acyclic && !g.Ordered }

// Key is the same for edges that count as the same.
func (g *GraphRules) Key(u, v int64) [2]int64 {
	if !g.Directed && u > v {
		u, v = v, u
	}
	return [2]int64{u, v}
}

// Check returns a rule that the edges break, or "", and the index of the edge to report it at.
func (g *Graph) Check(nodes int64, ends []int64) (edge int, broken string) {
	ids, used := CompactNodes(ends)
	groups := NewDisjointSets(used)
	entered := make([]bool, used)
	for i := 0; i < len(ends); i += 2 {
		u, v := ends[i], ends[i+1]
		switch joined := groups.Join(ids[i], ids[i+1]); {
		case u == v && !g.Loops:
			return i / 2, fmt.Sprintf("an edge must join two different nodes, but this is a loop at %d", u)
		case u > v && g.Ordered:
			return i / 2, fmt.Sprintf("an edge must give its lower node first, but this is %d %d", u, v)
		case !joined && g.Acyclic && !g.Directed:
			return i / 2, fmt.Sprintf("there must be no cycle, but the edge %d %d closes one", u, v)
		case g.Rooted && (v == g.First || entered[ids[i+1]]):
			return i / 2, fmt.Sprintf("edges must lead away from the root %d, but %d %d does not", g.First, u, v)
		}
		entered[ids[i+1]] = true
	}
	if !g.Multi {
		if i := g.firstDuplicate(ids); i >= 0 {
			return i / 2, fmt.Sprintf("edges must be distinct, but %d %d came before", ends[i], ends[i+1])
		}
	}
	switch {
	case g.Connected && nodes-groups.joins > 1:
		return 0, fmt.Sprintf("the graph must be connected, but has %d parts", nodes-groups.joins)
	case g.Acyclic && g.Directed && cyclic(ids, used):
		return 0, "the graph must be acyclic, but has a cycle"
	}
	return 0, ""
}

// CompactNodes renumbers nodes so that tables of them are in proportion to the edges.
func CompactNodes(ends []int64) (ids []int32, used int) {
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

// firstDuplicate is the index in ids of an edge that came before, or -1.
func (g *GraphRules) firstDuplicate(ids []int32) int {
	pack := func(i int) int64 {
		key := g.Key(int64(ids[i]), int64(ids[i+1]))
		return key[0]<<32 | key[1]
	}
	keys := make([]int64, len(ids)/2)
	for i := range keys {
		keys[i] = pack(2 * i)
	}
	slices.Sort(keys)
	if len(slices.Compact(keys)) == len(ids)/2 {
		return -1
	}
	seen := CellSet{Hi: math.MaxInt64}
	i := 0
	for seen.Add(pack(i)) {
		i += 2
	}
	return i
}

// DisjointSets is a union-find structure over the numbers 0..n-1.
type DisjointSets struct {
	parent []int32
	joins  int64
}

// NewDisjointSets puts each of 0..n-1 in a set of its own.
func NewDisjointSets(n int) *DisjointSets {
	g := &DisjointSets{parent: make([]int32, n)}
	for i := range g.parent {
		g.parent[i] = int32(i)
	}
	return g
}

// Find returns the representative of x's set.
func (g *DisjointSets) Find(x int32) int32 {
	for g.parent[x] != x {
		g.parent[x] = g.parent[g.parent[x]]
		x = g.parent[x]
	}
	return x
}

// Join puts a's group under b's, and reports whether they were apart.
func (g *DisjointSets) Join(a, b int32) bool {
	a, b = g.Find(a), g.Find(b)
	if a == b {
		return false
	}
	g.parent[a] = b
	g.joins++
	return true
}

// adjacency links the ends at each node: first[node] and next[end] are one more
// than an index into ids, and the other end of index i is i^1.
func adjacency(ids []int32, used int, directed bool) (first, next []int32) {
	first = make([]int32, used)
	next = make([]int32, len(ids))
	for i, id := range ids {
		if i%2 == 0 || !directed {
			next[i] = first[id]
			first[id] = int32(i + 1)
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
			entering[ids[end]]--
			if entering[ids[end]] == 0 {
				free = append(free, ids[end])
			}
		}
	}
	return len(free) < used
}

// Reaches reports whether a path leads from one node to the other. ends holds two nodes for each edge.
func (g *Graph) Reaches(ends []int64, from, to int64) bool {
	start, goal := slices.Index(ends, from), slices.Index(ends, to)
	if start < 0 || goal < 0 {
		return from == to
	}
	ids, used := CompactNodes(ends)
	first, next := adjacency(ids, used, g.Directed)
	seen := make([]bool, used)
	queue := []int32{ids[start]}
	seen[ids[start]] = true
	for i := 0; i < len(queue); i++ {
		for end := first[queue[i]]; end > 0; end = next[end-1] {
			if other := ids[(end-1)^1]; !seen[other] {
				seen[other] = true
				queue = append(queue, other)
			}
		}
	}
	return seen[ids[goal]]
}
