// Package board computes a scoreboard from a log of attempts, and renders it.
//
// A board is always computed afresh from the whole log, so rejudges and
// verdicts that arrive out of order need no special care.
package board

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
)

// Log is the input of [Compute].
type Log struct {
	Rules    Rules
	Teams    []Team
	Problems []Problem
	// Attempts are in the order of their ids, which settles equal times.
	Attempts []Attempt
}

// Rules say how attempts are counted.
type Rules struct {
	// Scored ranks by points, in place of problems solved.
	Scored    bool
	ScoreRule ScoreRule
	// Penalty is the minutes that a rejected attempt adds to a solve.
	Penalty  int
	Duration time.Duration
}

// ScoreRule says how a team's submissions to a problem make its score.
type ScoreRule string

// The rules.
const (
	// BestSubmission takes the submission with the highest score.
	BestSubmission ScoreRule = "best-submission"
	// BestSubtasks adds up the best score of each subtask, over all submissions.
	BestSubtasks ScoreRule = "best-subtasks"
)

// Team is a row of the board.
type Team struct {
	ID, Name string
	// Label, Organization and Groups are for display, and may be empty.
	Label, Organization, Groups string
	// Guest is shown in its place without a rank. It takes no rank and no first solve from others.
	Guest bool
}

// Problem is a column of the board.
type Problem struct {
	ID, Label, Name string
	Color           Color
	// MaxScore is 0 when the score has no bound.
	MaxScore float64
}

// Attempt is one submission. It counts only if the log has its team and
// problem, and it was made while the contest ran.
type Attempt struct {
	Team, Problem string
	// At is the time since the start.
	At      time.Duration
	Outcome Outcome
	Score   float64
	// Subtasks divide Score among the problem's subtasks, which have the same order in every attempt. Without them
	// the score counts only as a whole.
	Subtasks []float64
}

// Outcome is what a verdict means for the board.
type Outcome uint8

// The outcomes.
const (
	Pending  Outcome = iota // not judged yet, a judge error, or behind the freeze
	Accepted                // solves the problem
	Rejected                // costs a penalty
	Excused                 // costs nothing, as a compile error
)

// Board is the standings.
type Board struct {
	Scored   bool
	Problems []Problem
	// Rows are by rank, and then by name.
	Rows []Row
}

// Row is one team's result.
type Row struct {
	// Rank is 0 for a guest.
	Rank int
	Team Team
	// Solved and Minutes rank under ICPC rules, and Score under points.
	Solved, Minutes int
	Score           float64
	// LastGain is the minute of the last solve or gain in score. It breaks ties.
	LastGain int
	// Cells are in the order of the problems.
	Cells []Cell
}

// Cell is one team's result on one problem.
type Cell struct {
	// Judged and Pending count the attempts up to the solve, that one included.
	Judged, Pending int
	// Solved means full marks under points.
	Solved bool
	// First marks the first solve, once no earlier attempt is pending.
	First bool
	Score float64
	// Minute is when the problem was solved, or its score last rose.
	Minute int
	// BestSubtasks has the best score of each subtask, under that rule, once an attempt has had subtasks.
	BestSubtasks []float64
}

// Compute ranks the teams.
func Compute(log Log) Board {
	b := Board{Scored: log.Rules.Scored, Problems: log.Problems, Rows: make([]Row, len(log.Teams))}
	rows := make(map[string]*Row, len(log.Teams))
	columns := map[string]int{}
	for i, team := range log.Teams {
		b.Rows[i] = Row{Team: team, Cells: make([]Cell, len(log.Problems))}
		rows[team.ID] = &b.Rows[i]
	}
	for i, problem := range log.Problems {
		columns[problem.ID] = i
	}
	attempts := log.Attempts
	if byTime := func(a, b Attempt) int { return cmp.Compare(a.At, b.At) }; !slices.IsSortedFunc(attempts, byTime) {
		attempts = slices.Clone(attempts)
		slices.SortStableFunc(attempts, byTime)
	}
	// firstAt is, by problem, the time of the earliest attempt that solves it or is still pending.
	firstAt := map[int]time.Duration{}
	for _, attempt := range attempts {
		row := rows[attempt.Team]
		column, known := columns[attempt.Problem]
		if row == nil || !known || attempt.At < 0 || attempt.At >= log.Rules.Duration || row.Cells[column].Solved {
			continue
		}
		cell := &row.Cells[column]
		cell.add(attempt, log.Rules, log.Problems[column])
		if !row.Team.Guest && (cell.Solved || attempt.Outcome == Pending) {
			if _, taken := firstAt[column]; !taken {
				firstAt[column] = attempt.At
			}
			cell.First = cell.Solved && firstAt[column] == attempt.At
		}
	}
	for i := range b.Rows {
		b.Rows[i].total(log.Rules)
	}
	b.rank()
	return b
}

func (c *Cell) add(attempt Attempt, rules Rules, problem Problem) {
	switch attempt.Outcome {
	case Pending:
		c.Pending++
		return
	case Excused:
		return
	}
	c.Judged++
	minute := int(attempt.At / time.Minute)
	if !rules.Scored && attempt.Outcome == Accepted {
		c.Solved = true
		c.Minute = minute
	}
	score := round(attempt.Score)
	if rules.Scored && rules.ScoreRule == BestSubtasks {
		score = max(score, c.addSubtasks(attempt.Subtasks, problem))
	}
	if rules.Scored && score > c.Score {
		c.Score = score
		c.Minute = minute
		c.Solved = problem.MaxScore > 0 && outcome.IsFullScore(score, round(problem.MaxScore))
	}
}

// addSubtasks keeps the better score of each subtask, and returns their sum, up to the problem's maximum.
func (c *Cell) addSubtasks(scores []float64, problem Problem) (sum float64) {
	if missing := len(scores) - len(c.BestSubtasks); missing > 0 {
		c.BestSubtasks = append(c.BestSubtasks, make([]float64, missing)...)
	}
	for i, score := range scores {
		c.BestSubtasks[i] = max(c.BestSubtasks[i], score)
	}
	for _, best := range c.BestSubtasks {
		sum += best
	}
	if problem.MaxScore > 0 {
		sum = min(sum, problem.MaxScore)
	}
	return round(sum)
}

func (r *Row) total(rules Rules) {
	for _, cell := range r.Cells {
		r.Score = round(r.Score + cell.Score)
		r.LastGain = max(r.LastGain, cell.Minute)
		if cell.Solved && !rules.Scored {
			r.Solved++
			r.Minutes += cell.Minute + rules.Penalty*(cell.Judged-1)
		}
	}
}

// round rounds to six decimals, so that floating-point error cannot decide a tie. It also caps an infinite
// score.
func round(score float64) float64 { return math.Round(min(score, 1e300)*1e6) / 1e6 }

func (b *Board) rank() {
	compareResults := func(x, y Row) int {
		return cmp.Or(cmp.Compare(y.Solved, x.Solved), cmp.Compare(y.Score, x.Score), cmp.Compare(x.Minutes, y.Minutes),
			cmp.Compare(x.LastGain, y.LastGain))
	}
	names := sync.OnceValue(func() *collate.Collator { return collate.New(language.AmericanEnglish) })
	slices.SortFunc(b.Rows, func(x, y Row) int {
		if order := compareResults(x, y); order != 0 {
			return order
		}
		return cmp.Or(names().CompareString(x.Team.Name, y.Team.Name), cmp.Compare(x.Team.ID, y.Team.ID))
	})
	var above *Row
	ranked := 0
	for i := range b.Rows {
		row := &b.Rows[i]
		if row.Team.Guest {
			continue
		}
		ranked++
		row.Rank = ranked
		if above != nil && compareResults(*above, *row) == 0 {
			row.Rank = above.Rank
		}
		above = row
	}
}

// RankText is the rank, or a dash for a guest.
func (r Row) RankText() string {
	if r.Team.Guest {
		return "–"
	}
	return strconv.Itoa(r.Rank)
}

// CellID names one cell.
type CellID struct{ Team, Problem string }

// NextToReveal is the leftmost pending cell of the lowest row that has one.
func (b Board) NextToReveal() (CellID, bool) {
	for _, row := range slices.Backward(b.Rows) {
		if i := slices.IndexFunc(row.Cells, func(c Cell) bool { return c.Pending > 0 }); i >= 0 {
			return CellID{row.Team.ID, b.Problems[i].ID}, true
		}
	}
	return CellID{}, false
}
