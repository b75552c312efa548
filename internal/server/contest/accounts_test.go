package contest

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/auth"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

func (s *stage) wantLogin(username, password string, want bool) {
	s.t.Helper()
	account, err := s.Authenticate(s.t.Context(), "here", username, password)
	if !want {
		s.wantRefusal(err, refusal.NotLoggedIn, "is wrong")
	} else if err != nil || !strings.EqualFold(account.Username, username) {
		s.t.Errorf("%s cannot log in with %s: got %+v and %v", username, password, account, err)
	}
}

func (s *stage) wantSession(token, username string) {
	s.t.Helper()
	if got := s.Session(token).Username; got != username {
		s.t.Errorf("the session is of %q, want %q", got, username)
	}
}

func TestAResetPasswordStandsUntilTheFileHasANewOne(t *testing.T) {
	s := newStage(t, "")
	old, other := s.StartSession(s.State().Account("red")), s.StartSession(s.State().Account("blue"))
	login, err := s.ResetPassword(admin, "red", "")
	s.must(err)
	s.wantSession(old, "")
	s.wantLogin("red", "red-password", false)
	fresh := s.StartSession(s.State().Account("red"))

	s.edit(folder.AccountsFile, "red-password, type: team", "red-password, type: team, name: Red Fox")
	s.restart()
	s.wantLogin("red", "red-password", false)
	s.wantLogin("RED", login.Password, true)
	s.wantSession(old, "")
	s.wantSession(fresh, "red")
	if name := s.State().Account("red").Name; name != "Red Fox" {
		t.Errorf("the name is %q", name)
	}

	s.edit(folder.AccountsFile, "red-password", "another")
	s.restart()
	s.wantLogin("red", login.Password, false)
	s.wantLogin("red", "another", true)
	s.wantSession(fresh, "")
	s.wantSession(other, "blue")
	s.EndSession(other)
	s.restart()
	s.wantSession(other, "")
}

func TestAnAccountLeavesAndReturnsWithTheFile(t *testing.T) {
	s := newStage(t, startedAgo(time.Hour))
	s.submit("red", "a", time.Minute, "AC")
	s.settle()
	session := s.StartSession(s.State().Account("red"))
	added, err := s.AddTeam(admin, "green", "")
	s.must(err)
	s.wantRefusal(errorOf(s.AddTeam(admin, "Green", "")), refusal.Conflict, "is taken")

	s.edit(folder.AccountsFile, "- {username: red", "# {username: red")
	s.restart()
	s.wantLogin("red", "red-password", false)
	s.wantSession(session, "")
	s.wantBoard("", "blue 0/0, green 0/0")

	s.write(folder.AccountsFile, stageAccounts)
	s.restart()
	s.must(os.Remove(filepath.Join(s.dir, folder.AccountsFile)))
	s.wantRecorded()
	s.wantLogin("red", "red-password", true)
	s.wantLogin("green", added.Password, true)
	s.wantBoard("", "red 1/1*, blue 0/0, green 0/0")
}

func TestTheDatabaseHoldsNoSecretInClear(t *testing.T) {
	s := newStage(t, "")
	added, err := s.AddTeam(admin, "green", "Green Team")
	s.must(err)
	reset, err := s.ResetPassword(admin, "blue", "")
	s.must(err)
	logins, err := folder.ReadLogins(s.dir)
	s.must(err)
	secrets := []string{"admin-password", "red-password", "blue-password", added.Password, reset.Password, s.StartSession(admin), logins.Digest}

	var stored []byte
	paths, _ := filepath.Glob(filepath.Join(s.dir, folder.DataDir, folder.DatabaseFile+"*"))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		s.must(err)
		stored = append(stored, data...)
	}
	if !bytes.Contains(stored, []byte("Green Team")) {
		t.Fatalf("%q are not where the accounts are", paths)
	}
	for _, secret := range secrets {
		if bytes.Contains(stored, []byte(secret)) {
			t.Errorf("the database holds %s", secret)
		}
	}
}

func TestAnAccountKeepsOnlyItsNewestSessions(t *testing.T) {
	s := newStage(t, "")
	wantStored := func(want int) {
		t.Helper()
		if stored, err := s.DB.Sessions(t.Context()); err != nil || len(stored) != want {
			t.Errorf("%d sessions are stored, want %d: %v", len(stored), want, err)
		}
	}
	other := s.StartSession(s.State().Account("blue"))
	var tokens []string
	for range auth.MaxSessions + 1 {
		tokens = append(tokens, s.StartSession(s.State().Account("red")))
	}
	s.wantSession(tokens[0], "")
	wantStored(auth.MaxSessions + 1)

	// An earlier release stored any number.
	s.WriteOrLog("old sessions", func(tx *store.Tx) {
		for i := range 100 {
			tx.AddSession(auth.Session{TokenHash: strconv.Itoa(i), Username: "red", Expires: Now().Add(time.Hour)})
		}
	})
	s.restart()
	wantStored(auth.MaxSessions + 1)
	s.wantSession(tokens[0], "")
	s.wantSession(other, "blue")

	s.EndSession(tokens[2])
	s.StartSession(s.State().Account("red"))
	s.wantSession(tokens[1], "red")
}

func TestOnlyTheRightPasswordLearnsThatATeamIsRemoved(t *testing.T) {
	s := newStage(t, "")
	s.must(s.SetTeamStatus(admin, "red", roster.Removed, ""))
	s.wantLogin("red", "guess", false)
	s.wantRefusal(errorOf(s.Authenticate(t.Context(), "here", "red", "red-password")), refusal.Forbidden, "has removed")
}

func TestGuessesLockOutOnlyTheirOwnAccountAndAddress(t *testing.T) {
	s := newStage(t, "")
	s.Passwords = auth.NewVerifier(auth.GuessLimits{PerAccount: 1, PerAddress: auth.DefaultGuessLimits.PerAddress})
	s.wantLogin("nobody", "", false)
	s.wantLogin("red", "guess", false)
	s.wantRefusal(errorOf(s.Authenticate(t.Context(), "here", "Red", "red-password")), refusal.TooMany, "try again in")
	s.wantLogin("blue", "blue-password", true)
	s.must(errorOf(s.Authenticate(t.Context(), "elsewhere", "red", "red-password")))
}
