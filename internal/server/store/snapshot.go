package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Snapshot reads the records of the database in dir as they are at one moment. A server may be running on it.
// It reads a temporary copy, so an older database is not upgraded. Without a database the records are empty.
func Snapshot(ctx context.Context, dir string) (Records, error) {
	path := filepath.Join(dir, File)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return Records{}, nil
	}
	scratch, err := os.MkdirTemp("", "judge-snapshot-")
	if err != nil {
		return Records{}, err
	}
	defer os.RemoveAll(scratch)
	if err := Copy(ctx, dir, filepath.Join(scratch, File)); err != nil {
		return Records{}, err
	}
	db, err := Open(ctx, scratch)
	if err != nil {
		return Records{}, fmt.Errorf("read a copy of %s: %w", path, err)
	}
	records, err := db.Load(ctx)
	return records, errors.Join(err, db.Close())
}

// InUse reports whether a server has the database in dir open.
func InUse(dir string) bool {
	lock, err := os.Open(filepath.Join(dir, "lock"))
	if err != nil {
		return false
	}
	defer lock.Close()
	// A server that starts at this moment retries until the file is closed.
	return errors.Is(syscall.Flock(int(lock.Fd()), syscall.LOCK_SH|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
