package parse

import (
	"cmp"
	"math"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/expr"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// limit is a bound that a constraint puts on a variable. It holds text, as it is compiled again for another model.
type limit struct {
	id    int
	upper bool
	// strict leaves the bound itself out.
	strict      bool
	bound, rule string
}

// limitsOf returns the limits of a clause at the end of block b, if it compares a value with earlier ones.
func limitsOf(clause *model.Expr, b *model.Block) (limits []limit) {
	test := cmp.Or(clause.Each, clause)
	if !slices.Contains([]string{"<", "<=", "==", ">=", ">"}, test.Op) {
		return nil
	}
	for side, subject := range test.Args {
		bound := test.Args[1-side]
		absolute := subject.Op == "abs"
		if absolute {
			subject = subject.Args[0]
		}
		v := subjectOf(subject, clause.Each != nil)
		if v == nil || v.Block != b || !isKnownBefore(bound, v) {
			continue
		}
		upper := limit{id: v.ID, upper: true, strict: len(test.Op) == 1, bound: bound.Text, rule: clause.Text}
		lower := upper
		lower.upper = false
		switch below := test.Op[0] == "<>"[side]; {
		case absolute && (below || test.Op == "=="):
			lower.bound = "-(" + bound.Text + ")"
			limits = append(limits, lower, upper)
		case absolute:
		case test.Op == "==":
			limits = append(limits, lower, upper)
		case below:
			limits = append(limits, upper)
		default:
			limits = append(limits, lower)
		}
	}
	return limits
}

// subjectOf is the variable if x is a number's name, a length or, with each, the element of a list. Else it is nil.
func subjectOf(x *model.Expr, each bool) *model.Variable {
	isElement := x.Op == "[]" && len(x.Args) == 1 && x.Args[0].Var != nil && x.Args[0].Var.Local
	if x.IsNumber() && (each && isElement || !each && len(x.Args) == 0 && len(x.Vars) == 1) {
		return x.Vars[0]
	}
	return nil
}

// isKnownBefore reports whether x is plain arithmetic on numbers that come before v.
func isKnownBefore(x *model.Expr, v *model.Variable) bool {
	isLater := func(other *model.Variable) bool { return other.ID >= v.ID }
	return x.IsNumber() && x.Sum == nil && x.Op != "[]" && !slices.ContainsFunc(x.Vars, isLater) &&
		!slices.ContainsFunc(x.Args, func(arg *model.Expr) bool { return !isKnownBefore(arg, v) })
}

// narrow returns the range of v within the parser's limits. A limit that does not fit the range is left to its
// condition.
func (p *parser) narrow(v *model.Variable, s model.Range, d *model.Domain) model.Range {
	for _, l := range p.limits {
		if l.id != v.ID {
			continue
		}
		bound, err := p.ParseBound(l.bound)
		if err != nil || bound.Kind != model.Integer && d.MaxPlaces == 0 || !p.fitsCell(bound, d) {
			continue
		}
		end, op, inward := &s.Lo, "max", "+"
		if l.upper {
			end, op, inward = &s.Hi, "min", "-"
		}
		if l.strict && d.MaxPlaces == 0 {
			bound = expr.Combine(inward, bound, model.Constant(1))
		}
		*end = expr.Combine(op, *end, bound)
		// A message that shows the range then ends with the rule.
		if hi := *s.Hi; l.upper || !slices.Contains(p.limits, limit{l.id, true, l.strict, l.bound, l.rule}) {
			hi.Text += " and " + l.rule
			s.Hi = &hi
		}
	}
	return s
}

// fitsCell reports whether x stays well inside 64 bits when it is counted in cells.
func (p *parser) fitsCell(x *model.Expr, d *model.Domain) bool {
	least, most := p.extremes(x)
	return max(-float64(least), float64(most))*float64(d.Unit) < math.MaxInt64/2
}
