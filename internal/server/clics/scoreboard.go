package clics

import "github.com/onlinejudge/onlinejudge/internal/server/board"

// Moment is the part of a scoreboard that says when it was taken.
type Moment struct {
	Time        Time    `json:"time"`
	ContestTime RelTime `json:"contest_time"`
	State       State   `json:"state"`
}

// Scoreboard is the standings at one moment.
type Scoreboard struct {
	Moment
	Rows []Row `json:"rows"`
}

// Row is one team's standing.
type Row struct {
	Rank     int    `json:"rank"`
	TeamID   string `json:"team_id"`
	Score    Total  `json:"score"`
	Problems []Cell `json:"problems"`
}

// Total has NumSolved and TotalTime, or else Score.
type Total struct {
	NumSolved *int     `json:"num_solved,omitempty"`
	TotalTime *int     `json:"total_time,omitempty"`
	Score     *float64 `json:"score,omitempty"`
	Time      *int     `json:"time,omitempty"`
}

// Cell has Solved, or else Score.
type Cell struct {
	ProblemID  string   `json:"problem_id"`
	NumJudged  int      `json:"num_judged"`
	NumPending int      `json:"num_pending"`
	Solved     *bool    `json:"solved,omitempty"`
	Score      *float64 `json:"score,omitempty"`
	Time       *int     `json:"time,omitempty"`
}

// RowsOf translates a board. It leaves out the guests, because each row must have a rank.
func RowsOf(b board.Board) []Row {
	rows := make([]Row, 0, len(b.Rows))
	for i := range b.Rows {
		from := &b.Rows[i]
		if from.Team.Guest {
			continue
		}
		row := Row{
			Rank:     from.Rank,
			TeamID:   from.Team.ID,
			Score:    Total{Score: &from.Score},
			Problems: make([]Cell, len(from.Cells)),
		}
		if !b.Scored {
			row.Score = Total{NumSolved: &from.Solved, TotalTime: &from.Minutes}
		}
		if from.Solved > 0 || from.Score > 0 {
			row.Score.Time = &from.LastGain
		}
		for j := range from.Cells {
			row.Problems[j] = cellOf(&from.Cells[j], b.Problems[j].ID, b.Scored)
		}
		rows = append(rows, row)
	}
	return rows
}

func cellOf(from *board.Cell, problem string, scored bool) Cell {
	cell := Cell{ProblemID: problem, NumJudged: from.Judged, NumPending: from.Pending, Solved: &from.Solved}
	if scored {
		cell.Solved = nil
		cell.Score = &from.Score
	}
	if from.Solved || from.Score > 0 {
		cell.Time = &from.Minute
	}
	return cell
}

// Outcome is what a verdict of this type means for the board.
func (t JudgementType) Outcome() board.Outcome {
	switch {
	case t.Solved:
		return board.Accepted
	case t.ID == "JE":
		return board.Pending
	case t.Penalty:
		return board.Rejected
	}
	return board.Excused
}
