package contest

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// ChangeOf returns how the jury has changed a team. It is empty if the jury has not.
func (s *State) ChangeOf(team string) store.TeamChange {
	if len(s.teamChanges) > 0 {
		if i, changed := s.teamChanges[strings.ToLower(team)]; changed {
			return s.TeamChanges[i]
		}
	}
	return store.TeamChange{Team: team}
}

func (e *edit) putTeamChange(change store.TeamChange) {
	if i, changed := e.teamChanges[strings.ToLower(change.Team)]; changed {
		e.TeamChanges = slices.Clone(e.TeamChanges)
		e.TeamChanges[i] = change
	} else {
		e.TeamChanges = append(e.TeamChanges, change)
	}
	e.Tx.PutTeamChange(change)
	e.listTeams()
}

// changeTeam lets apply edit the change of a team, and stores the result. apply also gets the team as the files
// describe it.
func (c *Contest) changeTeam(id string, apply func(e *edit, inFiles roster.Team, change *store.TeamChange) error) error {
	return c.change(func(e *edit) error {
		teams, indexes := e.teamsInFiles()
		i, known := indexes[strings.ToLower(id)]
		if !known {
			return refusal.Newf(refusal.NotFound, "there is no team %.40q", id)
		}
		if err := e.checkNotFinal(); err != nil {
			return err
		}
		change := e.ChangeOf(teams[i].ID)
		if err := apply(e, teams[i], &change); err != nil {
			return err
		}
		e.putTeamChange(change)
		return e.checkNoneLate()
	})
}

// RenameTeam gives a team a name, which holds until the contest's files give it a new one.
func (c *Contest) RenameTeam(actor store.Account, id, name string) error {
	name = typedLine(name)
	if name == "" {
		return refusal.New(refusal.Invalid, "the name is empty; give one")
	}
	if err := roster.CheckNames(name); err != nil {
		return refusal.New(refusal.Invalid, err.Error())
	}
	return c.changeTeam(id, func(e *edit, inFiles roster.Team, change *store.TeamChange) error {
		if other := e.Namesake(id, name); other != "" {
			return refusal.Newf(refusal.Conflict, "the team %s already has the name %q; choose another", other, name)
		}
		change.Name = name
		change.FileName = inFiles.ShownName()
		e.LogAction(actor, "renamed the team %s from %q to %q", inFiles.ID, e.TeamName(id), name)
		return nil
	})
}

// SetTeamStatus ranks, hides, disqualifies or removes a team, or makes it a guest. Its submissions are kept, so
// each of these can be undone. A disqualification needs a reason, which the team can read.
func (c *Contest) SetTeamStatus(actor store.Account, id string, status roster.Status, reason string) (err error) {
	if !slices.Contains(roster.Statuses, status) {
		return refusal.Newf(refusal.Invalid, "%.20q is not a status of a team; choose one from the list", status)
	}
	because := ""
	if status == roster.Disqualified || strings.TrimSpace(reason) != "" {
		if reason, err = checkReason(reason); err != nil {
			return err
		}
		because = ": " + reason
	}
	return c.changeTeam(id, func(e *edit, inFiles roster.Team, change *store.TeamChange) error {
		change.Reason = reason
		change.Status = "" // Where that gives the status, later edits of the files take effect again.
		if e.changed(inFiles, *change).Status != status {
			change.Status = status
		}
		e.LogAction(actor, "changed the team %s from %s to %s%s", inFiles.ID, e.Team(id).Status, status, because)
		return nil
	})
}

// PlaceTeam gives a team a group and an organisation of the roster, by their ids. An empty id leaves that to the files.
func (c *Contest) PlaceTeam(actor store.Account, id, group, organization string) error {
	return c.changeTeam(id, func(e *edit, inFiles roster.Team, change *store.TeamChange) error {
		if group != "" && !e.Roster.HasGroup(group) || organization != "" && !e.Roster.HasOrganization(organization) {
			return refusal.New(refusal.Invalid, "the contest has no such category or affiliation; choose one from the list")
		}
		change.Group = group
		change.Organization = organization
		e.LogAction(actor, "gave the team %s the category %s and the affiliation %s", inFiles.ID,
			cmp.Or(group, "of the files"), cmp.Or(organization, "of the files"))
		return nil
	})
}

// SetExtraTime lets a team play for that long after the others. Its minutes count from the common start.
func (c *Contest) SetExtraTime(actor store.Account, id string, extra time.Duration) error {
	return c.changeTeam(id, func(e *edit, inFiles roster.Team, change *store.TeamChange) error {
		duration := e.Settings.Clock.Duration
		overtime := e.ContestTime(e.Now) - duration
		switch {
		case extra < 0 || extra > folder.MaxDuration-duration:
			return refusal.New(refusal.Invalid, "give a number of minutes from 0 that keeps the contest within ten years")
		case e.ResultsAreOut():
			return errResultsAreOut
		case extra > change.Extra && extra <= overtime:
			return refusal.Newf(refusal.Invalid, "extra time counts from the regular end, which was %s ago; give more",
				clics.RelTime(overtime.Truncate(time.Second)))
		}
		if extra > change.Extra {
			e.Settings.EndedByAdmin = time.Time{}
			e.Tx.PutSettings(e.Settings)
		}
		change.Extra = extra
		e.LogAction(actor, "set the extra time of the team %s to %s", inFiles.ID, clics.RelTime(extra))
		return nil
	})
}

// IsLockedOut reports whether an account, or its team, has been removed.
func (s *State) IsLockedOut(account store.Account) bool {
	return account.Removed || s.ChangeOf(account.TeamID()).Status == roster.Removed
}

// CheckAdmitted refuses unless the viewer is a team that the jury has not shut out.
func (v View) CheckAdmitted() error {
	change := v.ChangeOf(v.Viewer.TeamID())
	switch {
	case !v.Viewer.IsTeam():
		return refusal.New(refusal.Forbidden, "only a team can do this")
	case change.Status == roster.Removed:
		return refusal.New(refusal.Forbidden, "your team has been removed from the contest")
	case change.Status == roster.Disqualified:
		return refusal.New(refusal.Forbidden, "your team is disqualified: "+strings.TrimRight(change.Reason, "."))
	}
	return nil
}

// CheckPlaying refuses unless the viewer is a team that may submit to the contest at this moment.
func (v View) CheckPlaying() error {
	switch err := v.CheckAdmitted(); {
	case err != nil:
		return err
	case v.Phase() == Waiting:
		return refusal.New(refusal.Forbidden, "the contest has not started")
	case v.Countdown().Left == 0:
		return refusal.New(refusal.Forbidden, "the contest has ended")
	case v.Paused():
		return refusal.New(refusal.Forbidden, "the contest is paused; try again when it goes on")
	}
	return nil
}
