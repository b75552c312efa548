package contest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// listTeams sets s.Teams to the teams of the files, with the jury's changes.
func (s *State) listTeams() {
	s.Teams, s.teams = s.teamsInFiles()
	s.teamChanges = map[string]int{}
	s.longestExtra = 0
	for i, change := range s.TeamChanges {
		s.teamChanges[strings.ToLower(change.Team)] = i
		s.longestExtra = max(s.longestExtra, change.Extra)
	}
	for i, team := range s.Teams {
		s.Teams[i] = s.changed(team, s.ChangeOf(team.ID))
	}
}

// changed applies the jury's change to a team of the files, and sets its status.
func (s *State) changed(team roster.Team, change store.TeamChange) roster.Team {
	if change.Name != "" && change.FileName == team.ShownName() {
		team.Name = change.Name
		team.DisplayName = ""
	}
	if change.Group != "" && s.Roster.HasGroup(change.Group) {
		team.Groups = []string{change.Group}
	}
	if change.Organization != "" && s.Roster.HasOrganization(change.Organization) {
		team.Organization = change.Organization
	}
	isIn := func(name strictyaml.At[string]) bool {
		return slices.Contains(team.Groups, s.Roster.GroupIDOf(name.Value))
	}
	switch {
	case change.Status != "":
		team.Status = change.Status
	case team.Hidden:
		team.Status = roster.Hidden
	case slices.ContainsFunc(s.Config.UnrankedGroups, isIn):
		team.Status = roster.Guest
	default:
		team.Status = roster.Ranked
	}
	team.Hidden = team.Status != roster.Ranked && team.Status != roster.Guest
	return team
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
