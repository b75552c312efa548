package parse

import (
	"errors"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// parents parses a list that gives the parent of each node of a tree.
func (p *parser) parents(name, node strictyaml.Node, at placement) error {
	var spec struct {
		Nodes       strictyaml.Node      `yaml:"parents,required"`
		Root        strictyaml.At[int64] `yaml:"root"`
		FirstIsRoot bool                 `yaml:"first_is_root"`
		Ordered     bool                 `yaml:"ordered"`
	}
	if err := strictyaml.Decode(node, &spec); err != nil {
		return err
	}
	f := &model.Field{Pos: name.Pos(), Depth: 1}
	if err := p.cells(f, name.Text(), fieldSpec{Values: spec.Nodes}); err != nil {
		return err
	}
	nodes := f.Values
	if f.Symbols != nil || nodes.Lo == nodes.Hi || nodes.Lo.Text != "0" && nodes.Lo.Text != "1" {
		return errors.New("parents takes the numbers of the nodes: write 1..N or 0..N-1")
	}
	first, _ := p.extremes(nodes.Lo)
	f.Parents = &model.ParentRules{
		First: first, Ordered: spec.Ordered, FirstIsRoot: spec.FirstIsRoot || spec.Ordered || !spec.Root.IsSet(),
	}
	if spec.Root.IsSet() {
		if spec.Root.Value >= first {
			return spec.Root.Pos.Errorf(
				"root is the entry that marks the root, so it cannot be a node: write one such as %d", first-1)
		}
		f.Parents.RootEntry = &spec.Root.Value
		f.Values.Lo = model.Constant(spec.Root.Value)
		f.Cols = oneForEach(nodes, 0, f.Pos)
	} else {
		f.Cols = oneForEach(nodes, 1, f.Pos)
	}
	p.addList(f, at)
	return nil
}
