package model

import (
	"fmt"
	"slices"
)

// NoParent is the parent of the root in a decoded parent array.
const NoParent = -1

// ParentRules describe a list that gives a tree by the parent of each node.
type ParentRules struct {
	// First is the number of the first node.
	First int64
	// RootEntry stands in the list for the root's parent. If it is nil, the list starts at the second node.
	RootEntry *int64
	// FirstIsRoot is set whenever there is no RootEntry, or the tree is Ordered.
	FirstIsRoot bool
	// Ordered means that each parent has a lower number than its children.
	Ordered bool
}

// IsRootEntry reports whether a cell marks the root.
func (r *ParentRules) IsRootEntry(cell int64) bool { return r.RootEntry != nil && cell == *r.RootEntry }

// Decode returns the parent of every node, with nodes counted from 0.
func (r *ParentRules) Decode(cells []int64) []int {
	parents := make([]int, 0, len(cells)+1)
	if r.RootEntry == nil {
		parents = append(parents, NoParent)
	}
	for _, cell := range cells {
		if r.IsRootEntry(cell) {
			parents = append(parents, NoParent)
		} else {
			parents = append(parents, int(cell-r.First))
		}
	}
	return parents
}

// Encode is the inverse of Decode. If the first node must be the root and is not, the two change places.
func (r *ParentRules) Encode(parents []int) []int64 {
	swapped := 0
	if r.FirstIsRoot {
		swapped = max(slices.Index(parents, NoParent), 0)
	}
	label := func(node int) int {
		if node == 0 || node == swapped {
			return swapped - node
		}
		return node
	}
	cells := make([]int64, 0, len(parents))
	for node := range parents {
		if parent := parents[label(node)]; parent != NoParent {
			cells = append(cells, r.First+int64(label(parent)))
		} else if r.RootEntry != nil {
			cells = append(cells, *r.RootEntry)
		}
	}
	return cells
}

// Check returns a rule that the cells break, or "". No cell may be past the last node.
func (r *ParentRules) Check(cells []int64) (broken string) {
	if i := slices.IndexFunc(cells, func(cell int64) bool { return cell < r.First && !r.IsRootEntry(cell) }); i >= 0 {
		return fmt.Sprintf("hold nodes and one %d, but has %d", *r.RootEntry, cells[i])
	}
	parents := r.Decode(cells)
	root := slices.Index(parents, NoParent)
	number := func(node int) int64 { return r.First + int64(node) }
	switch {
	case root < 0 && len(parents) > 0:
		return fmt.Sprintf("have a root, but has no %d", *r.RootEntry)
	case root > 0 && r.FirstIsRoot:
		return fmt.Sprintf("have node %d as its root, but has node %d", r.First, number(root))
	}
	groups := NewDisjointSets(len(parents))
	for node, parent := range parents {
		switch {
		case node == root:
		case parent == NoParent:
			return fmt.Sprintf("have one root, but has nodes %d and %d", number(root), number(node))
		case r.Ordered && parent >= node:
			return fmt.Sprintf("give each node a lower parent, but node %d has %d", number(node), number(parent))
		case !groups.Join(int32(node), int32(parent)):
			return fmt.Sprintf("be a tree, but node %d is its own ancestor", number(node))
		}
	}
	return ""
}
