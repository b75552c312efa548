package infer

import (
	"slices"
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
		// A count must be an integer in every test, even one in which it counts nothing.
		if isCount := f.isSize; !f.classify() || isCount && !f.isInteger() {
			return nil
		}
	}
	d.markLengths()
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
		case it.count != nil && (it.in.owner == nil || it.in.owner.grid == nil):
			d.analyseList(it.fields[it.head], it, it.fields[it.head].list)
			d.findPolygonInList(it, it.fields[it.head])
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

// markLengths marks the numbers that give the length of a string as sizes.
func (d *draft) markLengths() {
	for _, f := range d.fields {
		for _, other := range f.scope {
			if f.kind == text && f.hi > 1 && other.isInteger() && f.hasLengths(other) {
				other.isSize = true
			}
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
		it.length.label = "the number of values in " + it.fields[it.head].name
	}
	it.length.values = make([]int64, 0, it.in.size)
	for lo, hi := range spans(offsets) {
		it.length.values = append(it.length.values, int64(hi-lo))
	}
	it.length.measure()
	if !it.isCounted() && (it.body != nil || !it.fields[it.head].mayBeEmpty()) {
		d.quantities = append(d.quantities, it.length)
		d.relate(it.length, it.scope)
	}
}

func (d *draft) analyseField(f *field) {
	if f.isKey() || len(f.values) == 0 {
		return
	}
	f.label = f.name
	if f.shortfall != "" {
		d.notes = append(d.notes, f.name+" "+f.shortfall)
	}
	if f.kind == text {
		f.label = "the length of " + f.name
		f.isSize = true
		f.onlySeen = d.addRule(f.words != nil, f.name, "is always a word that the tests have in that place")
		if f.onlySeen != nil {
			f.onlySeen.on = f.prefersWords()
			f.onlySeen.isFirm = f.onlySeen.on && (f.innerStructure() != "" || f.hasPunctuation())
		}
	}
	if f.kind == word {
		return
	}
	d.quantities = append(d.quantities, &f.quantity)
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
		d.findPolygonInRows(it, row)
		d.analyseRows(it, row)
	}
}
