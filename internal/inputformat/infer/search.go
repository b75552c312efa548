package infer

import (
	"container/heap"
	"math"
	"slices"
	"sort"
)

// Limits on one search.
const (
	maxExpansions = 2500
	maxWork       = 4_000_000
	maxFound      = 60
	// costMargin is how far the search goes on past the first layout that it finds.
	costMargin = 5
	// maxDepth is how deep repeats of several items nest.
	maxDepth = 2
)

// The search starts with a few small tests as its evidence, and adds each test that its best layout does not fit.
const (
	maxEvidence   = 24
	evidenceBytes = 24 << 10
	maxRounds     = 6
)

// fittingLayouts returns layouts that fit every test, the best first.
func fittingLayouts(docs []*doc) []layout {
	evidence := pickEvidence(docs)
	for range maxRounds {
		layouts := rank(search(evidence), evidence)
		if len(layouts) == 0 {
			return nil
		}
		misfit := layouts[0].firstMisfit(docs)
		if misfit == nil {
			return layouts
		}
		evidence = append(evidence, misfit)
	}
	return nil
}

// pickEvidence takes the smallest tests, and some that are a little larger, where coincidences are rarer.
func pickEvidence(docs []*doc) (evidence []*doc) {
	total := 0
	for i := 0; i < len(docs) && len(evidence) < maxEvidence; i += 1 + i/8 {
		total += docs[i].size
		if total > evidenceBytes && i >= 2 {
			break
		}
		evidence = append(evidence, docs[i])
	}
	return evidence
}

func (l layout) firstMisfit(docs []*doc) *doc {
	var m matcher
	for _, d := range docs {
		if _, ok := m.whole(l.nodes, d, nil); !ok {
			return d
		}
	}
	return nil
}

// state is the start of a layout, and where it has got to in each test.
type state struct {
	// cost guides the search, and is low while each step is a likely one. serial breaks ties.
	cost   float64
	serial int
	// nodes are those of the innermost open block.
	nodes   []*node
	cursors []cursor
	// slots counts the lines in scope, and refs are their values.
	slots int
	refs  []ref
	// options, unless nil, are the counts over refs.
	options []option
	// Inside a repeat, the cursors are in its first pass, and outer is the state just before it.
	outer  *state
	repeat *count
	depth  int
}

type queue []*state

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q queue) Less(i, j int) bool {
	return q[i].cost < q[j].cost || q[i].cost == q[j].cost && q[i].serial < q[j].serial
}
func (q *queue) Push(s any) { *q = append(*q, s.(*state)) }
func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// searcher extends the cheapest state by each node that matches in all tests at once. It guesses the body of a
// repeat from the first pass, and tries it on the other passes when it closes the repeat.
type searcher struct {
	matcher
	queue, complete queue
	// limit is the cost past which a state is of no interest.
	limit     float64
	pushed    int
	sentinels []string
	scratch   []cursor
}

// search returns layouts that fit the tests.
func search(docs []*doc) (found [][]*node) {
	s := &searcher{sentinels: sentinelsOf(docs), limit: math.Inf(1)}
	start := &state{}
	for _, d := range docs {
		if d.runs == nil {
			d.countRuns()
		}
		start.cursors = append(start.cursors, cursor{doc: d})
	}
	s.push(start)
	for i := 0; i < maxExpansions && len(s.queue) > 0 && s.work < maxWork; i++ {
		st := heap.Pop(&s.queue).(*state)
		if st.cost > s.limit {
			break
		}
		s.expand(st)
	}
	sort.Sort(s.complete)
	for _, st := range s.complete[:min(len(s.complete), maxFound)] {
		found = append(found, st.nodes)
	}
	return found
}

func (st *state) atEnd() bool {
	return !slices.ContainsFunc(st.cursors, func(c cursor) bool { return !c.atEnd() })
}

func (s *searcher) push(st *state) {
	// A state costs about as much time and memory as visiting this many lines.
	s.work += 100 + 8*len(st.cursors)
	s.pushed++
	st.serial = s.pushed
	switch {
	case st.cost > s.limit:
	case st.outer == nil && st.atEnd():
		s.complete = append(s.complete, st)
		s.limit = min(s.limit, st.cost+costMargin)
	default:
		heap.Push(&s.queue, st)
		if st.outer != nil && len(st.nodes) > 1 {
			s.close(st)
		}
	}
}

func (s *searcher) expand(st *state) {
	if st.slots == maxSlots || len(st.nodes) == maxSlots {
		return
	}
	if st.options == nil {
		st.options = st.counts()
		s.work += len(st.options) * (20 + len(st.cursors))
	}
	counts := st.options
	s.work += len(counts) * len(st.cursors)
	for _, n := range st.lines(counts, everyCursor, false) {
		s.extend(st, n, st.cost+st.lineCost(n))
	}
	if st.outer != nil && len(st.nodes) == 0 {
		return
	}
	bodies := map[cursorSet][]*node{}
	for _, passes := range s.repeatCounts(st, counts) {
		active := passes.active(st)
		if active == 0 || st.cost+passes.cost() > s.limit {
			continue
		}
		if _, ok := bodies[active]; !ok {
			bodies[active] = st.lines(counts, active, true)
		}
		cost := st.cost + passes.cost()
		for _, n := range bodies[active] {
			s.extend(st, &node{count: passes.count, body: []*node{n}}, cost+n.bodyCost())
		}
		if st.depth < maxDepth && passes.mayRepeatBlock() {
			s.open(st, passes.count, active, cost+0.8)
		}
	}
}

// extend queues st with n added, if n matches at every cursor.
func (s *searcher) extend(st *state, n *node, cost float64) {
	if cost > s.limit {
		return
	}
	clear(s.widths)
	s.scratch = s.scratch[:0]
	for _, c := range st.cursors {
		s.scratch = append(s.scratch, c)
		if !s.node(n, &s.scratch[len(s.scratch)-1], 0, nil) {
			return
		}
	}
	next := *st
	next.cost = cost
	next.nodes = append(slices.Clip(st.nodes), n)
	next.cursors = slices.Clone(s.scratch)
	switch {
	case n.body == nil:
		next.slots++
		next.options = nil
		for position := range n.head {
			next.refs = append(slices.Clip(next.refs), ref{n.slot, position})
		}
	case len(n.body) == 1 && n.count.formula == oneLess && n.body[0].head == 2:
		// The edges of a tree are often followed by pairs of nodes.
	case len(n.body) == 1 && next.isInsideRun():
		// A test of several cases is the exception: the next case may well start with such a line.
		next.cost += 1.5 - 0.5*float64(st.depth)
	case len(n.body) == 1 && n.count.kind == stated && next.advance(st) < 2:
		next.cost++
	}
	s.push(&next)
}

// advance is the most lines that any test has moved on since an earlier state.
func (st *state) advance(earlier *state) (most int) {
	for i, c := range st.cursors {
		most = max(most, c.at-earlier.cursors[i].at)
	}
	return most
}

// isInsideRun reports whether some test goes on with lines like the last one, which is an odd place for a repeat to
// end.
func (st *state) isInsideRun() bool {
	return slices.ContainsFunc(st.cursors, func(c cursor) bool {
		return !c.atEnd() && c.at > 0 && c.doc.width(c.at) == c.doc.width(c.at-1)
	})
}

func (s *searcher) open(st *state, passes *count, active cursorSet, cost float64) {
	inner := &state{cost: cost, slots: st.slots, refs: st.refs, outer: st, repeat: passes, depth: st.depth + 1}
	for i, c := range st.cursors {
		if active.has(i) {
			inner.cursors = append(inner.cursors, c)
		}
	}
	s.push(inner)
}

func (s *searcher) close(st *state) {
	last := len(st.nodes) - 1
	if end := st.nodes[last]; end.isPlainLine() && end.head == 0 && st.repeat.kind != toSentinel {
		s.extend(st.outer, &node{count: st.repeat, body: st.nodes[:last], separated: true}, st.cost)
		return
	}
	s.extend(st.outer, &node{count: st.repeat, body: st.nodes}, st.cost)
}

func (st *state) lineCost(n *node) float64 {
	if len(st.nodes) > 0 && n.isPlainLine() {
		if last := st.nodes[len(st.nodes)-1]; last.isPlainLine() && last.head == n.head {
			return 0.8
		}
	}
	// Two or three values are more often single ones, unless their number varies.
	if n.count != nil && !slices.ContainsFunc(st.cursors, func(c cursor) bool {
		width := c.doc.width(c.at)
		return width > 3 || width != st.cursors[0].doc.width(st.cursors[0].at)
	}) {
		return n.searchCost() + 0.8
	}
	return n.searchCost()
}

// bodyCost is for a line that is the whole body of a repeat. Most such lines are plain.
func (n *node) bodyCost() float64 {
	if n.count != nil {
		return n.searchCost() + 0.4
	}
	return n.searchCost()
}

func (n *node) searchCost() float64 {
	switch {
	case n.choice:
		return 0.5 + float64(n.head)
	case n.count == nil:
		return 0.3
	case n.optional:
		return 1 + n.count.cost()
	}
	return 0.2 + n.count.cost() + 0.2*float64(n.head) + float64(n.tail)
}

func (n *count) cost() float64 {
	switch n.kind {
	case stated:
		return n.formula.cost
	case toSentinel:
		return 1.5
	case fixed:
		return 2.5
	}
	return 3.5
}
