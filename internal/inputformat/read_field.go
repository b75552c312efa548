package inputformat

import (
	"fmt"
	"math"
	"strings"
)

// fieldReader reads one occurrence of a field.
type fieldReader struct {
	*reader
	f      *field
	lo, hi int64
	// lowest and highest are the extremes of the cells so far.
	lowest, highest int64
}

func (f *field) read(r *reader) (*item, error) {
	fr := fieldReader{reader: r, f: f, lowest: math.MaxInt64, highest: math.MinInt64}
	if fr.lo, fr.hi = f.bounds(&r.env); r.trouble != "" {
		return nil, r.troubled(f.pos)
	}
	start, held := r.place(), &r.vars[f.v.id]
	if r.midLine {
		start.column++
	}
	r.starts[f.v.id] = start
	var err error
	if f.depth == 0 {
		held.n, err = fr.cell()
	} else {
		err = fr.table(held, start)
	}
	if err != nil {
		return nil, err
	}
	r.reached.note(&r.env, f.v.bounds, fr.lowest, fr.highest)
	return r.tree.addField(f, held, fr.lo, fr.hi), nil
}

func (r *fieldReader) table(held *value, start place) error {
	least, most, err := r.extent(r.f.cols)
	rows := int64(1)
	if err == nil && r.f.rows != nil {
		rows, _, err = r.extent(r.f.rows)
	}
	if err != nil {
		return err
	}
	rules := r.f.newRules(&r.env, r.lo, r.hi)
	if r.trouble != "" {
		return r.troubled(r.f.pos)
	}
	held.cells, held.cols = held.cells[:0], int(least)
	for ; err == nil && rows > 0; rows-- {
		if err = r.row(held, rules, least, most); err == nil && r.f.rows != nil {
			err = r.endLine()
		}
	}
	if err != nil {
		return err
	}
	r.settle(r.f.cols, int64(held.cols), start)
	if broken := rules.finish(); broken != "" {
		return start.violation("%s", broken)
	}
	r.reached.noteQuotas(&r.env, rules)
	return nil
}

func (r *fieldReader) row(held *value, rules *rules, least, most int64) error {
	f, keep := r.f, r.f.v.kept || r.tree != nil
	if f.chars != nil && !r.separate() {
		return r.expected("a space and then " + f.title())
	}
	n := int64(0)
	for ; n < most && r.continues(n < least); n++ {
		at := r.place()
		if r.midLine && f.chars == nil {
			at.column++
		}
		cell, err := r.cell()
		if err != nil {
			return err
		}
		if broken := rules.add(cell); broken != "" {
			return at.violation("%s", broken)
		}
		if keep {
			held.cells = append(held.cells, cell)
		}
	}
	held.cols = int(n)
	return r.checkRowEnd(n, least, most)
}

// continues reports whether another cell of the row follows.
func (r *fieldReader) continues(needed bool) bool {
	c := r.peek()
	if r.f.chars != nil {
		return c != eof && r.f.chars[c] != 0
	}
	return c != '\n' && c != eof && (needed || c == ' ' || !r.midLine)
}

func (r *fieldReader) checkRowEnd(n, least, most int64) error {
	f, next := r.f, r.peek()
	glued := f.chars != nil && next > ' '
	if n >= least && !glued {
		return nil
	}
	noun, subject, count := "values", f.title(), between(least, most)
	if f.chars != nil {
		noun = "characters"
	}
	if f.depth == 2 {
		subject = "a row of " + subject
	}
	if stated := f.cols.String(); len(f.cols.vars()) > 0 {
		count += " (" + stated + ")"
	}
	switch {
	case glued && f.chars[next] == 0:
		return r.place().violation("%s may hold only %q, but has %+q", f.title(), strings.Join(f.symbols, ""), r.window()[:1])
	case glued:
		return r.place().violation("%s must have %s %s, but has more", subject, count, noun)
	case f.depth == 1 && f.rows != nil:
		return r.expected("a value of " + subject)
	}
	return r.place().violation("%s must have %s %s, but has %d before %s", subject, count, noun, n, r.found())
}

func (r *fieldReader) cell() (cell int64, err error) {
	if f := r.f; f.chars != nil {
		cell = int64(f.chars[r.buffer[r.next]] - 1)
		r.next++
	} else if cell, err = r.spaced(&f.domain, f.title(), r.lo, r.hi); err != nil {
		return 0, err
	}
	if r.reached != nil {
		r.lowest, r.highest = min(r.lowest, cell), max(r.highest, cell)
		r.reached.noteSymbol(r.f, cell)
	}
	return cell, nil
}

// spaced reads a number or a word, with the space before it.
func (r *reader) spaced(d *domain, name string, lo, hi int64) (int64, error) {
	if !r.separate() {
		return 0, r.expected("a space and then " + name)
	}
	token := r.token()
	if len(token) == 0 {
		return 0, r.expected(name)
	}
	if d.symbols != nil {
		for i, word := range d.symbols {
			if word == string(token) {
				r.next += len(token)
				return int64(i), nil
			}
		}
		return 0, r.place().violation("%s must be one of %.200s, but is %s", name, strings.Join(d.symbols, ", "), r.found())
	}
	cell, flaw := d.parseNumber(token)
	switch {
	case flaw == outOfRange || flaw == "" && (cell < lo || cell > hi):
		return 0, r.place().violation("%s must be in %s, but is %.24s", name, d.describe(lo, hi), token)
	case flaw != "":
		return 0, r.place().violation("%s must %s, but is %s", name, flaw, r.found())
	}
	r.next += len(token)
	return cell, nil
}

// describe gives a range as it was written, and its value if that depends on the input.
func (d *domain) describe(lo, hi int64) string {
	worked := d.spell(lo) + ".." + d.spell(hi)
	switch {
	case d.values.lo == nil:
		return worked
	case len(d.values.vars()) == 0:
		return d.values.String()
	}
	return fmt.Sprintf("%s (here %s)", d.values, worked)
}

// rules checks order, distinctness and quotas, a cell at a time. It is nil for a field with none.
type rules struct {
	f        *field
	previous int64
	started  bool
	seen     cellSet
	counts   []count
}

// count is a quota as it stands.
type count struct{ have, least, most int64 }

func (f *field) newRules(e *env, lo, hi int64) *rules {
	if f.order == unsorted && !f.distinct && len(f.quotas) == 0 {
		return nil
	}
	r := &rules{f: f, seen: cellSet{lo: lo, hi: hi}, counts: make([]count, len(f.quotas))}
	for i := range r.counts {
		r.counts[i].least, r.counts[i].most = f.quotas[i].bounds(e)
	}
	return r
}

// add returns the rule that the cell breaks, or "".
func (r *rules) add(cell int64) string {
	if r == nil {
		return ""
	}
	f, previous, started := r.f, r.previous, r.started
	r.previous, r.started = cell, true
	switch {
	case started && (f.order == ascending && cell < previous || f.order == descending && cell > previous):
		return fmt.Sprintf("%s must be sorted, but %s follows %s", f.title(), f.spell(cell), f.spell(previous))
	case f.distinct && (started && cell == previous || f.order == unsorted && !r.seen.add(cell)):
		return fmt.Sprintf("%s must have distinct values, but %s came before", f.title(), f.spell(cell))
	}
	if i := f.quotaOf(cell); i >= 0 {
		if r.counts[i].have++; r.counts[i].have > r.counts[i].most {
			return r.miscount(i, "at most", r.counts[i].most, "more")
		}
	}
	return ""
}

func (r *rules) finish() string {
	for i := 0; r != nil && i < len(r.counts); i++ {
		switch c := r.counts[i]; {
		case c.have < c.least:
			return r.miscount(i, "at least", c.least, fmt.Sprint(c.have))
		case c.have > c.most:
			return r.miscount(i, "at most", c.most, fmt.Sprint(c.have))
		}
	}
	return ""
}

func (r *rules) miscount(i int, relation string, want int64, have string) string {
	q := r.f.quotas[i]
	if q.least == q.most {
		relation = "exactly"
	}
	return fmt.Sprintf("%s must have %s %d of %s, but has %s", r.f.title(), relation, want, r.f.spell(q.cell), have)
}

// cellSet is a set of cells in lo..hi. It turns into a bit set once that is the smaller.
type cellSet struct {
	lo, hi int64
	few    map[int64]struct{}
	bits   []uint64
}

// add reports whether the cell is new.
func (s *cellSet) add(cell int64) bool {
	if words := distance(s.lo, s.hi)/64 + 1; s.bits == nil && words <= uint64(16+4*len(s.few)) {
		s.bits = make([]uint64, words)
		for old := range s.few {
			s.add(old)
		}
		s.few = nil
	}
	if s.bits != nil {
		at := distance(cell, s.lo)
		fresh := s.bits[at/64]>>(at%64)&1 == 0
		s.bits[at/64] |= 1 << (at % 64)
		return fresh
	}
	if s.few == nil {
		s.few = map[int64]struct{}{}
	}
	before := len(s.few)
	s.few[cell] = struct{}{}
	return len(s.few) > before
}
