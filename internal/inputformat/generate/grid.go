package generate

import (
	"math"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
)

// drawMap fills a grid like a map. It cannot know what the values mean, so it takes one as floor and one as
// wall, usually the simplest two, and scatters others on top.
func (t *table) drawMap() {
	floor := t.uncappedFrom(t.lo)
	if t.oneIn(4) {
		floor = t.other()
	}
	wall := t.uncappedFrom(intmath.Toward(floor, t.hi, 1))
	if t.oneIn(4) || wall == floor {
		wall = t.other(floor)
	}
	for i := range t.cells {
		t.cells[i] = wall
	}
	inner := area{t, 0, t.cols, 1, t.rows, t.cols}
	framed := min(t.rows, t.cols) > 2 && t.oneIn(2)
	if framed {
		inner = area{t, t.cols + 1, t.cols, 1, t.rows - 2, t.cols - 2}
	}
	if t.oneIn(2) {
		inner.down, inner.across, inner.height, inner.width = inner.across, inner.down, inner.width, inner.height
	}
	switch roll := t.IntN(8); {
	case roll < 2:
		inner.snake(floor)
	case roll < 4:
		inner.maze(floor)
	default:
		inner.randomWalls(floor, [...]float64{0, 0.05, 0.15, 0.3, 0.4, 0.7}[t.IntN(6)])
	}
	if framed {
		t.cells[inner.origin-inner.down] = floor
	}
	t.sprinkle(t.other(floor, wall))
}

// other draws a value with no cap that is not among those taken, if it soon finds one.
func (t *table) other(taken ...int64) (cell int64) {
	for range 16 {
		cell = t.between(t.lo, t.hi)
		if !t.capped(cell) && !slices.Contains(taken, cell) {
			break
		}
	}
	return cell
}

// area is a rectangle of a table, perhaps transposed.
type area struct {
	*table
	origin, down, across int
	height, width        int
}

func (a area) at(row, col int) int { return a.origin + row*a.down + col*a.across }

func (a area) randomWalls(floor int64, walls float64) {
	for row := range a.height {
		for col := range a.width {
			if walls == 0 || a.Float64() >= walls {
				a.cells[a.at(row, col)] = floor
			}
		}
	}
}

// snake carves the longest corridor: to and fro along every other row.
func (a area) snake(floor int64) {
	end := 0
	for row := range a.height {
		turn := (a.width - 1) * (1 - row/2%2)
		for col := 0; col < a.width && row%2 == 0; col++ {
			a.cells[a.at(row, col)] = floor
		}
		end = a.at(row, turn)
		a.cells[end] = floor
	}
	a.landmarks = []int{a.origin, end}
}

// maze carves by depth-first search, which makes long winding passages.
func (a area) maze(floor int64) {
	type room struct{ row, col int }
	visited := make([]bool, len(a.cells))
	path := []room{{}}
	visited[a.origin] = true
	a.cells[a.origin] = floor
	deepest := 0
	end := a.origin
	for len(path) > 0 {
		here := path[len(path)-1]
		first := a.IntN(4)
		moved := false
		for turn := 0; turn < 4 && !moved; turn++ {
			way := [...]room{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}[(first+turn)%4]
			next := room{here.row + 2*way.row, here.col + 2*way.col}
			at := a.at(next.row, next.col)
			moved = next.row >= 0 && next.row < a.height && next.col >= 0 && next.col < a.width && !visited[at]
			if moved {
				visited[at] = true
				a.cells[at] = floor
				a.cells[a.at(here.row+way.row, here.col+way.col)] = floor
				path = append(path, next)
			}
		}
		if len(path) > deepest {
			deepest = len(path)
			end = a.at(path[len(path)-1].row, path[len(path)-1].col)
		}
		if !moved {
			path = path[:len(path)-1]
		}
	}
	a.landmarks = []int{a.origin, end}
}

// sprinkle changes no cell, a few, or a share of them, mostly to the hazard: fire, water, a trap.
func (t *table) sprinkle(hazard int64) {
	count := [...]int{0, 1, 1, 1, 2, 3}[t.IntN(6)]
	if t.oneIn(4) {
		count = int(math.Pow(float64(len(t.cells)), t.Float64()))
	}
	cell := hazard
	mixed := t.oneIn(3)
	for range count {
		if mixed {
			cell = t.other()
		}
		t.cells[t.pickCell()] = cell
	}
}

// pickCell picks a cell, favouring corners, edges, landmarks and their neighbours.
func (t *table) pickCell() int {
	row, col := t.IntN(t.rows), t.IntN(t.cols)
	switch roll := t.IntN(10); {
	case roll < 1:
		row, col = t.IntN(2)*(t.rows-1), t.IntN(2)*(t.cols-1)
	case roll < 2:
		row = t.IntN(2) * (t.rows - 1)
	case roll < 3:
		col = t.IntN(2) * (t.cols - 1)
	case roll < 6 && len(t.landmarks) > 0:
		at := t.landmarks[t.IntN(len(t.landmarks))]
		row, col = at/t.cols, at%t.cols
		if t.oneIn(2) {
			row = int(t.near(int64(row), 2, 0, int64(t.rows-1)))
			col = int(t.near(int64(col), 2, 0, int64(t.cols-1)))
		}
	}
	return row*t.cols + col
}
