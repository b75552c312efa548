package expr

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// wholeString returns the value of a string variable as text.
func wholeString(v *model.Variable) *model.Expr {
	return &model.Expr{Kind: model.Text, Var: v, Vars: []*model.Variable{v}, Str: func(e *model.Env) string {
		var word strings.Builder
		for _, cell := range e.Vars[v.ID].Cells {
			word.WriteString(v.Field.Symbols[cell])
		}
		e.Spend(word.Len())
		return word.String()
	}}
}

// element is v[index] or v[index][index].
func element(v *model.Variable, indexes []*model.Expr) *model.Expr {
	return model.CellExpr(v, func(e *model.Env) int64 {
		held := &e.Vars[v.ID]
		at := indexes[0].Int(e)
		if len(indexes) == 2 {
			col := indexes[1].Int(e)
			if col < 0 || col >= int64(held.Cols) {
				return e.Fail(model.BadIndex)
			}
			at = model.Add(e, model.Multiply(e, at, int64(held.Cols)), col)
		}
		if at < 0 || at >= int64(len(held.Cells)) {
			return e.Fail(model.BadIndex)
		}
		if e.Probe == v {
			e.Probed = append(e.Probed, int(at))
		}
		return held.Cells[at]
	}).From("[]", indexes...)
}

func (x *exprParser) indexes() (indexes []*model.Expr, err error) {
	for x.accept("[") {
		index, err := x.typed(model.Integer)
		if err = cmp.Or(err, x.expect("]")); err != nil {
			return nil, err
		}
		indexes = append(indexes, index)
	}
	return indexes, nil
}

// named parses a variable with its indexes.
func (x *exprParser) named(name string) (*model.Expr, error) {
	v, err := x.lookUp(name, x.summing)
	if err != nil {
		return nil, err
	}
	whole := x.whole
	x.whole = false
	indexes, err := x.indexes()
	if err != nil {
		return nil, err
	}
	use, err := x.use(v, indexes)
	if err != nil || x.each == nil {
		return use, err
	}
	return x.constrained(v, use, whole)
}

// use is the value of v at the indexes, of which there may be none.
func (x *exprParser) use(v *model.Variable, indexes []*model.Expr) (*model.Expr, error) {
	name := v.Name
	single := v.Graph == nil && (v.Field == nil || v.Field.Depth == 0)
	finished := !v.Block.Contains(x.Block)
	switch {
	case single && len(indexes) == 0 && v == x.Defining:
		return nil, fmt.Errorf("%s has no value yet: use an earlier name, or %[1]s[i-1] inside a repeat with index i",
			name)
	case single && len(indexes) == 0 && (!finished || x.summing):
		return model.Reference(v), nil
	case single && (v.Field == nil || v.Block.Loop == nil):
		return nil, fmt.Errorf("%s is a single value: remove the index", name)
	case single && !v.KeepCells:
		v.Block.Loop.History = append(v.Block.Loop.History, v)
	case !single && finished && !x.summing:
		return nil, scopeError(name + " ends with each pass of its repeat: move this into the repeat")
	}
	return cellsOf(v, indexes)
}

func cellsOf(v *model.Variable, indexes []*model.Expr) (*model.Expr, error) {
	v.KeepCells = true
	switch f := v.Field; {
	case len(indexes) == 0 && f != nil && f.Chars != nil && f.Depth == 1:
		return wholeString(v), nil
	case len(indexes) == 0:
		return &model.Expr{Kind: model.Collection, Var: v, Vars: []*model.Variable{v}}, nil
	case f == nil || len(indexes) != max(f.Depth, 1):
		return nil, fmt.Errorf("%s does not take %d indexes: give a list one and a grid two", v.Name, len(indexes))
	}
	return element(v, indexes), nil
}
