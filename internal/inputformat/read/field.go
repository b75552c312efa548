package read

import (
	"fmt"
	"math"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// fieldReader reads one occurrence of a field.
type fieldReader struct {
	*reader
	f      *model.Field
	lo, hi int64
	// lowest and highest are the extremes of the cells so far.
	lowest, highest int64
}

func (r *reader) readField(f *model.Field) (*Item, error) {
	fr := fieldReader{reader: r, f: f, lowest: math.MaxInt64, highest: math.MinInt64}
	fr.lo, fr.hi = f.Bounds(&r.Env)
	if r.Failure != "" {
		return nil, r.evalError(f.Pos)
	}
	start := r.place()
	held := &r.Vars[f.Var.ID]
	if r.midLine {
		start.column++
	}
	r.starts[f.Var.ID] = start
	var err error
	if f.Depth == 0 {
		held.N, err = fr.cell()
	} else {
		err = fr.table(held, start)
	}
	if err != nil {
		return nil, err
	}
	r.tracker.note(&r.Env, f.Var.Bounds, fr.lowest, fr.highest)
	if f.Parents != nil {
		fr.lo = f.Parents.First // the shrinker must not turn a node into a root
	}
	return r.tree.addField(f, held, fr.lo, fr.hi), nil
}

func (r *fieldReader) table(held *model.Value, start place) error {
	least, most, err := r.extent(r.f.Cols)
	rows := int64(1)
	if err == nil && r.f.Rows != nil {
		rows, _, err = r.extent(r.f.Rows)
	}
	if err != nil {
		return err
	}
	rules := r.f.NewCellRules(&r.Env, r.lo, r.hi)
	if r.Failure != "" {
		return r.evalError(r.f.Pos)
	}
	held.Cells = held.Cells[:0]
	held.Cols = int(least)
	for ; err == nil && rows > 0; rows-- {
		err = r.row(held, rules, least, most)
		if err == nil && r.f.Rows != nil {
			err = r.endLine()
		}
	}
	if err != nil {
		return err
	}
	r.setExtent(r.f.Cols, int64(held.Cols), start)
	if broken := rules.Finish(); broken != "" {
		return start.violation("%s", broken)
	}
	r.tracker.noteQuotas(&r.Env, rules)
	return nil
}

func (r *fieldReader) row(held *model.Value, rules *model.CellRules, least, most int64) error {
	f := r.f
	keep := r.f.Var.KeepCells || r.tree != nil
	if f.Chars != nil && !r.separate() {
		return r.expected("a space and then " + f.DisplayName())
	}
	n := int64(0)
	for ; n < most && r.continues(n < least); n++ {
		at := r.place()
		if r.midLine && f.Chars == nil {
			at.column++
		}
		cell, err := r.cell()
		if err != nil {
			return err
		}
		if broken := rules.Add(cell); broken != "" {
			return at.violation("%s", broken)
		}
		if keep {
			held.Cells = append(held.Cells, cell)
		}
	}
	held.Cols = int(n)
	return r.checkRowEnd(n, least, most)
}

// continues reports whether another cell of the row follows.
func (r *fieldReader) continues(needed bool) bool {
	if end := r.f.Cols.End; end != nil {
		return r.listContinues(end)
	}
	c := r.peek()
	if r.f.Chars != nil {
		return c != eof && r.f.Chars[c] != 0
	}
	return c != '\n' && c != eof && (needed || c == ' ' || !r.midLine)
}

func (r *fieldReader) checkRowEnd(n, least, most int64) error {
	f := r.f
	next := r.peek()
	glued := f.Chars != nil && next > ' '
	if n >= least && !glued {
		return nil
	}
	noun := "values"
	subject := f.DisplayName()
	count := between(least, most)
	if f.Chars != nil {
		noun = "characters"
	}
	if f.Depth == 2 {
		subject = "a row of " + subject
	}
	if stated := f.Cols.String(); len(f.Cols.Vars()) > 0 {
		count += " (" + stated + ")"
	}
	switch {
	case glued && f.Chars[next] == 0:
		return r.place().violation("%s may hold only %q, but has %+q", f.DisplayName(), strings.Join(f.Symbols, ""),
			r.window()[:1])
	case glued:
		return r.place().violation("%s must have %s %s, but has more", subject, count, noun)
	case f.Depth == 1 && f.Rows != nil:
		return r.expected("a value of " + subject)
	}
	return r.place().violation("%s must have %s %s, but has %d before %s", subject, count, noun, n, r.found())
}

func (r *fieldReader) cell() (cell int64, err error) {
	if f := r.f; f.Chars != nil {
		cell = int64(f.Chars[r.buffer[r.next]] - 1)
		r.next++
	} else if cell, err = r.spacedCell(&f.Domain, f.DisplayName(), r.lo, r.hi); err != nil {
		return 0, err
	}
	if r.tracker != nil {
		r.lowest = min(r.lowest, cell)
		r.highest = max(r.highest, cell)
		r.tracker.noteSymbol(r.f, cell)
	}
	return cell, nil
}

// spacedCell reads a number or a word, with the space before it.
func (r *reader) spacedCell(d *model.Domain, name string, lo, hi int64) (int64, error) {
	if !r.separate() {
		return 0, r.expected("a space and then " + name)
	}
	token := r.token()
	if len(token) == 0 {
		return 0, r.expected(name)
	}
	if d.Symbols != nil {
		for i, word := range d.Symbols {
			if word == string(token) {
				r.next += len(token)
				return int64(i), nil
			}
		}
		return 0, r.place().violation("%s must be one of %.200s, but is %s", name, strings.Join(d.Symbols, ", "),
			r.found())
	}
	cell, flaw := parseNumber(d, token)
	switch {
	case flaw == outOfRange || flaw == "" && (cell < lo || cell > hi):
		return 0, r.place().violation("%s must be in %s, but is %.24s", name, describeRange(d, lo, hi), token)
	case flaw != "":
		return 0, r.place().violation("%s must %s, but is %s", name, flaw, r.found())
	}
	r.next += len(token)
	return cell, nil
}

// describeRange gives a range as it was written, and its value if that depends on the input.
func describeRange(d *model.Domain, lo, hi int64) string {
	worked := d.FormatCell(lo) + ".." + d.FormatCell(hi)
	switch {
	case d.Values.Lo == nil:
		return worked
	case len(d.Values.Vars()) == 0:
		return d.Values.String()
	}
	return fmt.Sprintf("%s (here %s)", d.Values, worked)
}
