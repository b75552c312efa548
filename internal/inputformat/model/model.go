package model

import (
	"cmp"
	"fmt"
	"math"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/polygon"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// Step is one element of a format: a [*Field], [LineEnd], [*Repeat], [*Branch], [*Graph] or [*Condition].
// Packages read, generate and shrink each have a type switch that must handle every kind.
type Step interface{ isStep() }

func (*Field) isStep() {}

func (LineEnd) isStep() {}

func (*Repeat) isStep() {}

func (*Branch) isStep() {}

func (*Graph) isStep() {}

func (*Condition) isStep() {}

// Block is a run of steps, and the scope of the names that they define.
type Block struct {
	Parent *Block
	// Step is the index in Parent of the step that holds the block.
	Step int
	// Loop is set if the block is the body of one.
	Loop  *Loop
	Steps []Step
	// Sums get a new term each time that the block ends.
	Sums []*RunningSum
}

// Contains reports whether inner is b or lies inside it.
func (b *Block) Contains(inner *Block) bool {
	for inner != nil && inner != b {
		inner = inner.Parent
	}
	return inner != nil
}

// Variable is a named value, or a nameless one such as the length of a string.
// IDs rise in the order of the input.
type Variable struct {
	Name  string
	ID    int
	Block *Block
	Step  int
	// Field and Graph are both nil for an index or a length.
	Field *Field
	Graph *Graph
	// KeepCells is set if an expression reads the cells, so that a reader must store them.
	KeepCells bool
	// IsUpperBound is set if the variable is in the upper bound of another.
	IsUpperBound bool
	// Local is set for the index of all or any.
	Local bool
	// Bounds are the ends of its range, for measuring coverage.
	Bounds []*Bound
	plan
}

// StepIn is the index of the step of b that defines v, or -1.
func (v *Variable) StepIn(b *Block) int {
	at, index := v.Block, v.Step
	for ; at != b; at, index = at.Parent, at.Step {
		if at.Parent == nil {
			return -1
		}
	}
	return index
}

// Range is a range with both ends included. A single value has Lo == Hi.
type Range struct{ Lo, Hi *Expr }

// Vars returns the variables that either end reads.
func (s Range) Vars() []*Variable { return Union(s.Lo.Vars, s.Hi.Vars) }

func (s Range) String() string {
	if s.Lo == s.Hi {
		return s.Lo.Text
	}
	return s.Lo.Text + ".." + s.Hi.Text
}

// Extent is the size of something: the length of a list, the rows of a grid or the passes of a loop.
type Extent struct {
	Range
	// Free stands for the number if the input does not state it.
	Free *Variable
	// End is set for the count of a list within a line, if the input does not state it.
	End *ListEnd
}

// ListEnd says where a list ends within its line: before one of Words or, if there are none, where Leave values remain.
type ListEnd struct {
	Words []string
	Leave int
}

// Size returns an expression for the actual size. It may be evaluated only once that is known.
func (x *Extent) Size() *Expr {
	if x.Free != nil {
		return Reference(x.Free)
	}
	return x.Lo
}

// Field is a value, a list or a grid. Each value is a cell: an integer, a
// decimal in units of its last place, or an index into Symbols.
type Field struct {
	Var *Variable
	Pos strictyaml.Position
	// Cols is nil for a single value. Rows is nil for a field that stays within one line.
	Rows, Cols *Extent
	// Depth is the number of indexes that a cell takes.
	Depth int
	Domain
	Order                 Order
	Distinct, Permutation bool
	Quotas                []Quota
	// Parents is set for a parent array, and Polygon if the cells are the coordinates of one.
	Parents *ParentRules
	Polygon *polygon.Rules
	// Stated is the range of the values before constraints narrow it.
	Stated Range
	// SymbolBounds has a bound for each symbol, which is reached when the symbol occurs.
	SymbolBounds  []*Bound
	Preconditions []*Condition
}

// Domain is what a cell may hold.
type Domain struct {
	Values Range
	// Symbols are characters or words, the simplest first.
	Symbols []string
	// Chars is set for characters, which have no space between them. It maps a
	// byte to one more than its cell.
	Chars                *[256]uint8
	MinPlaces, MaxPlaces int
	// Unit is the cell that stands for 1.
	Unit int64
}

// Bounds are the lowest and the highest cell.
func (d *Domain) Bounds(e *Env) (lo, hi int64) {
	if d.Symbols != nil {
		return 0, int64(len(d.Symbols) - 1)
	}
	return d.CellOf(e, d.Values.Lo, math.Ceil), d.CellOf(e, d.Values.Hi, math.Floor)
}

// CellOf evaluates x as a cell. A decimal that falls between two cells is rounded with round.
func (d *Domain) CellOf(e *Env, x *Expr, round func(float64) float64) int64 {
	if x.Kind == Integer {
		return Multiply(e, x.Int(e), d.Unit)
	}
	scaled := x.Float(e) * float64(d.Unit)
	if !(math.Abs(scaled) < math.MaxInt64) {
		return e.Fail(Overflow)
	}
	// A bound such as 0.07 is not exact in binary, so ignore a tiny error.
	if near := math.Round(scaled); math.Abs(near-scaled) <= 1e-15*math.Abs(scaled) {
		return int64(near)
	}
	return int64(round(scaled))
}

// Order says how a list must be sorted.
type Order int

// The orders.
const (
	Descending Order = iota - 1
	Unsorted
	Ascending
)

// Quota bounds how often a cell occurs. Either end may be nil.
type Quota struct {
	Cell        int64
	Least, Most *Expr
	Bounds      []*Bound
}

// LineEnd is the newline that ends a line.
type LineEnd struct{}

// Loop is what repeats and graphs share.
type Loop struct {
	Count Extent
	Index *Variable
	Body  *Block
	// Resets are the sums that restart from zero when the loop begins.
	Resets []*RunningSum
	// History lists the variables whose earlier values an expression reads.
	History []*Variable
}

// Repeat is a loop that runs a number of times, until a closing line, or until the end of the input.
type Repeat struct {
	Loop
	Pos      strictyaml.Position
	Distinct bool
	// Sentinel is the line, with its newline, that follows the last pass.
	Sentinel string
	ToEOF    bool
}

// Branch is an if, with its two blocks.
type Branch struct {
	Test       *Expr
	Then, Else *Block
}

// Taken evaluates the test, and returns the block that applies.
func (b *Branch) Taken(e *Env) *Block {
	if b.Test.Int(e) != 0 {
		return b.Then
	}
	return b.Else
}

// Graph is a list of edges, one a line. The loop's body is the rest of that line.
type Graph struct {
	Loop
	Var   *Variable
	Pos   strictyaml.Position
	Nodes *Expr
	// First is the number of the first node.
	First int64
	GraphRules
	Preconditions []*Condition
}

// GraphRules are the properties that a graph must have, or may have (Loops and Multi).
type GraphRules struct {
	Directed, Connected, Acyclic, Loops, Multi, Ordered, Rooted bool
}

// Condition is one clause of a require, or one that a step implies.
type Condition struct {
	Text string
	Pos  strictyaml.Position
	Vars []*Variable
	// Gap is zero if the condition holds, and otherwise grows with the distance from that.
	Gap func(*Env) float64
	// Test is nil for an implied condition.
	Test *Expr
	// Bound is set if the condition caps something at a fixed number.
	Bound *Bound
}

// RunningSum is the running total behind sum() of a value inside a loop.
type RunningSum struct {
	ID   int
	Term *Expr
	// Block is where the term is complete, and Scope is the loop that the sum covers.
	Block *Block
	Scope *Loop
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (o *Order) UnmarshalText(word []byte) error {
	known, ok := map[string]Order{
		"true": Ascending, "ascending": Ascending, "descending": Descending, "false": Unsorted,
	}[string(word)]
	*o = known
	if !ok {
		return fmt.Errorf("%.40q is not an order: write ascending or descending", word)
	}
	return nil
}

// DisplayName names the field in a message.
func (f *Field) DisplayName() string {
	if f.Polygon != nil {
		return cmp.Or(f.Var.Name, "the polygon")
	}
	return cmp.Or(f.Var.Name, "the grid")
}

// HasShape reports whether the cells together must form a tree or a polygon.
func (f *Field) HasShape() bool { return f.Parents != nil || f.Polygon != nil }

// QuotaOf returns the index in f.Quotas of the quota for a cell, or -1.
func (f *Field) QuotaOf(cell int64) int {
	for i := range f.Quotas {
		if f.Quotas[i].Cell == cell {
			return i
		}
	}
	return -1
}

// Limits evaluates the quota. A missing end is 0 or the largest integer.
func (q *Quota) Limits(e *Env) (least, most int64) {
	most = math.MaxInt64
	if q.Most != nil {
		most = q.Most.Int(e)
	}
	if q.Least != nil {
		least = q.Least.Int(e)
	}
	return least, most
}

// Closes reports whether text starts with the sentinel.
func (p *Repeat) Closes(text []byte) bool {
	return p.Sentinel != "" && string(text[:min(len(text), len(p.Sentinel))]) == p.Sentinel
}
