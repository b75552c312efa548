package infer

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
)

// maxRefs is the most earlier values that are tried as counts.
const maxRefs = 10

// cursorSet has a bit for each cursor of a state.
type cursorSet uint64

const everyCursor = ^cursorSet(0)

func (s cursorSet) has(i int) bool { return s>>i&1 == 1 }

// option is a count, with its value at each cursor if it is stated or fixed.
type option struct {
	*count
	values []int
}

// counts lists the formulas over the values in scope.
func (st *state) counts() []option {
	refs := slices.DeleteFunc(slices.Clone(st.refs), func(r ref) bool {
		return slices.ContainsFunc(st.cursors, func(c cursor) bool { return c.value(r) < 0 })
	})
	if len(refs) > maxRefs {
		refs = slices.Delete(refs, maxRefs/2, len(refs)-maxRefs/2)
	}
	// The search spends much of its time here, so each value is parsed once, and the results share their memory.
	cursors := len(st.cursors)
	parsed := make([]int64, 0, len(refs)*cursors)
	for _, r := range refs {
		for i := range st.cursors {
			parsed = append(parsed, st.cursors[i].value(r))
		}
	}
	uses := formulaUses[len(refs)]
	options := make([]option, 0, len(uses))
	counts := make([]count, 0, len(uses))
	args := make([]ref, 0, 2*len(uses))
	values := make([]int, len(uses)*cursors)
	for _, use := range uses {
		results := values[len(options)*cursors:][:cursors]
		for i := range results {
			var operands [2]int64
			for k, at := range use.args {
				operands[k] = parsed[at*cursors+i]
			}
			results[i] = int(min(use.eval(operands[0], operands[1]), maxCount))
		}
		if slices.Min(results) < 0 {
			continue
		}
		for _, at := range use.args {
			args = append(args, refs[at])
		}
		counts = append(counts, count{formula: use.formula, refs: slices.Clip(args[len(args)-len(use.args):])})
		options = append(options, option{&counts[len(counts)-1], results})
	}
	return options
}

// formulaUse is a formula with its arguments, as indexes among the values in scope.
type formulaUse struct {
	*formula
	args []int
}

// formulaUses lists the uses for each number of values in scope.
var formulaUses = func() (all [maxRefs + 1][]formulaUse) {
	for refs := range all {
		for _, f := range formulas {
			for _, args := range argumentsOf(f, refs) {
				all[refs] = append(all[refs], formulaUse{f, args})
			}
		}
	}
	return all
}()

func argumentsOf(f *formula, refs int) (all [][]int) {
	if f.refs == 0 {
		return [][]int{nil}
	}
	for a := range refs {
		if f.refs == 1 {
			all = append(all, []int{a})
			continue
		}
		for b := a + 1; b < min(a+3, refs); b++ {
			all = append(all, []int{a, b})
		}
	}
	return all
}

// repeatCounts lists the counts that a repeat could have here.
func (s *searcher) repeatCounts(st *state, counts []option) (options []option) {
	for _, o := range counts {
		// Outside a repeat, a formula is of no use if a simpler one has the same values.
		isNeedless := st.outer == nil && o.formula.cost > oneLess.cost &&
			slices.ContainsFunc(options, func(other option) bool { return slices.Equal(o.values, other.values) })
		if !o.formula.indexed && !isNeedless {
			options = append(options, o)
		}
	}
	if run := st.shortestRun(); run >= 3 {
		options = append(options, option{&count{kind: fixed, fixed: run}, slices.Repeat([]int{run}, len(st.cursors))})
	}
	for _, sentinel := range s.sentinels {
		options = append(options, option{count: &count{kind: toSentinel, sentinel: sentinel}})
	}
	if st.outer == nil {
		options = append(options, option{count: &count{kind: unstated}})
	}
	return options
}

func (st *state) shortestRun() int {
	run := maxCount
	for _, c := range st.cursors {
		if c.atEnd() {
			return 0
		}
		run = min(run, int(c.doc.runs[c.at]))
	}
	return run
}

// active returns the cursors at which a repeat with this count has a first pass.
func (o option) active(st *state) (set cursorSet) {
	for i := range st.cursors {
		c := &st.cursors[i]
		if o.values != nil && o.values[i] > len(c.doc.lines)+maxBlankPasses {
			return 0
		}
		if !c.endsRepeat(o.count, o.values != nil && o.values[i] == 0) {
			set |= 1 << i
		}
	}
	return set
}

func (n *count) mayRepeatBlock() bool {
	return n.kind == unstated || n.kind == toSentinel || n.formula == plain
}

// usualSentinel matches the lines that are taken for a closing line on little evidence.
var usualSentinel = lazyregexp.New(`^(?i:(0|-1|0\.0+)( 0| -1| 0\.0+)*|-9+|[#*.$=-]+|end|quit|exit|stop|done|q)$`)

// sentinelsOf lists the lines that could close a repeat. Every test holds them.
func sentinelsOf(docs []*doc) (sentinels []string) {
	first := docs[0]
	for i := len(first.lines) - 1; i >= max(0, len(first.lines)-200) && len(sentinels) < 3; i-- {
		text := string(first.line(i))
		endsAll := len(docs) >= 4 && !slices.ContainsFunc(docs, func(d *doc) bool {
			return len(d.lines) == 0 || string(d.line(len(d.lines)-1)) != text
		})
		if !endsAll && !usualSentinel.MatchString(text) || !isSentinel(text) || slices.Contains(sentinels, text) {
			continue
		}
		if !slices.ContainsFunc(docs, func(d *doc) bool { return !d.hasLine(text) }) {
			sentinels = append(sentinels, text)
		}
	}
	return sentinels
}

func (d *doc) hasLine(text string) bool {
	for i := len(d.lines) - 1; i >= 0; i-- {
		if string(d.line(i)) == text {
			return true
		}
	}
	return false
}

// lines lists the kinds of line that could stand at the active cursors. repeated says that the line is to be the
// whole body of a repeat.
func (st *state) lines(counts []option, active cursorSet, repeated bool) (nodes []*node) {
	widths := make([]int, len(st.cursors))
	least, most := maxCount, 0
	for i, c := range st.cursors {
		if widths[i] = c.doc.width(c.at); active.has(i) {
			least, most = min(least, widths[i]), max(most, widths[i])
		}
	}
	if least == most && most <= maxScalars && (most > 0 || !repeated) {
		nodes = append(nodes, &node{head: most})
	}
	if least == most && most > maxScalars/2 {
		nodes = append(nodes, &node{count: &count{kind: fixed, fixed: most}})
	}
	// Only here are all the lines that the node must match in view.
	allInView := !repeated && st.outer == nil
	for _, o := range counts {
		if repeated || !o.formula.indexed {
			nodes = append(nodes, o.lists(widths, active, least == most && allInView)...)
		}
	}
	nodes = append(nodes, st.selfCounted(active, least)...)
	if least != most || !allInView {
		nodes = append(nodes, unevenLines(least)...)
	}
	for _, n := range nodes {
		n.slot = st.slots
	}
	return nodes
}

// lists returns the lines with a list of this count that have the given widths. even says that the width never
// changes, so that single values beside the list would be a coincidence.
func (o option) lists(widths []int, active cursorSet, even bool) (nodes []*node) {
	fits := func(extra int, optional bool) bool {
		for i, width := range widths {
			if active.has(i) && width != o.values[i]+extra && (!optional || o.values[i] != 0) {
				return false
			}
		}
		return true
	}
	switch {
	case fits(0, false):
		nodes = append(nodes, &node{count: o.count})
	case even || o.formula != plain:
	case fits(1, false):
		nodes = append(nodes, &node{head: 1, count: o.count}, &node{tail: 1, count: o.count})
	case fits(2, false):
		nodes = append(nodes, &node{head: 2, count: o.count})
	}
	if o.formula.cost <= oneLess.cost && slices.Contains(o.values, 0) && fits(0, true) {
		nodes = append(nodes, &node{count: o.count, optional: true})
	}
	return nodes
}

// selfCounted returns the lines that state the length of their own list.
func (st *state) selfCounted(active cursorSet, leastWidth int) (nodes []*node) {
	const maxHead = 4
	for position := range min(leastWidth, maxHead) {
		for _, f := range []*formula{plain, twice} {
			n := &count{formula: f, refs: []ref{{st.slots, position}}}
			singles := st.valuesBeside(n, active)
			if singles > position && singles <= maxHead {
				nodes = append(nodes, &node{head: singles, count: n})
			}
			if singles == position+2 {
				nodes = append(nodes, &node{head: singles - 1, count: n, tail: 1})
			}
		}
	}
	return nodes
}

// valuesBeside returns how many tokens are not in the list, if that is the same at each active cursor, or else -1.
func (st *state) valuesBeside(n *count, active cursorSet) int {
	singles := -1
	for i, c := range st.cursors {
		if !active.has(i) {
			continue
		}
		c.scope[st.slots] = int32(c.at)
		listed := c.eval(n, 0)
		rest := c.doc.width(c.at) - listed
		if listed < 0 || rest < 0 || singles >= 0 && rest != singles {
			return -1
		}
		singles = rest
	}
	return singles
}

// unevenLines returns the lines whose width no count gives.
func unevenLines(leastWidth int) (nodes []*node) {
	for head := range min(leastWidth, 2) + 1 {
		if head > 0 {
			nodes = append(nodes, &node{head: head, choice: true})
		}
		if head < 2 {
			nodes = append(nodes, &node{head: head, count: &count{kind: unstated}})
		}
	}
	if leastWidth > 0 {
		nodes = append(nodes, &node{count: &count{kind: unstated}, tail: 1})
	}
	return nodes
}
