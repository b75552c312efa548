// Package roster holds a contest's teams with their groups and organisations, and reads them from a jury's files.
package roster

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
)

// MaxName bounds the characters of a name.
const MaxName = 200

// Roster is what a contest's files say of its teams. The database stores it as JSON.
type Roster struct {
	Teams         []Team               `json:"teams"`
	Groups        []clics.Group        `json:"groups"`
	Organizations []clics.Organization `json:"organizations"`
}

// Team competes, through any number of accounts.
type Team struct {
	ID          string `json:"id"`
	ICPCID      string `json:"icpc_id"`
	Name        string `json:"name"`
	DisplayName string `json:"display_name"`
	Label       string `json:"label"`
	// Organization and Groups are ids in the roster.
	Organization string   `json:"organization"`
	Groups       []string `json:"groups"`
	// Hidden keeps the team off every board. It is also set for a team in a hidden group.
	Hidden bool `json:"hidden"`
	// Status is set only in a running contest, from the files and the jury's changes. Hidden then follows it.
	Status Status `json:"-"`
}

// Status says how a team takes part.
type Status string

// The statuses.
const (
	Ranked Status = "ranked"
	// Guest is on the board, without a rank.
	Guest Status = "guest"
	// Hidden can submit, and is on no board.
	Hidden Status = "hidden"
	// Disqualified can log in but not submit, and is on no board.
	Disqualified Status = "disqualified"
	// Removed cannot log in, and is on no board.
	Removed Status = "removed"
)

// Statuses lists them all.
var Statuses = []Status{Ranked, Guest, Hidden, Disqualified, Removed}

// ShownName is the name for pages.
func (t Team) ShownName() string {
	if t.DisplayName != "" {
		return t.DisplayName
	}
	return t.Name
}

// RankedIn reports whether the team is on the board of a group, or for "" on the board of all teams.
func (t Team) RankedIn(group string) bool {
	return !t.Hidden && (group == "" || slices.Contains(t.Groups, group))
}

// HasTeam reports whether the roster has a team with that id, in any letter case.
func (r Roster) HasTeam(id string) bool {
	return slices.ContainsFunc(r.Teams, func(t Team) bool { return strings.EqualFold(t.ID, id) })
}

// HasGroup reports whether the roster has a group with that id.
func (r Roster) HasGroup(id string) bool {
	return slices.ContainsFunc(r.Groups, func(g clics.Group) bool { return g.ID == id })
}

// GroupIDOf returns the id of the group that has name as its id, or else as its name in any letter case. It is ""
// if none does.
func (r Roster) GroupIDOf(name string) string {
	if r.HasGroup(name) {
		return name
	}
	for _, group := range r.Groups {
		if strings.EqualFold(group.Name, name) {
			return group.ID
		}
	}
	return ""
}

// HasOrganization reports whether the roster has an organisation with that id.
func (r Roster) HasOrganization(id string) bool {
	return slices.ContainsFunc(r.Organizations, func(o clics.Organization) bool { return o.ID == id })
}

// AddByNames adds a team whose group and organisation are given by name, and adds those if they are new.
// Either name may be empty.
func (r *Roster) AddByNames(team Team, group, organization string) error {
	if group != "" {
		team.Groups = []string{idOf(group)}
		if !r.HasGroup(idOf(group)) {
			r.Groups = append(r.Groups, clics.Group{ID: idOf(group), Name: group})
		}
	}
	if organization != "" {
		team.Organization = idOf(organization)
		if !r.HasOrganization(team.Organization) {
			r.Organizations = append(r.Organizations, clics.Organization{ID: team.Organization, Name: organization})
		}
	}
	r.Teams = append(r.Teams, team)
	return CheckNames(group, organization)
}

// idOf returns the name itself if it can be an id, and else an id that depends only on the name.
func idOf(name string) string {
	if clics.IsID(name) {
		return name
	}
	digest := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%x", digest[:6])
}

// CheckNames refuses a name that is too long or has a control character.
func CheckNames(names ...string) error {
	for _, name := range names {
		if utf8.RuneCountInString(name) > MaxName || strings.ContainsFunc(name, unicode.IsControl) {
			return fmt.Errorf("the name %.40q is not usable; give one line of at most %d characters", name, MaxName)
		}
	}
	return nil
}
