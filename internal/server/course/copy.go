package course

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/onlinejudge/onlinejudge/internal/course/gradebook"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// Copy is a course as it was at one moment, for reading its marks. A server may be running on the original.
type Copy struct {
	course  *Course
	scratch string
}

// OpenCopy copies the database of the course in dir, and loads the assignments. It runs and changes nothing.
func OpenCopy(ctx context.Context, dir string, load Loaders) (_ *Copy, err error) {
	scratch, err := os.MkdirTemp("", "judge-snapshot-")
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			os.RemoveAll(scratch)
		}
	}()
	if err := copyDatabase(ctx, dir, scratch); err != nil {
		return nil, err
	}
	c, err := open(ctx, Options{Dir: dir, Load: load, Log: slog.New(slog.DiscardHandler)}, scratch)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(c.addNewAccounts(ctx), c.loadAssignments()); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return &Copy{c, scratch}, nil
}

// copyDatabase copies nothing if the course has never been served.
func copyDatabase(ctx context.Context, dir, scratch string) error {
	if !folder.HasDatabase(dir) {
		return nil
	}
	data := folder.DataIn(scratch)
	if err := os.Mkdir(data, 0o700); err != nil {
		return err
	}
	return store.Copy(ctx, folder.DataIn(dir), filepath.Join(data, store.File))
}

// addNewAccounts gives the copy the accounts that the server would have after reading accounts.yaml now.
func (c *Course) addNewAccounts(ctx context.Context) error {
	accounts, err := core.AccountsAfterImport(ctx, c.Dir, c.State())
	if err != nil {
		return err
	}
	return c.Change(func(e *edit) error {
		e.PutAccounts(accounts...)
		return nil
	})
}

// Gradebook is [Course.Gradebook]. Its warnings know the tests as a server last loaded them.
func (c *Copy) Gradebook(ctx context.Context) (*gradebook.Term, []string, error) {
	return c.course.Gradebook(ctx, c.course.View(store.Account{Role: folder.Admin}))
}

// Close removes the copy.
func (c *Copy) Close() error { return errors.Join(c.course.Close(), os.RemoveAll(c.scratch)) }
