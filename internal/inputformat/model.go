package inputformat

import (
	"math"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// step is one thing that a format says.
type step interface {
	// read consumes the step's text. The item is nil unless the reader builds a tree.
	read(*reader) (*item, error)
	// generate appends the step's text, or reports false and sets the generator's fault.
	generate(*generator) bool
	// write appends the item, mended to fit the values before it.
	write(*writer, *item)
}

// block is a run of steps, and the scope of the names that they define.
type block struct {
	parent *block
	// step is the index in parent of the step that holds the block.
	step int
	// loop is set if the block is the body of one.
	loop  *loop
	steps []step
	// tallies grow each time that the block ends.
	tallies []*tally
}

// holds reports whether inner is b or lies inside it.
func (b *block) holds(inner *block) bool {
	for inner != nil && inner != b {
		inner = inner.parent
	}
	return inner != nil
}

// variable is a named value, or a nameless one such as the length of a string.
// Ids rise in the order of the input.
type variable struct {
	name  string
	id    int
	block *block
	step  int
	// field and graph are both nil for an index or a length.
	field *field
	graph *graph
	// kept is set if an expression reads the cells, so that a reader must store them.
	kept bool
	// limits is set if the variable is in the upper bound of another.
	limits bool
	// local is set for the index of all or any.
	local bool
	// bounds are the ends of its range, for [Coverage].
	bounds []*bound
	plan
}

// stepIn is the index of the step of b that defines v, or -1.
func (v *variable) stepIn(b *block) int {
	at, index := v.block, v.step
	for ; at != b; at, index = at.parent, at.step {
		if at.parent == nil {
			return -1
		}
	}
	return index
}

// span is a range with both ends included. A single value has lo == hi.
type span struct{ lo, hi *expr }

func (s span) vars() []*variable { return union(s.lo.vars, s.hi.vars) }

func (s span) String() string {
	if s.lo == s.hi {
		return s.lo.text
	}
	return s.lo.text + ".." + s.hi.text
}

// extent is how many there are of something.
type extent struct {
	span
	// free stands for the number if the input does not state it.
	free *variable
}

// size is the number itself, once it is known.
func (x *extent) size() *expr {
	if x.free != nil {
		return reference(x.free)
	}
	return x.lo
}

// field is a value, a list or a grid. Each value is a cell: an integer, a
// decimal in units of its last place, or an index into symbols.
type field struct {
	v   *variable
	pos strictyaml.Position
	// cols is nil for a single value, and rows is nil for what stays within a line.
	rows, cols *extent
	// depth is the number of indexes that a cell takes.
	depth int
	domain
	order                 order
	distinct, permutation bool
	quotas                []quota
	// uses has a bound for each symbol, which any use of it reaches.
	uses  []*bound
	needs []*condition
}

// domain is what a cell may hold.
type domain struct {
	values span
	// symbols are characters or words, the simplest first.
	symbols []string
	// chars is set for characters, which have no space between them. It maps a
	// byte to one more than its cell.
	chars                *[256]uint8
	minPlaces, maxPlaces int
	// unit is the cell that stands for 1.
	unit int64
}

// bounds are the lowest and the highest cell.
func (d *domain) bounds(e *env) (lo, hi int64) {
	if d.symbols != nil {
		return 0, int64(len(d.symbols) - 1)
	}
	return d.cellOf(e, d.values.lo, math.Ceil), d.cellOf(e, d.values.hi, math.Floor)
}

func (d *domain) cellOf(e *env, x *expr, round func(float64) float64) int64 {
	if x.kind == integer {
		return multiply(e, x.num(e), d.unit)
	}
	scaled := x.real(e) * float64(d.unit)
	if !(math.Abs(scaled) < math.MaxInt64) {
		return e.fail(overflow)
	}
	// A bound such as 0.07 is a hair off in binary.
	if near := math.Round(scaled); math.Abs(near-scaled) <= 1e-15*math.Abs(scaled) {
		return int64(near)
	}
	return int64(round(scaled))
}

type order int

const (
	descending order = iota - 1
	unsorted
	ascending
)

// quota bounds how often a cell occurs. Either end may be nil.
type quota struct {
	cell        int64
	least, most *expr
	watched     []*bound
}

// lineEnd is the newline that ends a line.
type lineEnd struct{}

// loop is what repeats and graphs share.
type loop struct {
	count extent
	index *variable
	body  *block
	// resets start again from zero with the loop.
	resets []*tally
	// history lists the variables whose earlier values an expression reads.
	history []*variable
}

type repeat struct {
	loop
	pos      strictyaml.Position
	distinct bool
	// sentinel is the line, with its newline, that follows the last pass.
	sentinel string
	toEOF    bool
}

type branch struct {
	test            *expr
	then, otherwise *block
}

func (b *branch) taken(e *env) *block {
	if b.test.num(e) != 0 {
		return b.then
	}
	return b.otherwise
}

// graph is a list of edges, one a line. The loop's body is the rest of that line.
type graph struct {
	loop
	v     *variable
	pos   strictyaml.Position
	nodes *expr
	// first is the number of the first node.
	first int64
	graphRules
	needs []*condition
}

type graphRules struct {
	directed, connected, acyclic, loops, multi, ordered, rooted bool
}

// condition is one clause of a require, or one that a step implies.
type condition struct {
	text string
	pos  strictyaml.Position
	vars []*variable
	// gap is zero if the condition holds, and otherwise grows with the distance from that.
	gap func(*env) float64
	// test is nil for an implied condition.
	test *expr
	// bound is set if the condition caps something at a fixed number.
	bound *bound
}

// tally is the running total behind sum() of a value inside a loop.
type tally struct {
	id   int
	term *expr
	// block is where the term is complete, and scope the loop that the total covers.
	block *block
	scope *loop
}
