package inputformat

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// Work that checking an input may take: a fixed part, and a part for each byte read.
const (
	baseWork    = 2e8
	workPerByte = 64
)

// reader checks an input against a format.
type reader struct {
	scanner
	env
	// starts holds where each variable was last read.
	starts []place
	// tree, if set, collects the values, and reached the bounds that they meet.
	tree    *tree
	reached *reached
}

func (f *Format) newReader(source io.Reader) *reader {
	return &reader{scanner: scanner{source: source, line: 1, held: -1}, env: f.newEnv(baseWork), starts: make([]place, len(f.vars))}
}

// ErrTooCostly means that checking an input was given up, as a condition such as all() ran too long.
var ErrTooCostly = errors.New("the format's conditions take too long to check on this input: simplify them")

func (r *reader) readAll(f *Format) (frame, error) {
	root, err := r.block(f.root)
	if err == nil && r.peek() != eof {
		err = r.expected("the end of the input")
	}
	switch {
	case r.ioErr != nil:
		return nil, r.ioErr
	case errors.Is(err, ErrTooCostly):
		return nil, f.pos.Wrap(err)
	}
	return root, err
}

func (r *reader) block(b *block) (items frame, err error) {
	r.allowed = baseWork + workPerByte*r.offset()
	if !r.spend(len(b.steps)) {
		return nil, ErrTooCostly
	}
	if r.tree != nil {
		items = make(frame, len(b.steps))
	}
	for i, s := range b.steps {
		it, err := s.read(r)
		if err != nil {
			return nil, err
		}
		if it != nil {
			items[i] = it
		}
	}
	for _, it := range items {
		if it != nil {
			it.scopeEnd = len(r.tree.items)
		}
	}
	if r.endBlock(b); r.trouble != "" {
		return nil, r.troubled(b.tallies[0].term.pos)
	}
	return items, nil
}

// troubled reports an expression that has no value on this input.
func (r *reader) troubled(rule strictyaml.Position) error {
	if r.trouble == tooCostly {
		return ErrTooCostly
	}
	return r.place().violation("the rule at %s has no value here, as %s", rule, r.trouble)
}

// extent gives the fewest and the most that there may be.
func (r *reader) extent(x *extent) (least, most int64, err error) {
	least, most = x.lo.num(&r.env), x.hi.num(&r.env)
	switch {
	case r.trouble != "":
		return 0, 0, r.troubled(x.lo.pos)
	case most < max(least, 0):
		return 0, 0, r.place().violation("%s is a number of things, but is %s here", x.span, between(least, most))
	}
	return max(least, 0), most, nil
}

// settle gives a free extent the size that it turned out to have.
func (r *reader) settle(x *extent, size int64, at place) {
	if x.free != nil {
		r.vars[x.free.id].n, r.starts[x.free.id] = size, at
		r.reached.note(&r.env, x.free.bounds, size, size)
	}
}

func (lineEnd) read(r *reader) (*item, error) { return nil, r.endLine() }

func (b *branch) read(r *reader) (*item, error) {
	taken := b.taken(&r.env)
	if r.trouble != "" {
		return nil, r.troubled(b.test.pos)
	}
	it := r.tree.add(b)
	inner, err := r.block(taken)
	if it != nil {
		it.taken, it.passes = taken, []frame{inner}
	}
	return it, err
}

func (c *condition) read(r *reader) (*item, error) {
	r.allowed = baseWork + workPerByte*r.offset()
	holds := c.test.num(&r.env) != 0
	if r.trouble == tooCostly {
		return nil, ErrTooCostly
	}
	if holds && r.trouble == "" {
		r.reached.noteCondition(&r.env, c)
		return nil, nil
	}
	at := place{1, 1}
	for _, v := range c.vars {
		if start := r.starts[v.id]; start.line > at.line || start.line == at.line && start.column > at.column {
			at = start
		}
	}
	if r.trouble != "" {
		return nil, at.violation("%s has no value, as %s", c.text, r.trouble)
	}
	return nil, at.violation("%s does not hold%s", c.text, r.evidence(c.test))
}

// evidence gives the values on each side of a comparison.
func (r *reader) evidence(test *expr) string {
	var values []string
	for _, side := range test.args {
		switch {
		case len(side.vars) == 0 || len(test.args) > 2:
		case side.kind == integer:
			values = append(values, fmt.Sprintf("%s is %d", side.text, side.num(&r.env)))
		case side.kind == decimal:
			values = append(values, fmt.Sprintf("%s is %g", side.text, side.real(&r.env)))
		case side.kind == text:
			values = append(values, fmt.Sprintf("%s is %.24q", side.text, side.str(&r.env)))
		}
	}
	if values == nil {
		return ""
	}
	return ": " + strings.Join(values, " and ")
}

func (p *repeat) read(r *reader) (*item, error) {
	least, most, err := r.extent(&p.count)
	if err != nil {
		return nil, err
	}
	it, start, seen := r.tree.add(p), r.place(), passSet{}
	r.beginLoop(&p.loop)
	n := int64(0)
	for ; !p.atEnd(r, n == most); n++ {
		if n == most {
			return nil, r.expected(fmt.Sprintf("%s after %d repeats", p.ending(), n))
		}
		pass, err := p.readPass(r, seen)
		if err != nil {
			return nil, err
		}
		if it != nil {
			it.passes = append(it.passes, pass)
		}
	}
	if n < least {
		return nil, r.place().violation("expected %s repeats before %s, but found %d", between(least, most), p.ending(), n)
	}
	r.settle(&p.count, n, start)
	if p.sentinel == "" {
		return it, nil
	}
	r.next += len(p.sentinel) - 1
	return it, r.endLine()
}

func (p *repeat) atEnd(r *reader, full bool) bool {
	switch {
	case p.toEOF:
		return r.peek() == eof
	case p.sentinel != "":
		return p.closes(r.window())
	}
	return full
}

// closes reports whether text starts with the sentinel.
func (p *repeat) closes(text []byte) bool {
	return p.sentinel != "" && string(text[:min(len(text), len(p.sentinel))]) == p.sentinel
}

func (p *repeat) ending() string {
	if p.toEOF {
		return "the end of the input"
	}
	return fmt.Sprintf("the line %q", strings.TrimSuffix(p.sentinel, "\n"))
}

func (p *repeat) readPass(r *reader, seen passSet) (frame, error) {
	if p.sentinel != "" && r.peek() == eof {
		return nil, r.expected(p.ending())
	}
	start, from, outer := r.place(), r.offset(), r.held
	if p.distinct && outer < 0 {
		r.held = from
	}
	spaced := r.midLine
	pass, err := r.block(p.body)
	if err == nil && p.distinct && !seen.add(r.buffer[from-r.passed:r.next], spaced) {
		if spaced {
			start.column++
		}
		err = start.violation("the items must be distinct, but this one came before")
	}
	r.held = outer
	r.endPass(&p.loop)
	return pass, err
}

// passSet holds the text of each pass of a distinct repeat.
type passSet map[string]struct{}

// add reports whether the text is new. If spaced, it starts with a separator that does not count.
func (s passSet) add(text []byte, spaced bool) bool {
	if spaced {
		text = bytes.TrimPrefix(text, []byte{' '})
	}
	before := len(s)
	s[string(text)] = struct{}{}
	return len(s) > before
}
