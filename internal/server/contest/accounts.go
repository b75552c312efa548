package contest

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// AddTeam adds a team and returns its login.
// If the username is the id of a team in the roster that has no login, the account is for that team.
func (c *Contest) AddTeam(actor store.Account, username, name string) (folder.Login, error) {
	username = strings.TrimSpace(username)
	login := folder.Login{
		Username: username,
		Password: folder.NewPassword(),
		Role:     folder.Team,
		Name:     cmp.Or(strings.TrimSpace(name), c.State().Team(username).ShownName(), username),
	}
	if err := login.Check(); err != nil {
		return login, refusal.New(refusal.Invalid, err.Error())
	}
	return login, c.AddAccount(login, func(e *core.Edit[*State], account *store.Account) error {
		team := e.Next.Team(username).ID
		hasLogin := slices.ContainsFunc(e.Next.Accounts, func(a store.Account) bool {
			return a.CanLogIn() && a.TeamID() == team
		})
		if team != "" && (hasLogin || !e.Next.Roster.HasTeam(team)) {
			return core.UsernameTaken(username)
		}
		account.Team = team
		e.LogAction(actor, "added the team %s", username)
		return e.Next.checkNotFinal()
	})
}

// Namesake returns the id of another team than id that is on the board with the name, or "".
func (s *State) Namesake(id, name string) string {
	name = juryfolder.OneLine(name)
	for _, team := range s.Teams {
		if !team.Hidden && !strings.EqualFold(team.ID, id) && strings.EqualFold(team.ShownName(), name) {
			return team.ID
		}
	}
	return ""
}

// NameOf returns the present name of an account's team, or the account's own if it is not a team's.
func (s *State) NameOf(account store.Account) string {
	if account.IsTeam() {
		return s.TeamName(account.TeamID())
	}
	return account.Name
}

// StoredOwnerID implements [core.State].
func (s *State) StoredOwnerID(id string) string { return s.Team(id).ID }

// ErrAlreadyReset is [core.ErrAlreadyReset].
var ErrAlreadyReset = core.ErrAlreadyReset

// Slips returns the slips that are valid now: that of one account, or all for "".
func (c *Contest) Slips(ctx context.Context, username string) (folder.Slips, error) {
	return c.Server.Slips(ctx, c.Config.Name, username)
}

// ReadSlips is [core.ReadSlips] for the contest in dir.
func ReadSlips(ctx context.Context, dir string, config folder.Config) (folder.Slips, error) {
	return core.ReadSlips(ctx, dir, config.Name, words, func(r store.Records) *State { return newState(config, r) })
}
