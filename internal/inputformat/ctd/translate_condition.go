package ctd

import (
	"slices"
	"strconv"
)

// assert states each clause of a condition as a property of a value where it can, and else as a require.
func (t *translator) assert(c *command, x *expr) {
	switch {
	case x.op == opAnd:
		t.assert(c, x.args[0])
		t.assert(c, x.args[1])
	case x.op == opUnique && t.makeDistinct(x.args):
	case x.op == opCompare && t.boundLength(x):
	default:
		t.require(t.term(x), oneLine(x.source), c)
	}
}

func (t *translator) require(condition term, source string, c *command) {
	it := &item{kind: requireItem, head: condition, note: "Left out, from line " + strconv.Itoa(c.pos.Line) + ": " + source}
	if !condition.isSaid() {
		it.kind = noteItem
	}
	t.block.items = append(t.block.items, it)
}

// addConditions adds the items of an IF or a loop that reads nothing, each condition wrapped to stand alone.
func (t *translator) addConditions(c *command, items []*item, wrap func(term) term) {
	for _, it := range items {
		it.note += ", under " + oneLine(c.source)
		if it.head = wrap(it.head); !it.head.isSaid() {
			it.kind = noteItem
		}
		t.block.items = append(t.block.items, it)
	}
}

// guardsUnique reports whether an IF only keeps UNIQUE from empty arrays, on which it would fail.
func (t *translator) guardsUnique(branch *command) bool {
	if len(branch.otherwise) > 0 {
		return false
	}
	condition := t.term(branch.args[0])
	return !slices.ContainsFunc(branch.body, func(c *command) bool {
		if c.op != opAssert || c.args[0].op != opUnique {
			return true
		}
		count := t.bindings[c.args[0].args[0].text].count
		return !condition.isSaid() || !slices.Contains([]term{
			infix(count, ">", atom("0")), infix(count, "!=", atom("0")), infix(count, ">=", atom("1")),
			infix(count, ">", atom("1")), infix(count, ">=", atom("2")),
		}, condition)
	})
}

// makeDistinct applies UNIQUE to the loop that filled the arrays. It reports whether that says all that UNIQUE does.
func (t *translator) makeDistinct(names []*expr) bool {
	first := t.bindings[names[0].text]
	var fields []*field
	for _, name := range names {
		b := t.bindings[name.text]
		if b.finished != 1 || b.home != t.block || b.holder != first.holder || b.holder == nil && b.field != first.field {
			return false
		}
		fields = append(fields, b.field)
	}
	switch {
	case first.holder == nil && first.field.chars != "" && !first.isString: // It is one string, and no list.
		return false
	case first.holder == nil:
		first.field.distinct = true
		return true
	case first.holder.kind == gridItem:
		first.holder.kind = linesItem
		first.field.count, first.field.rows = first.field.rows, ""
		first.field.distinct = true
		return true
	}
	// If some values of each pass differ from those of every other, then so do the whole passes.
	first.holder.distinct = true
	coversAll := true
	visit(first.holder.body, func(it *item) {
		coversAll = coversAll && !slices.ContainsFunc(it.fields, func(f *field) bool { return !slices.Contains(fields, f) })
	})
	return coversAll
}

// boundLength applies a comparison of STRLEN to a string that was just read, and reports whether it could.
func (t *translator) boundLength(x *expr) bool {
	length, limit, operator := x.args[0], x.args[1], x.text
	if limit.op == opLength {
		length, limit = limit, length
		operator = map[string]string{"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}[operator]
	}
	if length.op != opLength {
		return false
	}
	fields, name, bound := t.block.fields(), t.term(length.args[0]), t.term(limit)
	at := slices.IndexFunc(fields, func(f *field) bool { return f.name == name.text })
	if at < 0 || !bound.isSaid() || !t.isKnownBefore(bound, fields[at]) {
		return false
	}
	f := fields[at]
	if f.chars == "" || f.count != "" || f.rows != "" {
		return false
	}
	switch operator {
	case "==":
		f.lo, f.hi = bound, bound
	case "<=":
		f.hi = tighter("min", f.hi, bound)
	case "<":
		f.hi = tighter("min", f.hi, infix(bound, "-", atom("1")))
	case ">=":
		f.lo = tighter("max", f.lo, bound)
	case ">":
		f.lo = tighter("max", f.lo, plus(bound, atom("1")))
	default:
		return false
	}
	return true
}

// isKnownBefore reports whether the term names neither f, which the block has read, nor any later value.
func (t *translator) isKnownBefore(bound term, f *field) bool {
	known, passed := true, false
	visit(t.block.items, func(it *item) {
		for _, other := range it.fields {
			passed = passed || other == f
			known = known && (!passed || !mentions(bound.text, other.name))
		}
	})
	return known
}

// tighter combines two bounds on a length with min or max.
func tighter(function string, old, bound term) term {
	if old.text == assumedMost || old.text == "0" && function == "max" {
		return bound
	}
	a, aErr := strconv.Atoi(old.text)
	b, bErr := strconv.Atoi(bound.text)
	switch {
	case aErr != nil || bErr != nil:
		return call(function, old, bound)
	case (a < b) == (function == "min"):
		return old
	}
	return bound
}
