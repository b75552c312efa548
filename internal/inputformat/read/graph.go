package read

import (
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

func (r *reader) readGraph(g *model.Graph) (*Item, error) {
	nodes := g.Nodes.Int(&r.Env)
	edges, _, err := r.extent(&g.Count)
	if err != nil {
		return nil, err
	}
	start := r.place()
	it := r.tree.add(g)
	held := &r.Vars[g.Var.ID]
	r.starts[g.Var.ID] = start
	held.Cells = held.Cells[:0]
	last := max(nodes, 0) - 1 + g.First
	numbers := &model.Domain{Unit: 1}
	r.BeginLoop(&g.Loop)
	for range edges {
		for range 2 {
			end, err := r.spacedCell(numbers, "a node", g.First, last)
			if err != nil {
				return nil, err
			}
			held.Cells = append(held.Cells, end)
		}
		rest, err := r.block(g.Body)
		if err != nil {
			return nil, err
		}
		r.EndPass(&g.Loop)
		if it != nil {
			it.Passes = append(it.Passes, rest)
		}
	}
	if edge, broken := g.Check(nodes, held.Cells); broken != "" {
		return nil, place{start.line + edge, 1}.violation("%s", broken)
	}
	r.tree.fill(it, g.Var, held.Cells, g.First, last)
	return it, nil
}
