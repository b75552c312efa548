package generate

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// drawParents fills the table with the parent array of a tree of some shape.
func (t *table) drawParents() {
	rules := t.f.Parents
	nodes := int(t.hi - rules.First + 1)
	b := builder{random: t.random, want: nodes - 1, active: int64(nodes)}
	b.addSpanningTree()
	labels := t.Perm(nodes)
	switch roll := t.IntN(4); {
	case rules.Ordered || roll == 0:
		slices.Sort(labels)
	case roll == 1: // parents come after their children
		slices.Sort(labels)
		slices.Reverse(labels)
	}
	parents := make([]int, nodes)
	parents[labels[0]] = model.NoParent
	for _, edge := range b.edges {
		parents[labels[edge[1]]] = labels[edge[0]]
	}
	copy(t.cells, rules.Encode(parents))
}
