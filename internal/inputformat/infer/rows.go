package infer

import (
	"fmt"
	"slices"
)

// maxCompared is the most passes among which a condition keeps a column distinct, as its cost is quadratic.
const maxCompared = 100

// analyseRows finds what holds from pass to pass of a repeat of one line.
func (d *draft) analyseRows(it, row *item) {
	if it.length.hi < 2 || row.count != nil {
		return
	}
	if row.choice {
		d.analyseTaggedRows(it, row)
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
		d.findDisjoint(it, columns[0], columns[1])
	}
	if it.graph == nil {
		it.distinct = d.addRule(textsDiffer(it.body.starts, rowText), "",
			"no two lines of "+fieldNames(row)+" are the same")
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

// findDisjoint recognises intervals that do not overlap.
func (d *draft) findDisjoint(it *item, from, to *field) {
	if !from.isInteger() || to.boundBy(from, false) == nil || from.distinct == nil {
		return
	}
	operator := ">"
	for lo, hi := range spans(it.body.starts) {
		// Intervals are disjoint if and only if their sorted starts and ends take turns.
		starts, ends := slices.Clone(from.values[lo:hi]), slices.Clone(to.values[lo:hi])
		slices.Sort(starts)
		slices.Sort(ends)
		for i := 1; i < len(starts); i++ {
			if starts[i] < ends[i-1] {
				return
			}
			if starts[i] == ends[i-1] {
				operator = ">="
			}
		}
	}
	condition := it.amongPasses(fmt.Sprintf("%[1]s %[2]s %[3]s[h] or %[1]s[h] %[2]s %[3]s", from.name, operator, to.name))
	if from.ascending != nil {
		condition = fmt.Sprintf("%[1]s == 0 or %[2]s %[3]s %[4]s[%[1]s-1]", it.index, from.name, operator, to.name)
	}
	d.require(from.line, condition, "", fmt.Sprintf("the intervals %s..%s do not overlap", from.name, to.name))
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
	d.require(row, condition, "", fmt.Sprintf("no two lines have the same %s and %s", x.name, y.name))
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
