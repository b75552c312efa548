package inputformat

import (
	"math"
	"math/bits"
)

// Reasons for which an expression has no value.
const (
	overflow   = "it overflows 64 bits"
	zeroDivide = "it divides by zero"
	badIndex   = "an index is out of range"
	badPower   = "a whole number has a negative power"
	emptyList  = "the list is empty"
	tooCostly  = "it takes too long"
)

// value is what a variable holds. A single value inside a loop has its
// earlier values in cells, and a graph has the ends of its edges there.
type value struct {
	n     int64
	cells []int64
	cols  int
}

// env holds the values that a walk over a format has met so far.
type env struct {
	vars []value
	sums []int64
	// trouble is why an expression had no value. It stays until it is taken.
	trouble string
	// work counts what was done, and may not pass allowed.
	work, allowed int64
	// probed collects the cells of probe that a failing condition reads.
	probe  *variable
	probed []int
}

func (f *Format) newEnv(allowed int64) env {
	return env{vars: make([]value, len(f.vars)), sums: make([]int64, f.tallies), allowed: allowed}
}

func (e *env) fail(trouble string) int64 {
	if e.trouble == "" {
		e.trouble = trouble
	}
	return 0
}

func (e *env) takeTrouble() string {
	trouble := e.trouble
	e.trouble = ""
	return trouble
}

// spend counts work, and reports whether there may be more.
func (e *env) spend(work int) bool {
	e.work += int64(work)
	return e.work <= e.allowed
}

func (e *env) beginLoop(l *loop) {
	for _, t := range l.resets {
		e.sums[t.id] = 0
	}
	for _, v := range l.history {
		e.vars[v.id].cells = e.vars[v.id].cells[:0]
	}
	e.vars[l.index.id].n = 0
}

func (e *env) endPass(l *loop) {
	for _, v := range l.history {
		held := &e.vars[v.id]
		held.cells = append(held.cells, held.n)
	}
	e.vars[l.index.id].n++
}

func (e *env) endBlock(b *block) {
	for _, t := range b.tallies {
		e.sums[t.id] = add(e, e.sums[t.id], t.term.num(e))
	}
}

func add(e *env, a, b int64) int64 {
	if sum := a + b; (sum > a) == (b > 0) {
		return sum
	}
	return e.fail(overflow)
}

func subtract(e *env, a, b int64) int64 {
	if difference := a - b; (difference < a) == (b > 0) {
		return difference
	}
	return e.fail(overflow)
}

func multiply(e *env, a, b int64) int64 {
	high, low := bits.Mul64(distance(a, 0), distance(b, 0))
	if high == 0 && (low <= math.MaxInt64 || low == 1<<63 && (a < 0) != (b < 0)) {
		return a * b
	}
	return e.fail(overflow)
}

func divide(e *env, a, b int64) int64 {
	switch b {
	case 0:
		return e.fail(zeroDivide)
	case -1:
		return subtract(e, 0, a)
	}
	return a / b
}

func remainder(e *env, a, b int64) int64 {
	if b == 0 {
		return e.fail(zeroDivide)
	}
	return a % b
}

func power(e *env, base, exponent int64) int64 {
	if exponent < 0 {
		return e.fail(badPower)
	}
	result := int64(1)
	for ; exponent > 0; exponent >>= 1 {
		if exponent&1 == 1 {
			result = multiply(e, result, base)
		}
		if exponent > 1 {
			base = multiply(e, base, base)
		}
	}
	return result
}

// distance is |a-b|, which always fits.
func distance(a, b int64) uint64 { return uint64(max(a, b)) - uint64(min(a, b)) }

// toward moves x by step in the direction of goal, and stops there.
func toward(x, goal int64, step uint64) int64 {
	switch {
	case step >= distance(x, goal):
		return goal
	case goal > x:
		return x + int64(step)
	}
	return x - int64(step)
}

func clamp(x, lo, hi int64) int64 { return max(lo, min(x, hi)) }

// whole converts a distance, saturating.
func whole(x float64) uint64 { return uint64(max(0, min(x, 1<<63))) }
