package infer

import "slices"

// A length that the input does not state fits almost anything. This file tells real ones from those that hide a
// structure, from which a format would make illegal inputs.

// isVague reports whether the layout leans on more than one part that would fit almost any lines.
func (d *draft) isVague() bool {
	vague := 0
	for _, it := range d.items {
		if it.count != nil && it.count.kind == unstated && (it.body != nil || it.in.parent != nil) ||
			it.choice && !it.keysRecur() && it.fields[it.head-1].isDigits() {
			vague++
		}
	}
	return vague > 1 && len(d.items) > 2
}

func (d *draft) unstatedListCost(it *item) float64 {
	list := it.fields[it.head]
	switch repeat := it.in.owner; {
	case it.length.lo == it.length.hi, it.hasHiddenCount():
		return implausible
	case repeat == nil:
		return 0
	case list.kind != number && !list.isProse(), it.startsWithKey():
		return implausible
	case repeat.count.kind == stated || repeat.count.kind == fixed:
		return 1
	case len(d.items) > 2 || list.kind == number && it.startsAlike():
		// Any text at all is lines of any length up to the end.
		return implausible
	}
	return 3
}

// startsAlike reports whether the first line has the same width in every test, as a header does.
func (it *item) startsAlike() bool {
	widths := map[int64]bool{}
	for lo, hi := range spans(it.in.starts) {
		if lo < hi {
			widths[it.length.values[lo]] = true
		}
	}
	return len(widths) < 2
}

// hasHiddenCount reports whether a length that seems unstated rises and falls with an earlier value, or with the
// first value that it covers.
func (it *item) hasHiddenCount() bool {
	lengths := it.length.values
	if countDistinct(lengths, 2) == 2 && it.isNearSum() {
		return true
	}
	if countDistinct(lengths, 5) < 5 {
		return false
	}
	for _, f := range it.scope {
		if f.in == it.in && f.kind == number && riseTogether(f.values, lengths) {
			return true
		}
	}
	if it.body == nil || it.length.lo == 0 {
		return false
	}
	for _, f := range it.body.items[0].fields {
		if f.kind != number || f.list != nil {
			continue
		}
		var firsts []int64
		for lo := range spans(it.body.starts) {
			firsts = append(firsts, f.values[lo])
		}
		if countDistinct(lengths, 8) == 8 && riseTogether(firsts, lengths) {
			return true
		}
	}
	return false
}

// isNearSum reports whether the length always differs by the same small number from the sum of two earlier values.
func (it *item) isNearSum() bool {
	earlier := slices.DeleteFunc(slices.Clone(it.scope[:min(len(it.scope), maxScope)]), func(f *field) bool {
		return f.in != it.in || !f.isInteger()
	})
	for i, a := range earlier {
		for _, b := range earlier[:i] {
			rest := it.length.values[0] - a.values[0] - b.values[0]
			isNear := max(rest, -rest) <= 3
			for k := 1; isNear && k < len(a.values); k++ {
				isNear = it.length.values[k]-a.values[k]-b.values[k] == rest
			}
			if isNear {
				return true
			}
		}
	}
	return false
}

// riseTogether reports whether b is a function of a that never falls.
func riseTogether(a, b []int64) bool {
	n := min(len(a), 200)
	for i := range n {
		for j := range n {
			if a[i] <= a[j] && b[i] > b[j] {
				return false
			}
		}
	}
	return true
}

// endsWithMark reports whether a list of unstated length is closed by a fixed value that it never holds.
func (it *item) endsWithMark() bool {
	if it.count.kind != unstated || it.tail == 0 {
		return false
	}
	list, last := it.fields[it.head], it.fields[it.head+1]
	return last.isInteger() && last.lo == last.hi && list.kind == number && !slices.Contains(list.values, last.lo)
}

// startsWithKey reports whether lines of unstated length look like queries of a few kinds.
func (it *item) startsWithKey() bool {
	first := it.fields[0]
	offsets := first.offsets(it.in)
	keys := map[string]bool{}
	for lo, hi := range spans(offsets) {
		if lo == hi {
			return false
		}
		if keys[string(first.token(lo))] = true; len(keys) > 4 {
			return false
		}
	}
	return it.in.size >= 3*len(keys) && slices.ContainsFunc(it.fields, func(f *field) bool {
		return f.kind == number && countDistinct(f.values, 8) == 8
	})
}
