package contest

import "github.com/onlinejudge/onlinejudge/internal/server/store"

// SubtaskScores is what the board takes from a judgement as the score of each subtask. It is nil if the board
// counts that judgement's score only as a whole.
func (s *State) SubtaskScores(p *Problem, j *store.Judgement) []float64 {
	if !s.addsSubtasks() || len(j.Groups) == 0 {
		return nil
	}
	return newSubtaskTree(p.Source).scores(j.Score, j.Groups)
}
