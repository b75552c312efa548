package model

// Reasons for which an expression has no value.
const (
	Overflow   = "it overflows 64 bits"
	zeroDivide = "it divides by zero"
	BadIndex   = "an index is out of range"
	badPower   = "a whole number has a negative power"
	EmptyList  = "the list is empty"
	TooCostly  = "it takes too long"
)

// Value is what a variable holds. A single value inside a loop has its
// earlier values in Cells, and a graph has the ends of its edges there.
type Value struct {
	N     int64
	Cells []int64
	Cols  int
}

// Env holds the values that a walk over a format has met so far.
type Env struct {
	Vars []Value
	Sums []int64
	// Failure says why an expression had no value. It stays set until [Env.TakeFailure].
	Failure string
	// Work counts steps of evaluation, and Allowed is the limit on it.
	Work, Allowed int64
	// While Probe is set, Probed collects the indexes of its cells that a failing condition reads.
	Probe  *Variable
	Probed []int
}

// NewEnv returns an empty environment that allows the given amount of work.
func (f *Format) NewEnv(allowed int64) Env {
	return Env{Vars: make([]Value, len(f.Vars)), Sums: make([]int64, f.SumCount), Allowed: allowed}
}

// Fail records why an expression has no value, unless an earlier failure is recorded. It returns 0.
func (e *Env) Fail(failure string) int64 {
	if e.Failure == "" {
		e.Failure = failure
	}
	return 0
}

// TakeFailure returns the recorded failure, or "", and clears it.
func (e *Env) TakeFailure() string {
	failure := e.Failure
	e.Failure = ""
	return failure
}

// Spend adds to the work done, and reports whether the total is still within the limit.
func (e *Env) Spend(work int) bool {
	e.Work += int64(work)
	return e.Work <= e.Allowed
}

// BeginLoop resets the loop's index, running sums and remembered values.
func (e *Env) BeginLoop(l *Loop) {
	for _, t := range l.Resets {
		e.Sums[t.ID] = 0
	}
	for _, v := range l.History {
		e.Vars[v.ID].Cells = e.Vars[v.ID].Cells[:0]
	}
	e.Vars[l.Index.ID].N = 0
}

// EndPass remembers the values of the pass that has just ended, and advances the loop's index.
func (e *Env) EndPass(l *Loop) {
	for _, v := range l.History {
		held := &e.Vars[v.ID]
		held.Cells = append(held.Cells, held.N)
	}
	e.Vars[l.Index.ID].N++
}

// EndBlock adds the block's terms to their running sums.
func (e *Env) EndBlock(b *Block) {
	for _, t := range b.Sums {
		e.Sums[t.ID] = Add(e, e.Sums[t.ID], t.Term.Int(e))
	}
}
