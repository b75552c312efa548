package parse

import (
	"errors"
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/expr"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/polygon"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// polygon parses a grid with a point on each row. With a key, it parses a value of a line instead: a list of all the
// coordinates.
func (p *parser) polygon(node strictyaml.Node, key *strictyaml.Node) error {
	var spec struct {
		Name        string              `yaml:"name"`
		Points      strictyaml.Node     `yaml:"points,required"`
		Values      strictyaml.Node     `yaml:"values,required"`
		Convex      bool                `yaml:"convex"`
		Collinear   bool                `yaml:"collinear"`
		Orientation polygon.Orientation `yaml:"orientation"`
	}
	if err := strictyaml.Decode(node, &spec); err != nil {
		return err
	}
	points, err := p.extent(spec.Points, false, "")
	if err != nil {
		return err
	}
	f := &model.Field{
		Pos: node.Pos(), Depth: 2, Rows: points, Cols: &model.Extent{Range: exactly(model.Constant(2))},
		Polygon: &polygon.Rules{Convex: spec.Convex, Collinear: spec.Collinear, Orientation: spec.Orientation},
	}
	if key != nil {
		if spec.Name != "" {
			return errors.New("the key before a value is its name: remove name")
		}
		coordinates := expr.Combine("*", points.Lo, model.Constant(2))
		coordinates.Text = "two for each of " + points.Lo.Text + " points"
		spec.Name = key.Text()
		f.Depth = 1
		f.Rows = nil
		f.Cols.Range = exactly(coordinates)
	}
	if err := p.cells(f, spec.Name, fieldSpec{Values: spec.Values}); err != nil {
		return err
	}
	p.addField(f)
	if f.Symbols != nil || f.Var.Least < -polygon.MaxCoordinate || f.Var.Most > polygon.MaxCoordinate {
		return spec.Values.Pos().Errorf("a polygon's values are its coordinates: write a range within -10^18..10^18")
	}
	p.planPolygon(f, points.Lo)
	return nil
}

// planPolygon records that there must be enough points, and room for them.
func (p *parser) planPolygon(f *model.Field, points *model.Expr) {
	rule := fmt.Sprintf("such a polygon with %s points in %s", points.Text, f.Values)
	f.Preconditions = append(f.Preconditions, p.attachCondition(
		&model.Condition{Text: rule, Pos: f.Pos, Vars: f.Var.Deps, Gap: func(e *model.Env) float64 {
			n := points.Int(e)
			lo, hi := f.Bounds(e)
			side := intmath.Clamp(hi, -polygon.MaxCoordinate, polygon.MaxCoordinate) -
				intmath.Clamp(lo, -polygon.MaxCoordinate, polygon.MaxCoordinate)
			room := f.Polygon.Capacity(max(side, 0), intmath.Clamp(n, 3, model.MaxVolume))
			return intmath.Excess(3, n) + intmath.Excess(max(n, 3), room)
		}}))
}
