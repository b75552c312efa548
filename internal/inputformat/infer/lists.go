package infer

import (
	"fmt"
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
	f.ascending = d.addRule(everySpan(f.values, offsets, slices.IsSorted), f.name, "is sorted")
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

// maxCompared is the most passes among which a condition keeps a column distinct, as its cost is quadratic.
const maxCompared = 100

// analyseRows finds what holds from pass to pass of a repeat of one line.
func (d *draft) analyseRows(it, row *item) {
	if it.length.hi < 2 || row.choice || row.count != nil {
		return
	}
	first := row.fields[0]
	rowText := func(i int) []byte {
		last := row.fields[len(row.fields)-1]
		return d.source[first.tokens[i] : int(last.tokens[i])+len(last.token(i))]
	}
	columns := row.fields
	if it.graph != nil {
		columns = nil
	}
	for _, f := range columns {
		if f.kind == number {
			d.findOrder(f, it.body.starts)
		}
		if len(row.fields) > 1 && f.isDistinct(it.body.starts) {
			d.keepDistinct(f)
		}
	}
	if len(columns) > 1 {
		d.findChain(it, columns[0], columns[1])
	}
	if it.graph == nil {
		it.distinct = d.addRule(textsDiffer(it.body.starts, rowText), "", "no line of "+fieldNames(row)+" comes twice")
	}
	if it.graph == nil && it.distinct != nil && len(row.fields) > 2 && first.distinct == nil &&
		row.fields[1].distinct == nil {
		d.findDistinctPairs(it, row)
	}
}

// keepDistinct makes a column distinct. A condition can compare words, but not strings, with those of earlier passes.
func (d *draft) keepDistinct(f *field) {
	if f.kind == text && f.onlySeen != nil {
		f.onlySeen.on = true
	}
	if f.isString() {
		d.noteLost(f.name + " has no value twice")
		return
	}
	f.distinct = d.addRule(true, f.name, "has no value twice")
}

// findChain recognises intervals that follow one another.
func (d *draft) findChain(it *item, from, to *field) {
	if from.ascending == nil || !from.isInteger() || to.boundBy(from, false) == nil {
		return
	}
	operator := ">"
	for lo, hi := range spans(it.body.starts) {
		for i := lo + 1; i < hi; i++ {
			if from.values[i] < to.values[i-1] {
				return
			}
			if from.values[i] == to.values[i-1] {
				operator = ">="
			}
		}
	}
	condition := fmt.Sprintf("%[1]s == 0 or %[2]s %[3]s %[4]s[%[1]s-1]", it.index, from.name, operator, to.name)
	d.require(from.line, condition, "", fmt.Sprintf("each %s..%s starts after the one before", from.name, to.name))
}

// findDistinctPairs recognises points that differ, when more values follow each.
func (d *draft) findDistinctPairs(it, row *item) {
	x, y := row.fields[0], row.fields[1]
	if x.kind != number || y.kind != number || !textsDiffer(it.body.starts, func(i int) []byte {
		return d.source[x.tokens[i]:row.fields[2].tokens[i]]
	}) {
		return
	}
	condition := it.amongPasses(fmt.Sprintf("%[1]s[h] != %[1]s or %[2]s[h] != %[2]s", x.name, y.name))
	d.require(row, condition, "", fmt.Sprintf("no pair %s %s comes twice", x.name, y.name))
}

// amongPasses writes a condition that holds for each earlier pass h, in repeats that are short enough.
func (it *item) amongPasses(condition string) string {
	all := fmt.Sprintf("all(h, 0..%s-1, %s)", it.index, condition)
	if it.count.kind == fixed && it.count.fixed <= maxCompared {
		return all
	}
	if it.isCounted() {
		return fmt.Sprintf("%s > %d or %s", it.countText(), maxCompared, all)
	}
	return fmt.Sprintf("%s > %d or %s", it.index, maxCompared, all)
}

func fieldNames(row *item) (names string) {
	for _, f := range row.fields {
		names += " " + f.name
	}
	return names[1:]
}
