package polygon

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

// isSimple compares every pair of edges, and every point with every edge.
func isSimple(points []Point) bool {
	n := len(points)
	cross := func(a, b, c Point) int64 { return (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X) }
	for i, a := range points {
		b := points[(i+1)%n]
		for j, c := range points {
			d := points[(j+1)%n]
			onEdge := cross(a, b, c) == 0 && (a.X-c.X)*(b.X-c.X)+(a.Y-c.Y)*(b.Y-c.Y) <= 0
			if onEdge && j != i && j != (i+1)%n ||
				cross(a, b, c)*cross(a, b, d) < 0 && cross(c, d, a)*cross(c, d, b) < 0 {
				return false
			}
		}
	}
	return true
}

func TestTheSweepAgreesWithComparingAllPairs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	simple := 0
	for range 300 {
		// Growing a simple polygon a point at a time gives many that are only just simple, or only just not.
		side := 3 + random.Int64N(6)
		points := []Point{{0, 0}, {side, 1}, {1, side}}
		for range 300 {
			at := random.IntN(len(points) + 1)
			next := append(append(points[:at:at], Point{random.Int64N(side), random.Int64N(side)}), points[at:]...)
			want := isSimple(next)
			if broken := checkSimple(next); (broken == "") != want {
				t.Fatalf("%v: got %q", next, broken)
			}
			if want {
				points = next
				simple++
			}
		}
	}
	if simple < 3000 {
		t.Errorf("only %d polygons were simple", simple)
	}
}

func TestTurnIsExactAtTheLargestCoordinates(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	draw := func() int64 { return (MaxCoordinate - random.Int64N(3)) * (random.Int64N(3) - 1) }
	times := func(a, b int64) *big.Int { return new(big.Int).Mul(big.NewInt(a), big.NewInt(b)) }
	for range 20_000 {
		a, b, c := Point{draw(), draw()}, Point{draw(), draw()}, Point{draw(), draw()}
		if got, want := Turn(a, b, c), times(b.X-a.X, c.Y-a.Y).Cmp(times(b.Y-a.Y, c.X-a.X)); got != want {
			t.Fatalf("Turn(%v, %v, %v) is %d", a, b, c, got)
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add([]byte{0x00, 0x40, 0x44, 0x20, 0x04})
	f.Fuzz(func(t *testing.T, packed []byte) {
		var points []Point
		for _, b := range packed {
			points = append(points, Point{int64(b >> 4), int64(b & 15)})
		}
		if broken := checkSimple(points); (broken == "") != (len(points) > 2 && isSimple(points)) {
			t.Fatalf("%v: got %q", points, broken)
		}
	})
}

// BenchmarkCheck takes a comb of 200,000 points, half of whose edges the sweep line crosses at once.
func BenchmarkCheck(b *testing.B) {
	points := []Point{{-1, 199_997}, {-1, 0}}
	for y := range int64(199_998) {
		points = append(points, Point{y % 2 * 1e9, y})
	}
	for b.Loop() {
		if broken := (&Rules{Collinear: true}).Check(points); broken != "" {
			b.Fatal(broken)
		}
	}
}
