package parse

import (
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

func (p *parser) addBound(b model.Bound) *model.Bound {
	b.ID = len(p.Format.Bounds)
	if b.Domain == nil {
		b.Domain = &model.Domain{Unit: 1}
	}
	p.Format.Bounds = append(p.Format.Bounds, &b)
	return &b
}

// addRangeBounds takes each argument of a max at the lower end, or a min at the upper, as a bound.
func (p *parser) addRangeBounds(v *model.Variable, subject string, s model.Range, d *model.Domain) {
	if s.Lo == s.Hi {
		return
	}
	for i, limits := range [][]*model.Expr{s.Lo.Operands("max"), s.Hi.Operands("min")} {
		for _, limit := range limits {
			v.Bounds = append(v.Bounds,
				p.addBound(model.Bound{Pos: s.Lo.Pos, Subject: subject, Limit: limit, Upper: i == 1, Domain: d}))
		}
	}
}

func (p *parser) addFieldBounds(f *model.Field) {
	if f.Symbols == nil && !f.Permutation && f.Parents == nil {
		p.addRangeBounds(f.Var, f.DisplayName(), f.Values, &f.Domain)
	}
	for i := range f.Symbols {
		f.SymbolBounds = append(f.SymbolBounds,
			p.addBound(model.Bound{Pos: f.Pos, Subject: f.DisplayName() + " never holds " + f.FormatCell(int64(i))}))
	}
	for i := range f.Quotas {
		q := &f.Quotas[i]
		for j, limit := range []*model.Expr{q.Least, q.Most} {
			if limit != nil && q.Least != q.Most {
				subject := fmt.Sprintf("the count of %s in %s", f.FormatCell(q.Cell), f.DisplayName())
				q.Bounds = append(q.Bounds,
					p.addBound(model.Bound{Pos: limit.Pos, Subject: subject, Limit: limit, Upper: j == 1}))
			}
		}
	}
}

func (p *parser) addConditionBound(c *model.Condition) {
	if c.Test.Op != "<=" && c.Test.Op != ">=" {
		return
	}
	measured := c.Test.Args[0]
	limit := c.Test.Args[1]
	upper := c.Test.Op == "<="
	if len(measured.Vars) == 0 {
		measured, limit, upper = limit, measured, !upper
	}
	if len(limit.Vars) == 0 && measured.Kind == model.Integer && limit.Kind == model.Integer {
		c.Bound = p.addBound(model.Bound{
			Pos: c.Pos, Subject: measured.Text, Limit: limit, Upper: upper, Measured: measured,
		})
	}
}
