package infer

// cursor is a place in a test, and the lines that are in scope there.
type cursor struct {
	doc *doc
	at  int
	// scope holds the line that each slot matched last.
	scope [maxSlots]int32
}

func (c *cursor) atEnd() bool { return c.at >= len(c.doc.lines) }

// value returns the count that r names, or -1 if the token there is none.
func (c *cursor) value(r ref) int64 {
	n, places, ok := parseNumber(c.doc.token(int(c.scope[r.slot]), r.position))
	if !ok || places > 0 || n < 0 || n > maxCount {
		return -1
	}
	return n
}

// eval returns a stated or fixed count in the given pass. It is negative if there is none.
func (c *cursor) eval(n *count, pass int) int {
	if n.kind == fixed {
		return n.fixed
	}
	args := [2]int64{0, int64(pass)}
	for i, r := range n.refs {
		if args[i] = c.value(r); args[i] < 0 {
			return -1
		}
	}
	return int(min(n.formula.eval(args[0], args[1]), maxCount))
}

const (
	// maxKinds is the most lines that a choice may choose from, and maxScalars the most single values in a line.
	maxKinds   = 12
	maxScalars = 12
)

// matcher moves cursors over nodes. Given a block of a draft, it also records the tokens there.
type matcher struct {
	// work counts the lines visited.
	work int
	// widths holds, for each choice, the width of the line that each key has chosen.
	widths map[*node]map[string]int
}

// whole reports whether the nodes match all of d, and how many lines they take.
func (m *matcher) whole(nodes []*node, d *doc, into *block) (lines int, ok bool) {
	c := cursor{doc: d}
	ok = m.block(nodes, &c, 0, into) && c.atEnd()
	return c.at, ok
}

func (m *matcher) block(nodes []*node, c *cursor, pass int, into *block) bool {
	into.begin()
	for i, n := range nodes {
		var it *item
		if into != nil {
			it = into.items[i]
		}
		if !m.node(n, c, pass, it) {
			return false
		}
	}
	return true
}

func (m *matcher) node(n *node, c *cursor, pass int, it *item) bool {
	m.work++
	if n.body != nil {
		return m.repeat(n, c, it)
	}
	width := c.doc.width(c.at)
	listed := width - n.head - n.tail
	if listed < 0 {
		return false
	}
	c.scope[n.slot] = int32(c.at)
	switch {
	case n.choice:
		if !m.choose(n, c, width) {
			return false
		}
	case n.count == nil:
		if listed != 0 {
			return false
		}
	case n.count.kind == unstated:
		if pass > 0 && c.atEnd() {
			return false
		}
	case n.optional && c.eval(n.count, pass) == 0:
		it.record(c, 0)
		return true
	case c.eval(n.count, pass) != listed:
		return false
	}
	it.record(c, width)
	c.at++
	return true
}

// choose reports whether the line has a key, and the width that this key has had before.
func (m *matcher) choose(n *node, c *cursor, width int) bool {
	key := c.doc.token(c.at, n.head-1)
	if known, ok := m.widths[n][string(key)]; ok {
		return known == width
	}
	_, _, isNumber := parseNumber(key)
	if isNumber && len(key) > 1 || !isWord(key) || width > maxScalars || len(m.widths[n]) == maxKinds {
		return false
	}
	if m.widths == nil {
		m.widths = map[*node]map[string]int{}
	}
	if m.widths[n] == nil {
		m.widths[n] = map[string]int{}
	}
	m.widths[n][string(key)] = width
	return true
}

func (m *matcher) repeat(n *node, c *cursor, it *item) bool {
	passes := 0
	if n.count.kind == stated || n.count.kind == fixed {
		// The last pass may be a blank line, which cleaning has removed.
		if passes = c.eval(n.count, 0); passes < 0 || passes > max(len(c.doc.lines)-c.at, 0)+maxBlankPasses {
			return false
		}
		if it == nil && c.skipRun(n, passes) {
			return true
		}
	}
	var body *block
	if it != nil {
		body = it.body
	}
	for pass := 0; !c.endsRepeat(n.count, pass == passes); pass++ {
		if n.separated && pass > 0 {
			if c.doc.width(c.at) != 0 {
				return false
			}
			c.at++
		}
		start := c.at
		if n.count.kind == toSentinel && c.atEnd() || !m.block(n.body, c, pass, body) || c.at == start {
			return false
		}
	}
	if n.count.kind == toSentinel {
		c.at++
	}
	return true
}

// maxBlankPasses is the most passes of a repeat that may lie in the blank lines at the end of a test.
const maxBlankPasses = 100

// skipRun moves over a repeat of one plain line in one step, if it can.
func (c *cursor) skipRun(n *node, passes int) bool {
	if c.doc.runs == nil || c.atEnd() || len(n.body) > 1 || n.separated || !n.body[0].isPlainLine() ||
		c.doc.width(c.at) != n.body[0].head || int(c.doc.runs[c.at]) < passes {
		return false
	}
	c.at += passes
	return true
}

func (c *cursor) endsRepeat(n *count, counted bool) bool {
	switch n.kind {
	case unstated:
		return c.atEnd()
	case toSentinel:
		return string(c.doc.line(c.at)) == n.sentinel
	}
	return counted
}
