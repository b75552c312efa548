package generate

import (
	"math/bits"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/polygon"
)

type point = polygon.Point

// square draws polygons whose coordinates are in 0..side.
type square struct {
	random
	side int64
}

// drawPolygon fills the table with a polygon. The field's precondition has made sure that one fits.
func (t *table) drawPolygon() {
	rules := t.f.Polygon
	n := len(t.cells) / 2
	lo, hi := max(t.lo, -polygon.MaxCoordinate), min(t.hi, polygon.MaxCoordinate)
	s := square{t.random, hi - lo}
	if !t.oneIn(3) {
		// A small square makes equal coordinates, parallel edges and near misses.
		s.side = t.between(1, min(hi-lo, 1<<[...]int{2, 3, 4, t.IntN(bits.Len64(uint64(hi - lo)))}[t.IntN(4)]))
		for rules.Capacity(s.side, int64(n)) < int64(n) {
			s.side = min(s.side+s.side/4+1, hi-lo)
		}
	}
	points := s.polygon(rules, n)
	s.reflect(points)
	want := rules.Orientation
	if polygon.OrientationOf(points) == -want || want == polygon.AnyOrientation && t.oneIn(2) {
		slices.Reverse(points)
	}
	origin := point{X: t.near(0, 2, lo, hi-s.side), Y: t.near(0, 2, lo, hi-s.side)}
	if t.oneIn(2) {
		origin = point{X: t.edge(lo, hi-s.side), Y: t.edge(lo, hi-s.side)}
	}
	start := t.IntN(n)
	for i := range n {
		p := points[(start+i)%n]
		t.cells[2*i] = origin.X + p.X
		t.cells[2*i+1] = origin.Y + p.Y
	}
}

// reflect applies one of the square's eight symmetries.
func (s square) reflect(points []point) {
	symmetry := s.IntN(8)
	for i, p := range points {
		if symmetry&1 != 0 {
			p.X = s.side - p.X
		}
		if symmetry&2 != 0 {
			p.Y = s.side - p.Y
		}
		if symmetry&4 != 0 {
			p.X, p.Y = p.Y, p.X
		}
		points[i] = p
	}
}

// polygon returns one of either orientation. It tries shapes that may not work out, and then one that always does.
func (s square) polygon(rules *polygon.Rules, n int) []point {
	shapes := []func(n int) []point{s.hullOfPoints, s.hullOfVectors, s.hullOfVectors, s.tightConvex}
	if !rules.Convex && !s.oneIn(8) {
		shapes = []func(n int) []point{s.untangled, s.untangled, s.star, s.star, s.skyline, s.zigzag}
	}
	unoriented := polygon.Rules{Convex: rules.Convex, Collinear: rules.Collinear}
	for range 3 + 200/n {
		corners := n
		if rules.Collinear && s.oneIn(2) {
			corners = int(s.edge(3, int64(n)))
		}
		points := shapes[s.IntN(len(shapes))](corners)
		if len(points) == corners && unoriented.Check(points) == "" {
			if points = s.subdivide(points, n); len(points) == n {
				return points
			}
		}
	}
	switch {
	case rules.Collinear && n > 3:
		return s.subdivide([]point{{}, {X: s.side}, {X: s.side, Y: s.side}, {Y: s.side}}, n)
	case !rules.Convex && n > 3 && s.side >= 3:
		return s.zigzag(n)
	}
	return s.tightConvex(n)
}

// subdivide adds points along the edges until there are n. It returns nil if the edges have too few integer points.
func (s square) subdivide(corners []point, n int) (points []point) {
	if len(corners) == n {
		return corners
	}
	// inner is how many points an edge offers. The cap keeps the total within 64 bits.
	inner := func(i int) int64 { return min(polygon.Steps(corners[i], corners[(i+1)%len(corners)])-1, 1<<32) }
	total := int64(0)
	for i := range corners {
		total += inner(i)
	}
	if total < int64(n-len(corners)) {
		return nil
	}
	chosen := s.ascending(n-len(corners), total-1)
	passed := int64(0)
	for i, from := range corners {
		to := corners[(i+1)%len(corners)]
		steps := polygon.Steps(from, to)
		points = append(points, from)
		for ; len(chosen) > 0 && chosen[0] < passed+inner(i); chosen = chosen[1:] {
			k := chosen[0] - passed + 1
			points = append(points, point{X: from.X + (to.X-from.X)/steps*k, Y: from.Y + (to.Y-from.Y)/steps*k})
		}
		passed += inner(i)
	}
	return points
}

// ascending draws n distinct values in 0..hi, and sorts them.
func (d random) ascending(n int, hi int64) []int64 {
	values := make([]int64, n)
	if n > 0 {
		d.sample(values, 0, hi)
	}
	slices.Sort(values)
	return values
}

// scatter draws points, mostly evenly.
func (s square) scatter(n int) []point {
	x, y := style{distribution: uniform}, style{distribution: uniform}
	if s.oneIn(2) {
		x, y = s.newStyle(0, s.side), s.newStyle(0, s.side)
	}
	points := make([]point, n)
	for i := range points {
		points[i] = point{X: x.draw(s.random, 0, s.side), Y: y.draw(s.random, 0, s.side)}
	}
	return points
}

// keep returns n of the points, in their order, or nil if there are fewer.
func (s square) keep(points []point, n int) (kept []point) {
	if len(points) < n {
		return nil
	}
	for _, i := range s.ascending(n, int64(len(points)-1)) {
		kept = append(kept, points[i])
	}
	return kept
}

func (s square) hullOfPoints(n int) []point { return s.keep(polygon.Hull(s.scatter(min(n*n, 200))), n) }

// hullOfVectors follows Valtr's method: it pairs steps in x and in y that each add up to zero, and sorts them by angle.
func (s square) hullOfVectors(n int) []point {
	count := n + s.IntN(n)
	xs, ys := s.roundTrip(count), s.roundTrip(count)
	vectors := make([]point, count)
	for i, j := range s.Perm(count) {
		vectors[i] = point{X: xs[i], Y: ys[j]}
	}
	return s.keep(polygon.Hull(walk(vectors)), n)
}

// roundTrip returns n steps that go from the lowest of n values to the highest, and back.
func (s square) roundTrip(n int) (steps []int64) {
	values := make([]int64, n)
	reach := s.side
	if s.oneIn(4) {
		reach = s.edge(1, s.side)
	}
	for i := range values {
		values[i] = s.between(0, reach)
	}
	slices.Sort(values)
	out, back := values[0], values[0]
	for _, value := range values[1 : n-1] {
		if s.oneIn(2) {
			steps = append(steps, value-out)
			out = value
		} else {
			steps = append(steps, back-value)
			back = value
		}
	}
	return append(steps, values[n-1]-out, back-values[n-1])
}

// walk lays vectors end to end in the order of their angles, and moves the result to touch both axes.
func walk(vectors []point) []point {
	slices.SortFunc(vectors, polygon.CompareAngles)
	points := make([]point, len(vectors))
	var at, lowest point
	for i, v := range vectors {
		at = point{X: at.X + v.X, Y: at.Y + v.Y}
		lowest = point{X: min(lowest.X, at.X), Y: min(lowest.Y, at.Y)}
		points[i] = at
	}
	for i := range points {
		points[i] = points[i].Minus(lowest)
	}
	return points
}

// tightConvex scales up the polygon that has the shortest directions, as [polygon.Rules.Capacity] counts them. It
// returns nil if that does not fit.
func (s square) tightConvex(n int) []point {
	var vectors []point
	width := int64(0)
	for length := int64(1); len(vectors) < n; length++ {
		for x := int64(1); x <= length && len(vectors) < n; x++ {
			if y := length - x; polygon.Steps(point{}, point{X: x, Y: y}) == 1 {
				vectors = append(vectors,
					point{X: x, Y: y}, point{X: -y, Y: x}, point{X: -x, Y: -y}, point{X: y, Y: -x})
				width += length
			}
		}
	}
	if width > s.side {
		return nil
	}
	scale := s.edge(1, s.side/width)
	for i, v := range vectors {
		vectors[i] = point{X: v.X * scale, Y: v.Y * scale}
	}
	return s.keep(walk(vectors), n)
}

// untangled joins random points, and reverses the path between edges that cross. That can give any simple polygon,
// but takes too long for a large one.
func (s square) untangled(n int) []point {
	if n > 40 {
		return s.star(n)
	}
	points := s.scatter(n)
	for round, changed := 0, true; changed && round < 12; round++ {
		changed = false
		for i := range n {
			for j := i + 2; j < n && (j+1)%n != i; j++ {
				if polygon.Meet(points[i], points[i+1], points[j], points[(j+1)%n]) {
					slices.Reverse(points[i+1 : j+1])
					changed = true
				}
			}
		}
	}
	return points
}

// star joins random points in the order of their angles from the centre.
func (s square) star(n int) []point {
	points := s.scatter(n)
	centre := point{X: s.side / 2, Y: s.side / 2}
	slices.SortFunc(points, func(p, q point) int { return polygon.CompareAngles(p.Minus(centre), q.Minus(centre)) })
	return points
}

// skyline has only horizontal and vertical edges, but for one if n is odd.
func (s square) skyline(n int) []point {
	if int64(n/2) > s.side || s.side < 2 {
		return nil
	}
	xs := s.ascending((n+1)/2, s.side)
	heights := s.newStyle(1, s.side)
	points := []point{{X: xs[0]}}
	for i, x := range xs[1:] {
		y := heights.draw(s.random, 1, s.side)
		if y == points[len(points)-1].Y {
			y = y%s.side + 1
		}
		points = append(points, point{X: xs[i], Y: y}, point{X: x, Y: y})
	}
	return append(points, point{X: xs[len(xs)-1]})[:n]
}

// zigzag joins a chain in the lower half of the square to one in the upper half. It returns nil if they do not fit.
func (s square) zigzag(n int) []point {
	if n < 4 || s.side < 3 || int64(n-1)/2 > s.side {
		return nil
	}
	xs := s.ascending((n+1)/2, s.side)
	lower := s.chain(xs, 0, (s.side-1)/2)
	if n%2 == 1 {
		xs = slices.Delete(xs, 1, 2)
	}
	upper := s.chain(xs, (s.side+1)/2, s.side)
	slices.Reverse(upper)
	return append(lower, upper...)
}

// chain gives each x a y in lo..hi, with no three points in a row on a line.
func (s square) chain(xs []int64, lo, hi int64) (points []point) {
	heights := s.newStyle(lo, hi)
	for i, x := range xs {
		p := point{X: x, Y: heights.draw(s.random, lo, hi)}
		if i >= 2 && polygon.Turn(points[i-2], points[i-1], p) == 0 {
			goal := lo
			if p.Y == lo {
				goal = hi
			}
			p.Y = intmath.Toward(p.Y, goal, 1)
		}
		points = append(points, p)
	}
	return points
}
