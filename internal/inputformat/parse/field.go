package parse

import (
	"cmp"
	"errors"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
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
	Sorted      model.Order           `yaml:"sorted"`
	Exactly     strictyaml.Node       `yaml:"exactly"`
	AtLeast     strictyaml.Node       `yaml:"at_least"`
	AtMost      strictyaml.Node       `yaml:"at_most"`
}

// placement is where a field stands.
type placement struct {
	// last is set if the line ends after the field, and column if it does after each value.
	last, column bool
}

func (p *parser) line(node strictyaml.Node) error {
	err := p.fields(node, true)
	p.add(model.LineEnd{})
	p.midLine = false
	return err
}

func (p *parser) fields(node strictyaml.Node, endsLine bool) error {
	start := len(p.Block.Steps)
	entries, err := node.Entries()
	for i := 0; err == nil && i < len(entries); i++ {
		err = p.entry(entries[i], placement{last: endsLine && i == len(entries)-1})
	}
	if err != nil {
		return err
	}
	return p.endLists(p.Block.Steps[start:], endsLine)
}

func (p *parser) lines(node strictyaml.Node) error {
	entries, err := node.Entries()
	if err != nil || len(entries) != 1 {
		return cmp.Or(err, errors.New("lines takes one list: for several values on each line, use repeat"))
	}
	return p.entry(entries[0], placement{last: true, column: true})
}

func (p *parser) entry(entry strictyaml.Entry, at placement) error {
	switch {
	case mentionsKey(entry.Value, "parents"):
		return entry.Key.Pos().Wrap(p.parents(entry.Key, entry.Value, at))
	case mentionsKey(entry.Value, "points") && at.column:
		return entry.Key.Pos().Errorf("a polygon with a point on each line is an item: write polygon: {points: N, ...}")
	case mentionsKey(entry.Value, "points"):
		return entry.Key.Pos().Wrap(p.polygon(entry.Value, &entry.Key))
	}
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
	case hasKey(spec.Count) && (hasKey(spec.Chars) || spec.Index.IsSet()):
		err = p.listAsRepeat(entry.Key, spec, at)
	default:
		err = p.field(entry.Key, spec, at)
	}
	return entry.Key.Pos().Wrap(err)
}

// mentionsKey reports whether node is a mapping with the key.
func mentionsKey(node strictyaml.Node, key string) bool {
	if !node.IsMapping() {
		return false
	}
	entries, _ := node.Entries() // decoding the node reports the error
	return slices.ContainsFunc(entries, func(e strictyaml.Entry) bool { return e.Key.Text() == key })
}

func (s *fieldSpec) check(at placement) error {
	list := hasKey(s.Count) || hasKey(s.Permutation)
	switch {
	case hasKey(s.Permutation) &&
		(hasKey(s.Values) || hasKey(s.Chars) || hasKey(s.Count) || hasKey(s.Places) || s.Index.IsSet()):
		return errors.New("a permutation fixes its own values and count: write only {permutation: 1..N}")
	case hasKey(s.Chars) != hasKey(s.Length):
		return errors.New("a string needs both chars and length: write {chars: a-z, length: 1..N}")
	case !list && (at.column || s.Distinct || s.Sorted != model.Unsorted || s.Index.IsSet()):
		return errors.New("only a list can take lines, distinct, sorted or index: add a count")
	case s.Sorted != model.Unsorted && (hasKey(s.Chars) || s.Values.IsList() || s.Index.IsSet()):
		return errors.New("sorted is for numbers with no index: remove it, or bound each value by the one before")
	case (hasKey(s.Exactly) || hasKey(s.AtLeast) || hasKey(s.AtMost)) && !hasKey(s.Chars) &&
		(!hasKey(s.Count) || s.Distinct || s.Index.IsSet()):
		return errors.New("exactly, at_least and at_most are for strings, grids and plain lists: use require")
	}
	return nil
}

// listAsRepeat parses a list whose items each have bounds of their own, as a repeat.
func (p *parser) listAsRepeat(name strictyaml.Node, spec fieldSpec, at placement) error {
	count, err := p.extent(spec.Count, !at.column, "the count of "+name.Text())
	if err != nil {
		return err
	}
	r := &model.Repeat{Loop: model.Loop{Count: *count}, Pos: name.Pos(), Distinct: spec.Distinct}
	spec.Count = strictyaml.Node{}
	spec.Distinct = false
	err = p.body(&r.Loop, spec.Index, func() error {
		err := p.field(name, spec, placement{last: at.column})
		if at.column {
			p.add(model.LineEnd{})
		}
		return err
	})
	p.add(r)
	return err
}

func (p *parser) field(name strictyaml.Node, spec fieldSpec, at placement) (err error) {
	f := &model.Field{Pos: name.Pos(), Order: spec.Sorted, Distinct: spec.Distinct, Depth: 1}
	switch {
	case hasKey(spec.Permutation):
		spec.Values = spec.Permutation
		f.Permutation = true
		f.Distinct = true
	case hasKey(spec.Chars):
		f.Cols, err = p.extent(spec.Length, true, "the length of "+name.Text())
	case hasKey(spec.Count):
		f.Cols, err = p.extent(spec.Count, !at.column, "the length of "+name.Text())
	default:
		f.Depth = 0
	}
	if err != nil {
		return err
	}
	if err := p.cells(f, name.Text(), spec); err != nil {
		return err
	}
	if f.Permutation {
		if f.Symbols != nil {
			return errors.New("a permutation is of numbers: write a range such as 1..N")
		}
		f.Cols = oneForEach(f.Values, 0, f.Pos)
	}
	if f.Chars != nil && f.Chars[' '] != 0 && f.Cols.Free != nil && !at.last {
		return errors.New("a string that may hold spaces must end its line: move it, or fix its length")
	}
	p.addList(f, at)
	return nil
}

// oneForEach is the count of the numbers in a range, less the first if skipped is 1.
func oneForEach(s model.Range, skipped int64, pos strictyaml.Position) *model.Extent {
	count := model.IntegerExpr(func(e *model.Env) int64 {
		return model.Add(e, model.Subtract(e, s.Hi.Int(e), s.Lo.Int(e)), 1-skipped)
	}).From([...]string{model.OpSpan, model.OpSpanLessOne}[skipped], s.Lo, s.Hi)
	count.Text = "one for each of " + s.String() + [...]string{"", " but the first"}[skipped]
	count.Pos = pos
	return &model.Extent{Range: exactly(count)}
}

// addList adds a field that may stand in a column.
func (p *parser) addList(f *model.Field, at placement) {
	if at.column {
		f.Rows = f.Cols
		f.Cols = &model.Extent{Range: exactly(model.Constant(1))}
	}
	p.addField(f)
}

func exactly(x *model.Expr) model.Range { return model.Range{Lo: x, Hi: x} }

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
	f := &model.Field{Pos: node.Pos(), Depth: 2}
	if f.Rows, err = p.extent(spec.Rows, false, ""); err != nil {
		return err
	}
	if f.Cols, err = p.extent(spec.Cols, false, ""); err != nil {
		return err
	}
	cells := fieldSpec{
		Chars: spec.Chars, Values: spec.Values, Places: spec.Places, Exactly: spec.Exactly, AtLeast: spec.AtLeast,
		AtMost: spec.AtMost,
	}
	if err := p.cells(f, spec.Name, cells); err != nil {
		return err
	}
	p.addField(f)
	return nil
}

// cells declares the field's variable, and parses what it may hold.
func (p *parser) cells(f *model.Field, name string, spec fieldSpec) error {
	f.Var = p.NewVariable()
	f.Unit = 1
	f.Var.Field = f
	named := func() error {
		if name == "" && f.Depth == 2 {
			return nil
		}
		return p.SetName(f.Var, name)
	}
	if f.Depth > 0 {
		return firstError(func() error { return p.domain(f, spec) }, func() error { return p.quotas(f, spec) }, named)
	}
	// The bounds of a single value may read its values from earlier passes.
	p.Defining = f.Var
	defer func() { p.Defining = nil }()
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

func (p *parser) addField(f *model.Field) {
	f.Stated = f.Values
	if f.Symbols == nil && !f.Permutation && f.Parents == nil {
		f.Values = p.narrow(f.Var, f.Values, &f.Domain)
	}
	if f.Symbols == nil {
		p.estimate(f.Var, f.Values)
		for _, v := range f.Values.Hi.Vars {
			v.IsUpperBound = true
		}
	}
	p.planField(f)
	p.addFieldBounds(f)
	p.add(f)
}

func (p *parser) quotas(f *model.Field, spec fieldSpec) error {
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

func (p *parser) quota(f *model.Field, entry strictyaml.Entry, least, most bool) error {
	cell := int64(slices.Index(f.Symbols, entry.Key.Text()))
	switch {
	case f.Symbols == nil && f.MaxPlaces == 0:
		if err := strictyaml.Decode(entry.Key, &cell); err != nil {
			return err
		}
	case cell < 0:
		return entry.Key.Pos().Errorf("%.40q is not among the characters or words: add it there, or count one of them",
			entry.Key.Text())
	}
	count, err := p.ParseExpr(entry.Value, model.Integer)
	if err != nil {
		return err
	}
	at := f.QuotaOf(cell)
	if at < 0 {
		at = len(f.Quotas)
		f.Quotas = append(f.Quotas, model.Quota{Cell: cell})
	}
	q := &f.Quotas[at]
	if least && q.Least != nil || most && q.Most != nil {
		return entry.Key.Pos().Errorf("%.40q is counted twice: keep exactly, or at_least and at_most", entry.Key.Text())
	}
	if least {
		q.Least = count
	}
	if most {
		q.Most = count
	}
	return nil
}
