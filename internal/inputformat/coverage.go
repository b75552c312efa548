package inputformat

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// bound is a limit that the format states, and that some test ought to reach.
type bound struct {
	id      int
	pos     strictyaml.Position
	subject string
	// limit is nil if the subject is a symbol, which need only occur.
	limit *expr
	upper bool
	// measured is what a condition caps.
	measured *expr
	domain   *domain
}

func (p *parser) watch(b bound) *bound {
	b.id = len(p.format.bounds)
	if b.domain == nil {
		b.domain = &domain{unit: 1}
	}
	p.format.bounds = append(p.format.bounds, &b)
	return &b
}

// watchSpan takes each argument of a max at the lower end, or a min at the upper, as a bound.
func (p *parser) watchSpan(v *variable, subject string, s span, d *domain) {
	if s.lo == s.hi {
		return
	}
	for i, limits := range [][]*expr{s.lo.operands("max"), s.hi.operands("min")} {
		for _, limit := range limits {
			v.bounds = append(v.bounds, p.watch(bound{pos: s.lo.pos, subject: subject, limit: limit, upper: i == 1, domain: d}))
		}
	}
}

func (p *parser) watchField(f *field) {
	if f.symbols == nil && !f.permutation {
		p.watchSpan(f.v, f.title(), f.values, &f.domain)
	}
	for i := range f.symbols {
		f.uses = append(f.uses, p.watch(bound{pos: f.pos, subject: f.title() + " never holds " + f.spell(int64(i))}))
	}
	for i := range f.quotas {
		q := &f.quotas[i]
		for j, limit := range []*expr{q.least, q.most} {
			if limit != nil && q.least != q.most {
				subject := fmt.Sprintf("the count of %s in %s", f.spell(q.cell), f.title())
				q.watched = append(q.watched, p.watch(bound{pos: limit.pos, subject: subject, limit: limit, upper: j == 1}))
			}
		}
	}
}

func (p *parser) watchCondition(c *condition) {
	if c.test.op != "<=" && c.test.op != ">=" {
		return
	}
	measured, limit, upper := c.test.args[0], c.test.args[1], c.test.op == "<="
	if len(measured.vars) == 0 {
		measured, limit, upper = limit, measured, !upper
	}
	if len(limit.vars) == 0 && measured.kind == integer && limit.kind == integer {
		c.bound = p.watch(bound{pos: c.pos, subject: measured.text, limit: limit, upper: upper, measured: measured})
	}
}

// approach is how near the inputs have come to a bound.
type approach struct {
	seen bool
	miss uint64
	cell int64
}

func (a *approach) merge(other approach) {
	if other.seen && (!a.seen || other.miss < a.miss) {
		*a = other
	}
}

// reached has an approach for each bound. A nil one notes nothing.
type reached struct{ approaches []approach }

func (r *reached) note(e *env, bounds []*bound, lowest, highest int64) {
	if r == nil || lowest > highest {
		return
	}
	for _, b := range bounds {
		cell, round := lowest, math.Ceil
		if b.upper {
			cell, round = highest, math.Floor
		}
		if limit := b.domain.cellOf(e, b.limit, round); e.takeTrouble() == "" {
			r.approaches[b.id].merge(approach{true, distance(cell, limit), cell})
		}
	}
}

func (r *reached) noteSymbol(f *field, cell int64) {
	if f.uses != nil {
		r.approaches[f.uses[cell].id].seen = true
	}
}

func (r *reached) noteQuotas(e *env, rules *rules) {
	for i := 0; rules != nil && i < len(rules.counts); i++ {
		r.note(e, rules.f.quotas[i].watched, rules.counts[i].have, rules.counts[i].have)
	}
}

func (r *reached) noteCondition(e *env, c *condition) {
	if r != nil && c.bound != nil {
		n := c.bound.measured.num(e)
		r.note(e, []*bound{c.bound}, n, n)
	}
}

// Coverage finds the stated bounds that no input reaches. It is safe for concurrent use.
type Coverage struct {
	format *Format
	mutex  sync.Mutex
	best   []approach
}

// NewCoverage starts with no inputs.
func (f *Format) NewCoverage() *Coverage {
	return &Coverage{format: f, best: make([]approach, len(f.bounds))}
}

// Add does what [Format.Validate] does, and counts the input if it is valid.
func (c *Coverage) Add(input io.Reader) error {
	r := c.format.newReader(input)
	r.reached = &reached{make([]approach, len(c.best))}
	if _, err := r.readAll(c.format); err != nil {
		return err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for i, a := range r.reached.approaches {
		c.best[i].merge(a)
	}
	return nil
}

// Unreached has a sentence for each bound that no input reaches, in the order of the format.
func (c *Coverage) Unreached() (notes []string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, b := range c.format.bounds {
		a := c.best[b.id]
		if a.seen && a.miss == 0 {
			continue
		}
		note := b.shortfall(a)
		// The unused symbols of one field share a sentence.
		if field, symbol, ok := strings.Cut(note, " never holds "); ok && len(notes) > 0 && strings.HasPrefix(notes[len(notes)-1], field+" never holds ") {
			notes[len(notes)-1] += ", " + symbol
			continue
		}
		notes = append(notes, note)
	}
	return slices.Compact(notes)
}

func (b *bound) shortfall(a approach) string {
	if b.limit == nil {
		return fmt.Sprintf("%s: %s", b.pos, b.subject)
	}
	end, extreme := "lower", "lowest"
	if b.upper {
		end, extreme = "upper", "highest"
	}
	note := fmt.Sprintf("%s: %s never reaches its %s bound %s", b.pos, b.subject, end, b.limit.text)
	if a.seen && len(b.limit.vars) == 0 {
		note += fmt.Sprintf(" (the %s is %s)", extreme, b.domain.spell(a.cell))
	}
	return note
}
