// Package parse builds a [model.Format] from YAML, with the plan that guides the generator.
package parse

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/expr"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
)

// File parses a YAML document that holds a format key and, optionally, "version: 1".
func File(name string, data []byte) (*model.Format, error) {
	var spec struct {
		Version strictyaml.At[int] `yaml:"version"`
		Format  strictyaml.Node    `yaml:"format,required"`
	}
	if err := strictyaml.Unmarshal(name, data, &spec); err != nil {
		return nil, err
	}
	if spec.Version.IsSet() && spec.Version.Value != 1 {
		return nil, spec.Version.Pos.Errorf("version %d is not known: write 1, or upgrade judge", spec.Version.Value)
	}
	return Node(spec.Format)
}

// parser builds a format from its YAML description, one statement at a time.
type parser struct {
	expr.Scope
	// midLine is set between a part and the line that ends it.
	midLine bool
	// ended is set once a repeat has run to the end of the file.
	ended bool
	// least and most estimate each variable's extremes.
	least, most model.Env
	// limits narrow the bounds that the format states.
	limits []limit
}

// Node parses the value of a format key.
func Node(node strictyaml.Node) (*model.Format, error) {
	p, err := parseFormat(node, nil)
	if err != nil {
		return nil, err
	}
	return p.Format, nil
}

func parseFormat(node strictyaml.Node, limits []limit) (*parser, error) {
	f := &model.Format{Source: node, Pos: node.Pos(), Root: &model.Block{}}
	p := &parser{Scope: expr.Scope{Format: f, Block: f.Root}, limits: limits}
	if err := p.statements(node); err != nil {
		return nil, err
	}
	if p.midLine {
		return nil, node.Pos().Errorf("the format ends in the middle of a line: end it with line: {}")
	}
	return p, nil
}

// hasKey reports whether the document has the key, even with a blank value.
func hasKey(node strictyaml.Node) bool { return node.Pos().Line > 0 }

func (p *parser) statements(node strictyaml.Node) error {
	var list []strictyaml.Node
	if err := strictyaml.Decode(node, &list); err != nil {
		return err
	}
	if len(list) == 0 {
		return node.Pos().Errorf("the list is empty: add an item such as - line: {N: 1..100}")
	}
	for _, statement := range list {
		if err := statement.Pos().Wrap(p.statement(statement)); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) statement(node strictyaml.Node) error {
	keys := []string{"line", "lines", "part", "grid", "tree", "graph", "polygon", "repeat", "if", "require"}
	entries, err := node.Entries()
	if err != nil {
		return err
	}
	at := slices.IndexFunc(entries, func(e strictyaml.Entry) bool { return slices.Contains(keys, e.Key.Text()) })
	if at < 0 {
		hint := ""
		if len(entries) > 0 {
			hint = suggest.Hint(entries[0].Key.Text(), keys)
		}
		return fmt.Errorf("unknown kind of item%s: start it with one of %s", hint, strings.Join(keys, ", "))
	}
	key := entries[at].Key.Text()
	value := entries[at].Value
	switch {
	case p.ended && key != "require":
		return errors.New("nothing can follow a repeat until eof: move this above it")
	case key == "repeat":
		return p.repeat(node)
	case key == "if":
		return p.branch(node)
	case len(entries) > 1:
		other := entries[max(1-at, 0)].Key
		return other.Pos().Errorf("%.40q cannot stand beside %q: indent it further, or start a new item with -",
			other.Text(), key)
	}
	return p.simple(key, value)
}

func (p *parser) simple(key string, value strictyaml.Node) error {
	switch {
	case key == "require":
		return p.require(value)
	case key == "line":
		return p.line(value)
	case key == "part":
		p.midLine = true
		return p.fields(value, false)
	case p.midLine:
		return fmt.Errorf("%q must start on a new line: end the part above with line: {}", key)
	case !value.IsMapping():
		return fmt.Errorf("%q needs keys and values: give them in {...}, or indented below it", key)
	case key == "lines":
		return p.lines(value)
	case key == "grid":
		return p.grid(value)
	case key == "polygon":
		return p.polygon(value, nil)
	}
	return p.graph(value, key == "tree")
}

func (p *parser) add(s model.Step) { p.Block.Steps = append(p.Block.Steps, s) }

// inside parses a new block, which belongs to the next step to be added.
func (p *parser) inside(l *model.Loop, parse func() error) (*model.Block, error) {
	b := &model.Block{Parent: p.Block, Step: len(p.Block.Steps), Loop: l}
	p.Block = b
	defer func() { p.Block = b.Parent }()
	return b, parse()
}

// body parses the block of a loop.
func (p *parser) body(l *model.Loop, index strictyaml.At[string], parse func() error) error {
	_, err := p.inside(l, func() (err error) {
		l.Body = p.Block
		l.Index = p.NewVariable()
		p.estimate(l.Index, model.Range{Lo: model.Constant(0), Hi: l.Count.Hi})
		if index.IsSet() {
			err = index.Pos.Wrap(p.SetName(l.Index, index.Value))
		}
		if err != nil {
			return err
		}
		return parse()
	})
	p.addChain(true, &l.Count)
	return err
}

// extent parses a number of things, which may be a range if the input can show where they end.
func (p *parser) extent(node strictyaml.Node, mayVary bool, name string) (*model.Extent, error) {
	s, err := p.ParseRange(node, model.Integer)
	if err != nil {
		return nil, err
	}
	x := &model.Extent{Range: s}
	if s.Lo != s.Hi && !mayVary {
		return nil, node.Pos().Errorf(
			"the input does not show where %s ends: name a number from an earlier line, or use repeat with until", s)
	}
	if err := p.checkConstant(s, &model.Domain{Values: s, Unit: 1}, 0); err != nil {
		return nil, err
	}
	if s.Lo != s.Hi {
		x.Free = p.NewVariable()
		x.Range = p.narrow(x.Free, s, &model.Domain{Unit: 1})
		p.estimate(x.Free, x.Range)
		p.addRangeBounds(x.Free, name, s, nil)
	}
	return x, nil
}

func (p *parser) repeat(node strictyaml.Node) error {
	var spec struct {
		Count    strictyaml.Node       `yaml:"repeat,required"`
		Of       strictyaml.Node       `yaml:"of,required"`
		Index    strictyaml.At[string] `yaml:"index"`
		Until    strictyaml.At[string] `yaml:"until"`
		Distinct bool                  `yaml:"distinct"`
	}
	if err := strictyaml.Decode(node, &spec); err != nil {
		return err
	}
	r := &model.Repeat{Pos: node.Pos(), Distinct: spec.Distinct, ToEOF: strings.EqualFold(spec.Until.Value, "eof")}
	switch {
	case spec.Until.IsSet() && p.midLine:
		return spec.Until.Pos.Errorf("until works on whole lines: end the part above with line: {}")
	case r.ToEOF && p.Block.Parent != nil:
		return spec.Until.Pos.Errorf(
			"only the outermost repeat can run until eof: give this one a count or a closing line")
	case strings.Contains(spec.Until.Value, "\n") || len(spec.Until.Value) > model.MaxWord:
		return spec.Until.Pos.Errorf(`the closing line must be one line of at most %d characters: write one like "0 0"`,
			model.MaxWord)
	case spec.Until.IsSet() && !r.ToEOF:
		r.Sentinel = spec.Until.Value + "\n"
	}
	count, err := p.extent(spec.Count, spec.Until.IsSet(), "the number of repeats")
	if err != nil {
		return err
	}
	r.Count = *count
	midLine := p.midLine
	if err := p.body(&r.Loop, spec.Index, func() error { return p.statements(spec.Of) }); err != nil {
		return err
	}
	if p.midLine != midLine {
		return errors.New("a repeat must hold whole lines, or only parts of one: move the line or the part")
	}
	p.add(r)
	p.ended = r.ToEOF
	return nil
}

func (p *parser) branch(node strictyaml.Node) error {
	var spec struct {
		If   strictyaml.Node `yaml:"if,required"`
		Then strictyaml.Node `yaml:"then,required"`
		Else strictyaml.Node `yaml:"else"`
	}
	if err := strictyaml.Decode(node, &spec); err != nil {
		return err
	}
	test, err := p.ParseExpr(spec.If, model.Boolean)
	if err != nil {
		return err
	}
	b := &model.Branch{Test: test, Else: &model.Block{}}
	before := p.midLine
	if b.Then, err = p.inside(nil, func() error { return p.statements(spec.Then) }); err != nil {
		return err
	}
	after := p.midLine
	p.midLine = before
	if hasKey(spec.Else) {
		if b.Else, err = p.inside(nil, func() error { return p.statements(spec.Else) }); err != nil {
			return err
		}
	}
	if p.midLine != after {
		return errors.New("only one side of this if ends the line: use part on both sides, and line: {} after them")
	}
	p.add(b)
	return nil
}

func (p *parser) require(node strictyaml.Node) error {
	test, err := p.ParseExpr(node, model.Boolean)
	if err != nil {
		return err
	}
	for _, clause := range test.Operands("and") {
		p.addConditionBound(p.addCondition(clause, node.Pos()))
	}
	return nil
}

// addCondition adds a step that checks one clause.
func (p *parser) addCondition(clause *model.Expr, pos strictyaml.Position) *model.Condition {
	c := &model.Condition{Text: clause.Text, Pos: pos, Vars: clause.Vars, Gap: clause.Gap, Test: clause}
	if !p.planBudget(c) {
		p.attachCondition(c)
	}
	p.add(c)
	return c
}
