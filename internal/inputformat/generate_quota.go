package inputformat

// plain is the first value from cell on, going round, that has no cap. It is cell if all have.
func (t *table) plain(cell int64) int64 {
	next := cell
	for range t.f.quotas {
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
	i := t.f.quotaOf(cell)
	return i >= 0 && t.f.quotas[i].most != nil
}

// wanted decides how often each counted value must occur. The implied
// condition of the field has made sure that the quotas fit.
func (t *table) wanted() []count {
	counts, spare := make([]count, len(t.f.quotas)), int64(len(t.cells))
	for i, q := range t.f.quotas {
		least, most := q.bounds(&t.env)
		if q.cell < t.lo || q.cell > t.hi {
			most = 0
		}
		counts[i] = count{least: max(least, 0), most: most}
		spare -= counts[i].least
	}
	// If every value is capped, the counts must use up the cells, which a second round sees to.
	for round := 0; round == 0 || round == 1 && t.capped(t.plain(t.lo)); round++ {
		for i, q := range t.f.quotas {
			extra := min(counts[i].most-counts[i].least, spare)
			if q.most == nil {
				continue
			}
			if round == 0 {
				extra = t.edge(0, extra)
			}
			counts[i].least, spare = counts[i].least+extra, spare-extra
		}
	}
	return counts
}

// meetQuotas clears away the capped values, and then places as many of each counted value as are wanted.
func (t *table) meetQuotas() {
	counts := t.wanted()
	for i, cell := range t.cells {
		if t.capped(cell) {
			t.cells[i] = t.plain(cell)
		}
		if q := t.f.quotaOf(t.cells[i]); q >= 0 {
			counts[q].have++
		}
	}
	needed := func(at int) bool {
		q := t.f.quotaOf(t.cells[at])
		return q >= 0 && counts[q].have <= counts[q].least
	}
	sweep := t.IntN(len(t.cells))
	for i, q := range t.f.quotas {
		for counts[i].have < counts[i].least {
			at := t.spot()
			for ; needed(at); at = sweep {
				sweep = (sweep + 1) % len(t.cells)
			}
			if old := t.f.quotaOf(t.cells[at]); old >= 0 {
				counts[old].have--
			}
			if t.cells[at] = q.cell; len(t.landmarks) < 4 {
				t.landmarks = append(t.landmarks, at)
			}
			counts[i].have++
		}
	}
}
