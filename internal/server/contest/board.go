package contest

import (
	"cmp"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
)

// ScoreRule is how a team's submissions to a problem make its score, in a contest for points.
func (s *State) ScoreRule() board.ScoreRule { return cmp.Or(s.Config.ScoreRule, s.Settings.ScoreRule) }

// Board is the true board for the jury, and the public one for all others.
func (v View) Board() board.Board { return v.GroupBoard(v.Config.MainGroup.Value) }

// GroupBoard is [View.Board] for the teams of one group, or for "" for all.
func (v View) GroupBoard(group string) board.Board {
	log := board.Log{Teams: v.boardTeams(group), Rules: board.Rules{
		Scored:    v.Config.Scored,
		Penalty:   v.Config.Penalty,
		Duration:  v.Length(),
		ScoreRule: v.ScoreRule(),
	}}
	for _, p := range v.ShownProblems() {
		log.Problems = append(log.Problems, board.Problem{
			ID: p.ID, Label: p.Label, Name: p.Name, Color: p.Color, MaxScore: p.MaxScore,
		})
	}
	log.Attempts = make([]board.Attempt, 0, len(v.Submissions))
	for _, s := range v.Submissions {
		attempt := board.Attempt{Team: s.Team, Problem: s.Problem, At: v.ContestTime(s.At)}
		if j := s.Current(); j != nil && (v.Viewer.IsJury() || !v.IsFrozen(s)) {
			attempt.Outcome = TypeOf(j.Verdict).Outcome()
			attempt.Score = j.Score
		}
		if !s.Ignored && !s.Practice {
			log.Attempts = append(log.Attempts, attempt)
		}
	}
	return board.Compute(log)
}

// boardTeams lists the teams that are ranked in a group, or for "" all that are not hidden.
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
