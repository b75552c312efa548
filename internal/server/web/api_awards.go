package web

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
)

func (s *Server) currentAwards(v contest.View) []clics.Award {
	return awardObjects(v, s.boardFor(v).board)
}

// awardObjects reads the awards off the viewer's board, so that they reveal no more than it does. The board may be
// a moment older or newer than v. The awards name only teams that v has.
func awardObjects(v contest.View, b board.Board) []clics.Award {
	var overall leaders
	byGroup := map[string]*leaders{}
	first := map[string][]string{}
	for _, row := range b.Rows {
		team := v.Team(row.Team.ID)
		if !isRanked(v, team) {
			continue
		}
		overall.add(row)
		for _, group := range team.Groups {
			if byGroup[group] == nil {
				byGroup[group] = &leaders{}
			}
			byGroup[group].add(row)
		}
		for i, cell := range row.Cells {
			if cell.First {
				first[b.Problems[i].ID] = append(first[b.Problems[i].ID], team.ID)
			}
		}
	}
	awards := []clics.Award{newAward("winner", "", "Contest winner", overall.teams)}
	for _, p := range v.ShownProblems() {
		awards = append(awards, newAward("first-to-solve-", p.ID, "First to solve problem "+p.Label, first[p.ID]))
	}
	for _, group := range v.Roster.Groups {
		if best := byGroup[group.ID]; best != nil {
			awards = append(awards, newAward("group-winner-", group.ID, "Winner of "+group.Name, best.teams))
		}
	}
	return awards
}

// leaders are the teams that share the best rank, among those that have scored.
type leaders struct {
	rank  int
	teams []string
}

// add takes the rows in the order of the board.
func (l *leaders) add(row board.Row) {
	if (row.Solved > 0 || row.Score > 0) && (l.teams == nil || row.Rank == l.rank) {
		l.rank = row.Rank
		l.teams = append(l.teams, row.Team.ID)
	}
}

// newAward replaces the subject's id by a hash of it, if the award's id would otherwise be too long.
func newAward(prefix, subject, citation string, teams []string) clics.Award {
	if !clics.IsID(prefix + subject) {
		subject = site.HashOf([]byte(subject))[:12]
	}
	award := clics.Award{ID: prefix + subject, Citation: citation, TeamIDs: append([]string{}, teams...)}
	slices.Sort(award.TeamIDs)
	return award
}
