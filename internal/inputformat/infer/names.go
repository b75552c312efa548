package infer

import (
	"slices"
	"strconv"
)

// nameAll gives out names as a statement would.
func (d *draft) nameAll() {
	for _, it := range d.root.items {
		if it.body != nil && len(it.body.items) > 1 && len(it.countArgs) == 1 && d.root.items[0].head == 1 &&
			len(d.root.items) == 2 && d.root.items[0].isPlainLine() && it.hasCountOfItsOwn() {
			it.countArgs[0].name = d.newName("T")
			it.countArgs[0].countsCases = true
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

// hasCountOfItsOwn reports whether a repeat's passes state a size, as cases do.
func (it *item) hasCountOfItsOwn() bool {
	return slices.ContainsFunc(it.body.items, func(inner *item) bool {
		return slices.ContainsFunc(inner.fields, func(f *field) bool { return f.isSize || f.kind != number })
	})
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
	name := names[0]
	if free := slices.IndexFunc(names, func(name string) bool { return !d.names[name] }); free >= 0 {
		name = names[free]
	}
	for n := 2; d.names[name]; n++ {
		name = names[0] + strconv.Itoa(n)
	}
	d.names[name] = true
	return name
}
