package core

import (
	"context"
	"errors"
	"io/fs"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// AccountsAfterImport returns the accounts that [Server.ImportAccounts] would put into the state, without their
// passwords. There are none if the folder dir has no accounts.yaml and needs none.
func AccountsAfterImport[S State[S]](ctx context.Context, dir string, state S) ([]store.Account, error) {
	logins, err := folder.ReadLogins(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist) && len(state.Common().Accounts) > 0:
		return nil, nil
	case err != nil:
		return nil, refusal.New(refusal.Invalid, err.Error())
	}
	return mergeLogins(ctx, state, &logins, hasher{
		hash:    func(string) string { return "not hashed" },
		matches: func(string, string) bool { return false },
	})
}
