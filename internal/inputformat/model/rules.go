package model

import (
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/polygon"
)

// CellRules checks order, distinctness, quotas and shape, a cell at a time. It is nil for a field with none.
type CellRules struct {
	Field    *Field
	previous int64
	started  bool
	seen     CellSet
	Counts   []CellCount
	// cells are kept only if the field has a shape.
	cells []int64
}

// CellCount is how often a value has occurred, with the limits of its quota.
type CellCount struct{ Have, Least, Most int64 }

// NewCellRules starts checking one occurrence of the field, whose cells lie in lo..hi.
func (f *Field) NewCellRules(e *Env, lo, hi int64) *CellRules {
	if f.Order == Unsorted && !f.Distinct && len(f.Quotas) == 0 && !f.HasShape() {
		return nil
	}
	r := &CellRules{Field: f, seen: CellSet{Lo: lo, Hi: hi}, Counts: make([]CellCount, len(f.Quotas))}
	for i := range r.Counts {
		r.Counts[i].Least, r.Counts[i].Most = f.Quotas[i].Limits(e)
	}
	return r
}

// Add returns the rule that the cell breaks, or "".
func (r *CellRules) Add(cell int64) string {
	if r == nil {
		return ""
	}
	f := r.Field
	if f.HasShape() {
		r.cells = append(r.cells, cell)
	}
	previous := r.previous
	started := r.started
	r.previous = cell
	r.started = true
	switch {
	case started && (f.Order == Ascending && cell < previous || f.Order == Descending && cell > previous):
		return fmt.Sprintf("%s must be sorted, but %s follows %s", f.DisplayName(), f.FormatCell(cell),
			f.FormatCell(previous))
	case f.Distinct && (started && cell == previous || f.Order == Unsorted && !r.seen.Add(cell)):
		return fmt.Sprintf("%s must have distinct values, but %s came before", f.DisplayName(), f.FormatCell(cell))
	}
	if i := f.QuotaOf(cell); i >= 0 {
		r.Counts[i].Have++
		if r.Counts[i].Have > r.Counts[i].Most {
			return r.miscount(i, "at most", r.Counts[i].Most, "more")
		}
	}
	return ""
}

// Finish returns the rule that is broken once all cells have been added, or "".
func (r *CellRules) Finish() string {
	if r == nil {
		return ""
	}
	if broken := r.checkShape(); broken != "" {
		return r.Field.DisplayName() + " must " + broken
	}
	for i, c := range r.Counts {
		switch {
		case c.Have < c.Least:
			return r.miscount(i, "at least", c.Least, fmt.Sprint(c.Have))
		case c.Have > c.Most:
			return r.miscount(i, "at most", c.Most, fmt.Sprint(c.Have))
		}
	}
	return ""
}

func (r *CellRules) checkShape() string {
	switch f := r.Field; {
	case f.Parents != nil:
		return f.Parents.Check(r.cells)
	case f.Polygon != nil:
		return f.Polygon.Check(polygon.Points(r.cells))
	}
	return ""
}

func (r *CellRules) miscount(i int, relation string, want int64, have string) string {
	q := r.Field.Quotas[i]
	if q.Least == q.Most {
		relation = "exactly"
	}
	return fmt.Sprintf("%s must have %s %d of %s, but has %s", r.Field.DisplayName(), relation, want,
		r.Field.FormatCell(q.Cell), have)
}
