package course

import (
	"cmp"
	"context"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// AddPerson adds a student or an assistant who is not in accounts.yaml, and returns their login.
func (c *Course) AddPerson(v View, role folder.Role, username, name string) (folder.Login, error) {
	username = strings.TrimSpace(username)
	login := folder.Login{
		Username: username, Password: folder.NewPassword(), Role: role, Name: cmp.Or(strings.TrimSpace(name), username),
	}
	if err := v.CheckTeacher(); err != nil {
		return login, err
	}
	if err := folder.CheckCourseLogin(login); err != nil {
		return login, refusal.New(refusal.Invalid, err.Error())
	}
	return login, c.AddAccount(login, func(e *edit, _ *store.Account) error {
		e.LogAction(v.Viewer, "added the %s %s", role.InCourse(), username)
		return nil
	})
}

// Slips returns the slips that are valid now: that of one account, or all for "".
func (c *Course) Slips(ctx context.Context, username string) (folder.Slips, error) {
	slips, err := c.Server.Slips(ctx, c.State().Config.Name, username)
	slips.ForCourse = true
	return slips, err
}

// ReadSlips returns all slips of the course in dir, served or not.
func ReadSlips(ctx context.Context, dir string, config folder.Course) (folder.Slips, error) {
	slips, err := core.ReadSlips(ctx, dir, config.Name, words, func(records store.Records) *State {
		return newState(config, records)
	})
	slips.ForCourse = true
	return slips, err
}
