// Generator prints one input of the problem "flood". Its arguments, a kind and a
// seed, decide every byte.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
)

const (
	maxSide = 50
	last    = maxSide - 1
)

type (
	forest [][]byte
	square struct{ row, col int }
)

var kinds = map[string]func(*rand.Rand) forest{
	"small":   small,
	"open":    open,
	"springs": springs,
	"snake":   chase,
	"tie":     tie,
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
	f := build(rand.New(rand.NewPCG(seed, 0)))
	fmt.Fprintf(out, "%d %d\n%s\n", len(f), len(f[0]), bytes.Join(f, []byte("\n")))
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

// small makes a forest of at most 8 by 8, dense with rocks.
func small(rng *rand.Rand) forest {
	rows, cols := between(rng, 2, 8), between(rng, 2, 8)
	f := filled(rows, cols, '.')
	f.scatter(rng, 'X', rng.IntN(rows*cols/2))
	f.scatter(rng, '*', rng.IntN(4))
	order := rng.Perm(rows * cols)
	f[order[0]/cols][order[0]%cols] = 'S'
	f[order[1]/cols][order[1]%cols] = 'D'
	return f
}

// open makes a dry forest, crossed from corner to corner by countless shortest paths.
func open(rng *rand.Rand) forest {
	f := filled(maxSide, maxSide, '.')
	f[2:last-1].scatter(rng, 'X', 30)
	f[0][0], f[last][last] = 'S', 'D'
	return f
}

// springs puts hundreds of water squares behind the hedgehog.
func springs(rng *rand.Rand) forest {
	f := filled(maxSide, maxSide, '.')
	f[:last].scatter(rng, 'X', 300)
	f[12:].scatter(rng, '*', 1500)
	f[7][last-6], f[0][last] = 'S', 'D'
	return f
}

// chase has the water follow the hedgehog closely along the whole snake.
func chase(rng *rand.Rand) forest {
	f, path := snake()
	f.set(path[0], '*')
	f.set(path[between(rng, 1, 3)], 'S')
	f.set(path[len(path)-1], 'D')
	return f
}

// tie has the hedgehog and the water reach the only square beside the den in
// the same minute, hundreds of minutes from the start.
func tie(rng *rand.Rand) forest {
	f, path := snake()
	meet := len(path) / 2
	for path[meet].col != 1 || path[meet].row%2 == 0 {
		meet++
	}
	f[path[meet].row][0] = 'D'
	distance := between(rng, 300, 500)
	f.set(path[meet-distance], 'S')
	f.set(path[meet+distance], '*')
	return f
}

// snake returns a corridor that winds through the largest forest, and its squares
// in order. The first column stays rock, so that a den there has one way in.
func snake() (forest, []square) {
	var path []square
	for row, col, step := 0, 1, 1; row < maxSide; row, step = row+2, -step {
		for ; col > 0 && col < maxSide; col += step {
			path = append(path, square{row, col})
		}
		col -= step
		path = append(path, square{row + 1, col})
	}
	f := filled(maxSide, maxSide, 'X')
	for _, s := range path {
		f.set(s, '.')
	}
	return f, path
}

func filled(rows, cols int, with byte) forest {
	f := make(forest, rows)
	for r := range f {
		f[r] = bytes.Repeat([]byte{with}, cols)
	}
	return f
}

func (f forest) set(s square, to byte) { f[s.row][s.col] = to }

// scatter overwrites up to n random squares.
func (f forest) scatter(rng *rand.Rand, with byte, n int) {
	for range n {
		f[rng.IntN(len(f))][rng.IntN(len(f[0]))] = with
	}
}

func between(rng *rand.Rand, low, high int) int { return low + rng.IntN(high-low+1) }
