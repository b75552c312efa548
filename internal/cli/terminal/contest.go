package terminal

import (
	"fmt"
	"strconv"

	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Standings shows a board. A cell has the attempts and, after a slash, the minute of the solve.
func (s Style) Standings(b board.Board) string {
	header := []string{"rank", "team", "solved", "time"}
	if b.Scored {
		header = append(header[:2], "score")
	}
	for _, problem := range b.Problems {
		header = append(header, escape.Line(problem.Label))
	}
	var body [][]string
	for _, row := range b.Rows {
		cells := []string{
			row.RankText(),
			escape.Line(row.Team.Name),
			strconv.Itoa(row.Solved),
			strconv.Itoa(row.Minutes),
		}
		if b.Scored {
			cells = append(cells[:2], board.Points(row.Score))
		}
		for _, cell := range row.Cells {
			cells = append(cells, s.standingsCell(cell, b.Scored))
		}
		body = append(body, cells)
	}
	return renderTable(header, body, nil)
}

func (s Style) standingsCell(c board.Cell, scored bool) string {
	text := ""
	switch {
	case scored && c.Solved:
		text = s.paint(green, board.Points(c.Score))
	case scored && c.Judged > 0:
		text = board.Points(c.Score)
	case c.Solved:
		text = s.paint(green, fmt.Sprintf("%d/%d", c.Judged, c.Minute))
	case c.Judged > 0:
		text = s.paint(red, fmt.Sprintf("%d/-", c.Judged))
	}
	if c.Pending > 0 {
		text += s.paint(cyan, fmt.Sprintf("+%d?", c.Pending))
	}
	return text
}

// Logins shows accounts with their passwords.
func (s Style) Logins(logins []folder.Login) string {
	var body [][]string
	for _, l := range logins {
		body = append(body, []string{escape.Line(l.Username), escape.Line(l.Password), string(l.Role)})
	}
	return renderTable([]string{"username", "password", "type"}, body, nil)
}

// Submission shows what a team is told of a submission. As on its page, only full marks are called accepted, and
// the subtasks take the place of the report's groups.
func (s Style) Submission(name string, r judge.Report, subtasks []judge.GroupResult) string {
	if r.MaxScore == 0 && r.Score == 0 || !hasScore(r) {
		return s.details(name, r, false)
	}
	result := s.verdict(r.Verdict) + ", " + board.Points(r.Score) + " points"
	if !outcome.IsFullScore(r.Score, r.MaxScore) {
		result = s.paint(yellow, board.Points(r.Score)+" of "+board.Points(r.MaxScore)+" points")
		if r.Verdict != problems.AC {
			result += " (" + s.verdict(r.Verdict) + ")"
		}
	}
	return s.reportHeading(name, r, result) + s.groupScores(subtasks) + s.failures(r, nil)
}
