package core

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/auth"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

func init() { auth.WeakenForTests() }

type plainState struct{ Base }

func (s *plainState) Successor() *plainState { return new(*s) }

func (*plainState) SubmissionChanged(*plainState, *store.Submission, *store.Submission) {}

const (
	ada = "- {username: ada, password: first, type: team}\n"
	bob = "- {username: bob, password: second, type: team}\n"
)

func open(t *testing.T, dir string) *Server[*plainState] {
	t.Helper()
	options := Options{Dir: dir, Log: slog.New(slog.DiscardHandler)}
	s, err := Open(t.Context(), options, func(_ *store.DB, records store.Records) (*plainState, error) {
		return &plainState{NewBase(records)}, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() }) // The test may have closed it.
	return s
}

func importAccounts(t *testing.T, s *Server[*plainState], text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(s.dir, folder.AccountsFile), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := s.ImportAccounts(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
}

func TestAnImportWhileServingLogsOutOnlyThoseWithANewPassword(t *testing.T) {
	s := open(t, t.TempDir())
	importAccounts(t, s, ada+bob)
	adaSession := s.StartSession(s.State().Account("ada"))
	bobSession := s.StartSession(s.State().Account("bob"))

	importAccounts(t, s, ada+"- {username: BOB, password: third, type: team}\n")
	if s.Session(adaSession).Username != "ada" || s.Session(bobSession).Username != "" {
		t.Errorf("the sessions are those of %+v and %+v", s.Session(adaSession), s.Session(bobSession))
	}
	for password, isValid := range map[string]bool{"second": false, "third": true} {
		if _, err := s.Authenticate(t.Context(), "here", "bob", password); (err == nil) != isValid {
			t.Errorf("logging in with %s gave %v", password, err)
		}
	}
}

func TestAfterARestartTheFilesPasswordsNeedNoSlowHash(t *testing.T) {
	s := open(t, t.TempDir())
	importAccounts(t, s, ada+bob)
	reset, err := s.ResetPassword(store.Account{}, "bob", "")
	if err != nil || s.Close() != nil {
		t.Fatal("cannot reset a password and close the server:", err)
	}
	s = open(t, s.dir)
	importAccounts(t, s, ada+bob)

	// A login with this context fails if it has to wait for its turn to hash.
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Authenticate(ended, "here", "ada", "first"); err != nil {
		t.Errorf("the password in the file was hashed: %v", err)
	}
	if _, err := s.Authenticate(ended, "here", "bob", reset.Password); err == nil {
		t.Error("a password that is not in the file was not hashed")
	}
	if _, err := s.Authenticate(t.Context(), "here", "bob", "second"); err == nil {
		t.Error("a password that was reset is valid again")
	}
}
