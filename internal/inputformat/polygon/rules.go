package polygon

import (
	"fmt"
	"slices"
)

// Orientation is the way in which a polygon's points go round. Its value is the [Turn] at a convex corner.
type Orientation int

// The orientations.
const (
	Clockwise Orientation = iota - 1
	AnyOrientation
	Counterclockwise
)

var orientationNames = []string{"clockwise", "any", "counterclockwise"}

func (o Orientation) String() string { return orientationNames[o-Clockwise] }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (o *Orientation) UnmarshalText(word []byte) error {
	i := slices.Index(orientationNames, string(word))
	if i < 0 {
		return fmt.Errorf("%.40q is not an orientation: write counterclockwise, clockwise or any", word)
	}
	*o = Clockwise + Orientation(i)
	return nil
}

// OrientationOf is the orientation of a simple polygon.
func OrientationOf(points []Point) Orientation {
	return Orientation(Turn(corner(points, slices.Index(points, slices.MinFunc(points, Compare)))))
}

// corner returns a point between its neighbours.
func corner(points []Point, i int) (before, at, after Point) {
	return points[(i+len(points)-1)%len(points)], points[i], points[(i+1)%len(points)]
}

// Rules are what a polygon must be, beyond simple.
type Rules struct {
	Convex bool
	// Collinear allows a point to lie on the line between its neighbours.
	Collinear   bool
	Orientation Orientation
}

// Check returns a rule that the polygon breaks, in words that follow "must", or "". It takes O(n log n) time.
func (r *Rules) Check(points []Point) (broken string) {
	if broken := checkSimple(points); broken != "" {
		return broken
	}
	orientation := OrientationOf(points)
	for i := range points {
		switch turn := Turn(corner(points, i)); {
		case turn == 0 && !r.Collinear:
			return fmt.Sprintf("turn at every point, but point %d is in line with its neighbours", i+1)
		case turn == -int(orientation) && r.Convex:
			return fmt.Sprintf("be convex, but bends inward at point %d", i+1)
		}
	}
	if orientation == -r.Orientation {
		return fmt.Sprintf("go %s, but goes %s", r.Orientation, orientation)
	}
	return ""
}

func checkSimple(points []Point) (broken string) {
	if len(points) < 3 {
		return fmt.Sprintf("have at least 3 points, but has %d", len(points))
	}
	order := make([]int, len(points))
	for i, p := range points {
		if min(p.X, p.Y) < -MaxCoordinate || max(p.X, p.Y) > MaxCoordinate {
			return fmt.Sprintf("have coordinates in -10^18..10^18, but point %d does not", i+1)
		}
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return Compare(points[i], points[j]) })
	for k := 1; k < len(order); k++ {
		if i, j := order[k-1], order[k]; points[i] == points[j] {
			return fmt.Sprintf("have distinct points, but points %d and %d are the same", min(i, j)+1, max(i, j)+1)
		}
	}
	for i := range points {
		if before, at, after := corner(points, i); Turn(before, at, after) == 0 && !isWithin(before, after, at) {
			return fmt.Sprintf("be simple, but turns back on itself at point %d", i+1)
		}
	}
	if i, j, found := findCrossing(points, order); found {
		return fmt.Sprintf("be simple, but the edges after points %d and %d meet", min(i, j)+1, max(i, j)+1)
	}
	return ""
}

// Capacity is a number of points up to which the generator can build such a polygon in a square with the given side.
// It stops counting at enough.
func (r *Rules) Capacity(side, enough int64) int64 {
	side = min(side, 2*MaxCoordinate)
	switch {
	case r.Collinear:
		return 4 * min(side, enough)
	case !r.Convex && side >= 3:
		return 2 * (min(side, enough) + 1)
	}
	// A quarter of the tightest convex polygon takes the shortest directions (x, y), and each uses x+y of the side.
	count := int64(0)
	for length := int64(1); length <= side && 4*count < enough; length++ {
		fitting := min(totient(length), side/length)
		count += fitting
		side -= fitting * length
	}
	return 4 * count
}

// totient counts the numbers in 1..n that have no factor in common with n.
func totient(n int64) int64 {
	count := n
	for p := int64(2); p*p <= n; p++ {
		if n%p == 0 {
			count -= count / p
		}
		for n%p == 0 {
			n /= p
		}
	}
	if n > 1 {
		count -= count / n
	}
	return count
}
