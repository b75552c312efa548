package board

import (
	"io"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
)

// WriteCSV writes a row for each team, with its attempts and its minute or score on each problem. A guest's
// rank is empty.
func (b Board) WriteCSV(w io.Writer) error {
	headings := []string{"rank", "team_id", "name", "num_solved", "total_time"}
	result := "_minute"
	if b.Scored {
		headings = append(headings[:3], "score")
		result = "_score"
	}
	for _, problem := range b.Problems {
		headings = append(headings, problem.Label+"_judged", problem.Label+"_pending", problem.Label+result)
	}
	table := make([][]sheet.Cell, 1, len(b.Rows)+1)
	for _, heading := range headings {
		table[0] = append(table[0], sheet.Text(heading))
	}
	for _, row := range b.Rows {
		table = append(table, b.cellsOf(row))
	}
	return sheet.WriteCSV(w, slices.Values(table))
}

func (b Board) cellsOf(row Row) []sheet.Cell {
	count := func(n int) sheet.Cell { return sheet.Number(float64(n)) }
	cells := []sheet.Cell{count(row.Rank), sheet.Text(row.Team.ID), sheet.Text(row.Team.Name)}
	if row.Team.Guest {
		cells[0] = sheet.Text("")
	}
	if b.Scored {
		cells = append(cells, sheet.Number(row.Score))
	} else {
		cells = append(cells, count(row.Solved), count(row.Minutes))
	}
	for _, cell := range row.Cells {
		result := sheet.Text("")
		if b.Scored {
			result = sheet.Number(cell.Score)
		} else if cell.Solved {
			result = count(cell.Minute)
		}
		cells = append(cells, count(cell.Judged), count(cell.Pending), result)
	}
	return cells
}
