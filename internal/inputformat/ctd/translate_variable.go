package ctd

import (
	"maps"
	"slices"
)

// binding is what a variable of the script stands for at one point of it.
type binding struct {
	// term is the value, which for an array is that of the element at indexes.
	term    term
	indexes []term
	// field is set if the value was read, and home is the block that read it.
	field *field
	home  *block
	// isString says that an index after the name would pick a character, and not an element.
	isString bool
	// finished counts the last indexes whose loops have ended. holder is the repeat or grid that the latest of
	// those loops became, if it became no list, and home is then the block round that loop.
	finished int
	holder   *item
	// count is the number of that loop's passes.
	count term
	// sum is set within the loops that add up a total.
	sum *runningSum
}

// runningSum is a variable that a loop only adds to.
type runningSum struct {
	start, total term
	// depth is that of the block round the loop.
	depth int
}

func (t *translator) terms(list []*expr) []term {
	terms := make([]term, len(list))
	for i, x := range list {
		terms[i] = t.term(x)
	}
	return terms
}

func (t *translator) term(x *expr) term {
	switch x.op {
	case opLiteral:
		return literalTerm(x.value)
	case opVariable:
		return t.variable(x)
	case opLength:
		return call("len", t.term(x.args[0]))
	case opNegate:
		operand := t.term(x.args[0])
		return compose(termMultiply, "-"+operand.atLeast(termPower), operand)
	case opNot:
		return not(t.term(x.args[0]))
	case opAnd:
		return infix(t.term(x.args[0]), "and", t.term(x.args[1]))
	case opOr:
		return infix(t.term(x.args[0]), "or", t.term(x.args[1]))
	case opArithmetic, opCompare:
		return infix(t.term(x.args[0]), x.text, t.term(x.args[1]))
	}
	return term{}
}

func (t *translator) variable(x *expr) term {
	b, indexes := t.bindings[x.text], t.terms(x.args)
	if len(indexes) != len(b.indexes) || slices.Contains(indexes, term{}) {
		return term{}
	}
	open := len(indexes) - b.finished
	if !slices.Equal(indexes[:open], b.indexes[:open]) {
		// The notation can also name the values of earlier passes.
		open--
		if b.finished > 0 || b.field == nil || b.indexes[open].text != b.home.index ||
			!slices.Equal(indexes[:open], b.indexes[:open]) {
			return term{}
		}
	}
	result := b.term
	for _, at := range indexes[open:] {
		if b.isString {
			return term{}
		}
		result = indexed(result, at)
	}
	return result
}

func (t *translator) bindField(target *expr, f *field) {
	if target != nil {
		t.bindings[target.text] = binding{
			term: atom(f.name), indexes: t.terms(target.args), field: f, home: t.block, isString: f.chars != "",
		}
	}
}

func (t *translator) set(target, to *expr) {
	sum := t.bindings[target.text].sum
	if sum == nil {
		t.bindings[target.text] = binding{term: t.term(to), indexes: t.terms(target.args)}
		return
	}
	// The notation sums over the passes of the loop that reads the term's latest value.
	addend := t.term(addendOf(target, to))
	if slices.ContainsFunc(t.block.fields(), func(f *field) bool { return mentions(addend.text, f.name) }) {
		sum.total = plus(sum.start, call("sum", addend))
	}
	if t.block.depth == sum.depth+1 {
		t.bindings[target.text] = binding{term: sum.total, sum: sum}
	}
}

// fields lists the values that the block itself has read so far.
func (b *block) fields() (fields []*field) {
	for _, it := range b.items {
		fields = append(fields, it.fields...)
	}
	return fields
}

// addendOf returns x if the assignment is total = total + x, and else nil.
func addendOf(total, to *expr) *expr {
	if to.op != opArithmetic || to.text != "+" || len(total.args) > 0 {
		return nil
	}
	for i, arg := range to.args {
		if arg.op == opVariable && arg.text == total.text {
			return to.args[1-i]
		}
	}
	return nil
}

// findSet returns the assignment of a SET to name, among the commands or, if nested, within their loops.
func findSet(commands []*command, name string, nested bool) (target, to *expr) {
	for _, c := range commands {
		for i := 0; c.op == opSet && i < len(c.args); i += 2 {
			if c.args[i].text == name {
				return c.args[i], c.args[i+1]
			}
		}
		if nested && (c.op == opRep || c.op == opWhile) {
			if target, to = findSet(c.body, name, true); target != nil {
				return target, to
			}
		}
	}
	return nil, nil
}

// carried is a variable that holds the value which the pass before read.
type carried struct{ start, term term }

// enterLoop rebinds the variables that the loop changes, as they hold something else in each pass. It can follow
// sums, and the value of the pass before.
func (t *translator) enterLoop(loop *command, index string) (previous []carried) {
	counts := assignments(loop.body)
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		before := t.bindings[name]
		delete(t.bindings, name)
		if counts[name] > 1 || len(before.indexes) > 0 {
			continue
		}
		target, to := findSet(loop.body, name, true)
		switch read := lastValueRead(loop.body, name, counts); {
		case before.sum != nil:
			t.bindings[name] = binding{sum: before.sum}
		case !before.term.isSaid():
		case target != nil && addendOf(target, to) != nil:
			t.bindings[name] = binding{sum: &runningSum{start: before.term, depth: t.block.depth}}
		case read != nil:
			earlier := indexed(atom(t.nameOf(read)), infix(atom(index), "-", atom("1")))
			value := call("if", infix(atom(index), "==", atom("0")), before.term, earlier)
			t.bindings[name] = binding{term: value}
			previous = append(previous, carried{before.term, value})
		}
	}
	return previous
}

// lastValueRead returns the command of the body whose number name holds at the end of each pass, or nil.
func lastValueRead(body []*command, name string, counts map[string]int) *command {
	for i := range body {
		target, to := findSet(body[i:i+1], name, false)
		if target != nil && len(target.args) == 0 && to.op == opVariable && counts[to.text] == 1 {
			return readOf(body[:i], to)
		}
	}
	return readOf(body, &expr{text: name})
}

func readOf(commands []*command, variable *expr) *command {
	sameText := func(a, b *expr) bool { return a.source == b.source }
	for _, c := range commands {
		if (c.op == opInt || c.op == opFloat) && c.target != nil && c.target.text == variable.text &&
			slices.EqualFunc(c.target.args, variable.args, sameText) {
			return c
		}
	}
	return nil
}

// leaveLoop keeps the sums that the loop has added up, and the arrays that it has filled. holder is nil if the loop
// became a list.
func (t *translator) leaveLoop(loop *command, body *block, holder *item, count term) {
	for name := range assignments(loop.body) {
		b := t.bindings[name]
		last := len(b.indexes) - 1 - b.finished
		switch {
		case b.sum != nil && b.sum.depth == t.block.depth:
			t.bindings[name] = binding{term: b.sum.total}
		case b.sum != nil:
		case b.field != nil && b.home == body && last >= 0 && b.indexes[last].text == body.index:
			b.finished++
			b.home, b.holder, b.count = t.block, holder, count
			t.bindings[name] = b
		default:
			delete(t.bindings, name)
		}
	}
}
