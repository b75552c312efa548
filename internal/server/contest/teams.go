package contest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
)

// listTeams sets s.Teams to the teams of the files, with the jury's changes.
func (s *State) listTeams() {
	s.Teams, s.teams = s.teamsInFiles()
	s.teamChanges = map[string]int{}
	s.longestExtra = 0
	for i, change := range s.TeamChanges {
		key := strings.ToLower(change.Team)
		s.teamChanges[key] = i
		s.longestExtra = max(s.longestExtra, change.Extra)
		index, known := s.teams[key]
		if !known {
			continue
		}
		team := &s.Teams[index]
		if change.Name != "" && change.FileName == team.ShownName() {
			team.Name = change.Name
			team.DisplayName = ""
		}
		team.Status = cmp.Or(change.Status, team.Status)
		team.Hidden = team.Status != roster.Ranked && team.Status != roster.Guest
	}
}

// teamsInFiles lists the roster's teams, and then those that only accounts name. One of the latter is hidden once
// all its accounts are removed. indexes are by the id in lower case.
func (s *State) teamsInFiles() (teams []roster.Team, indexes map[string]int) {
	teams = slices.Clone(s.Roster.Teams)
	indexes = map[string]int{}
	for i, team := range teams {
		indexes[strings.ToLower(team.ID)] = i
	}
	for _, account := range s.Accounts {
		id := account.TeamID()
		i, known := indexes[strings.ToLower(id)]
		switch {
		case id == "":
		case !known:
			indexes[strings.ToLower(id)] = len(teams)
			teams = append(teams, roster.Team{ID: id, Name: account.Name, Hidden: account.Removed})
		case i >= len(s.Roster.Teams) && !account.Removed:
			teams[i].Hidden = false
		}
	}
	unranked := map[string]bool{}
	for _, name := range s.Config.UnrankedGroups {
		unranked[s.Roster.GroupIDOf(name.Value)] = true
	}
	for i, team := range teams {
		switch {
		case team.Hidden:
			teams[i].Status = roster.Hidden
		case slices.ContainsFunc(team.Groups, func(id string) bool { return unranked[id] }):
			teams[i].Status = roster.Guest
		default:
			teams[i].Status = roster.Ranked
		}
	}
	return teams, indexes
}

// checkGroups refuses a configuration that names a group which the roster lacks.
func (s *State) checkGroups() error {
	if main := s.Config.MainGroup; main.IsSet() && !s.Roster.HasGroup(main.Value) {
		return refusal.Newf(refusal.Invalid, "%s: there is no group %q; correct the id", main.Pos, main.Value)
	}
	for _, name := range s.Config.UnrankedGroups {
		if s.Roster.GroupIDOf(name.Value) == "" {
			return refusal.Newf(refusal.Invalid, "%s: there is no group %q; correct the name, or give a team that group",
				name.Pos, name.Value)
		}
	}
	return nil
}

// Team returns the zero Team for an unknown id. Letter case does not matter.
func (s *State) Team(id string) roster.Team {
	if i, known := s.teams[strings.ToLower(id)]; known {
		return s.Teams[i]
	}
	return roster.Team{}
}

// TeamIDOf returns the id of the team that has name as its id, as a username, or as a name that no other team
// has. It is "" if none does.
func (s *State) TeamIDOf(name string) string {
	name = strings.TrimSpace(name)
	if id := cmp.Or(s.Team(name).ID, s.Account(name).TeamID()); id != "" || name == "" {
		return id
	}
	named := slices.DeleteFunc(s.FindTeams(name), func(t roster.Team) bool {
		return !strings.EqualFold(t.ShownName(), name)
	})
	if len(named) != 1 {
		return ""
	}
	return named[0].ID
}

// FindTeams lists the teams whose id or name has the text in it, in any letter case. For "" it lists all.
func (s *State) FindTeams(text string) (teams []roster.Team) {
	text = strings.ToLower(strings.TrimSpace(text))
	for _, team := range s.Teams {
		if strings.Contains(strings.ToLower(team.ID), text) || strings.Contains(strings.ToLower(team.ShownName()), text) {
			teams = append(teams, team)
		}
	}
	return teams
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
