package contest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
)

// listTeams sets s.Teams to the roster's teams, and then those that only accounts name. One of the latter is hidden
// once all its accounts are removed.
func (s *State) listTeams() {
	s.Teams = slices.Clone(s.Roster.Teams)
	s.teams = map[string]int{}
	for i, team := range s.Teams {
		s.teams[strings.ToLower(team.ID)] = i
	}
	for _, account := range s.Accounts {
		id := account.TeamID()
		i, known := s.teams[strings.ToLower(id)]
		switch {
		case id == "":
		case !known:
			s.teams[strings.ToLower(id)] = len(s.Teams)
			s.Teams = append(s.Teams, roster.Team{ID: id, Name: account.Name, Hidden: account.Removed})
		case i >= len(s.Roster.Teams) && !account.Removed:
			s.Teams[i].Hidden = false
		}
	}
}

// Team returns the zero Team for an unknown id. Letter case does not matter.
func (s *State) Team(id string) roster.Team {
	if i, known := s.teams[strings.ToLower(id)]; known {
		return s.Teams[i]
	}
	return roster.Team{}
}

// TeamIDOf returns the id of the team that has name as its id, or else as a username. It is "" if none does.
func (s *State) TeamIDOf(name string) string {
	return cmp.Or(s.Team(name).ID, s.Account(name).TeamID())
}

// TeamName is the name to show for a submission's team, which the contest may no longer have.
func (s *State) TeamName(id string) string {
	return cmp.Or(s.Team(id).ShownName(), s.Account(id).Name, id)
}

// TeamsWithoutLogin lists the teams for which nobody can log in, apart from hidden ones.
func (s *State) TeamsWithoutLogin() []roster.Team {
	canLogIn := map[string]bool{}
	for _, account := range s.Accounts {
		if account.CanLogIn() {
			canLogIn[account.TeamID()] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(s.Teams), func(t roster.Team) bool { return t.Hidden || canLogIn[t.ID] })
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
			ID: team.ID, Name: team.ShownName(), Label: team.Label,
			Organization: organizations[team.Organization], Groups: strings.Join(names, ", "),
		})
	}
	return teams
}
