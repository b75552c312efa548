// Package polygon checks polygons with integer coordinates, in exact arithmetic.
package polygon

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
)

// MaxCoordinate bounds the absolute value of a coordinate, so that differences fit in 64 bits.
const MaxCoordinate = 1e18

// Point is a point or a vector.
type Point struct{ X, Y int64 }

// Points pairs up coordinates.
func Points(coordinates []int64) []Point {
	points := make([]Point, len(coordinates)/2)
	for i := range points {
		points[i] = Point{coordinates[2*i], coordinates[2*i+1]}
	}
	return points
}

// Minus is the vector from q to p.
func (p Point) Minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Compare orders points by X, then by Y.
func Compare(p, q Point) int {
	if p.X != q.X {
		return cmp.Compare(p.X, q.X)
	}
	return cmp.Compare(p.Y, q.Y)
}

// Turn is 1 if c lies to the left of the line from a to b, -1 if it lies to the right, and 0 if it lies on it.
func Turn(a, b, c Point) int {
	u, v := b.Minus(a), c.Minus(a)
	leftHigh, leftLow := product(u.X, v.Y)
	rightHigh, rightLow := product(u.Y, v.X)
	if leftHigh != rightHigh {
		return cmp.Compare(leftHigh, rightHigh)
	}
	return cmp.Compare(leftLow, rightLow)
}

// product is a*b in 128 bits of two's complement.
func product(a, b int64) (high int64, low uint64) {
	unsigned, low := bits.Mul64(uint64(a), uint64(b))
	return int64(unsigned) - a>>63&b - b>>63&a, low
}

// CompareAngles orders vectors counterclockwise.
func CompareAngles(u, v Point) int {
	return cmp.Or(Compare(u, Point{})-Compare(v, Point{}), Turn(Point{}, v, u))
}

// Steps is the number of equal steps between the integer points of the segment from a to b.
func Steps(a, b Point) int64 {
	return int64(intmath.GCD(intmath.Distance(a.X, b.X), intmath.Distance(a.Y, b.Y)))
}

// Meet reports whether the segments ab and cd have a point in common.
func Meet(a, b, c, d Point) bool {
	sideOfC, sideOfD := Turn(a, b, c), Turn(a, b, d)
	if sideOfC == 0 && sideOfD == 0 {
		return isWithin(a, b, c) || isWithin(a, b, d) || isWithin(c, d, a)
	}
	return sideOfC != sideOfD && Turn(c, d, a) != Turn(c, d, b)
}

// isWithin reports whether c, which lies on the line through a and b, lies on the segment.
func isWithin(a, b, c Point) bool { return Compare(a, c)*Compare(b, c) <= 0 }

// Hull returns the corners of the convex hull, counterclockwise. It sorts the points.
func Hull(points []Point) (hull []Point) {
	slices.SortFunc(points, Compare)
	for range 2 {
		start := len(hull)
		for _, p := range points {
			for len(hull) >= start+2 && Turn(hull[len(hull)-2], hull[len(hull)-1], p) <= 0 {
				hull = hull[:len(hull)-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:max(len(hull)-1, 0)]
		slices.Reverse(points)
	}
	return hull
}
