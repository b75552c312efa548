package contest

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
)

// wantSlips checks the slips of the folder, as "username=name", and that each warning has its part.
func (s *stage) wantSlips(want string, warnings ...string) folder.Slips {
	s.t.Helper()
	slips, err := ReadSlips(s.t.Context(), s.dir, s.options().Config)
	s.must(err)
	var got []string
	for _, login := range slips.Logins {
		got = append(got, login.Username+"="+login.Name)
	}
	if strings.Join(got, " ") != want || len(slips.Warnings) != len(warnings) {
		s.t.Fatalf("got %q and %q, want %q and %q", got, slips.Warnings, want, warnings)
	}
	for i, part := range warnings {
		if !strings.Contains(slips.Warnings[i], part) {
			s.t.Errorf("got the warning %q, want %q", slips.Warnings[i], part)
		}
	}
	return slips
}

func (s *stage) wantValid(slips folder.Slips) {
	s.t.Helper()
	for _, login := range slips.Logins {
		s.wantLogin(login.Username, login.Password, true)
	}
}

func TestSlipsFollowTheJurysChanges(t *testing.T) {
	s := newStage(t, "")
	s.must(errorOf(s.AddTeam(admin, "green", "Late")))
	s.must(errorOf(s.ResetPassword(admin, "red", "")))
	s.must(errorOf(s.ResetPassword(admin, "red", "")))
	s.must(s.RenameTeam(admin, "red", "Fox"))
	s.must(s.SetTeamStatus(admin, "blue", roster.Removed, ""))
	s.wantValid(s.wantSlips("admin=admin red=Fox green=Late"))

	issued := filepath.Join(s.dir, folder.DataDir, folder.IssuedFile)
	if info, err := os.Stat(issued); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the issued passwords are not private: %v, %v", info, err)
	}
	s.must(os.Remove(filepath.Join(s.dir, folder.AccountsFile)))
	s.wantValid(s.wantSlips("red=Fox green=Late", "no slip for admin (admin): its password was in the accounts file"))
	s.write(folder.AccountsFile, stageAccounts)
	s.write(filepath.Join(folder.DataDir, folder.IssuedFile), `{"version": 2}`)
	s.wantSlips("admin=admin", "has version 2", "no slip for red (Fox)", "no slip for green (Late)")
	s.must(os.Remove(issued))
	s.must(errorOf(s.ResetPassword(admin, "green", "")))
	s.wantValid(s.wantSlips("admin=admin green=Late", "no slip for red (Fox): the server made its password"))
}

func TestSlipsAfterAnEditHoldForTheServerThatRunsOrStartsNext(t *testing.T) {
	s := newStage(t, "")
	s.must(errorOf(s.ResetPassword(admin, "red", "")))
	s.edit(folder.AccountsFile, "admin-password", "new-for-admin")
	s.edit(folder.AccountsFile, "red-password", "new-for-red")
	s.edit(folder.AccountsFile, "username: blue", "username: cyan")
	s.wantValid(s.wantSlips("red=red", "was edited", "no slip for admin", "no slip for blue", "no slip for cyan"))
	s.stop()
	slips := s.wantSlips("admin=admin red=red cyan=cyan")
	s.restart()
	s.wantValid(slips)
}

func TestSlipsOfAnOlderDatabaseLeaveItAsItIs(t *testing.T) {
	t.Parallel()
	s := stageIn(t, t.TempDir())
	s.must(os.CopyFS(s.dir, os.DirFS("testdata/version1")))
	path := filepath.Join(s.dir, folder.DataDir, folder.DatabaseFile)
	before, err := os.ReadFile(path)
	s.must(err)
	s.wantSlips("admin=admin red=red", "no slip for blue", "no slip for green")
	if after, err := os.ReadFile(path); err != nil || !bytes.Equal(before, after) {
		t.Errorf("the database has changed: %v", err)
	}
}
