package infer

import "slices"

// largeSize is a size that shows that the tests were not all kept small.
const largeSize = 1000

// guess widens the ranges beyond a few small tests, but never across zero. It leaves the draft as it was if the
// result would not generate.
func (d *draft) guess() {
	saved := d.save()
	d.followSizes()
	for _, q := range d.quantities {
		if q.isSize {
			d.guessSize(q)
		} else {
			q.guessValues()
		}
		// That the values of a list are all above some earlier number is seldom a promise.
		for _, b := range q.bounds {
			if !b.upper && (b.by.in != q.in || q.list != nil) && q.boundBy(b.by, true) == nil {
				b.on = false
			}
		}
	}
	d.dropThinOrder()
	if !d.generates() {
		saved.restore()
		return
	}
	d.notes = append(d.notes, "there are few tests, so these ranges are guessed, and are wider than in the tests")
}

// dropThinOrder forgets that a column is sorted if only a few rows show it.
func (d *draft) dropThinOrder() {
	const fewRows = 3
	for _, f := range d.fields {
		if f.list != nil || len(f.values) > fewRows {
			continue
		}
		for _, order := range []*rule{f.ascending, f.descending} {
			if order != nil && !f.in.owner.isListed() {
				order.on = false
			}
		}
	}
}

// allowOneCase lets a file hold a single case, so that a failing input needs no others. With few tests, a lone
// count of words is taken for a number of cases too.
func (d *draft) allowOneCase() {
	const fewTests = 2
	items := d.root.items
	if len(items) != 2 || !items[0].isPlainLine() || items[0].head != 1 || items[1].body == nil ||
		items[1].count.formula != plain {
		return
	}
	count := items[0].fields[0]
	if count.countsCases || d.root.size <= fewTests && items[1].isListed() && items[1].column().kind != number {
		count.lo = min(count.lo, 1)
	}
}

func (d *draft) guessSize(q *quantity) {
	// A length that is not stated, and never changes, is likely to be fixed: one letter, or a code.
	if (q.owner == nil || q.owner.kind == text) && q.lo == q.hi && (len(q.values) > 1 || q.hi == 1) {
		return
	}
	least := int64(1)
	most := max(3*q.hi, 5)
	for _, it := range d.items {
		if q.owner == nil || !slices.Contains(it.countArgs, q.owner) && (it.graph == nil || it.graph.nodes != q.owner) {
			continue
		}
		if f := it.count.formula; it.graph != nil && it.graph.nodes == q.owner || f == oneLess {
			least = 2
		}
		if f := it.count.formula; f != nil && f.refs == 1 && f.eval(most, 0) > most*most {
			most = q.hi + 2
		}
	}
	q.lo = min(q.lo, least)
	if q.hi < largeSize {
		q.hi = most
	}
}

func (q *quantity) guessValues() {
	unit := powerOfTen(q.places)
	// Flags, and other small sets that the tests cover several times over, are complete.
	width := uint64(q.hi - q.lo)
	if q.mayBeKey() || q.lo >= -unit && q.hi <= unit || width < 10 && len(q.values) >= 4*int(width+1) {
		return
	}
	switch {
	case q.lo > 0:
		q.lo = min(q.lo, max(unit, q.leastGuess))
	case q.lo < -unit:
		q.lo = -nextPowerOfTen(-q.lo)
	}
	switch {
	case q.hi < 0:
		q.hi = max(q.hi, -unit)
	case q.hi > 0:
		q.hi = nextPowerOfTen(q.hi)
	}
}

// nextPowerOfTen returns the least one that is at least n, or n if that would overflow.
func nextPowerOfTen(n int64) int64 {
	for exponent := 1; exponent <= 18; exponent++ {
		if p := powerOfTen(exponent); p >= n {
			return p
		}
	}
	return n
}

// snapshot holds everything in a draft that widening changes.
type snapshot struct {
	draft      *draft
	quantities []quantity
	on         []bool
	alphabets  []string
}

func (d *draft) save() snapshot {
	s := snapshot{draft: d}
	for _, q := range d.quantities {
		s.quantities = append(s.quantities, *q)
	}
	for _, r := range d.rules {
		s.on = append(s.on, r.on)
	}
	for _, f := range d.fields {
		s.alphabets = append(s.alphabets, f.alphabet)
	}
	return s
}

func (s snapshot) restore() {
	for i, q := range s.draft.quantities {
		*q = s.quantities[i]
	}
	for i, r := range s.draft.rules {
		r.on = s.on[i]
	}
	for i, f := range s.draft.fields {
		f.alphabet = s.alphabets[i]
	}
}
