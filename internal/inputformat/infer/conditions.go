package infer

import (
	"fmt"
	"slices"
	"strings"
)

// addConditions finds the properties of a field that neither its range nor a key of its list can state.
func (d *draft) addConditions(f *field) {
	if repeat := f.in.owner; f.isKey() || len(f.values) == 0 || repeat != nil && repeat.grid != nil {
		return
	}
	switch {
	case f.kind == number:
		d.findNumberConditions(f)
	case f.kind == text && f.list == nil:
		d.findStringConditions(f)
	}
}

func (d *draft) findNumberConditions(f *field) {
	if f.lo < 0 && f.hi > 0 && !slices.Contains(f.values, 0) {
		d.requireEach(f, "%s != 0", "is never 0")
	}
	if f.places > 0 {
		return
	}
	// Fewer values than this share a parity too often by chance.
	const enough = 7
	parity := f.values[0] & 1
	if !slices.ContainsFunc(f.values, func(v int64) bool { return v&1 != parity }) &&
		countDistinct(f.values, enough) == enough && slices.ContainsFunc(f.values, func(v int64) bool { return v%10 != 0 }) {
		if parity == 0 {
			d.requireEach(f, "%s %% 2 == 0", "is even")
		} else {
			d.requireEach(f, "%s %% 2 != 0", "is odd")
		}
	}
	if at := slices.Index(f.line.fields, f); at > 0 && f.list == nil {
		d.findUnequal(f.line.fields[at-1], f)
	}
}

// findUnequal recognises neighbours in a line that have like ranges but are never the same, as a start and a goal.
func (d *draft) findUnequal(a, b *field) {
	if !a.isInteger() || a.list != nil || a.isSize || b.isSize || a.lo > b.hi || b.lo > a.hi ||
		b.boundBy(a, true) != nil || b.boundBy(a, false) != nil {
		return
	}
	for i, v := range a.values {
		if v == b.values[i] {
			return
		}
	}
	if repeat := b.in.owner; repeat == nil || repeat.graph == nil {
		d.require(b.line, a.name+" != "+b.name, "", a.name+" and "+b.name+" differ")
	}
}

// requireEach states a condition, with %s for the value, of a single value or of each value of a list.
func (d *draft) requireEach(f *field, condition, claim string) {
	at := f.line
	isList := f.list != nil
	if repeat := f.in.owner; repeat != nil && repeat.body != nil && repeat.isListed() {
		at = repeat
		isList = true
	}
	if isList {
		condition = fmt.Sprintf("all(h, 0..len(%s)-1, %s)", f.name, fmt.Sprintf(condition, f.name+"[h]"))
	} else {
		condition = fmt.Sprintf(condition, f.name)
	}
	d.require(at, condition, f.name, claim)
}

// isListed reports whether a repeat is written as a list with one value on each line.
func (it *item) isListed() bool { return it.isCounted() && it.column() != nil && it.grid == nil }

func (d *draft) findStringConditions(f *field) {
	if f.hi == 1 {
		return
	}
	if len(f.tokens) >= 5 || strings.Trim(f.alphabet, digits+lower+upper) != "" {
		d.findQuotas(f, f.offsets(f.in), f.in, f.scope)
	}
	// A string of digits that never starts with 0 is a number too large for 64 bits.
	if strings.Trim(f.alphabet, digits) != "" || len(f.alphabet) < 3 || f.alphabet[0] != '0' {
		return
	}
	for i := range f.tokens {
		if token := f.token(i); len(token) > 1 && token[0] == '0' {
			return
		}
	}
	f.noLeadingZero = d.addRule(true, f.name, "has no leading zero")
}

// minCap is the least total that is taken for a limit. A smaller one only shows that the tests are small.
const minCap = 1000

// findCaps limits the total size of the cases, and the area of a table, to the most that a test has.
func (d *draft) findCaps(it *item) {
	for _, inner := range it.body.items {
		for _, f := range inner.fields {
			if f.isSize && f.list == nil && f.kind != word && it.column() == nil {
				d.findSumCap(it, f)
			}
		}
	}
}

func (d *draft) findSumCap(it *item, f *field) {
	most := int64(0)
	for lo, hi := range spans(it.body.starts) {
		sum := int64(0)
		for _, v := range f.values[lo:hi] {
			sum += v
		}
		most = max(most, sum)
	}
	if most >= minCap && most < it.length.hi*f.hi/2 && (f.kind == number || f.onlySeen == nil) {
		sum := fmt.Sprintf("sum(%s)", f.expression())
		d.require(it, fmt.Sprintf("%s <= %d", sum, most), "", fmt.Sprintf("%s is at most %d", sum, most))
	}
}
