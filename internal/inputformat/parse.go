package inputformat

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
)

// maxVariables counts the nameless ones too.
const maxVariables = 1000

type parser struct {
	format *Format
	block  *block
	// defining is the variable whose own bounds are being parsed.
	defining *variable
	// midLine is set between a part and the line that ends it.
	midLine bool
	// ended is set once a repeat has run to the end of the file.
	ended bool
	// least and most estimate each variable's extremes.
	least, most env
}

// Parse reads the value of a format key.
func Parse(node strictyaml.Node) (*Format, error) {
	f := &Format{pos: node.Pos(), root: &block{}}
	p := &parser{format: f, block: f.root}
	if err := p.statements(node); err != nil {
		return nil, err
	}
	if p.midLine {
		return nil, node.Pos().Errorf("the format ends in the middle of a line: end it with line: {}")
	}
	return f, nil
}

// given reports whether the document has the key, even with a blank value.
func given(node strictyaml.Node) bool { return node.Pos().Line > 0 }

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
	keys := []string{"line", "lines", "part", "grid", "tree", "graph", "repeat", "if", "require"}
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
	key, value := entries[at].Key.Text(), entries[at].Value
	switch {
	case p.ended && key != "require":
		return errors.New("nothing can follow a repeat until eof: move this above it")
	case key == "repeat":
		return p.repeat(node)
	case key == "if":
		return p.branch(node)
	case len(entries) > 1:
		other := entries[max(1-at, 0)].Key
		return other.Pos().Errorf("%.40q cannot stand beside %q: indent it further, or start a new item with -", other.Text(), key)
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
	}
	return p.graph(value, key == "tree")
}

func (p *parser) add(s step) { p.block.steps = append(p.block.steps, s) }

// inside parses a new block, which belongs to the next step to be added.
func (p *parser) inside(l *loop, parse func() error) (*block, error) {
	b := &block{parent: p.block, step: len(p.block.steps), loop: l}
	p.block = b
	defer func() { p.block = b.parent }()
	return b, parse()
}

// body parses the block of a loop.
func (p *parser) body(l *loop, index strictyaml.At[string], parse func() error) error {
	_, err := p.inside(l, func() (err error) {
		l.body, l.index = p.block, p.nameless()
		p.estimate(l.index, span{constant(0), l.count.hi})
		if index.IsSet() {
			err = index.Pos.Wrap(p.name(l.index, index.Value))
		}
		if err != nil {
			return err
		}
		return parse()
	})
	p.measure(true, &l.count)
	return err
}

// nameless makes a variable that the next step to be added defines.
func (p *parser) nameless() *variable {
	v := &variable{id: len(p.format.vars), block: p.block, step: len(p.block.steps)}
	p.format.vars = append(p.format.vars, v)
	p.least.vars, p.most.vars = append(p.least.vars, value{}), append(p.most.vars, value{})
	return v
}

func (p *parser) declare(name string) (*variable, error) {
	v := p.nameless()
	return v, p.name(v, name)
}

func (p *parser) name(v *variable, name string) error {
	switch {
	case len(p.format.vars) > maxVariables:
		return fmt.Errorf("the format is over the limit of %d values: use lists and repeats", maxVariables)
	case name == "" || !isLetter(name[0]) || tokenLength(name) != len(name) || slices.Contains([]string{"and", "or", "not"}, name):
		return fmt.Errorf("%.40q cannot be a name: use letters, digits and _, and inside {...} quote text that holds a comma", name)
	case slices.ContainsFunc(p.format.vars, func(other *variable) bool { return other.name == name && other.block.holds(p.block) }):
		return fmt.Errorf("the name %.40q is taken: choose another", name)
	}
	v.name = name
	return nil
}

// lookUp finds a name in the blocks that are open, or else in a loop that has
// just finished. With anywhere it looks in every finished block.
func (p *parser) lookUp(name string, anywhere bool) (*variable, error) {
	var found *variable
	var names []string
	hidden := false
	for _, v := range p.format.vars {
		finished := v.field != nil && (anywhere || v.block.loop != nil && v.block.parent.holds(p.block))
		switch open := v.block.holds(p.block); {
		case v.name == name && open:
			return v, nil
		case v.name == name && finished:
			found = v
		case v.name == name:
			hidden = true
		case v.name != "":
			names = append(names, v.name)
		}
	}
	switch {
	case found != nil:
		return found, nil
	case hidden:
		return nil, fmt.Errorf("%s belongs to a repeat or an if that has ended: move this into it", name)
	}
	return nil, fmt.Errorf("unknown name %.40q%s", name, cmp.Or(suggest.Hint(name, names), ": define it further up, or quote it if it is text"))
}

// extent parses a number of things, which may be a range if the input can show where they end.
func (p *parser) extent(node strictyaml.Node, mayVary bool, name string) (*extent, error) {
	s, err := p.span(node, integer)
	if err != nil {
		return nil, err
	}
	x := &extent{span: s}
	if s.lo != s.hi && !mayVary {
		return nil, node.Pos().Errorf("the input does not show where %s ends: name a number from an earlier line, or use repeat with until", s)
	}
	if err := p.checkConstant(s, &domain{values: s, unit: 1}, 0); err != nil {
		return nil, err
	}
	if s.lo != s.hi {
		x.free = p.nameless()
		p.estimate(x.free, s)
		p.watchSpan(x.free, name, s, nil)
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
	r := &repeat{pos: node.Pos(), distinct: spec.Distinct, toEOF: strings.EqualFold(spec.Until.Value, "eof")}
	switch {
	case spec.Until.IsSet() && p.midLine:
		return spec.Until.Pos.Errorf("until works on whole lines: end the part above with line: {}")
	case r.toEOF && p.block.parent != nil:
		return spec.Until.Pos.Errorf("only the outermost repeat can run until eof: give this one a count or a closing line")
	case strings.Contains(spec.Until.Value, "\n") || len(spec.Until.Value) > maxWord:
		return spec.Until.Pos.Errorf(`the closing line must be one line of at most %d characters: write one like "0 0"`, maxWord)
	case spec.Until.IsSet() && !r.toEOF:
		r.sentinel = spec.Until.Value + "\n"
	}
	count, err := p.extent(spec.Count, spec.Until.IsSet(), "the number of repeats")
	if err != nil {
		return err
	}
	r.count = *count
	midLine := p.midLine
	if err := p.body(&r.loop, spec.Index, func() error { return p.statements(spec.Of) }); err != nil {
		return err
	}
	if p.midLine != midLine {
		return errors.New("a repeat must hold whole lines, or only parts of one: move the line or the part")
	}
	p.add(r)
	p.ended = r.toEOF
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
	test, err := p.expression(spec.If, boolean)
	if err != nil {
		return err
	}
	b, before := &branch{test: test, otherwise: &block{}}, p.midLine
	if b.then, err = p.inside(nil, func() error { return p.statements(spec.Then) }); err != nil {
		return err
	}
	after := p.midLine
	if p.midLine = before; given(spec.Else) {
		if b.otherwise, err = p.inside(nil, func() error { return p.statements(spec.Else) }); err != nil {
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
	test, err := p.expression(node, boolean)
	if err != nil {
		return err
	}
	for _, clause := range test.operands("and") {
		c := &condition{text: clause.text, pos: node.Pos(), vars: clause.vars, gap: clause.gap, test: clause}
		if !p.planBudget(c) {
			p.hoist(c)
		}
		p.watchCondition(c)
		p.add(c)
	}
	return nil
}
