package inputformat

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// fieldSpec is the long form of a value in a line.
type fieldSpec struct {
	Values      strictyaml.Node       `yaml:"values"`
	Places      strictyaml.Node       `yaml:"places"`
	Chars       strictyaml.Node       `yaml:"chars"`
	Length      strictyaml.Node       `yaml:"length"`
	Count       strictyaml.Node       `yaml:"count"`
	Permutation strictyaml.Node       `yaml:"permutation"`
	Index       strictyaml.At[string] `yaml:"index"`
	Distinct    bool                  `yaml:"distinct"`
	Sorted      order                 `yaml:"sorted"`
	Exactly     strictyaml.Node       `yaml:"exactly"`
	AtLeast     strictyaml.Node       `yaml:"at_least"`
	AtMost      strictyaml.Node       `yaml:"at_most"`
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (o *order) UnmarshalText(word []byte) error {
	known, ok := map[string]order{"true": ascending, "ascending": ascending, "descending": descending, "false": unsorted}[string(word)]
	if *o = known; !ok {
		return fmt.Errorf("%.40q is not an order: write ascending or descending", word)
	}
	return nil
}

// placement is where a field stands.
type placement struct {
	// last is set if the line ends after the field, and column if it does after each value.
	last, column bool
}

func (p *parser) line(node strictyaml.Node) error {
	err := p.fields(node, true)
	p.add(lineEnd{})
	p.midLine = false
	return err
}

func (p *parser) fields(node strictyaml.Node, endsLine bool) error {
	entries, err := node.Entries()
	for i := 0; err == nil && i < len(entries); i++ {
		err = p.entry(entries[i], placement{last: endsLine && i == len(entries)-1})
	}
	return err
}

func (p *parser) lines(node strictyaml.Node) error {
	entries, err := node.Entries()
	if err != nil || len(entries) != 1 {
		return cmp.Or(err, errors.New("lines takes one list: for several values on each line, use repeat"))
	}
	return p.entry(entries[0], placement{last: true, column: true})
}

func (p *parser) entry(entry strictyaml.Entry, at placement) error {
	spec := fieldSpec{Values: entry.Value}
	if entry.Value.IsMapping() {
		spec = fieldSpec{}
		if err := strictyaml.Decode(entry.Value, &spec); err != nil {
			return err
		}
	}
	err := spec.check(at)
	switch {
	case err != nil:
	case given(spec.Count) && (given(spec.Chars) || spec.Index.IsSet()):
		err = p.fieldByField(entry.Key, spec, at)
	default:
		err = p.field(entry.Key, spec, at)
	}
	return entry.Key.Pos().Wrap(err)
}

func (s *fieldSpec) check(at placement) error {
	list := given(s.Count) || given(s.Permutation)
	switch {
	case given(s.Permutation) && (given(s.Values) || given(s.Chars) || given(s.Count) || given(s.Places) || s.Index.IsSet()):
		return errors.New("a permutation fixes its own values and count: write only {permutation: 1..N}")
	case given(s.Chars) != given(s.Length):
		return errors.New("a string needs both chars and length: write {chars: a-z, length: 1..N}")
	case !list && (at.column || s.Distinct || s.Sorted != unsorted || s.Index.IsSet()):
		return errors.New("only a list can take lines, distinct, sorted or index: add a count")
	case s.Sorted != unsorted && (given(s.Chars) || s.Values.IsList() || s.Index.IsSet()):
		return errors.New("sorted is for numbers with no index: remove it, or bound each value by the one before")
	case (given(s.Exactly) || given(s.AtLeast) || given(s.AtMost)) && !given(s.Chars) && (!given(s.Count) || s.Distinct || s.Index.IsSet()):
		return errors.New("exactly, at_least and at_most are for strings, grids and plain lists: use require")
	}
	return nil
}

// fieldByField parses a list whose items each have bounds of their own, as a repeat.
func (p *parser) fieldByField(name strictyaml.Node, spec fieldSpec, at placement) error {
	count, err := p.extent(spec.Count, false, "")
	if err != nil {
		return err
	}
	r := &repeat{loop: loop{count: *count}, pos: name.Pos(), distinct: spec.Distinct}
	spec.Count, spec.Distinct = strictyaml.Node{}, false
	err = p.body(&r.loop, spec.Index, func() error {
		err := p.field(name, spec, placement{last: at.column})
		if at.column {
			p.add(lineEnd{})
		}
		return err
	})
	p.add(r)
	return err
}

func (p *parser) field(name strictyaml.Node, spec fieldSpec, at placement) (err error) {
	f := &field{pos: name.Pos(), order: spec.Sorted, distinct: spec.Distinct, depth: 1}
	switch {
	case given(spec.Permutation):
		spec.Values, f.permutation, f.distinct = spec.Permutation, true, true
	case given(spec.Chars):
		f.cols, err = p.extent(spec.Length, true, "the length of "+name.Text())
	case given(spec.Count):
		f.cols, err = p.extent(spec.Count, at.last && !at.column, "the length of "+name.Text())
	default:
		f.depth = 0
	}
	if err != nil {
		return err
	}
	if err := p.cells(f, name.Text(), spec); err != nil {
		return err
	}
	if f.permutation {
		if f.symbols != nil {
			return errors.New("a permutation is of numbers: write a range such as 1..N")
		}
		lo, hi := f.values.lo, f.values.hi
		count := integerExpr(func(e *env) int64 { return add(e, subtract(e, hi.num(e), lo.num(e)), 1) }).of("", lo, hi)
		count.text, count.pos = "one for each of "+f.values.String(), f.pos
		f.cols = &extent{span: span{count, count}}
	}
	if f.chars != nil && f.chars[' '] != 0 && f.cols.free != nil && !at.last {
		return errors.New("a string that may hold spaces must end its line: move it, or fix its length")
	}
	if at.column {
		f.rows, f.cols = f.cols, &extent{span: exactly(constant(1))}
	}
	p.addField(f)
	return nil
}

func exactly(x *expr) span { return span{x, x} }

func (p *parser) grid(node strictyaml.Node) (err error) {
	var spec struct {
		Name    string          `yaml:"name"`
		Rows    strictyaml.Node `yaml:"rows,required"`
		Cols    strictyaml.Node `yaml:"cols,required"`
		Chars   strictyaml.Node `yaml:"chars"`
		Values  strictyaml.Node `yaml:"values"`
		Places  strictyaml.Node `yaml:"places"`
		Exactly strictyaml.Node `yaml:"exactly"`
		AtLeast strictyaml.Node `yaml:"at_least"`
		AtMost  strictyaml.Node `yaml:"at_most"`
	}
	if err := strictyaml.Decode(node, &spec); err != nil {
		return err
	}
	f := &field{pos: node.Pos(), depth: 2}
	if f.rows, err = p.extent(spec.Rows, false, ""); err != nil {
		return err
	}
	if f.cols, err = p.extent(spec.Cols, false, ""); err != nil {
		return err
	}
	cells := fieldSpec{Chars: spec.Chars, Values: spec.Values, Places: spec.Places, Exactly: spec.Exactly, AtLeast: spec.AtLeast, AtMost: spec.AtMost}
	if err := p.cells(f, spec.Name, cells); err != nil {
		return err
	}
	p.addField(f)
	return nil
}

// cells declares the field's variable, and parses what it may hold.
func (p *parser) cells(f *field, name string, spec fieldSpec) error {
	f.v, f.unit = p.nameless(), 1
	f.v.field = f
	named := func() error {
		if name == "" && f.depth == 2 {
			return nil
		}
		return p.name(f.v, name)
	}
	if f.depth > 0 {
		return firstError(func() error { return p.domain(f, spec) }, func() error { return p.quotas(f, spec) }, named)
	}
	// The bounds of a single value may read its values from earlier passes.
	p.defining = f.v
	defer func() { p.defining = nil }()
	return firstError(named, func() error { return p.domain(f, spec) })
}

func firstError(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) addField(f *field) {
	if f.symbols == nil {
		p.estimate(f.v, f.values)
		for _, v := range f.values.hi.vars {
			v.limits = true
		}
	}
	p.planField(f)
	p.watchField(f)
	p.add(f)
}

// title names the field in a message.
func (f *field) title() string { return cmp.Or(f.v.name, "the grid") }

func (p *parser) quotas(f *field, spec fieldSpec) error {
	for i, node := range []strictyaml.Node{spec.Exactly, spec.AtLeast, spec.AtMost} {
		entries, err := node.Entries()
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if err := p.quota(f, entry, i != 2, i != 1); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *parser) quota(f *field, entry strictyaml.Entry, least, most bool) error {
	cell := int64(slices.Index(f.symbols, entry.Key.Text()))
	switch {
	case f.symbols == nil && f.maxPlaces == 0:
		if err := strictyaml.Decode(entry.Key, &cell); err != nil {
			return err
		}
	case cell < 0:
		return entry.Key.Pos().Errorf("%.40q is not among the characters or words: add it there, or count one of them", entry.Key.Text())
	}
	count, err := p.expression(entry.Value, integer)
	if err != nil {
		return err
	}
	at := f.quotaOf(cell)
	if at < 0 {
		at, f.quotas = len(f.quotas), append(f.quotas, quota{cell: cell})
	}
	q := &f.quotas[at]
	if least && q.least != nil || most && q.most != nil {
		return entry.Key.Pos().Errorf("%.40q is counted twice: keep exactly, or at_least and at_most", entry.Key.Text())
	}
	if least {
		q.least = count
	}
	if most {
		q.most = count
	}
	return nil
}

func (f *field) quotaOf(cell int64) int {
	for i := range f.quotas {
		if f.quotas[i].cell == cell {
			return i
		}
	}
	return -1
}

func (q *quota) bounds(e *env) (least, most int64) {
	if most = math.MaxInt64; q.most != nil {
		most = q.most.num(e)
	}
	if q.least != nil {
		least = q.least.num(e)
	}
	return least, most
}
