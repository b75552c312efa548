package core

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// State is a contest or a course at one moment. S is a pointer to a struct that embeds [Base], which has the usual
// form of all methods but Successor and SubmissionChanged.
type State[S any] interface {
	// Common returns the embedded Base.
	Common() *Base
	// Successor returns a shallow copy for an [Edit] to change.
	Successor() S
	// AccountsChanged is called on the next state after accounts were added or changed.
	AccountsChanged()
	// SubmissionChanged is called on the next state before changed replaces old there. It may amend changed.
	SubmissionChanged(before S, old, changed *store.Submission)
	// IsLockedOut reports whether an account may no longer log in.
	IsLockedOut(store.Account) bool
	// NameOf returns the name on an account's slip.
	NameOf(store.Account) string
	// StoredOwnerID returns a [store.Account.TeamID] in the letter case that the database has, or "" for a new one.
	StoredOwnerID(id string) string
}

// Base is the part of a state that contests and courses share. Ids count from 1 without gaps.
type Base struct {
	store.Records
	// Revision grows with every change. [Server.Change] sees to that.
	Revision int

	accounts map[string]int // indexes, by the username in lower case
}

// NewBase indexes the records.
func NewBase(records store.Records) Base {
	b := Base{Records: records, accounts: map[string]int{}}
	for i, account := range b.Accounts {
		b.accounts[strings.ToLower(account.Username)] = i
	}
	return b
}

// Common implements [State].
func (b *Base) Common() *Base { return b }

// AccountsChanged implements [State] for one that derives nothing from the accounts.
func (b *Base) AccountsChanged() {}

// IsLockedOut implements [State].
func (b *Base) IsLockedOut(account store.Account) bool { return account.Removed }

// NameOf implements [State].
func (b *Base) NameOf(account store.Account) string { return account.Name }

// StoredOwnerID implements [State] for one in which each account owns its submissions.
func (b *Base) StoredOwnerID(id string) string { return b.Account(id).Username }

// Account returns the zero Account for an unknown name. Letter case does not matter.
func (b *Base) Account(username string) store.Account {
	if i, known := b.accounts[strings.ToLower(username)]; known {
		return b.Accounts[i]
	}
	return store.Account{}
}

// Submission returns nil for an unknown id.
func (b *Base) Submission(id int) *store.Submission {
	if id < 1 || id > len(b.Submissions) {
		return nil
	}
	return b.Submissions[id-1]
}

// WasAddedSince reports whether an account with the login's username and name was added after there were
// count accounts. A form that asks for it has then been sent twice.
func (b *Base) WasAddedSince(count int, login folder.Login) bool {
	i, known := b.accounts[strings.ToLower(login.Username)]
	return known && i >= count && b.Accounts[i].FileHash == "" && b.Accounts[i].Name == login.Name
}

// PasswordStamp returns a text that changes whenever the account's password does, and that reveals nothing of it.
func (b *Base) PasswordStamp(username string) string {
	sum := sha256.Sum256([]byte(b.Account(username).PasswordHash))
	return hex.EncodeToString(sum[:8])
}

// putAccounts adds or changes accounts, in copies of the list and its index.
func (b *Base) putAccounts(accounts []store.Account) {
	b.Accounts = slices.Clone(b.Accounts)
	b.accounts = maps.Clone(b.accounts)
	for _, account := range accounts {
		key := strings.ToLower(account.Username)
		if i, known := b.accounts[key]; known {
			b.Accounts[i] = account
		} else {
			b.accounts[key] = len(b.Accounts)
			b.Accounts = append(b.Accounts, account)
		}
	}
}
