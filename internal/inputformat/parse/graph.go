package parse

import (
	"errors"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

type graphSpec struct {
	Name      string          `yaml:"name"`
	Nodes     strictyaml.Node `yaml:"nodes,required"`
	Edges     strictyaml.Node `yaml:"edges"`
	From      int             `yaml:"from"`
	With      strictyaml.Node `yaml:"with"`
	Directed  bool            `yaml:"directed"`
	Connected bool            `yaml:"connected"`
	Acyclic   bool            `yaml:"acyclic"`
	Loops     bool            `yaml:"loops"`
	Multi     bool            `yaml:"multi_edges"`
	Ordered   bool            `yaml:"ordered"`
	Rooted    bool            `yaml:"rooted"`
}

func (s *graphSpec) rules(tree bool) (model.GraphRules, error) {
	r := model.GraphRules{
		Directed: s.Directed, Connected: s.Connected || tree, Acyclic: s.Acyclic || tree,
		Loops: s.Loops, Multi: s.Multi, Ordered: s.Ordered, Rooted: s.Rooted,
	}
	switch {
	case s.From != 0 && s.From != 1:
		return r, errors.New("from is the number of the first node: write 0 or 1")
	case tree && (hasKey(s.Edges) || s.Directed):
		return r, errors.New("a tree takes neither edges nor directed: " +
			"remove them, and write rooted: true for edges from parent to child")
	case !tree && !hasKey(s.Edges):
		return r, errors.New(`the key "edges" is missing: give the number of edges`)
	case !tree && s.Rooted:
		return r, errors.New("only a tree can be rooted: write tree, or directed: true")
	case r.Acyclic && (r.Loops || r.Multi && !r.Directed):
		return r, errors.New(
			"a loop or a doubled edge is a cycle, which is ruled out here: remove one of the two rules")
	}
	return r, nil
}

func (p *parser) graph(node strictyaml.Node, tree bool) error {
	spec := graphSpec{From: 1}
	err := strictyaml.Decode(node, &spec)
	if err != nil {
		return err
	}
	g := &model.Graph{Pos: node.Pos(), First: int64(spec.From)}
	if g.GraphRules, err = spec.rules(tree); err != nil {
		return err
	}
	if g.Nodes, err = p.ParseExpr(spec.Nodes, model.Integer); err != nil {
		return err
	}
	edges := model.IntegerExpr(func(e *model.Env) int64 { return max(g.Nodes.Int(e), 1) - 1 })
	edges.From(model.OpTreeEdges, g.Nodes)
	edges.Text = g.Nodes.Text + "-1"
	edges.Pos = g.Pos
	if !tree {
		if edges, err = p.ParseExpr(spec.Edges, model.Integer); err != nil {
			return err
		}
	}
	g.Count.Range = exactly(edges)
	g.Var = p.NewVariable()
	g.Var.Graph = g
	p.planGraph(g)
	if err := p.body(&g.Loop, strictyaml.At[string]{}, func() error { return p.line(spec.With) }); err != nil {
		return err
	}
	p.add(g)
	if spec.Name == "" {
		return nil
	}
	return p.SetName(g.Var, spec.Name)
}
