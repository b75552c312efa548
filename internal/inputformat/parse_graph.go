package inputformat

import (
	"errors"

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

func (s *graphSpec) rules(tree bool) (graphRules, error) {
	r := graphRules{
		directed: s.Directed, connected: s.Connected || tree, acyclic: s.Acyclic || tree,
		loops: s.Loops, multi: s.Multi, ordered: s.Ordered, rooted: s.Rooted,
	}
	switch {
	case s.From != 0 && s.From != 1:
		return r, errors.New("from is the number of the first node: write 0 or 1")
	case tree && (given(s.Edges) || s.Directed):
		return r, errors.New("a tree takes neither edges nor directed: remove them, and write rooted: true for edges from parent to child")
	case !tree && !given(s.Edges):
		return r, errors.New(`the key "edges" is missing: give the number of edges`)
	case !tree && s.Rooted:
		return r, errors.New("only a tree can be rooted: write tree, or directed: true")
	case r.acyclic && (r.loops || r.multi && !r.directed):
		return r, errors.New("a loop or a doubled edge is a cycle, which is ruled out here: remove one of the two rules")
	}
	return r, nil
}

func (p *parser) graph(node strictyaml.Node, tree bool) error {
	spec := graphSpec{From: 1}
	err := strictyaml.Decode(node, &spec)
	if err != nil {
		return err
	}
	g := &graph{pos: node.Pos(), first: int64(spec.From)}
	if g.graphRules, err = spec.rules(tree); err != nil {
		return err
	}
	if g.nodes, err = p.expression(spec.Nodes, integer); err != nil {
		return err
	}
	edges := integerExpr(func(e *env) int64 { return max(g.nodes.num(e), 1) - 1 }).of("", g.nodes)
	if edges.text, edges.pos = g.nodes.text+"-1", g.pos; !tree {
		if edges, err = p.expression(spec.Edges, integer); err != nil {
			return err
		}
	}
	g.count.span, g.v = exactly(edges), p.nameless()
	g.v.graph = g
	p.planGraph(g)
	if err := p.body(&g.loop, strictyaml.At[string]{}, func() error { return p.line(spec.With) }); err != nil {
		return err
	}
	p.add(g)
	if spec.Name == "" {
		return nil
	}
	return p.name(g.v, spec.Name)
}
