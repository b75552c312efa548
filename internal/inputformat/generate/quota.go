package generate

import (
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// uncappedFrom returns the first value from cell on, wrapping round, that has no upper quota. It returns cell if
// all have one.
func (t *table) uncappedFrom(cell int64) int64 {
	next := cell
	for range t.f.Quotas {
		if !t.capped(next) {
			break
		}
		if next == t.hi {
			next = t.lo
		} else {
			next++
		}
	}
	if t.capped(next) {
		return cell
	}
	return next
}

func (t *table) capped(cell int64) bool {
	i := t.f.QuotaOf(cell)
	return i >= 0 && t.f.Quotas[i].Most != nil
}

// wanted decides how often each counted value must occur. The implied
// condition of the field has made sure that the quotas fit.
func (t *table) wanted() []model.CellCount {
	counts := make([]model.CellCount, len(t.f.Quotas))
	spare := int64(len(t.cells))
	for i, q := range t.f.Quotas {
		least, most := q.Limits(&t.Env)
		if q.Cell < t.lo || q.Cell > t.hi {
			most = 0
		}
		counts[i] = model.CellCount{Least: max(least, 0), Most: most}
		spare -= counts[i].Least
	}
	// If every value is capped, the counts must use up the cells, which a second round sees to.
	for round := 0; round == 0 || round == 1 && t.capped(t.uncappedFrom(t.lo)); round++ {
		for i, q := range t.f.Quotas {
			extra := min(counts[i].Most-counts[i].Least, spare)
			if q.Most == nil {
				continue
			}
			if round == 0 {
				extra = t.edge(0, extra)
			}
			counts[i].Least += extra
			spare -= extra
		}
	}
	return counts
}

// meetQuotas clears away the capped values, and then places as many of each counted value as are wanted.
func (t *table) meetQuotas() {
	counts := t.wanted()
	for i, cell := range t.cells {
		if t.capped(cell) {
			t.cells[i] = t.uncappedFrom(cell)
		}
		if q := t.f.QuotaOf(t.cells[i]); q >= 0 {
			counts[q].Have++
		}
	}
	needed := func(at int) bool {
		q := t.f.QuotaOf(t.cells[at])
		return q >= 0 && counts[q].Have <= counts[q].Least
	}
	sweep := t.IntN(len(t.cells))
	for i, q := range t.f.Quotas {
		for counts[i].Have < counts[i].Least {
			at := t.pickCell()
			for ; needed(at); at = sweep {
				sweep = (sweep + 1) % len(t.cells)
			}
			if old := t.f.QuotaOf(t.cells[at]); old >= 0 {
				counts[old].Have--
			}
			t.cells[at] = q.Cell
			if len(t.landmarks) < 4 {
				t.landmarks = append(t.landmarks, at)
			}
			counts[i].Have++
		}
	}
}
