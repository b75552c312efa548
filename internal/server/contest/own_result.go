package contest

import (
	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/judge"
)

// TeamResult is a team's true result. It has no rank, which would depend on others' frozen verdicts.
type TeamResult struct {
	// Solved and Minutes are for ICPC rules, and Score and MaxScore for points. MaxScore is 0 if there is no bound.
	Solved, Minutes int
	Score, MaxScore float64
	// Problems are in the order of [View.ShownProblems].
	Problems []ProblemResult
}

// ProblemResult is a team's true result on one problem. First is never set.
type ProblemResult struct {
	board.Cell
	Problem *Problem
	// Subtasks have the name, the team's best score and the maximum of each subtask. They are set only under
	// [board.BestSubtasks], for a problem that has subtasks.
	Subtasks []judge.GroupResult
}

// Of returns the result on a problem, or the zero result for one that is not shown.
func (r TeamResult) Of(problem string) ProblemResult {
	for _, result := range r.Problems {
		if result.Problem.ID == problem {
			return result
		}
	}
	return ProblemResult{}
}

// OwnResult is the result of the viewer's team, with its frozen verdicts, even if the team is on no board. It is
// empty for a viewer who is no team.
func (v View) OwnResult() TeamResult {
	if !v.Viewer.IsTeam() {
		return TeamResult{}
	}
	team := v.Viewer.TeamID()
	log := v.boardLog(v.SubmissionsOf(team), v.Verdict)
	log.Teams = []board.Team{{ID: team, Guest: true}} // A guest gets no first solve.
	row := board.Compute(log).Rows[0]
	own := TeamResult{Solved: row.Solved, Minutes: row.Minutes, Score: row.Score}
	bounded := true
	for i, p := range v.ShownProblems() {
		result := ProblemResult{Cell: row.Cells[i], Problem: p}
		if v.addsSubtasks() {
			tree := p.subtaskTree()
			best := make([]judge.GroupResult, len(tree.subtasks))
			for k, score := range result.BestSubtasks {
				best[k].Score = score
			}
			result.Subtasks = tree.shown(best)
		}
		own.Problems = append(own.Problems, result)
		own.MaxScore += p.MaxScore
		bounded = bounded && p.MaxScore > 0
	}
	if !bounded {
		own.MaxScore = 0
	}
	return own
}
