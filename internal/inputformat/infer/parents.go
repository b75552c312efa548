package infer

import (
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// parents marks a list that gives a tree by the parent of each node.
type parents struct {
	// shape has the first node's number, and the entry that marks the root.
	shape                      model.ParentRules
	tree, firstIsRoot, ordered *rule
}

// findParents recognises a parent array. it gives the list its length.
func (d *draft) findParents(f *field, it *item, offsets []int32) {
	isNearLength := 3*f.hi >= it.length.hi && f.hi <= it.length.hi+1
	if f.lo < -1 || f.lo > 1 || it.length.hi < 3 || !isNearLength || f.distinct != nil && f.ascending == nil {
		return
	}
	var shapes []model.ParentRules
	switch root := f.lo; {
	case it.count.formula == oneLess && root >= 0:
		shapes = []model.ParentRules{{First: root}}
	case it.count.formula == plain && root < 1:
		shapes = []model.ParentRules{{First: root + 1, RootEntry: &root}, {First: 1, RootEntry: &root}}
	}
	holds := func(r model.ParentRules) bool {
		return everySpan(f.values, offsets, func(cells []int64) bool {
			last := r.First + int64(len(cells))
			if r.RootEntry != nil {
				last--
			}
			return (len(cells) == 0 || slices.Max(cells) <= last) && r.Check(cells) == ""
		})
	}
	at := slices.IndexFunc(shapes, holds)
	if at < 0 || it.countArgs[0].lo == 0 {
		return
	}
	p := &parents{shape: shapes[at]}
	ordered, firstIsRoot := p.shape, p.shape
	ordered.Ordered = true
	firstIsRoot.FirstIsRoot = true
	p.ordered = d.addRule(holds(ordered), f.name, "gives each node a parent with a lower number")
	p.firstIsRoot = d.addRule(p.shape.RootEntry != nil && holds(firstIsRoot), f.name, "has the first node as its root")
	p.tree = d.addRule(true, f.name, "lists the parent of each node of a tree")
	f.parents = p
	// Small trees are usually written level by level, so only several sorted ones show a promise.
	if f.ascending != nil && len(offsets) > 4 {
		d.require(it, fmt.Sprintf("all(h, 1..len(%[1]s)-1, %[1]s[h-1] <= %[1]s[h])", f.name), f.name,
			"is sorted from low to high")
	}
	d.forget(f.ascending, f.descending, f.distinct)
}

func (f *field) isParents() bool { return f.parents != nil && f.parents.tree.on }

func (p *parents) write(nodes string) string {
	keys := []string{"parents: 1.." + nodes}
	if p.shape.First == 0 {
		keys = []string{"parents: 0.." + nodes + "-1"}
	}
	if p.shape.RootEntry != nil {
		keys = append(keys, fmt.Sprint("root: ", *p.shape.RootEntry))
	}
	if p.ordered.holds() {
		keys = append(keys, "ordered: true")
	} else if p.firstIsRoot.holds() {
		keys = append(keys, "first_is_root: true")
	}
	return mapping(keys)
}
