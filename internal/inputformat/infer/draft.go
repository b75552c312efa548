package infer

import (
	"iter"
	"slices"
)

// draft is a format in the making: a layout with the tokens that it matched, and what is believed about them.
type draft struct {
	root *block
	// source is the text of all tests.
	source []byte
	// items, fields, quantities and rules list everything beneath root, in the order of the input.
	items      []*item
	fields     []*field
	quantities []*quantity
	rules      []*rule
	// lines is how many lines the layout takes in each test, which may include blank ones at its end.
	lines []int
	// notes are sentences about how the draft departs from the tests.
	notes []string
	names map[string]bool
}

// block is the whole input, the body of a repeat, or one arm of a choice. Each time it is matched is an instance.
type block struct {
	parent *block
	owner  *item
	items  []*item
	// size counts the instances. Those in instance i of the parent are starts[i] up to starts[i+1].
	size   int
	starts []int32
	// key is the word that chooses an arm.
	key string
}

// item is a node of the layout, with what it matched.
type item struct {
	*node
	in     *block
	fields []*field
	body   *block
	arms   []*block
	// scope holds the earlier single values, and countArgs those that the count is computed from.
	scope, countArgs []*field
	// length is that of the list or the repeat, in each instance.
	length *quantity
	// index names the passes of a repeat.
	index string
	// distinct says that no two passes are the same.
	distinct *rule
	graph    *graph
	grid     *grid
	outline  *outline
	// requires are the conditions that follow the item.
	requires []requirement
}

// rule is a property that all tests share. The format states it while it is on.
type rule struct {
	on bool
	// subject and claim make a sentence, such as "a" and "is sorted".
	subject, claim string
	// implied, unless nil, is a weaker rule. It cannot be broken while this one is on.
	implied *rule
	// isFirm is set if the rule is never given up, neither for variety nor because it is hard to generate.
	isFirm bool
}

func (r *rule) holds() bool { return r != nil && r.on }

// requirement is a rule that only a condition can state.
type requirement struct {
	*rule
	condition string
}

// addRule returns a new rule if it holds, or else nil.
func (d *draft) addRule(holds bool, subject, claim string) *rule {
	if !holds {
		return nil
	}
	r := &rule{on: true, subject: subject, claim: claim}
	d.rules = append(d.rules, r)
	return r
}

func (d *draft) require(it *item, condition, subject, claim string) {
	it.requires = append(it.requires, requirement{d.addRule(true, subject, claim), condition})
}

// collect matches the nodes against the tests. It returns nil if one does not fit.
func collect(nodes []*node, docs []*doc) *draft {
	d := &draft{root: newBlock(nodes, nil), source: docs[0].text, names: map[string]bool{}}
	var m matcher
	for _, test := range docs {
		lines, ok := m.whole(nodes, test, d.root)
		if !ok {
			return nil
		}
		d.lines = append(d.lines, lines)
	}
	d.list(d.root)
	return d
}

func newBlock(nodes []*node, owner *item) *block {
	b := &block{owner: owner}
	if owner != nil {
		b.parent = owner.in
	}
	for _, n := range nodes {
		it := &item{node: n, in: b}
		b.items = append(b.items, it)
		if n.body != nil {
			it.body = newBlock(n.body, it)
			continue
		}
		for range n.head + n.tail {
			it.fields = append(it.fields, &field{quantity: quantity{in: b}, line: it})
		}
		if n.count != nil {
			it.fields = slices.Insert(it.fields, n.head, &field{quantity: quantity{in: b, list: []int32{0}}, line: it})
		}
	}
	return b
}

// begin starts an instance. b may be nil.
func (b *block) begin() {
	if b == nil {
		return
	}
	if b.parent != nil {
		b.padStarts(b.parent.size)
	}
	b.size++
}

func (b *block) padStarts(length int) {
	for len(b.starts) < length {
		b.starts = append(b.starts, int32(b.size))
	}
}

// record adds the line at the cursor, which has width tokens. it may be nil.
func (it *item) record(c *cursor, width int) {
	if it == nil {
		return
	}
	at := int32(0)
	if width > 0 {
		at = c.doc.lines[c.at].start
	}
	at = it.take(c.doc.text, at, width)
	if it.choice {
		arm := it.armFor(c.doc.token(c.at, it.head-1), width-it.head)
		arm.begin()
		arm.items[0].take(c.doc.text, at, width-it.head)
	}
}

// take gives the tokens from an offset on to the fields, and returns the offset after them.
func (it *item) take(text []byte, at int32, width int) int32 {
	for _, f := range it.fields {
		n := 1
		if f.list != nil {
			n = width - it.head - it.tail
			f.list = append(f.list, int32(len(f.tokens)+n))
		}
		for range n {
			f.tokens = append(f.tokens, at)
			at += int32(len(tokenAt(text, at))) + 1
		}
	}
	return at
}

func (it *item) armFor(key []byte, width int) *block {
	for _, arm := range it.arms {
		if arm.key == string(key) {
			return arm
		}
	}
	arm := newBlock([]*node{{head: width}}, it)
	arm.key = string(key)
	it.arms = append(it.arms, arm)
	return arm
}

// list fills in d.items and d.fields, and completes the blocks.
func (d *draft) list(b *block) {
	if b.parent != nil {
		b.padStarts(b.parent.size + 1)
	}
	for _, it := range b.items {
		d.items = append(d.items, it)
		for _, f := range it.fields {
			f.serial = len(d.fields)
			f.source = d.source
			f.owner = f
			d.fields = append(d.fields, f)
		}
		if it.body != nil {
			d.list(it.body)
		}
		slices.SortFunc(it.arms, func(a, b *block) int { return slices.Compare([]byte(a.key), []byte(b.key)) })
		for _, arm := range it.arms {
			d.list(arm)
		}
	}
}

// offsets divides the values among the instances of outer, which is q's block or one around it.
func (q *quantity) offsets(outer *block) []int32 {
	offsets := q.list
	for b := q.in; b != outer; b = b.parent {
		if offsets == nil {
			offsets = b.starts
			continue
		}
		inner := offsets
		offsets = make([]int32, len(b.starts))
		for i, start := range b.starts {
			offsets[i] = inner[start]
		}
	}
	if offsets == nil {
		offsets = make([]int32, outer.size+1)
		for i := range offsets {
			offsets[i] = int32(i)
		}
	}
	return offsets
}

// spans yields each offset with the next.
func spans(offsets []int32) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i := 1; i < len(offsets) && yield(int(offsets[i-1]), int(offsets[i])); {
			i++
		}
	}
}

// everySpan reports whether holds is true of the values in each span.
func everySpan(values []int64, offsets []int32, holds func([]int64) bool) bool {
	for lo, hi := range spans(offsets) {
		if !holds(values[lo:hi]) {
			return false
		}
	}
	return true
}
