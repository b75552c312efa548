package infer

import (
	"fmt"
	"slices"
)

// A tag is the first value of a row, if it says what kind of row this is, as in the queries "1 i v" and "2 l r".

// maxTags is the most kinds that rows of one width are split into.
const maxTags = 4

// tagFields returns the fields that look like tags, but that the layout reads as plain values.
func (d *draft) tagFields() (tags []*field) {
	for _, it := range d.items {
		if it.body != nil && it.hasTaggedRows() {
			tags = append(tags, it.row().fields[0])
		}
	}
	return tags
}

func (it *item) hasTaggedRows() bool {
	row := it.row()
	if row == nil || !row.isPlainLine() || row.head < 2 || it.outline != nil {
		return false
	}
	// Edges come straight after the sizes or reach every node. Queries follow the data that they ask about.
	if it.graph != nil && (it.graph.connected.holds() || row.head == 2 || slices.Index(it.in.items, it) < 2) {
		return false
	}
	tag := row.fields[0]
	words, all := tag.distinctWords(maxTags)
	if !all || len(words) < 2 || tag.isMixed || tag.isDistinct(it.body.starts) {
		return false
	}
	// Splitting loses what holds down a column. With this many rows, that is no coincidence.
	const manyRows = 8
	if it.length.hi >= manyRows && slices.ContainsFunc(row.fields, func(f *field) bool {
		return f.distinct != nil || f.ascending != nil || f.descending != nil
	}) {
		return false
	}
	if tag.kind != number {
		return true
	}
	return tag.isInteger() && tag.lo >= 0 && tag.hi <= 3 && (row.head > 2 || len(tag.values) >= 2*len(words))
}

// splitByTags returns a draft in which each of the tags has its own bounds, or d if that does not work.
func (d *draft) splitByTags(tags []*field, docs []*doc) *draft {
	if len(tags) == 0 {
		return d
	}
	split, err := layout{nodes: d.root.nodesSplitBy(tags)}.draft(docs)
	if err != nil {
		return d
	}
	return split
}

func (b *block) nodesSplitBy(tags []*field) (nodes []*node) {
	for _, it := range b.items {
		n := *it.node
		switch {
		case it.body != nil:
			n.body = it.body.nodesSplitBy(tags)
		case len(it.fields) > 0 && slices.Contains(tags, it.fields[0]):
			n = node{head: 1, choice: true, slot: n.slot}
		}
		nodes = append(nodes, &n)
	}
	return nodes
}

// analyseTaggedRows finds what holds across the kinds of row in a repeat.
func (d *draft) analyseTaggedRows(it, row *item) {
	width := len(row.arms[0].items[0].fields)
	if !slices.ContainsFunc(row.arms, func(arm *block) bool { return len(arm.items[0].fields) != width }) {
		d.keepPlainReading(it, row)
		return
	}
	for _, add := range row.arms {
		for _, remove := range row.arms {
			if len(add.items[0].fields) > 0 && len(remove.items[0].fields) == 0 {
				d.findStack(it, row, add, remove)
			}
		}
	}
}

// keepPlainReading keeps what would hold if the tag were an ordinary value, such as the start of an interval.
func (d *draft) keepPlainReading(it, row *item) {
	tag := row.fields[0]
	it.distinct = d.addRule(textsDiffer(it.body.starts, func(i int) []byte { return lineAt(d.source, tag.tokens[i]) }),
		"", "no two of the repeated lines are the same")
	var seconds []*field
	var tags []int64
	gap := int64(1)
	for _, arm := range row.arms {
		n, _, isNumber := parseNumber([]byte(arm.key))
		fields := arm.items[0].fields
		if !isNumber || len(fields) == 0 || !fields[0].isInteger() || fields[0].lo < n {
			return
		}
		seconds = append(seconds, fields[0])
		tags = append(tags, n)
		gap = min(gap, fields[0].lo-n)
	}
	for i, f := range seconds {
		f.leastGuess = tags[i] + gap
	}
}

// findStack recognises rows that remove what others have added, as "pop" and "push x" do, and rows that come only
// while something is left.
func (d *draft) findStack(it, row *item, add, remove *block) {
	tag := row.fields[row.head-1]
	seenEmpty := map[string]bool{}
	for lo, hi := range spans(it.body.starts) {
		depth := 0
		for i := lo; i < hi; i++ {
			switch word := tag.token(i); {
			case string(word) == add.key:
				depth++
			case string(word) == remove.key && depth == 0:
				return
			case string(word) == remove.key:
				depth--
			case depth == 0:
				seenEmpty[string(word)] = true
			}
		}
	}
	depth := fmt.Sprintf("sum(if(%[1]s == %[2]s, 1, 0)) - sum(if(%[1]s == %[3]s, 1, 0))",
		tag.name, textLiteral(add.key), textLiteral(remove.key))
	claim := func(arm *block) string {
		return fmt.Sprintf("before each %q there are more %q lines than %q lines", arm.key, add.key, remove.key)
	}
	d.require(row, depth+" >= 0", "", claim(remove))
	for _, arm := range row.arms {
		if arm != remove && len(arm.items[0].fields) == 0 && !seenEmpty[arm.key] {
			d.require(row, fmt.Sprintf("%s != %s or %s > 0", tag.name, textLiteral(arm.key), depth), "", claim(arm))
		}
	}
}
