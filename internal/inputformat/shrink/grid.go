package shrink

import (
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/read"
)

// smallGrid is the most cells for which edits are tried in pairs.
const smallGrid = 100

// reshapeGrids gets a small grid out of a shape from which no single line can
// go: it cuts a row and a column at once, or moves a cell and then cuts.
func (s *shrinker) reshapeGrids() {
	before := s.progress
	mayContinue := s.missBudget(2)
	going := func() bool { return s.progress == before && mayContinue() }
	for _, it := range s.best.Items {
		if f, ok := it.Step.(*model.Field); ok && f.Depth == 2 && len(it.Cells) <= smallGrid && going() {
			s.reshape(it, s.lines(it, f.Rows), s.lines(it, f.Cols), going)
		}
	}
}

// lines has an edit for each row or column that could go.
func (s *shrinker) lines(grid *read.Item, x *model.Extent) (edits []func()) {
	for i := grid.Index - 1; i >= 0 && x.Lo.Var != nil; i-- {
		axis := s.best.Items[i]
		if axis.Var != x.Lo.Var {
			continue
		}
		length, spare := s.measure(i, axis.Var)
		for line := 0; line < min(length, smallGrid) && spare > 0; line++ {
			edits = append(edits, func() { s.cut(axis, cut{v: axis.Var, from: line, count: 1}) })
		}
		break
	}
	return edits
}

func (s *shrinker) reshape(it *read.Item, rows, cols []func(), going func() bool) {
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
	pairs(s.neighbourSwaps(it), append(rows, cols...))
}

// neighbourSwaps has an edit for each swap of two differing neighbours, diagonal ones included.
func (s *shrinker) neighbourSwaps(it *read.Item) (edits []func()) {
	for i := range it.Cells {
		for j := i + 1; j < min(len(it.Cells), i+it.Cols+2); j++ {
			if across := i%it.Cols - j%it.Cols; across*across <= 1 && it.Cells[i] != it.Cells[j] {
				edits = append(edits, func() {
					cells := s.edit(it).Cells
					cells[i], cells[j] = cells[j], cells[i]
				})
			}
		}
	}
	return edits
}
