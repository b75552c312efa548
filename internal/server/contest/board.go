package contest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// ScoreRule is how a team's submissions to a problem make its score, in a contest for points.
func (s *State) ScoreRule() board.ScoreRule { return cmp.Or(s.Config.ScoreRule, s.Settings.ScoreRule) }

// Board is the true board for the jury, and the public one for all others.
func (v View) Board() board.Board { return v.GroupBoard(v.Config.MainGroup.Value) }

// GroupBoard is [View.Board] for the teams of one group, or for "" for all.
func (v View) GroupBoard(group string) board.Board {
	log := v.boardLog(v.Submissions, func(s *store.Submission) *store.Judgement {
		if !v.Viewer.IsJury() && v.IsFrozen(s) {
			return nil
		}
		return s.Current()
	})
	log.Teams = v.boardTeams(group)
	return board.Compute(log)
}

// Categories lists the groups that have a team on their board.
func (s *State) Categories() []clics.Group {
	used := map[string]bool{}
	for _, team := range s.Teams {
		for _, id := range team.Groups {
			used[id] = used[id] || !team.Hidden
		}
	}
	return slices.DeleteFunc(slices.Clone(s.Roster.Groups), func(g clics.Group) bool { return !used[g.ID] })
}

// addsSubtasks reports whether a problem's score is made of the best score of each subtask.
func (s *State) addsSubtasks() bool { return s.Config.Scored && s.ScoreRule() == board.BestSubtasks }

// boardLog is the log of some submissions, without its teams. verdict returns nil for one that is to be pending.
func (v View) boardLog(submissions []*store.Submission, verdict func(*store.Submission) *store.Judgement) board.Log {
	log := board.Log{Rules: board.Rules{
		Scored:    v.Config.Scored,
		Penalty:   v.Config.Penalty,
		Duration:  v.Length(),
		ScoreRule: v.ScoreRule(),
	}}
	trees := map[string]*subtaskTree{}
	for _, p := range v.ShownProblems() {
		log.Problems = append(log.Problems, board.Problem{
			ID: p.ID, Label: p.Label, Name: p.Name, Color: p.Color, MaxScore: p.MaxScore,
		})
		if v.addsSubtasks() {
			trees[p.ID] = p.subtaskTree()
		}
	}
	log.Attempts = make([]board.Attempt, 0, len(submissions))
	for _, s := range submissions {
		if s.Ignored || s.Practice {
			continue
		}
		attempt := board.Attempt{Team: s.Team, Problem: s.Problem, At: v.ContestTime(s.At)}
		if j := verdict(s); j != nil {
			attempt.Outcome = TypeOf(j.Verdict).Outcome()
			attempt.Score = j.Score
			if tree := trees[s.Problem]; tree != nil {
				attempt.Subtasks = tree.scores(j.Score, j.Groups)
			}
		}
		log.Attempts = append(log.Attempts, attempt)
	}
	return log
}

// boardTeams lists the teams on the board of a group, or for "" all that are not hidden.
func (s *State) boardTeams(group string) (teams []board.Team) {
	groups := map[string]string{}
	for _, g := range s.Roster.Groups {
		groups[g.ID] = g.Name
	}
	organizations := map[string]string{}
	for _, o := range s.Roster.Organizations {
		organizations[o.ID] = o.Name
	}
	for _, team := range s.Teams {
		if !team.RankedIn(group) {
			continue
		}
		var names []string
		for _, id := range team.Groups {
			names = append(names, groups[id])
		}
		teams = append(teams, board.Team{
			ID: team.ID, Name: team.ShownName(), Label: team.Label, Guest: team.Status == roster.Guest,
			Organization: organizations[team.Organization], Groups: strings.Join(names, ", "),
		})
	}
	return teams
}

// SubtaskScores is what the board takes from a judgement as the score of each subtask. It is nil if the board
// counts that judgement's score only as a whole.
func (s *State) SubtaskScores(p *Problem, j *store.Judgement) []float64 {
	if !s.addsSubtasks() || len(j.Groups) == 0 {
		return nil
	}
	return p.subtaskTree().scores(j.Score, j.Groups)
}
