package infer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// quantity is something that has a range: a number, the length of a string, or a count that the input does not state.
type quantity struct {
	label string
	in    *block
	// owner is nil for a count.
	owner *field
	// values has one for each instance of the block, unless list divides them among the instances.
	values []int64
	list   []int32
	// lo and hi, like the values, are in units of the last decimal place.
	lo, hi            int64
	minPlaces, places int
	bounds            []*bound
	// isSize is set if the input grows with the quantity.
	isSize bool
	// follows, while it holds, is an upper bound that replaces hi.
	follows *bound
	// leastGuess, if positive, is as far as a guess may lower lo.
	leastGuess int64
}

// bound says that a quantity never passes an earlier value.
type bound struct {
	*rule
	by    *field
	upper bool
	// strict says that it never reaches that value either.
	strict *rule
	// gap is the nearest that it comes in the tests.
	gap uint64
}

// maxScope is the most earlier values that a quantity is compared with.
const maxScope = 12

func (q *quantity) measure() {
	if len(q.values) > 0 {
		q.lo = slices.Min(q.values)
		q.hi = slices.Max(q.values)
	}
}

// relate finds the earlier values that bound q.
func (d *draft) relate(q *quantity, scope []*field) {
	if len(scope) > maxScope {
		scope = slices.Concat(scope[:maxScope/2], scope[len(scope)-maxScope/2:])
	}
	offsets := map[*block][]int32{}
	for _, by := range scope {
		if !q.isComparable(by) {
			continue
		}
		if offsets[by.in] == nil {
			offsets[by.in] = q.offsets(by.in)
		}
		above, isBelow := q.gapTo(by, offsets[by.in], true)
		below, isAbove := q.gapTo(by, offsets[by.in], false)
		if isBelow {
			d.addBound(q, &bound{by: by, upper: true, gap: above})
		}
		if isAbove {
			d.addBound(q, &bound{by: by, gap: below})
		}
	}
}

// isComparable rules out bounds that hold only by chance: by a number of cases, and on or by a single character.
func (q *quantity) isComparable(by *field) bool {
	isCharacter := func(f *field) bool { return f != nil && f.kind == text && f.hi == 1 }
	if len(q.values) == 0 || by.countsCases || isCharacter(by) || isCharacter(q.owner) && !by.isSize {
		return false
	}
	return by.isInteger() || by.isString()
}

// gapTo reports whether by is an upper (or lower) bound, and how near q comes to it.
func (q *quantity) gapTo(by *field, offsets []int32, upper bool) (gap uint64, ok bool) {
	gap = 1<<64 - 1
	for i, limit := range by.values {
		for _, v := range q.values[offsets[i]:offsets[i+1]] {
			low, high := limit, v
			if upper {
				low, high = v, limit
			}
			if low > high {
				return 0, false
			}
			gap = min(gap, uint64(high-low))
		}
	}
	return gap, true
}

func (d *draft) addBound(q *quantity, b *bound) {
	weak, strict := "is at least ", "is more than "
	if b.upper {
		weak, strict = "is at most ", "is less than "
	}
	b.strict = d.addRule(b.gap > 0, "", q.label+" "+strict+b.by.expression())
	b.rule = d.addRule(true, "", q.label+" "+weak+b.by.expression())
	if b.strict != nil {
		b.strict.implied = b.rule
	}
	q.bounds = append(q.bounds, b)
}

// expression is how a later bound names the field's quantity.
func (f *field) expression() string {
	if f.kind == text {
		return "len(" + f.name + ")"
	}
	return f.name
}

func (b *bound) isActive() bool { return b != nil && b.on && (b.by.kind == number || b.by.isString()) }

// margin is 1 for a strict bound, or else 0.
func (b *bound) margin() int64 {
	if b.strict.holds() {
		return 1
	}
	return 0
}

func (b *bound) String() string {
	switch {
	case b.margin() == 0:
		return b.by.expression()
	case b.upper:
		return b.by.expression() + "-1"
	}
	return b.by.expression() + "+1"
}

// equalTo returns the earlier field that q always equals, or nil. It prefers one that counts nothing else.
func (q *quantity) equalTo() (equal *field) {
	for _, b := range q.bounds {
		if b.upper && b.isActive() && q.boundBy(b.by, false) != nil && (equal == nil || equal.isSize) {
			equal = b.by
		}
	}
	return equal
}

func (q *quantity) boundBy(by *field, upper bool) *bound {
	for _, b := range q.bounds {
		if b.by == by && b.upper == upper && b.isActive() {
			return b
		}
	}
	return nil
}

// least and most are the ends of the range, given the ranges that it depends on.
func (q *quantity) least() int64 {
	if equal := q.equalTo(); equal != nil {
		return equal.least()
	}
	return q.lo
}

func (q *quantity) most() int64 {
	if equal := q.equalTo(); equal != nil {
		return equal.most()
	}
	if q.follows.isActive() {
		return q.follows.by.most() - q.follows.margin()
	}
	return q.hi
}

// limits returns the expressions that bound q on one side, without those that the others imply.
func (q *quantity) limits(upper bool) (terms []string) {
	kept := slices.DeleteFunc(slices.Clone(q.bounds), func(b *bound) bool { return b.upper != upper || !b.isActive() })
	for i := 0; i < len(kept); i++ {
		if slices.ContainsFunc(kept, kept[i].isImpliedBy) {
			kept = slices.Delete(kept, i, i+1)
			i--
		}
	}
	constant := q.constant(upper)
	needsConstant := true
	for _, b := range kept {
		var isNeeded, replacesConstant bool
		if upper {
			isNeeded = b.by.least()-b.margin() < constant
			replacesConstant = b.by.most()-b.margin() <= constant
		} else {
			isNeeded = b.by.most()+b.margin() > constant
			replacesConstant = b.by.least()+b.margin() >= constant
		}
		if isNeeded || replacesConstant && upper && b.by.isSize {
			terms = append(terms, b.String())
			needsConstant = needsConstant && !replacesConstant
		}
	}
	if needsConstant {
		terms = append(terms, q.number(constant))
	}
	return terms
}

// isImpliedBy reports whether another bound on the same side is always at least as tight.
func (b *bound) isImpliedBy(other *bound) bool {
	link := other.by.boundBy(b.by, b.upper)
	if link == nil {
		link = b.by.boundBy(other.by, !b.upper)
	}
	return link != nil && other.margin()+link.margin() >= b.margin()
}

// limitsWith adds further bounds, which must imply the constant one.
func (q *quantity) limitsWith(upper bool, more []string) []string {
	terms := q.limits(upper)
	if constant := q.constant(upper); more != nil {
		terms = slices.DeleteFunc(terms, func(term string) bool { return term == q.number(constant) })
	}
	return append(terms, more...)
}

func (q *quantity) constant(upper bool) int64 {
	if upper {
		return q.most()
	}
	return q.lo
}

// span writes q's range, with the further bounds of [quantity.limitsWith].
func (q *quantity) span(moreLows, moreHighs []string) string {
	if equal := q.equalTo(); equal != nil {
		return equal.expression()
	}
	lo := combine("max", q.limitsWith(false, moreLows))
	hi := combine("min", q.limitsWith(true, moreHighs))
	if lo == hi {
		return lo
	}
	return lo + ".." + hi
}

func combine(function string, terms []string) string {
	all := terms[0]
	for _, term := range terms[1:] {
		all = fmt.Sprintf("%s(%s, %s)", function, all, term)
	}
	return all
}

// number writes a value of q.
func (q *quantity) number(n int64) string {
	written := strconv.FormatInt(max(n, -n), 10)
	if q.places > 0 {
		written = strings.Repeat("0", max(0, q.places+1-len(written))) + written
		point := len(written) - q.places
		written = strings.TrimSuffix(written[:point]+"."+strings.TrimRight(written[point:], "0"), ".")
	} else if len(written) > 6 && strings.TrimRight(written, "0") == "1" {
		written = "10^" + strconv.Itoa(len(written)-1)
	}
	if n < 0 {
		return "-" + written
	}
	return written
}

// followSizes lets each value that reaches a size in the tests, as a node's number does, grow with that size.
func (d *draft) followSizes() {
	for _, q := range d.quantities {
		for _, b := range q.bounds {
			if !q.mayBeKey() && b.upper && b.by.isSize && b.gap <= 1 && (q.follows == nil || b.gap < q.follows.gap) &&
				q.hi >= b.by.hi/2 {
				q.follows = b
			}
		}
	}
}

// mayBeKey reports whether q starts each row with one of a few small numbers, as the kind of a query does.
func (q *quantity) mayBeKey() bool {
	f := q.owner
	if f == nil || f.isSize || f.in.owner == nil || f.in.owner.graph != nil || f != f.line.fields[0] || f.list != nil {
		return false
	}
	return f.lo >= 0 && f.hi <= 3 && len(f.values) > countDistinct(f.values, 4) && len(f.line.fields) > 2
}
