package infer

import (
	"math"
	"slices"
)

// roundNumbers are the usual limits of a problem, in order. The last is none: a validator that accepts it does not
// check that end.
var roundNumbers = []int64{
	1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 5000, 1e4, 2e4, 5e4, 1e5, 2e5, 5e5,
	1e6, 1e7, 1e8, 1e9, 2e9, math.MaxInt32, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, unchecked,
}

const (
	unchecked = 9e18
	// maxProbedSize is the largest size that is tried, and largeWitness the bytes after which no larger one is.
	maxProbedSize = 5000
	largeWitness  = 12 << 10
)

// end is one end of a range.
type end struct {
	q     *quantity
	upper bool
}

// widenAll moves the lower ends, or else the upper ones.
func (p *prober) widenAll(lowerEnds bool) {
	hint := int64(1e9)
	for _, q := range p.quantities {
		e := end{q, !lowerEnds}
		if p.settled[e] || !q.isWritten() || q.equalTo() != nil || e.upper && q.follows.isActive() {
			continue
		}
		switch {
		case lowerEnds:
			p.widenDown(q)
		case q.isSize:
			p.widenSize(q)
		default:
			p.widenUp(q, hint)
			hint = q.hi / powerOfTen(q.places)
		}
	}
}

// rungs returns the round numbers beyond one end of q's range, the nearest first.
func (q *quantity) rungs(upper bool) []int64 {
	unit := powerOfTen(q.places)
	all := []int64{0}
	if unit > 1 {
		all = append(all, 1)
	}
	for _, n := range roundNumbers {
		// The bounds of decimals are computed in double precision.
		if unit == 1 || n <= 1e15/unit {
			all = append(all, n*unit, -n*unit)
		}
	}
	slices.Sort(all)
	if !upper {
		slices.Reverse(all)
	}
	return slices.DeleteFunc(all, func(n int64) bool {
		return upper && n <= q.hi || !upper && n >= q.lo || q.isSize && (n < 0 || upper && n > maxProbedSize)
	})
}

func (p *prober) widenUp(q *quantity, hint int64) {
	rungs := q.rungs(true)
	if len(rungs) == 0 {
		return
	}
	at := slices.Index(rungs, hint*powerOfTen(q.places))
	p.climb(end{q, true}, rungs, []int{0, at, at + 1})
}

// widenDown goes below zero only once the upper end is known, as that is the best guess at the lower.
func (p *prober) widenDown(q *quantity) {
	rungs := q.rungs(false)
	if q.owner != nil && q.owner.kind == text {
		rungs = slices.DeleteFunc(rungs, func(n int64) bool { return n == 0 })
	}
	unit := powerOfTen(q.places)
	zero := slices.Index(rungs, 0)
	mirror := slices.Index(rungs, -q.hi)
	guesses := []int{
		slices.Index(rungs, unit), zero, slices.Index(rungs, -unit), slices.Index(rungs, 2), mirror, mirror + 1,
	}
	if !p.settled[end{q, true}] && !q.isSize && !p.triedToZero[q] {
		p.triedToZero[q] = true
		p.climb(end{q, false}, rungs[:zero+1], guesses)
		if q.lo <= 0 {
			delete(p.settled, end{q, false})
		}
		return
	}
	p.climb(end{q, false}, rungs, guesses)
}

// widenSize goes up tenfold at a time, so that it stops before the inputs get large.
func (p *prober) widenSize(q *quantity) {
	e := end{q, true}
	for rungs := q.rungs(true); len(rungs) > 0; rungs = q.rungs(true) {
		step := nextPowerOfTen(q.hi + 1)
		rungs = slices.DeleteFunc(rungs, func(n int64) bool { return n > step })
		p.climb(e, rungs, []int{len(rungs) - 1, 0})
		if q.hi != rungs[len(rungs)-1] || len(p.witness) > largeWitness {
			return
		}
	}
}

// retrySizes spends spare calls on sizes that have hardly moved. A rule that the draft lacks may have refused their
// witnesses: that a size is odd, or that enough other values go with it.
func (p *prober) retrySizes() {
	p.tries = 4
	p.leastSize = 0.15
	for _, q := range p.quantities {
		if !q.isSize || q.owner == nil || !q.owner.isInteger() || q.equalTo() != nil {
			continue
		}
		for n := max(q.lo-4, 1); n < q.lo && q.lo > 2; n++ {
			p.tryEnd(q, false, n)
		}
		for grew := !q.follows.isActive(); grew && q.hi > 0 && q.hi < 20; {
			grew = p.tryEnd(q, true, 2*q.hi+q.hi%2) == accepted
		}
	}
}

// climb moves an end to the farthest rung that the validator accepts. It tries the rungs at the guessed indexes
// first, and then bisects.
func (p *prober) climb(e end, rungs []int64, guesses []int) {
	lo, hi := e.q.lo, e.q.hi
	good, bad := -1, len(rungs)
	blocked := false
	for good+1 < bad && !p.isSpent() {
		at := (good + bad) / 2
		if i := slices.IndexFunc(guesses, func(i int) bool { return good < i && i < bad }); i >= 0 {
			at = guesses[i]
		}
		if result := p.tryEnd(e.q, e.upper, rungs[at]); result == accepted {
			good = at
		} else {
			bad = at
			blocked = result == noWitness
		}
	}
	p.settled[e] = !blocked
	if good >= 0 && max(rungs[good], -rungs[good]) == unchecked {
		e.q.lo, e.q.hi = lo, hi
	}
}

// tryEnd moves an end of q's range to n, if the validator accepts an input with that value. Where other values leave
// no room for it, they give way too.
func (p *prober) tryEnd(q *quantity, upper bool, n int64) outcome {
	result := p.tryValue(q, upper, n)
	if result != noWitness {
		return result
	}
	if !upper && q.isSize && p.tryWithSmallerOthers(q, n) || p.tryWithoutBounds(q, upper, n) {
		return accepted
	}
	return noWitness
}

// tryWithSmallerOthers lowers a size together with other values, as with the nodes and edges of a graph.
func (p *prober) tryWithSmallerOthers(q *quantity, n int64) bool {
	var lowered []*quantity
	var before []int64
	for _, other := range p.quantities {
		if other != q && other.lo > 1 && other.places == 0 && !p.settled[end{other, false}] {
			lowered = append(lowered, other)
			before = append(before, other.lo)
			other.lo = 1
		}
	}
	ok := len(lowered) > 0 && p.tryValue(q, false, n) == accepted
	for i, other := range lowered {
		other.lo = before[i]
		// Keep only as much of the change as the witness needs.
		for lower := min(before[i]-1, n+1); ok && lower >= 1 && !p.allowsWitness(); lower-- {
			other.lo = lower
		}
	}
	return ok
}

func (p *prober) tryWithoutBounds(q *quantity, upper bool, n int64) bool {
	bounds := p.rulesInTheWay(q, upper)
	setAll(bounds, false)
	ok := len(bounds) > 0 && p.tryValue(q, upper, n) == accepted
	for _, r := range slices.Backward(bounds) {
		r.on = true
		if ok && !p.allowsWitness() {
			r.on = false
		}
	}
	return ok
}

func (p *prober) allowsWitness() bool {
	format, _ := p.compile()
	return fits(format, p.witness)
}

// rulesInTheWay returns the bounds that could keep q from rising, or from falling.
func (p *prober) rulesInTheWay(q *quantity, upper bool) (rules []*rule) {
	for _, other := range p.quantities {
		for _, b := range other.bounds {
			if other == q && b.upper == upper || &b.by.quantity == q && b.upper != upper && other.equalTo() == nil {
				rules = append(rules, b.strict, b.rule)
			}
		}
	}
	return slices.DeleteFunc(rules, func(r *rule) bool { return !r.holds() || p.settled[r] })
}

func (p *prober) tryValue(q *quantity, upper bool, n int64) outcome {
	// Under costly conditions, a large size or a failure takes the generator most of a second.
	const maxFailures, maxSize = 16, 30
	if (p.failures >= maxFailures || q.isSize && n > maxSize) && p.hasCostlyConditions() {
		return noWitness
	}
	before := *q
	moved, other, inward := &q.lo, &q.hi, int64(1)
	if upper {
		moved, other, inward = &q.hi, &q.lo, -1
	}
	q.follows = nil
	*moved = n + inward
	stricter, _ := p.compile()
	*moved = n
	// The generator often picks the ends of a range for values, but not for sizes.
	if q.isSize || q.in.parent == nil && q.list == nil {
		*other = n
	}
	result := p.try(stricter)
	*q = before
	if result == accepted {
		*moved = n
	}
	return result
}
