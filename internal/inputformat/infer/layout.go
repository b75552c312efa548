package infer

import "fmt"

// layout is a way to read the lines of the tests, and how far-fetched it is.
type layout struct {
	nodes []*node
	cost  float64
}

// node is a line or, if it has a body, a repeat.
type node struct {
	// A line holds head single values, then a list if it has a count, then tail single values.
	head, tail int
	// count is the length of a line's list, or the passes of a repeat.
	count *count
	// optional is set if the line is left out when its list is empty.
	optional bool
	// choice is set if the last value of the head chooses how many follow it.
	choice bool
	// slot is the number of lines that are in scope before this one.
	slot int

	body []*node
	// separated is set if a blank line stands between passes.
	separated bool
}

func (n *node) isPlainLine() bool { return n.body == nil && n.count == nil && !n.choice }

// maxSlots is the most lines that can be in scope at once.
const maxSlots = 20

// ref names a value in the head of a line that is in scope.
type ref struct{ slot, position int }

type countKind int

const (
	// stated is a formula over earlier values.
	stated countKind = iota
	fixed
	// unstated runs to the end of the line, or of the input.
	unstated
	toSentinel
)

// count says how many values or passes there are.
type count struct {
	kind     countKind
	formula  *formula
	refs     []ref
	fixed    int
	sentinel string
}

// formula computes a count from up to two earlier values. If it is indexed, b is the index of the pass.
type formula struct {
	text    string
	refs    int
	indexed bool
	cost    float64
	eval    func(a, b int64) int64
}

// maxCount is the largest value that a formula is given.
const maxCount = 1 << 30

var (
	plain   = &formula{text: "%[1]s", refs: 1, eval: func(a, _ int64) int64 { return a }}
	oneLess = &formula{text: "%[1]s-1", refs: 1, cost: 0.6, eval: func(a, _ int64) int64 { return a - 1 }}
	twice   = &formula{text: "2*%[1]s", refs: 1, cost: 1.3, eval: func(a, _ int64) int64 { return 2 * a }}
	product = &formula{text: "%[1]s*%[2]s", refs: 2, cost: 2.6, eval: func(a, b int64) int64 { return a * b }}
	pairs   = &formula{
		text: "%[1]s*(%[1]s-1)/2", refs: 1, cost: 3, eval: func(a, _ int64) int64 { return a * (a - 1) / 2 },
	}
	// formulas has the cheapest first.
	formulas = []*formula{
		plain,
		oneLess,
		{text: "%[2]s+1", indexed: true, cost: 1, eval: func(_, i int64) int64 { return i + 1 }},
		twice,
		{text: "%[1]s+1", refs: 1, cost: 1.4, eval: func(a, _ int64) int64 { return a + 1 }},
		{text: "%[1]s-%[2]s", refs: 1, indexed: true, cost: 1.5, eval: func(a, i int64) int64 { return a - i }},
		{text: "%[1]s-1-%[2]s", refs: 1, indexed: true, cost: 1.5, eval: func(a, i int64) int64 { return a - 1 - i }},
		product,
		{text: "%[1]s+%[2]s", refs: 2, cost: 2.8, eval: func(a, b int64) int64 { return a + b }},
		{text: "3*%[1]s", refs: 1, cost: 2.8, eval: func(a, _ int64) int64 { return 3 * a }},
		{text: "%[1]s-2", refs: 1, cost: 2.8, eval: func(a, _ int64) int64 { return a - 2 }},
		{text: "%[1]s*%[1]s", refs: 1, cost: 2.8, eval: func(a, _ int64) int64 { return a * a }},
		{text: "2^%[1]s", refs: 1, cost: 2.8, eval: func(a, _ int64) int64 { return 1 << min(a, 40) }},
		{text: "2*%[1]s-1", refs: 1, cost: 3, eval: func(a, _ int64) int64 { return 2*a - 1 }},
		{text: "2*%[1]s+1", refs: 1, cost: 3, eval: func(a, _ int64) int64 { return 2*a + 1 }},
		{text: "2^%[1]s-1", refs: 1, cost: 3, eval: func(a, _ int64) int64 { return 1<<min(a, 40) - 1 }},
		pairs,
		{text: "%[1]s/2", refs: 1, cost: 3.2, eval: func(a, _ int64) int64 { return a / 2 }},
		{text: "%[1]s-%[2]s", refs: 2, cost: 3.2, eval: func(a, b int64) int64 { return a - b }},
	}
)

func (f *formula) write(a, b string) string { return fmt.Sprintf(f.text, a, b) }
