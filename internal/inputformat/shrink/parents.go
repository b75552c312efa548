package shrink

import (
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// withoutNodes removes nodes from a parent array. Their children pass to the nearest ancestor that stays, or else to
// the first of those children, which becomes the root.
func withoutNodes(rules *model.ParentRules, cells []int64, c cut) []int64 {
	parents := rules.Decode(cells)
	c.from, _ = c.within(len(parents))
	gone := func(node int) bool { return node >= c.from && node < c.from+c.count }
	var survivor func(node int) int
	survivor = func(node int) int {
		if !gone(node) {
			return node
		}
		parents[node] = survivor(parents[node])
		return parents[node]
	}
	var kept []int
	root := model.NoParent
	for node := range parents {
		if gone(node) {
			continue
		}
		parent := int(c.renumber(int64(survivor(parents[node])), 0))
		if parent == model.NoParent {
			parent = root
		}
		if parent == model.NoParent {
			root = len(kept)
		}
		kept = append(kept, parent)
	}
	return rules.Encode(kept)
}
