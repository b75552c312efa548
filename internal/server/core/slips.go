package core

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/parallel"
	"github.com/onlinejudge/onlinejudge/internal/server/auth"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// slipSource is all that is known of the passwords. The database has only their hashes, so a password from one of
// the two files goes on a slip only if it belongs to the account's hash.
type slipSource[S State[S]] struct {
	state  S
	title  string
	words  Words
	issued folder.Issued
	// file holds the entries of the accounts file, by the username in lower case.
	file map[string]folder.Login
	// isEdited is true if state may lack changes to the accounts file.
	isEdited bool
	// remedy says how those changes take effect.
	remedy   string
	verifier *auth.Verifier
	warnings []string
}

// Slips returns the slips that are valid now: that of one account, or all for "".
func (s *Server[S]) Slips(ctx context.Context, title, username string) (folder.Slips, error) {
	source := slipSource[S]{state: s.State(), title: title, words: s.words, verifier: s.Passwords}
	logins, err := folder.ReadLogins(s.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		source.warnings = append(source.warnings, err.Error())
	}
	if err := source.read(ctx, s.dir, logins); err != nil {
		return folder.Slips{}, err
	}
	return source.slips(ctx, username)
}

// ReadSlips returns all slips of the folder dir, and changes nothing there. While a contest is served,
// they are those that are valid now. Otherwise they are those that will be valid once a server has read the accounts
// file, which a course's does as soon as that changes.
func ReadSlips[S State[S]](ctx context.Context, dir, title string, words Words, newState func(store.Records) S) (
	folder.Slips, error,
) {
	records, err := store.Snapshot(ctx, folder.DataIn(dir))
	if err != nil {
		return folder.Slips{}, err
	}
	logins, err := folder.ReadLogins(dir)
	if err != nil && (!errors.Is(err, fs.ErrNotExist) || len(records.Accounts) == 0) {
		return folder.Slips{}, refusal.New(refusal.Invalid, err.Error())
	}
	verifier := auth.NewVerifier(auth.DefaultGuessLimits)
	source := slipSource[S]{state: newState(records), title: title, words: words, verifier: verifier}
	if err := source.read(ctx, dir, logins); err != nil {
		return folder.Slips{}, err
	}
	if source.isEdited && (folder.IsCourse(dir) || !store.InUse(folder.DataIn(dir))) {
		if err := source.assumeImport(ctx, logins); err != nil {
			return folder.Slips{}, err
		}
	}
	return source.slips(ctx, "")
}

// assumeImport moves on to the state that importing logins would give, with a placeholder for each new hash.
func (s *slipSource[S]) assumeImport(ctx context.Context, logins folder.Logins) error {
	placeholder := func(string) string { return "not hashed yet" }
	merged, err := mergeLogins(ctx, s.state, &logins, hasher{placeholder, auth.Matches})
	if err != nil {
		return err
	}
	s.state = s.state.Successor()
	s.state.Common().Roster = logins.Roster
	s.state.Common().putAccounts(merged)
	s.state.Common().AccountsChanged()
	s.isEdited = false
	return nil
}

// read takes the passwords of logins, which is empty if there is no accounts file, and the issued ones.
func (s *slipSource[S]) read(ctx context.Context, dir string, logins folder.Logins) (err error) {
	if s.issued, err = folder.ReadIssued(dir); err != nil {
		s.warnings = append(s.warnings, err.Error())
	}
	s.remedy = "restart the server"
	if folder.IsCourse(dir) {
		s.remedy = "wait until the server has read the file"
	}
	s.file = map[string]folder.Login{}
	for _, login := range logins.List {
		s.file[strings.ToLower(login.Username)] = login
	}
	if len(logins.List) == 0 {
		return nil
	}
	isImported, err := s.verifier.Matches(ctx, s.state.Common().Settings.AccountsDigest, logins.Digest)
	s.isEdited = !isImported
	return err
}

// slips returns the slip of one account, or all for "".
func (s *slipSource[S]) slips(ctx context.Context, username string) (folder.Slips, error) {
	accounts := slices.DeleteFunc(slices.Clone(s.state.Common().Accounts), func(a store.Account) bool {
		return s.state.IsLockedOut(a) || username != "" && !strings.EqualFold(a.Username, username)
	})
	if username != "" && len(accounts) == 0 {
		return folder.Slips{}, refusal.Newf(refusal.NotFound, "there is no account %.40q that can log in", username)
	}
	passwords := make([]string, len(accounts))
	err := parallel.ForEach(ctx, runtime.NumCPU(), len(accounts), func(ctx context.Context, i int) (err error) {
		passwords[i], err = s.passwordOf(ctx, accounts[i])
		return err
	})
	slips := folder.Slips{Contest: s.title, Warnings: s.warnings}
	if s.isEdited {
		slips.Warnings = append(slips.Warnings, "the accounts file was edited after the server started, and the slips "+
			"lack those changes; "+s.remedy+", and then make the slips again")
	}
	for i, account := range accounts {
		if passwords[i] == "" {
			slips.Warnings = append(slips.Warnings, s.noSlipWarning(account))
		} else {
			slips.Logins = append(slips.Logins, loginOf(s.state, account, passwords[i]))
		}
	}
	if username == "" {
		slips.Warnings = append(slips.Warnings, s.notImportedWarnings()...)
	}
	return slips, err
}

// passwordOf returns the account's valid password, or "" if that is not known.
func (s *slipSource[S]) passwordOf(ctx context.Context, account store.Account) (string, error) {
	if account.PasswordHash != account.FileHash {
		return s.issued[account.PasswordHash].Password, nil
	}
	password := s.file[strings.ToLower(account.Username)].Password
	if s.isEdited {
		if isValid, err := s.verifier.Matches(ctx, account.PasswordHash, password); !isValid {
			return "", err
		}
	}
	return password, nil
}

func (s *slipSource[S]) noSlipWarning(account store.Account) string {
	reset := "reset it on " + s.words.AccountsPage
	var why string
	switch _, isListed := s.file[strings.ToLower(account.Username)]; {
	case account.PasswordHash == "":
		why = "it has no password; give it one on " + s.words.AccountsPage
	case account.PasswordHash != account.FileHash:
		why = "the server made its password, and " + folder.IssuedFile + " does not have that; " + reset
	case isListed:
		why = "its password in the accounts file has changed; " + s.remedy
	default:
		why = "its password was in the accounts file, which is gone or lacks it; restore the file, or " + reset
	}
	return fmt.Sprintf("no slip for %s (%s): %s", account.Username, s.state.NameOf(account), why)
}

// notImportedWarnings names the accounts that were added to the file while the server ran.
func (s *slipSource[S]) notImportedWarnings() (warnings []string) {
	for _, login := range s.file {
		if account := s.state.Common().Account(login.Username); account.Username == "" || account.Removed {
			warnings = append(warnings, fmt.Sprintf("no slip for %s (%s): it is new in the accounts file; %s",
				login.Username, login.Name, s.remedy))
		}
	}
	slices.Sort(warnings)
	return warnings
}

func loginOf[S State[S]](state S, account store.Account, password string) folder.Login {
	return folder.Login{Username: account.Username, Password: password, Role: account.Role, Name: state.NameOf(account)}
}

// keepIssued adds a new password to [folder.IssuedFile], and drops the dead ones. Call it last in a change, so that
// the file has the password before the database has its hash. If the change then fails, the account's old password
// is still there. A failure to write is only logged, as it costs no more than a slip.
func (s *Server[S]) keepIssued(hash string, login folder.Login) {
	old, err := folder.ReadIssued(s.dir)
	issued := folder.Issued{hash: {Username: login.Username, Password: login.Password}}
	for _, account := range s.State().Common().Accounts {
		if password, known := old[account.PasswordHash]; known {
			issued[account.PasswordHash] = password
		}
	}
	if err == nil {
		err = folder.WriteIssued(s.dir, issued)
	}
	if err != nil {
		s.log.Error("cannot keep a password for the slips", "username", login.Username, "error", err)
	}
}
