package infer

import (
	"hash/maphash"
	"slices"
)

// analyseList finds what holds along each list of f. it is the line or the repeat that gives the list its length.
func (d *draft) analyseList(f *field, it *item, offsets []int32) {
	if it.length.hi < 2 {
		return
	}
	f.distinct = d.addRule(f.isDistinct(offsets), f.name, "has no value twice")
	if f.kind != number {
		return
	}
	d.findOrder(f, offsets)
	if f.places == 0 && it.isCounted() {
		d.findParents(f, it, offsets)
	}
	if f.parents == nil && it.isCounted() && !it.optional {
		d.findTotal(f, it, offsets)
	}
}

func (d *draft) findOrder(f *field, offsets []int32) {
	if f.lo == f.hi {
		return
	}
	f.ascending = d.addRule(everySpan(f.values, offsets, slices.IsSorted), f.name, "is sorted from low to high")
	f.descending = d.addRule(f.ascending == nil && everySpan(f.values, offsets, isDescending), f.name,
		"is sorted from high to low")
}

func isDescending(values []int64) bool {
	for i := 1; i < len(values); i++ {
		if values[i] > values[i-1] {
			return false
		}
	}
	return true
}

func (f *field) isDistinct(offsets []int32) bool {
	if f.kind == number {
		return everySpan(f.values, offsets, allDiffer)
	}
	return textsDiffer(offsets, f.token)
}

// allDiffer looks at ever longer prefixes, so that it ends early on a long list with an early repetition.
func allDiffer(values []int64) bool {
	for n := 64; len(values) > 1; n *= 16 {
		prefix := slices.Clone(values[:min(n, len(values))])
		slices.Sort(prefix)
		if len(slices.Compact(prefix)) < len(prefix) {
			return false
		}
		if n >= len(values) {
			break
		}
	}
	return true
}

// textsDiffer reports whether the texts in each span differ. It compares 64-bit hashes.
func textsDiffer(offsets []int32, textOf func(i int) []byte) bool {
	seed := maphash.MakeSeed()
	var hashes []int64
	for lo, hi := range spans(offsets) {
		hashes = hashes[:0]
		for i := lo; i < hi; i++ {
			hashes = append(hashes, int64(maphash.Bytes(seed, textOf(i))))
		}
		if !allDiffer(hashes) {
			return false
		}
	}
	return true
}

// countDistinct counts the different values, up to a limit.
func countDistinct(values []int64, limit int) int {
	var seen []int64
	for _, v := range values {
		if len(seen) == limit {
			break
		}
		if !slices.Contains(seen, v) {
			seen = append(seen, v)
		}
	}
	return len(seen)
}
