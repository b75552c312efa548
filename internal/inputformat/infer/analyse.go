package infer

import (
	"slices"
	"strconv"
)

// analyse reads the tests by a layout, and finds what they share. It returns nil if a test does not fit, or if the
// notation cannot describe a field.
func analyse(nodes []*node, docs []*doc) *draft {
	d := collect(nodes, docs)
	if d == nil {
		return nil
	}
	d.resolve(d.root, nil, [maxSlots]*item{})
	for _, f := range d.fields {
		if !f.classify() {
			return nil
		}
	}
	d.nameAll()
	for _, it := range d.items {
		if it.count != nil {
			d.measureLength(it)
		}
		for _, f := range it.fields {
			d.analyseField(f)
		}
	}
	for _, it := range d.items {
		switch {
		case it.body != nil:
			d.analyseRepeat(it)
		case it.count != nil:
			d.analyseList(it.fields[it.head], it, it.fields[it.head].list)
		}
	}
	for _, f := range d.fields {
		d.addConditions(f)
	}
	return d
}

// resolve tells each item and field which single values come before it, and marks those that are counts.
func (d *draft) resolve(b *block, scope []*field, lines [maxSlots]*item) {
	for _, it := range b.items {
		it.scope = scope
		if it.body == nil {
			lines[it.slot] = it
		}
		for _, f := range it.fields {
			f.scope = scope
			if f.list == nil {
				scope = append(slices.Clip(scope), f)
			}
		}
		if it.count != nil {
			for _, r := range it.count.refs {
				f := lines[r.slot].fields[r.position]
				f.isSize = true
				it.countArgs = append(it.countArgs, f)
			}
		}
		if it.body != nil {
			d.resolve(it.body, scope, lines)
		}
		for _, arm := range it.arms {
			d.resolve(arm, scope, lines)
		}
	}
}

func (d *draft) measureLength(it *item) {
	it.length = &quantity{in: it.in, isSize: true}
	var offsets []int32
	if it.body != nil {
		offsets = it.body.starts
		it.length.label = "the number of repeats"
	} else {
		offsets = it.fields[it.head].list
		it.length.label = "the length of " + it.fields[it.head].name
	}
	it.length.values = make([]int64, 0, it.in.size)
	for lo, hi := range spans(offsets) {
		it.length.values = append(it.length.values, int64(hi-lo))
	}
	it.length.measure()
	if it.count.kind == unstated || it.count.kind == toSentinel {
		d.quantities = append(d.quantities, it.length)
		d.relate(it.length, it.scope)
	}
}

func (d *draft) analyseField(f *field) {
	if f.isKey() || len(f.values) == 0 {
		return
	}
	f.label = f.name
	if f.kind == text {
		f.label = "the length of " + f.name
		f.isSize = true
		f.onlySeen = d.addRule(f.words != nil, f.name, "is one of the words in the tests")
		if f.onlySeen != nil {
			f.onlySeen.on = f.prefersWords()
		}
	}
	if f.kind == word {
		return
	}
	d.quantities = append(d.quantities, &f.quantity)
	f.owner = f
	if f.places == 0 {
		d.relate(&f.quantity, f.scope)
	}
}

// column returns the field of a repeat that has one single value in each pass, or else nil.
func (it *item) column() *field {
	if row := it.row(); row != nil && row.isPlainLine() && row.head == 1 {
		return row.fields[0]
	}
	return nil
}

// row returns the line of a repeat that has one line in each pass, or else nil.
func (it *item) row() *item {
	if len(it.body.items) != 1 || it.body.items[0].body != nil || it.separated {
		return nil
	}
	return it.body.items[0]
}

// isCounted reports whether the count is known before the list or repeat starts.
func (it *item) isCounted() bool { return it.count.kind == stated || it.count.kind == fixed }

func (d *draft) analyseRepeat(it *item) {
	d.findCaps(it)
	if d.findGrid(it) {
		return
	}
	if f := it.column(); f != nil && it.isCounted() {
		d.analyseList(f, it, it.body.starts)
		return
	}
	if row := it.row(); row != nil {
		d.findGraph(it, row)
		d.analyseRows(it, row)
	}
}

// nameAll gives out names as a statement would.
func (d *draft) nameAll() {
	for _, it := range d.root.items {
		if it.body != nil && len(it.body.items) > 1 && len(it.countArgs) == 1 && it.countArgs[0].serial == 0 &&
			it.countArgs[0].name == "" && len(d.root.items) == 2 {
			it.countArgs[0].name = d.newName("T")
		}
	}
	for _, it := range d.items {
		if it.body != nil {
			it.index = "i"
			if it.in.parent != nil {
				it.index = map[string]string{"i": "j", "j": "k"}[it.in.owner.index]
			}
		}
	}
	for _, f := range d.fields {
		if f.name == "" {
			f.name = d.newName(f.usualNames()...)
		}
	}
}

func (f *field) usualNames() []string {
	repeat := f.in.owner
	isRow := repeat != nil && (repeat.choice || repeat.row() != nil)
	switch {
	case f.isKey():
		return []string{"kind"}
	case f.kind != number:
		return []string{"s", "t", "word"}
	case f.list != nil || isRow && !repeat.choice && repeat.column() != nil:
		return []string{"a", "b", "c", "d", "e", "f"}
	case f.isSize:
		return []string{"N", "M", "K", "Q", "L", "P"}
	case isRow:
		return []string{"x", "y", "z", "w", "u", "v", "p", "q", "r"}
	case f.serial == 0 || f.serial == 1 && f.in.parent != nil:
		return []string{"N", "A"}
	}
	return []string{"A", "B", "C", "D", "E", "F", "G", "H"}
}

// newName takes the first of the names that is free, or else numbers the first.
func (d *draft) newName(names ...string) string {
	for n := 2; ; n++ {
		for _, name := range names {
			if !d.names[name] {
				d.names[name] = true
				return name
			}
		}
		names = []string{names[0][:len(names[0])-len(suffix(n-1))] + suffix(n)}
	}
}

func suffix(n int) string {
	if n < 2 {
		return ""
	}
	return strconv.Itoa(n)
}
