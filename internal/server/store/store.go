// Package store keeps a contest or a course in SQLite. Once a write has returned, its data is on disk.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
)

// File is the name of the database.
const File = folder.DatabaseFile

// A released migration never changes: add another.
//
//go:embed migrations/*.sql
var migrations embed.FS

var (
	// ErrInUse is the error for a folder that another server has open.
	ErrInUse = errors.New("another server is running on this folder")
	// ErrDisk marks a write that the disk refused.
	ErrDisk = errors.New("the server's disk is full or failing")
)

// DB is an open database. It is safe for concurrent use.
type DB struct {
	sql  *sql.DB
	lock *os.File
}

// Open creates or upgrades the database in dir, and keeps other servers out until it is closed.
func Open(ctx context.Context, dir string) (*DB, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock, err := os.OpenFile(filepath.Join(dir, "lock"), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if err := takeLock(lock); err != nil {
		lock.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, fmt.Errorf("%s: %w; stop that one first", dir, ErrInUse)
		}
		return nil, fmt.Errorf("lock %s: %w; keep the folder on a local disk", dir, err)
	}
	db := &DB{lock: lock}
	path := filepath.Join(dir, File)
	const options = "mode=rwc&_txlock=immediate&_pragma=journal_mode(WAL)" +
		"&_pragma=synchronous(FULL)&_pragma=fullfsync(1)&_pragma=foreign_keys(1)"
	db.sql, err = connect(path, options)
	if err == nil {
		err = db.migrate(ctx)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), db.Close())
	}
	return db, nil
}

// takeLock retries for a second, because a child process of a killed server holds the lock until it execs.
func takeLock(lock *os.File) error {
	const timeout, pause = time.Second, 20 * time.Millisecond
	for start := time.Now(); ; time.Sleep(pause) {
		err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		if !errors.Is(err, syscall.EWOULDBLOCK) || time.Since(start) > timeout {
			return err
		}
	}
}

func connect(path, options string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	source := url.URL{Scheme: "file", Path: path, RawQuery: "_pragma=busy_timeout(10000)&" + options}
	db, err := sql.Open("sqlite", source.String())
	if err == nil {
		const connections = 8
		db.SetMaxOpenConns(connections)
		db.SetMaxIdleConns(connections)
	}
	return db, err
}

func (db *DB) migrate(ctx context.Context) error {
	files, _ := fs.Sub(migrations, "migrations")
	provider, err := goose.NewProvider(goose.DialectSQLite3, db.sql, files, goose.WithTableName("migrations"))
	if err != nil {
		return err
	}
	current, latest, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return fmt.Errorf("%w; if it is damaged, restore a backup", markDiskError(err))
	case current > latest:
		return fmt.Errorf("the database has version %d, and this judge reads up to %d; install a newer judge", current,
			latest)
	}
	_, err = provider.Up(ctx)
	return markDiskError(err)
}

// Close closes the database and unlocks the folder.
func (db *DB) Close() (err error) {
	if db.sql != nil {
		err = db.sql.Close()
	}
	// Closing alone would leave the lock with any child that is just starting.
	return errors.Join(err, syscall.Flock(int(db.lock.Fd()), syscall.LOCK_UN), db.lock.Close())
}

// Check returns an error if the database cannot be read.
func (db *DB) Check(ctx context.Context) error {
	return db.sql.QueryRowContext(ctx, "SELECT count(*) FROM contest").Scan(new(int))
}

// Copy writes the database in dir, as it is at one moment, to the new file at to. A server may be running on it.
func Copy(ctx context.Context, dir, to string) error {
	path := filepath.Join(dir, File)
	db, err := connect(path, "mode=rw")
	if err != nil {
		return err
	}
	defer db.Close()
	if to, err = filepath.Abs(to); err == nil {
		_, err = db.ExecContext(ctx, "VACUUM INTO ?", to)
	}
	if err != nil {
		return fmt.Errorf("copy %s: %w", path, err)
	}
	return nil
}

// markDiskError wraps SQLite's errors for a full or failing disk in [ErrDisk].
func markDiskError(err error) error {
	const primaryCode = 0xff
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		if code := cause.Code() & primaryCode; code == sqlite3.SQLITE_FULL || code == sqlite3.SQLITE_IOERR {
			return fmt.Errorf("%w: %w", ErrDisk, err)
		}
	}
	return err
}
