package inputformat

// smallGrid is the most cells for which edits are tried in pairs.
const smallGrid = 100

// reshapeGrids gets a small grid out of a shape from which no single line can
// go: it cuts a row and a column at once, or moves a cell and then cuts.
func (s *shrinker) reshapeGrids() {
	before, patient := s.progress, s.patience(2)
	going := func() bool { return s.progress == before && patient() }
	for _, it := range s.best.items {
		if f, ok := it.step.(*field); ok && f.depth == 2 && len(it.cells) <= smallGrid && going() {
			s.reshape(it, s.lines(it, f.rows), s.lines(it, f.cols), going)
		}
	}
}

// lines has an edit for each row or column that could go.
func (s *shrinker) lines(grid *item, x *extent) (edits []func()) {
	for i := grid.index - 1; i >= 0 && x.lo.v != nil; i-- {
		axis := s.best.items[i]
		if axis.v != x.lo.v {
			continue
		}
		length, spare := s.measure(i, axis.v)
		for line := 0; line < min(length, smallGrid) && spare > 0; line++ {
			edits = append(edits, func() { s.cut(axis, cut{v: axis.v, from: line, count: 1}) })
		}
		break
	}
	return edits
}

func (s *shrinker) reshape(it *item, rows, cols []func(), going func() bool) {
	pairs := func(firsts, seconds []func()) {
		for _, first := range firsts {
			for _, second := range seconds {
				if !going() {
					return
				}
				first()
				second()
				s.try()
			}
		}
	}
	pairs(rows, cols)
	pairs(s.nudges(it), append(rows, cols...))
}

// nudges has an edit for each swap of two differing neighbours, diagonal ones included.
func (s *shrinker) nudges(it *item) (edits []func()) {
	for i := range it.cells {
		for j := i + 1; j < min(len(it.cells), i+it.cols+2); j++ {
			if across := i%it.cols - j%it.cols; across*across <= 1 && it.cells[i] != it.cells[j] {
				edits = append(edits, func() {
					cells := s.edit(it).cells
					cells[i], cells[j] = cells[j], cells[i]
				})
			}
		}
	}
	return edits
}
