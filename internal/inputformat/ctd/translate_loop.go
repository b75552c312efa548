package ctd

import (
	"slices"
	"strings"
)

func (t *translator) loop(c *command) {
	repeat := &item{kind: repeatItem}
	if c.op == opRep {
		repeat.head = t.term(c.args[0])
	}
	if t.joinCharacters(c, repeat.head) {
		return
	}
	if c.target == nil || len(c.target.args) > 0 {
		repeat.index = t.newNumberedName("i")
	} else {
		repeat.index = t.newName(c.target.text)
	}
	defer delete(t.taken, repeat.index)
	previous := t.enterLoop(c, repeat.index)
	t.bindIndex(c, atom(repeat.index))
	start := t.place
	var body *block
	repeat.body = t.inside(repeat.index, func() {
		body = t.block
		t.commands(c.body)
		t.separate(c, start)
	})
	count := repeat.head
	var holder *item
	if reads(c) {
		holder = t.addLoop(c, repeat, start, previous)
	} else {
		t.addConditions(c, repeat.body, func(inner term) term {
			return call("all", atom(repeat.index), passes(count), inner)
		})
	}
	t.leaveLoop(c, body, holder, count)
	t.bindIndex(c, count)
}

func (t *translator) bindIndex(loop *command, to term) {
	switch {
	case loop.target == nil:
	case len(loop.target.args) == 0:
		t.bindings[loop.target.text] = binding{term: to}
	default:
		delete(t.bindings, loop.target.text)
	}
}

// joinCharacters makes one string of a loop that reads a character in each pass, and reports whether it is one.
func (t *translator) joinCharacters(loop *command, count term) bool {
	if !count.isSaid() || loop.separator != nil || len(loop.body) == 0 || loop.body[0].pattern == nil ||
		slices.ContainsFunc(loop.body[1:], reads) {
		return false
	}
	c := loop.body[0]
	set := c.pattern.asSet()
	if set == nil {
		return false
	}
	f := &field{name: t.nameOf(c), lo: count, hi: count}
	t.describeChars(c, f, set)
	t.addValue(c, f)
	index := t.newNumberedName("i")
	delete(t.taken, index)
	t.bindIndex(loop, atom(index))
	body := &block{index: index}
	for _, other := range loop.body[1:] {
		t.require(term{}, oneLine(other.source)+", on each character", other)
	}
	for name := range assignments(loop.body) {
		delete(t.bindings, name)
	}
	if c.target != nil {
		t.bindings[c.target.text] = binding{term: atom(f.name), indexes: t.terms(c.target.args), field: f, home: body}
	}
	t.leaveLoop(loop, body, nil, count)
	t.bindIndex(loop, count)
	return true
}

// separate ends the body of a loop, which began at start. It checks that another pass can follow the separator.
func (t *translator) separate(loop *command, start place) {
	end := t.place
	switch separator := loop.separator; {
	case separator == nil:
		if end != start && (start != lineStart || end != afterSpace) {
			t.fail(loop, "a format needs a space or a line end between passes")
		}
	case separator.op == opSpace && end == afterValue && (start == lineStart || start == afterSpace):
	case separator.op != opNewline || start != lineStart:
		t.fail(loop, "a format separates values by one space, and lines by line ends")
	case end == lineStart:
		blank := &item{kind: ifItem, head: infix(atom(t.block.index), ">", atom("0")), body: []*item{{kind: lineItem}}}
		t.block.items = slices.Insert(t.block.items, 0, blank)
	default:
		t.endLine(separator)
		t.place = beforeNewline
	}
}

// addLoop adds a repeat, as a list or a grid if it is one. It returns nil for a list, and else what it added.
func (t *translator) addLoop(c *command, repeat *item, start place, previous []carried) *item {
	only := repeat.onlyField()
	if c.op == opWhile {
		return t.addWhile(c, repeat, start)
	}
	if !repeat.head.isSaid() {
		t.fail(c, "a format cannot state this count")
	}
	isLine := only != nil && repeat.body[0].kind == lineItem
	switch {
	case only == nil:
	case isLine && start == lineStart && only.isRow() && !only.mentions(repeat.index):
		only.rows = repeat.head.text
		grid := &item{kind: gridItem, fields: []*field{only}}
		t.block.add(grid)
		return grid
	case only.count != "":
	case isLine && start == lineStart:
		only.makeList(repeat, previous)
		t.block.add(&item{kind: linesItem, fields: []*field{only}})
		return nil
	case !isLine:
		only.makeList(repeat, previous)
		part := t.block.openPart()
		part.fields = append(part.fields, only)
		return nil
	}
	if start == lineStart && (t.place == afterValue || t.place == afterSpace) {
		t.block.openPart() // A repeat of parts must be within a line.
	}
	t.block.add(repeat)
	return repeat
}

// addWhile is addLoop for a loop that runs to the end of the input or of the line.
func (t *translator) addWhile(c *command, repeat *item, start place) *item {
	condition, only := c.args[0], repeat.onlyField()
	isMatch := func(x *expr, chars string) bool {
		return x.op == opMatch && x.args[0].value.kind == text && x.args[0].value.text() == chars
	}
	const note = "The script sets no bound on the count."
	switch {
	case condition.op == opNot && condition.args[0].op == opIsEOF && start == lineStart:
		repeat.head, repeat.until = atom("1.."+assumedMost), "eof"
		t.block.add(&item{kind: noteItem, note: note})
		t.block.add(repeat)
		return repeat
	case only == nil || only.count != "" || repeat.body[0].kind != partItem || only.mentions(repeat.index):
	case isMatch(condition, " ") || condition.op == opNot && isMatch(condition.args[0], "\n"):
		only.count, only.note = "0.."+assumedMost, note
		part := t.block.openPart()
		part.fields = append(part.fields, only)
		return nil
	}
	t.fail(c, "a format repeats by a count, or to the end of the input, or lists values to the end of a line")
	return nil
}

// onlyField returns the one value that each pass of a repeat reads, if the passes do nothing else.
func (it *item) onlyField() *field {
	if len(it.body) != 1 || len(it.body[0].fields) != 1 || it.body[0].kind != lineItem && it.body[0].kind != partItem {
		return nil
	}
	return it.body[0].fields[0]
}

// isRow reports whether the field is a plain list or a string, and has a fixed length.
func (f *field) isRow() bool {
	if f.chars != "" {
		return f.count == "" && f.lo == f.hi
	}
	return f.count != "" && !strings.Contains(f.count, "..") && f.index == "" && !f.distinct && f.sorted == ""
}

// makeList turns the only value of a repeat into the list of them all.
func (f *field) makeList(repeat *item, previous []carried) {
	f.count = repeat.head.text
	if !f.mentions(repeat.index) {
		return
	}
	one := atom("1")
	for _, p := range previous {
		sorted := *f
		switch {
		case f.lo == p.term:
			sorted.lo, sorted.sorted = p.start, "ascending"
		case f.hi == p.term:
			sorted.hi, sorted.sorted = p.start, "descending"
		case f.lo == plus(p.term, one) && f.places == "":
			sorted.lo, sorted.sorted, sorted.distinct = plus(p.start, one), "ascending", true
		case f.hi == infix(p.term, "-", one) && f.places == "":
			sorted.hi, sorted.sorted, sorted.distinct = infix(p.start, "-", one), "descending", true
		}
		if !sorted.mentions(repeat.index) {
			*f = sorted
			return
		}
	}
	f.index = repeat.index
}
