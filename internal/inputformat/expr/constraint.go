package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// ErrOutOfScope means that a constraint might compile in another block.
var ErrOutOfScope = errors.New("its names are not in scope together: give each part as a condition of its own")

// SplitClauses splits a condition at each "and" that stands outside all brackets, unless an "or" stands there too.
func SplitClauses(source string) (clauses []string) {
	x := &exprParser{source: source}
	depth := 0
	from := 0
	for x.advance(); x.token != ""; x.advance() {
		switch op, _ := x.operator(); {
		case x.token == "(" || x.token == "[":
			depth++
		case x.token == ")" || x.token == "]":
			depth--
		case depth == 0 && op == "or":
			return []string{strings.TrimSpace(source)}
		case depth == 0 && op == "and":
			clauses = append(clauses, strings.TrimSpace(source[from:x.start]))
			from = x.start + len(x.token)
		}
	}
	return append(clauses, strings.TrimSpace(source[from:]))
}

// ParseConstraint compiles a condition for the end of the current block of a finished format, and returns its
// clauses. Where a list stands in place of a value, the clause must hold for each element.
func (s *Scope) ParseConstraint(source string) ([]*model.Expr, error) {
	x := &exprParser{Scope: s, source: source, pos: s.Format.Pos, each: s.NewVariable()}
	x.each.Local = true
	test, err := parseAll(x, func(x *exprParser) (*model.Expr, error) { return x.typed(model.Boolean) })
	if err != nil {
		return nil, err
	}
	clauses := test.Operands("and")
	for i, clause := range clauses {
		if clause.Mentions(x.each) {
			clauses[i] = x.forEachElement(clause)
		}
	}
	return clauses, nil
}

// ParseBound compiles a number that is given as text.
func (s *Scope) ParseBound(source string) (*model.Expr, error) {
	x := &exprParser{Scope: s, source: source, pos: s.Format.Pos}
	return parseAll(x, func(x *exprParser) (*model.Expr, error) { return x.typed(model.Decimal) })
}

// takesWholeList reports whether the current token is a list that the named function reads as a whole.
func (x *exprParser) takesWholeList(function string) bool {
	ahead := *x
	ahead.advance()
	return function == "count" || ahead.token == ")" && slices.Contains([]string{"len", "sum", "min", "max"}, function)
}

// constrained adapts a use of v to a constraint. whole is set if a function reads it as a whole.
func (x *exprParser) constrained(v *model.Variable, use *model.Expr, whole bool) (*model.Expr, error) {
	open := v.Block.Contains(x.Block)
	switch {
	case open && v.Block != x.Block && v.Step >= stepHolding(v.Block, x.Block):
		return nil, ErrOutOfScope // it has not been read yet
	case open && use.Op == "[]" && v.Field.Depth == 0 && !use.Mentions(v.Block.Loop.Index):
		return nil, ErrOutOfScope // it may index a pass that is still to come
	case use.Kind != model.Collection || v.Field == nil || whole:
		return use, nil
	}
	x.lists = append(x.lists, v)
	return element(v, []*model.Expr{model.Reference(x.each)}), nil
}

// stepHolding is the index of the step of outer that holds inner.
func stepHolding(outer, inner *model.Block) int {
	for inner.Parent != outer {
		inner = inner.Parent
	}
	return inner.Step
}

// forEachElement is the condition that test holds at each index of the lists in it. It has the arguments of test,
// and leaves the index where test fails, so that a message can give the values there.
func (x *exprParser) forEachElement(test *model.Expr) *model.Expr {
	lists := slices.DeleteFunc(slices.Clone(x.lists), func(v *model.Variable) bool { return !test.Mentions(v) })
	last := model.IntegerExpr(func(e *model.Env) int64 {
		longest := 0
		for _, v := range lists {
			longest = max(longest, len(e.Vars[v.ID].Cells))
		}
		return int64(longest) - 1
	})
	result := forAll(x.each, model.Range{Lo: model.Constant(0), Hi: last}, test).From("all", test.Args...)
	result.Vars = slices.DeleteFunc(slices.Clone(test.Vars), func(v *model.Variable) bool { return v == x.each })
	result.Text = test.Text
	result.Each = test
	result.Lists = lists
	result.Index = x.each
	return result
}

// UnknownNameError is a name that nothing defines.
type UnknownNameError struct {
	Name string
	// Advice follows the name in the message.
	Advice string
}

func (e *UnknownNameError) Error() string {
	return fmt.Sprintf("unknown name %.40q%s", e.Name, e.Advice)
}
