package ctd

import (
	"errors"
	"fmt"
	"maps"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/parse"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

const (
	// maxTranslated bounds the commands of a script, as each condition is tried in a whole format.
	maxTranslated = 1000
	// assumedMost stands in for the bound of a length or a count that has none.
	assumedMost = "10^6"
)

// place says what was read last. The notation puts one space between values, so the script must do so too.
type place uint8

const (
	lineStart place = iota
	afterSpace
	afterValue
	// beforeNewline follows a loop that has line ends between its passes. The notation has one after the last pass
	// too, so the script's next command must be that NEWLINE.
	beforeNewline
)

// translator turns commands into items, in one pass.
type translator struct {
	block *block
	place place
	// bindings says what each variable of the script stands for. One that is absent cannot be said.
	bindings map[string]binding
	// taken holds the names in use, and names those that commands have been given.
	taken map[string]bool
	names map[*command]string
	err   error
}

// block is a list of items that is being written.
type block struct {
	items []*item
	// open is the part that the next value joins, or nil.
	open *item
	// index is the name of the index, if the block is the body of a loop.
	index string
	depth int
}

// Translate returns a format file for the script. A condition that the notation cannot state becomes a comment, so
// the format may accept more than the script does. A layout that it cannot state is an error.
func (s *Script) Translate() (string, error) {
	size := 0
	walk(s.commands, func(*command) { size++ })
	if size > maxTranslated {
		return "", fmt.Errorf("%s cannot be made a format: it has over %d commands", s.name, maxTranslated)
	}
	t := &translator{
		block: &block{}, bindings: map[string]binding{}, names: map[*command]string{},
		taken: map[string]bool{"and": true, "or": true, "not": true},
	}
	t.commands(simplify(s.commands))
	if t.err != nil {
		return "", t.err
	}
	return keepAcceptedConditions(s.name, t.block.items)
}

// keepAcceptedConditions writes the format with those conditions that the notation's own parser accepts. It is the
// one to know which names are in scope, and of which types.
func keepAcceptedConditions(name string, items []*item) (string, error) {
	var conditions []*item
	visit(items, func(it *item) {
		if it.kind == requireItem {
			conditions = append(conditions, it)
			it.kind = noteItem
		}
	})
	check := func() error {
		_, err := parse.File(name, []byte(formatText(name, items)))
		return err
	}
	if err := check(); err != nil {
		if placed, ok := errors.AsType[*strictyaml.Error](err); ok {
			err = placed.Err // Its place is in a text that the user has not seen.
		}
		return "", fmt.Errorf("%s cannot be made a format: %w", name, err)
	}
	for _, condition := range conditions {
		condition.kind = requireItem
		if check() != nil {
			condition.kind = noteItem
		}
	}
	return formatText(name, items), nil
}

func (t *translator) fail(c *command, reason string) {
	if t.err == nil {
		t.err = c.pos.Errorf("%s cannot be made part of a format: %s", oneLine(c.source), reason)
	}
}

func (t *translator) commands(commands []*command) {
	for _, c := range commands {
		if t.err == nil {
			t.command(c)
		}
	}
}

func (t *translator) command(c *command) {
	switch c.op {
	case opSpace:
		if t.place != afterValue {
			t.fail(c, "a format has spaces only between values, and one at a time")
		}
		t.place = afterSpace
	case opNewline:
		t.endLine(c)
	case opEOF:
		if t.place != lineStart {
			t.fail(c, "the last line of a format must have a line end")
		}
	case opAssert:
		t.assert(c, c.args[0])
	case opSet:
		for i := 0; i < len(c.args); i += 2 {
			t.set(c.args[i], c.args[i+1])
		}
	case opUnset:
		for _, name := range c.args {
			delete(t.bindings, name.text)
		}
	case opIf:
		t.branch(c)
	case opRep, opWhile:
		t.loop(c)
	default:
		f := t.field(c)
		t.addValue(c, f)
		t.bindField(c.target, f)
	}
}

func (t *translator) endLine(c *command) {
	switch t.place {
	case afterSpace:
		t.fail(c, "a format has no space at the end of a line")
	case beforeNewline:
	default:
		t.block.openPart().kind = lineItem
		t.block.open = nil
	}
	t.place = lineStart
}

func (t *translator) addValue(c *command, f *field) {
	if t.place != lineStart && t.place != afterSpace {
		t.fail(c, "a format needs a space or a line end before each value")
	}
	part := t.block.openPart()
	part.fields = append(part.fields, f)
	t.place = afterValue
}

// openPart returns the part that takes the next value. Conditions that came in the meantime stay after it.
func (b *block) openPart() *item {
	if b.open == nil {
		b.open = &item{kind: partItem}
		b.items = append(b.items, b.open)
	}
	return b.open
}

// add adds an item that reads input, and so ends the open part.
func (b *block) add(it *item) {
	b.items = append(b.items, it)
	b.open = nil
}

// inside returns the items that translate adds to a new block.
func (t *translator) inside(index string, translate func()) []*item {
	outer := t.block
	t.block = &block{index: index, depth: outer.depth + 1}
	defer func() { t.block = outer }()
	translate()
	return t.block.items
}

func (t *translator) branch(c *command) {
	if t.guardsUnique(c) {
		t.commands(c.body)
		return
	}
	condition := t.term(c.args[0])
	before, start := maps.Clone(t.bindings), t.place
	body := t.inside("", func() { t.commands(c.body) })
	end := t.place
	t.bindings, t.place = maps.Clone(before), start
	otherwise := t.inside("", func() { t.commands(c.otherwise) })
	t.bindings = before
	for name := range assignments([]*command{c}) {
		delete(t.bindings, name)
	}
	switch {
	case !reads(c):
		t.addConditions(c, body, func(inner term) term { return infix(not(condition), "or", inner) })
		t.addConditions(c, otherwise, func(inner term) term { return infix(condition, "or", inner) })
	case !condition.isSaid():
		t.fail(c, "a format cannot state this condition")
	case t.place != end:
		t.fail(c, "its two sides end at different places of a line")
	case !hasInput(body):
		t.block.add(&item{kind: ifItem, head: not(condition), body: otherwise, otherwise: body})
	default:
		t.block.add(&item{kind: ifItem, head: condition, body: body, otherwise: otherwise})
	}
}

// hasInput reports whether the items are more than conditions and comments.
func hasInput(items []*item) bool {
	for _, it := range items {
		if it.kind != noteItem && it.kind != requireItem {
			return true
		}
	}
	return false
}

// newName returns the script's name if it is free, or else that with a number. No name of a script has a _.
func (t *translator) newName(name string) string {
	free := name
	for n := 2; t.taken[free]; n++ {
		free = fmt.Sprintf("%s_%d", name, n)
	}
	t.taken[free] = true
	return free
}

// nameOf returns the name of the value that c reads.
func (t *translator) nameOf(c *command) string {
	switch {
	case t.names[c] != "":
	case c.target != nil:
		t.names[c] = t.newName(c.target.text)
	default:
		t.names[c] = t.newNumberedName("v")
	}
	return t.names[c]
}

// newNumberedName names what the script leaves nameless.
func (t *translator) newNumberedName(stem string) string {
	for n := 1; ; n++ {
		if name := fmt.Sprintf("%s_%d", stem, n); !t.taken[name] {
			return t.newName(name)
		}
	}
}
