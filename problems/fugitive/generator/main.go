// Generator prints one input of the problem "fugitive". Its arguments, a kind and
// a seed, decide every byte.
package main

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
)

const (
	maxCases = 50
	minSide  = 5
	maxSide  = 50
	maxHour  = 20

	crossing = 1 // the pipe that opens all four ways
	lastPipe = 7
)

// sewer describes one case, whose pipes are drawn as it is printed.
type sewer struct {
	rows, cols int
	row, col   int // the manhole
	hour       int
	crossings  float64 // the share of squares that are forced to be crossings
}

// Each kind describes case number i, counted from 0.
var kinds = map[string]func(rng *rand.Rand, i int) sewer{
	"small": small,
	"large": large,
	"open":  open,
}

func main() {
	if len(os.Args) != 3 {
		usage("expected two arguments")
	}
	build, ok := kinds[os.Args[1]]
	if !ok {
		usage(fmt.Sprintf("unknown kind %q", os.Args[1]))
	}
	seed, err := strconv.ParseUint(os.Args[2], 10, 64)
	if err != nil {
		usage(fmt.Sprintf("bad seed %q", os.Args[2]))
	}
	out := bufio.NewWriter(os.Stdout)
	rng := rand.New(rand.NewPCG(seed, 0))
	fmt.Fprintln(out, maxCases)
	for i := range maxCases {
		build(rng, i).write(out, rng)
	}
	if err := out.Flush(); err != nil {
		fmt.Fprintln(os.Stderr, "generator:", err)
		os.Exit(1)
	}
}

func usage(cause string) {
	names := strings.Join(slices.Sorted(maps.Keys(kinds)), "|")
	fmt.Fprintf(os.Stderr, "generator: %s\nusage: generator %s SEED (a whole number from 0)\n", cause, names)
	os.Exit(2)
}

// small goes through every hour on grids of at most 8 by 8.
func small(rng *rand.Rand, i int) sewer {
	rows, cols := between(rng, minSide, 8), between(rng, minSide, 8)
	return sewer{rows, cols, rng.IntN(rows), rng.IntN(cols), 1 + i%maxHour, 0.3 + 0.3*rng.Float64()}
}

// large searches late, on grids that are as tall or as wide as can be, or both.
func large(rng *rand.Rand, i int) sewer {
	rows, cols := maxSide, maxSide
	switch i % 5 {
	case 0:
		rows = minSide
	case 1:
		cols = minSide
	}
	return sewer{rows, cols, rng.IntN(rows), rng.IntN(cols), between(rng, 15, maxHour), 0.5}
}

// open makes the largest input, all crossings. The first four manholes are in
// the corners.
func open(rng *rand.Rand, i int) sewer {
	row, col := between(rng, 10, 40), between(rng, 10, 40)
	if i < 4 {
		row, col = i/2*(maxSide-1), i%2*(maxSide-1)
	}
	return sewer{maxSide, maxSide, row, col, maxHour, 1}
}

func (s sewer) write(out io.Writer, rng *rand.Rand) {
	fmt.Fprintln(out, s.rows, s.cols, s.row, s.col, s.hour)
	line := make([]string, s.cols)
	for r := range s.rows {
		for c := range line {
			line[c] = strconv.Itoa(s.pipe(rng, r, c))
		}
		fmt.Fprintln(out, strings.Join(line, " "))
	}
}

func (s sewer) pipe(rng *rand.Rand, row, col int) int {
	switch {
	case rng.Float64() < s.crossings:
		return crossing
	case row == s.row && col == s.col:
		return between(rng, 1, lastPipe)
	default:
		return between(rng, 0, lastPipe)
	}
}

func between(rng *rand.Rand, low, high int) int { return low + rng.IntN(high-low+1) }
