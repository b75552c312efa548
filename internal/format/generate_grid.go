package format

import "math"

// paint draws a map. It cannot know what the values mean, so it casts one as
// floor and one as wall, mostly the simplest two, and scatters others on top.
func (t *table) paint() {
	floor := t.plain(t.lo)
	if t.oneIn(3) {
		floor = t.plain(t.between(t.lo, t.hi))
	}
	wall := t.plain(toward(floor, t.hi, 1))
	if t.oneIn(2) || wall == floor {
		wall = t.plain(t.between(t.lo, t.hi))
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
		inner.rubble(floor, [...]float64{0, 0.05, 0.15, 0.3, 0.4, 0.7}[t.IntN(6)])
	}
	if framed {
		t.cells[inner.origin-inner.down] = floor
	}
	t.sprinkle()
}

// area is a rectangle of a table, perhaps transposed.
type area struct {
	*table
	origin, down, across int
	height, width        int
}

func (a area) at(row, col int) int { return a.origin + row*a.down + col*a.across }

func (a area) rubble(floor int64, walls float64) {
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
	a.table.landmarks = append(a.landmarks[:0], a.origin, end)
}

// maze carves by depth-first search, which makes long winding passages.
func (a area) maze(floor int64) {
	type room struct{ row, col int }
	visited, path := make([]bool, len(a.cells)), []room{{}}
	visited[a.origin], a.cells[a.origin] = true, floor
	deepest, end := 0, a.origin
	for len(path) > 0 {
		here, first, moved := path[len(path)-1], a.IntN(4), false
		for turn := 0; turn < 4 && !moved; turn++ {
			way := [...]room{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}[(first+turn)%4]
			next := room{here.row + 2*way.row, here.col + 2*way.col}
			at := a.at(next.row, next.col)
			if moved = next.row >= 0 && next.row < a.height && next.col >= 0 && next.col < a.width && !visited[at]; moved {
				visited[at], a.cells[at], a.cells[a.at(here.row+way.row, here.col+way.col)] = true, floor, floor
				path = append(path, next)
			}
		}
		if len(path) > deepest {
			deepest, end = len(path), a.at(path[len(path)-1].row, path[len(path)-1].col)
		}
		if !moved {
			path = path[:len(path)-1]
		}
	}
	a.table.landmarks = append(a.landmarks[:0], a.origin, end)
}

// sprinkle changes no cell, a few, or a share of them.
func (t *table) sprinkle() {
	count := t.IntN(4)
	if t.oneIn(4) {
		count = int(math.Pow(float64(len(t.cells)), t.Float64()))
	}
	// The last value is often the hazard: fire, water, a trap.
	cell, mixed := t.plain(t.hi), t.oneIn(2)
	for range count {
		if mixed {
			cell = t.plain(t.between(t.lo, t.hi))
		}
		t.cells[t.spot()] = cell
	}
}

// spot picks a cell, favouring corners, edges, landmarks and their neighbours.
func (t *table) spot() int {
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
		if row, col = at/t.cols, at%t.cols; t.oneIn(2) {
			row = int(t.near(int64(row), 2, 0, int64(t.rows-1)))
			col = int(t.near(int64(col), 2, 0, int64(t.cols-1)))
		}
	}
	return row*t.cols + col
}

// plain is the first value from cell on, going round, that has no cap. It is cell if all have.
func (t *table) plain(cell int64) int64 {
	next := cell
	for range t.f.quotas {
		if !t.capped(next) {
			break
		}
		if next == t.hi {
			next = t.lo
		} else {
			next++
		}
	}
	if t.capped(next) {
		return cell
	}
	return next
}

func (t *table) capped(cell int64) bool {
	i := t.f.quotaOf(cell)
	return i >= 0 && t.f.quotas[i].most != nil
}

// wanted decides how often each counted value must occur. The implied
// condition of the field has made sure that the quotas fit.
func (t *table) wanted() []count {
	counts, spare := make([]count, len(t.f.quotas)), int64(len(t.cells))
	for i, q := range t.f.quotas {
		least, most := q.bounds(&t.env)
		if q.cell < t.lo || q.cell > t.hi {
			most = 0
		}
		counts[i] = count{least: max(least, 0), most: most}
		spare -= counts[i].least
	}
	// If every value is capped, the counts must use up the cells, which a second round sees to.
	for round := 0; round == 0 || round == 1 && t.capped(t.plain(t.lo)); round++ {
		for i, q := range t.f.quotas {
			extra := min(counts[i].most-counts[i].least, spare)
			if q.most == nil {
				continue
			}
			if round == 0 {
				extra = t.edge(0, extra)
			}
			counts[i].least, spare = counts[i].least+extra, spare-extra
		}
	}
	return counts
}

// meetQuotas clears away the capped values, and then places as many of each counted value as are wanted.
func (t *table) meetQuotas() {
	counts := t.wanted()
	for i, cell := range t.cells {
		if t.capped(cell) {
			t.cells[i] = t.plain(cell)
		}
		if q := t.f.quotaOf(t.cells[i]); q >= 0 {
			counts[q].have++
		}
	}
	needed := func(at int) bool {
		q := t.f.quotaOf(t.cells[at])
		return q >= 0 && counts[q].have <= counts[q].least
	}
	sweep := t.IntN(len(t.cells))
	for i, q := range t.f.quotas {
		for counts[i].have < counts[i].least {
			at := t.spot()
			for ; needed(at); at = sweep {
				sweep = (sweep + 1) % len(t.cells)
			}
			if old := t.f.quotaOf(t.cells[at]); old >= 0 {
				counts[old].have--
			}
			if t.cells[at] = q.cell; len(t.landmarks) < 4 {
				t.landmarks = append(t.landmarks, at)
			}
			counts[i].have++
		}
	}
}
