package infer

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/polygon"
)

// outline marks points that form a polygon: the rows of a repeat, or the pairs of a list.
type outline struct {
	coordinates                       []*field
	simple, convex, cornered, turning *rule
	orientation                       polygon.Orientation
}

func (it *item) isPolygon() bool { return it.outline != nil && it.outline.simple.on }

// findPolygonInRows looks for a polygon where the two columns have nothing else that it would hide.
func (d *draft) findPolygonInRows(it, row *item) {
	if it.graph != nil || !it.isCounted() || !row.isPlainLine() || row.head != 2 {
		return
	}
	x, y := row.fields[0], row.fields[1]
	if !x.isInteger() || !y.isInteger() || y.followsNeighbour() || !alike(x, y) || (x.lo < 0) != (y.lo < 0) {
		return
	}
	d.findPolygon(it, row.fields, it.body.starts, func(lo, hi int) (points []polygon.Point) {
		for i := lo; i < hi; i++ {
			points = append(points, polygon.Point{X: x.values[i], Y: y.values[i]})
		}
		return points
	})
}

func (d *draft) findPolygonInList(it *item, f *field) {
	if it.count.formula == twice && f.isInteger() && f.ascending == nil && f.descending == nil {
		d.findPolygon(it, []*field{f}, f.list, func(lo, hi int) []polygon.Point { return polygon.Points(f.values[lo:hi]) })
	}
}

func (d *draft) findPolygon(
	it *item, coordinates []*field, offsets []int32, pointsIn func(lo, hi int) []polygon.Point,
) {
	if slices.ContainsFunc(coordinates, func(f *field) bool { return max(f.hi, -f.lo) > polygon.MaxCoordinate }) {
		return
	}
	convex, cornered := true, true
	orientations := map[polygon.Orientation]bool{}
	most := 0
	for lo, hi := range spans(offsets) {
		points := pointsIn(lo, hi)
		if len(points) < 3 || (&polygon.Rules{Collinear: true}).Check(points) != "" {
			return
		}
		convex = convex && (&polygon.Rules{Collinear: true, Convex: true}).Check(points) == ""
		cornered = cornered && (&polygon.Rules{}).Check(points) == ""
		orientations[polygon.OrientationOf(points)] = true
		most = max(most, len(points))
	}
	// Almost any three points are a triangle.
	if most < 4 {
		return
	}
	o := &outline{coordinates: coordinates, orientation: polygon.Counterclockwise}
	if orientations[polygon.Clockwise] {
		o.orientation = polygon.Clockwise
	}
	const subject = "the polygon"
	o.convex = d.addRule(convex, subject, "is convex")
	o.cornered = d.addRule(cornered, subject, "has no three neighbouring points in a line")
	o.turning = d.addRule(len(orientations) == 1, subject, "runs "+o.orientation.String())
	o.simple = d.addRule(true, subject, "does not cross itself")
	it.outline = o
}

// span writes one range that covers both coordinates.
func (o *outline) span() string {
	x, y := o.coordinates[0], o.coordinates[len(o.coordinates)-1]
	return x.number(min(x.lo, y.lo)) + ".." + x.number(max(x.hi, y.hi))
}

func (o *outline) write(points string) string {
	keys := []string{"points: " + points, "values: " + o.span()}
	if o.convex.holds() {
		keys = append(keys, "convex: true")
	}
	if !o.cornered.holds() {
		keys = append(keys, "collinear: true")
	}
	if o.turning.holds() {
		keys = append(keys, "orientation: "+o.orientation.String())
	}
	return mapping(keys)
}
