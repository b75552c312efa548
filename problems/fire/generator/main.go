// Generator prints one input of the problem "fire". Its arguments, a kind and a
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
	maxCases = 50
	maxSide  = 200
)

type (
	maze   [][]byte
	square struct{ row, col int }
)

var kinds = map[string]func(*rand.Rand) []maze{
	"tiny":  func(rng *rand.Rand) []maze { return dense(rng, 1, 4) },
	"small": func(rng *rand.Rand) []maze { return dense(rng, 5, 10) },
	"rooms": rooms,
	"open":  open,
	"snake": snakes,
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
	mazes := build(rand.New(rand.NewPCG(seed, 0)))
	fmt.Fprintln(out, len(mazes))
	for _, m := range mazes {
		fmt.Fprintf(out, "%d %d\n%s\n", len(m), len(m[0]), bytes.Join(m, []byte("\n")))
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

// dense makes mazes with many walls and a few fires. Jane starts off the edge
// wherever there is room, as a start on the edge settles the answer.
func dense(rng *rand.Rand, smallest, largest int) []maze {
	mazes := make([]maze, maxCases)
	for i := range mazes {
		rows, cols := between(rng, smallest, largest), between(rng, smallest, largest)
		m := filled(rows, cols, '.')
		m.scatter(rng, '#', rng.IntN(rows*cols/2+1))
		m.scatter(rng, 'F', rng.IntN(5))
		m[inner(rng, rows)][inner(rng, cols)] = 'J'
		mazes[i] = m
	}
	return mazes
}

// rooms makes walled mazes with few doors, so that Jane must race the fire to one.
func rooms(rng *rand.Rand) []maze {
	mazes := make([]maze, maxCases)
	for i := range mazes {
		rows, cols := between(rng, 6, 30), between(rng, 6, 30)
		m := walled(rows, cols)
		m.scatter(rng, '#', rng.IntN(rows*cols/4))
		m[0][inner(rng, cols)], m[rows-1][inner(rng, cols)] = '.', '.'
		m[inner(rng, rows)][0], m[inner(rng, rows)][cols-1] = '.', '.'
		m.scatter(rng, 'F', rng.IntN(6))
		m[inner(rng, rows)][inner(rng, cols)] = 'J'
		mazes[i] = m
	}
	return mazes
}

// open makes the largest input, in which a search visits nearly every square.
func open(rng *rand.Rand) []maze {
	const last = maxSide - 1
	mazes := make([]maze, maxCases)
	for i := range mazes {
		m := walled(maxSide, maxSide)
		m.scatter(rng, '#', rng.IntN(2000))
		switch i % 5 {
		case 0: // no door and no fire
		case 1: // a door in the last row, and no fire
			m[last][last-1] = '.'
		case 2: // a door in the last column, and a fire behind Jane
			m[last-1][last], m[1][1] = '.', 'F'
		case 3: // a door in the last row, and thousands of fires behind Jane
			m[last][maxSide/2] = '.'
			m[:40].scatter(rng, 'F', 6000)
		case 4: // doors all round, and fires anywhere
			m = filled(maxSide, maxSide, '.')
			m.scatter(rng, 'F', between(rng, 1, 8))
		}
		m[between(rng, 90, 110)][between(rng, 90, 110)] = 'J'
		mazes[i] = m
	}
	return mazes
}

// snakes makes corridors that take thousands of minutes to walk.
func snakes(rng *rand.Rand) []maze {
	chase, path := snake()
	end := path[len(path)-1]
	chase.set(path[0], 'F')
	chase.set(path[1], 'J')
	chase[end.row+1][end.col], chase[end.row+2][end.col] = '.', '.'
	return []maze{chase, race(rng, 0), race(rng, 1)}
}

// race puts Jane and the fire on either side of a snake's only door, with Jane
// nearer to it by lead squares.
func race(rng *rand.Rand, lead int) maze {
	m, path := snake()
	door := len(path) / 2
	for path[door].col != 1 || path[door].row%2 == 1 {
		door++
	}
	m[path[door].row][0] = '.'
	distance := between(rng, 1000, 3000)
	m.set(path[door-distance], 'J')
	m.set(path[door+distance+lead], 'F')
	return m
}

// snake returns a sealed corridor that winds through the largest maze, and its
// squares in order.
func snake() (maze, []square) {
	var path []square
	for row, col, step := 1, 1, 1; row < maxSide-1; row, step = row+2, -step {
		if row > 1 {
			path = append(path, square{row - 1, col})
		}
		for ; col > 0 && col < maxSide-1; col += step {
			path = append(path, square{row, col})
		}
		col -= step
	}
	m := filled(maxSide, maxSide, '#')
	for _, s := range path {
		m.set(s, '.')
	}
	return m, path
}

func filled(rows, cols int, with byte) maze {
	m := make(maze, rows)
	for r := range m {
		m[r] = bytes.Repeat([]byte{with}, cols)
	}
	return m
}

func walled(rows, cols int) maze {
	m := filled(rows, cols, '#')
	for _, row := range m[1 : rows-1] {
		copy(row[1:], strings.Repeat(".", cols-2))
	}
	return m
}

func (m maze) set(s square, to byte) { m[s.row][s.col] = to }

// scatter overwrites up to n random squares.
func (m maze) scatter(rng *rand.Rand, with byte, n int) {
	for range n {
		m[rng.IntN(len(m))][rng.IntN(len(m[0]))] = with
	}
}

// inner picks an index below n, and avoids both ends if it can.
func inner(rng *rand.Rand, n int) int {
	if n < 3 {
		return rng.IntN(n)
	}
	return between(rng, 1, n-2)
}

func between(rng *rand.Rand, low, high int) int { return low + rng.IntN(high-low+1) }
