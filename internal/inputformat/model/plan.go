package model

import (
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// Bound is a limit that the format states, and that some test ought to reach.
type Bound struct {
	ID      int
	Pos     strictyaml.Position
	Subject string
	// Limit is nil if the subject is a symbol, which need only occur.
	Limit *Expr
	Upper bool
	// Measured is what a condition caps.
	Measured *Expr
	Domain   *Domain
}

// plan is what the parser works out about a variable for the generator.
type plan struct {
	// Deps are the variables in its bounds, and LowerDeps those in its lower bound.
	Deps, LowerDeps []*Variable
	Least, Most     int64
	// Chains is empty unless the variable is a length.
	Chains []*Chain
	// Conditions can be checked as soon as the variable has its value.
	Conditions []*Condition
	Budgets    []*Budget
}

// Stride is by how much a length must grow to double what it measures.
func (p *plan) Stride() float64 { return float64(max(p.Least, 1)) }

// Chain is a set of lengths that multiply, such as cases, rows and columns.
type Chain struct {
	Vars []*Variable
	// Volume is how many times larger the largest input is than the smallest.
	Volume float64
}

// Budget is an upper limit on a running sum. Each pass must leave enough of it for the later passes.
type Budget struct {
	*Condition
	Sum   *RunningSum
	Limit *Expr
	// Least is the smallest possible term. Slack is -1 for a strict limit (<), and otherwise 0.
	Least, Slack int64
	Exact        bool
}
