package infer

import (
	"fmt"
	"math/big"
	"slices"
)

// addConditions finds the properties of a field that neither its range nor a key of its list can state.
func (d *draft) addConditions(f *field) {
	it := f.structure()
	switch {
	case f.isKey() || len(f.values) == 0 || !f.isWritten() && f.kind == number:
	case it != nil && it.outline != nil || f.in.owner != nil && f.in.owner.grid != nil:
	case f.kind == number:
		d.findNumberConditions(f)
	case f.kind == text && f.list == nil:
		d.findStringConditions(f)
	}
}

func (f *field) lacksZero() bool { return f.lo < 0 && f.hi > 0 && !slices.Contains(f.values, 0) }

func (d *draft) findNumberConditions(f *field) {
	if f.lacksZero() {
		d.requireEach(f, "%s != 0", "is never 0")
	}
	if f.places > 0 {
		return
	}
	d.findDivisors(f)
	if f.list != nil {
		return
	}
	if at := slices.Index(f.line.fields, f); at > 0 {
		d.findUnequal(f.line.fields[at-1], f)
	}
	d.findFormulaBounds(f)
}

// findDivisors recognises values that are all prime, even or odd.
func (d *draft) findDivisors(f *field) {
	// Fewer values than this share a parity too often by chance.
	const enough = 7
	every := func(holds func(int64) bool) bool {
		return !slices.ContainsFunc(f.values, func(v int64) bool { return !holds(v) })
	}
	switch {
	case countDistinct(f.values, enough) < enough:
	case len(f.values) <= 10_000 && f.lo > 1 && every(func(v int64) bool { return big.NewInt(v).ProbablyPrime(0) }):
		d.requireEach(f, "prime(%s)", "is prime")
	case every(func(v int64) bool { return v%2 != 0 }):
		d.requireEach(f, "%s %% 2 != 0", "is odd")
	case every(func(v int64) bool { return v%2 == 0 }) && !every(func(v int64) bool { return v%10 == 0 }):
		d.requireEach(f, "%s %% 2 == 0", "is even")
	}
}

// alike reports whether two ranges overlap, and reach about equally far.
func alike(a, b *field) bool {
	return a.lo <= b.hi && b.lo <= a.hi && a.hi/4 <= max(b.hi, 1) && b.hi/4 <= max(a.hi, 1)
}

// findUnequal recognises neighbours in a line that have like ranges but are never the same, as a start and a goal.
func (d *draft) findUnequal(a, b *field) {
	if !a.isInteger() || a.list != nil || a.isSize || b.isSize || !alike(a, b) ||
		b.boundBy(a, true) != nil || b.boundBy(a, false) != nil {
		return
	}
	for i, v := range a.values {
		if v == b.values[i] {
			return
		}
	}
	if repeat := b.in.owner; repeat == nil || repeat.graph == nil {
		d.require(b.line, a.name+" != "+b.name, "", a.name+" and "+b.name+" are never equal")
	}
}

// findFormulaBounds recognises bounds such as N*M and N*(N-1)/2, where the tests meet them exactly.
func (d *draft) findFormulaBounds(f *field) {
	if f.in.owner != nil && f.in.owner.graph != nil {
		return
	}
	var earlier []*field
	for _, other := range f.scope[:min(len(f.scope), maxScope)] {
		if other.in == f.in && other.isInteger() && other.lo >= 0 && other.hi <= maxCount {
			earlier = append(earlier, other)
		}
	}
	for i, a := range earlier {
		d.tryFormulaBound(f, "<=", pairs, a, a)
		d.tryFormulaBound(f, ">=", oneLess, a, a)
		if i > 0 {
			d.tryFormulaBound(f, "<=", product, earlier[i-1], a)
		}
	}
}

func (d *draft) tryFormulaBound(f *field, operator string, limit *formula, a, b *field) {
	if f.boundBy(a, operator == "<=") != nil || f.boundBy(b, operator == "<=") != nil {
		return
	}
	var met []int64
	for i, v := range f.values {
		switch n := limit.eval(a.values[i], b.values[i]); {
		case operator == "<=" && v > n || operator == ">=" && v < n:
			return
		case v == n && n > 1:
			met = append(met, n)
		}
	}
	if countDistinct(met, 2) == 2 {
		condition := fmt.Sprintf("%s %s %s", f.name, operator, limit.write(a.name, b.name))
		d.require(f.line, condition, "", condition)
	}
}

// findTotal recognises a list whose sum is an earlier value, or is the same in every test.
func (d *draft) findTotal(f *field, it *item, offsets []int32) {
	if f.lo < 0 || f.hi > maxCount || f.lo == f.hi {
		return
	}
	sums := make([]int64, 0, len(offsets))
	for lo, hi := range spans(offsets) {
		sums = append(sums, sum(f.values[lo:hi]))
	}
	total := ""
	if len(sums) > 3 && countDistinct(sums, 2) == 1 && f.distinct == nil {
		total = f.number(sums[0])
	}
	for _, other := range f.scope {
		if other.in == it.in && other.isInteger() && slices.Equal(other.values, sums) {
			total = other.name
		}
	}
	if total != "" && f.places == 0 {
		d.require(it, fmt.Sprintf("sum(%s) == %s", f.name, total), f.name, "adds up to "+total)
	}
}

func sum(values []int64) (total int64) {
	for _, v := range values {
		total += v
	}
	return total
}

// requireEach states a condition, with %s for the value, of a single value or of each value of a list.
func (d *draft) requireEach(f *field, condition, claim string) {
	at := f.line
	isList := f.list != nil
	if repeat := f.in.owner; repeat != nil && repeat.body != nil && (repeat.isListed() || repeat.graph != nil) {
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
	d.findEqualCounts(f)
	if f.quotas == nil && (len(f.tokens) >= 5 && len(f.alphabet) <= 4 || f.hasPunctuation()) {
		d.findQuotas(f, f.offsets(f.in), f.in, f.scope)
	}
	// A string of digits that never starts with 0 is a number too large for 64 bits.
	if !f.isDigits() || len(f.alphabet) < 3 || f.alphabet[0] != '0' {
		return
	}
	for i := range f.tokens {
		if token := f.token(i); len(token) > 1 && token[0] == '0' {
			return
		}
	}
	f.noLeadingZero = d.addRule(true, f.name, "does not start with a needless 0")
}

// minCap is the least total that is taken for a limit. A smaller one only shows that the tests are small.
const minCap = 1000

// findCaps limits the total size of a repeat's passes to the most that a test has.
func (d *draft) findCaps(it *item) {
	for _, inner := range it.body.items {
		for _, f := range inner.fields {
			if f.isSize && f.list == nil && (f.kind == number || f.isString() && it.column() == nil) {
				d.findSumCap(it, f)
			}
		}
	}
}

func (d *draft) findSumCap(it *item, f *field) {
	most := int64(0)
	for lo, hi := range spans(it.body.starts) {
		most = max(most, sum(f.values[lo:hi]))
	}
	if most >= minCap && most < it.length.hi*f.hi/2 {
		total := fmt.Sprintf("sum(%s)", f.expression())
		d.require(it, fmt.Sprintf("%s <= %d", total, most), "",
			fmt.Sprintf("%s adds up to at most %d over all cases", f.label, most))
	}
}
