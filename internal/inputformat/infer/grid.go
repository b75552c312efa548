package infer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// grid marks a repeat whose rows are strings, or lists, of one length.
type grid struct {
	cells *field
	cols  string
}

func (d *draft) findGrid(it *item) bool {
	row := it.row()
	if row == nil || !it.isCounted() || len(row.fields) != 1 || row.choice || it.length.hi == 0 {
		return false
	}
	f := row.fields[0]
	switch {
	case f.list != nil && f.kind == number && row.isCounted() && !row.optional &&
		(row.count.kind == fixed || !row.count.formula.indexed):
		return d.findMatrix(it, row, f)
	case f.list != nil || !f.isString() || f.hi == 1 && f.equalTo() == nil:
		return false
	}
	cols := strconv.FormatInt(f.hi, 10)
	if equal := f.equalTo(); equal != nil {
		cols = equal.expression()
		equal.isSize = true
	} else if f.lo != f.hi {
		return false
	}
	// Many letters in rows that all differ are rather a list of words.
	if len(f.alphabet) > 8 && strings.Trim(f.alphabet, lower+upper) == "" && f.isDistinct(it.body.starts) {
		return false
	}
	d.makeGrid(it, f, cols)
	d.quantities = slices.DeleteFunc(d.quantities, func(q *quantity) bool { return q == &f.quantity })
	d.forget(f.onlySeen)
	for _, b := range f.bounds {
		d.forget(b.rule, b.strict)
	}
	d.findQuotas(f, it.body.starts, it.in, it.scope)
	d.findBorder(it, f)
	return true
}

func (d *draft) makeGrid(it *item, f *field, cols string) {
	it.grid = &grid{cells: f, cols: cols}
	if f.kind == text {
		delete(d.names, f.name)
		f.name = d.newName("grid")
	}
	d.findAreaCap(it, f)
}

// forget turns rules off for good. They may be nil.
func (d *draft) forget(rules ...*rule) {
	setAll(slices.DeleteFunc(slices.Clone(rules), func(r *rule) bool { return r == nil }), false)
	d.rules = slices.DeleteFunc(d.rules, func(r *rule) bool { return slices.Contains(rules, r) })
}

// findAreaCap limits the cells of a grid that may be long or wide, but not both.
func (d *draft) findAreaCap(it *item, f *field) {
	widths := f.values
	if f.list != nil {
		widths = f.line.length.values
	}
	most, widest := int64(0), int64(0)
	for lo, hi := range spans(it.body.starts) {
		if lo < hi {
			width := widths[lo]
			widest = max(widest, width)
			most = max(most, width*int64(hi-lo))
		}
	}
	if most >= minCap && most < it.length.hi*widest/2 && it != it.in.items[0] {
		before := it.in.items[slices.Index(it.in.items, it)-1]
		area := fmt.Sprintf("(%s)*(%s) <= %d", it.countText(), it.grid.cols, most)
		if it.count.formula == plain && !strings.ContainsAny(it.grid.cols, "+-") {
			area = fmt.Sprintf("%s*%s <= %d", it.countText(), it.grid.cols, most)
		}
		d.require(before, area, f.name, fmt.Sprintf("has at most %d cells", most))
	}
}

// findMatrix takes rows of numbers as a grid, unless each row has a property of its own.
func (d *draft) findMatrix(it, row *item, f *field) bool {
	square := row.countText() == it.countText() && it.length.hi > 1
	cell := func(first, r, c int) int64 { return f.values[int(f.list[first+r])+c] }
	symmetric := square && f.lo != f.hi
	zeroDiagonal := symmetric
	for lo, hi := range spans(it.body.starts) {
		for r := 0; r < hi-lo && (symmetric || zeroDiagonal); r++ {
			zeroDiagonal = zeroDiagonal && cell(lo, r, r) == 0
			for c := range r {
				symmetric = symmetric && cell(lo, r, c) == cell(lo, c, r)
			}
		}
	}
	distinct := row.length.hi > 1 && f.isDistinct(f.offsets(it.in))
	if !symmetric && !zeroDiagonal && !distinct && row.length.hi > 1 &&
		(f.isDistinct(f.list) || everySpan(f.values, f.list, slices.IsSorted)) {
		return false
	}
	d.makeGrid(it, f, row.countText())
	if f.lacksZero() && f.places == 0 {
		f.quotas = []quota{{rule: d.addRule(true, f.name, "is never 0"), key: "0", bound: "exactly", count: "0"}}
	}
	if distinct && f.places == 0 {
		d.require(it, fmt.Sprintf("(%[1]s)*(%[2]s) > %[3]d or all(h, 0..%[1]s-1, all(g, 0..%[2]s-1, "+
			"count(%[4]s, %[4]s[h][g]) == 1))", it.countText(), row.countText(), maxCompared, f.name),
			f.name, "has no value twice")
	}
	last := it.countText() + "-1"
	if zeroDiagonal {
		d.require(it, fmt.Sprintf("all(h, 0..%s, %s[h][h] == 0)", last, f.name), f.name, "has 0 on its diagonal")
	}
	if symmetric {
		d.require(it, fmt.Sprintf("all(h, 0..%s, all(g, 0..h-1, %[2]s[h][g] == %[2]s[g][h]))", last, f.name), f.name,
			"is symmetric")
	}
	return true
}

// findBorder recognises a wall round the grid, or else fixed first and last corners.
func (d *draft) findBorder(it *item, f *field) {
	var border, first, last []byte
	note := func(seen *[]byte, chars ...byte) {
		for _, c := range chars {
			if len(*seen) < 2 && !slices.Contains(*seen, c) {
				*seen = append(*seen, c)
			}
		}
	}
	for lo, hi := range spans(it.body.starts) {
		if lo == hi {
			return
		}
		top, bottom := f.token(lo), f.token(hi-1)
		note(&first, top[0])
		note(&last, bottom[len(bottom)-1])
		note(&border, top...)
		note(&border, bottom...)
		for i := lo; i < hi && len(border) < 2; i++ {
			row := f.token(i)
			note(&border, row[0], row[len(row)-1])
		}
	}
	lastRow, lastCol := it.countText()+"-1", it.grid.cols+"-1"
	is := func(r, c string, char []byte) string {
		return fmt.Sprintf("%s[%s][%s] == %s", f.name, r, c, textLiteral(string(char)))
	}
	switch {
	case len(f.alphabet) < 2 || strings.ContainsAny(f.alphabet, `"\`):
	case len(border) == 1:
		d.require(it, fmt.Sprintf("all(h, 0..%s, %s and %s) and all(h, 0..%s, %s and %s)",
			lastRow, is("h", "0", border), is("h", lastCol, border),
			lastCol, is("0", "h", border), is(lastRow, "h", border)), f.name, "has a border of "+quote(string(border)))
	case len(f.alphabet) <= 6:
		if len(first) == 1 {
			d.require(it, is("0", "0", first), f.name, "has "+quote(string(first))+" at the top left")
		}
		if len(last) == 1 {
			d.require(it, is(lastRow, lastCol, last), f.name, "has "+quote(string(last))+" at the bottom right")
		}
	}
}
