// Package cache stores folders of files by key, for any number of processes at once.
//
// An entry is built in a staging folder and renamed into place, so it is complete or absent.
// It has a manifest of checksums, and is rebuilt when they do not match. A process that uses
// an entry holds a shared lock on its folder, or pins it, which protects it from eviction.
package cache

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/lockeddir"
)

const (
	// formatDir is the version of the layout on disk. A new layout must use another folder.
	formatDir  = "v1"
	workPrefix = "process-"
	filesDir   = "files"
)

// Key names an entry.
type Key string

// KeyOf hashes a list of parts. Each is prefixed with its length, so different lists give different keys.
func KeyOf(parts ...string) Key {
	hash := sha256.New()
	for _, part := range parts {
		hash.Write(binary.AppendUvarint(nil, uint64(len(part))))
		hash.Write([]byte(part))
	}
	return Key(hex.EncodeToString(hash.Sum(nil)))
}

// Cache is one process's handle on a cache folder.
type Cache struct {
	entries string
	limit   int64
	added   atomic.Int64 // bytes since the last trim

	mu   sync.Mutex
	work *lockeddir.Dir
	busy map[Key]chan struct{}
}

// Open creates dir if need be. The entries are kept to about limit bytes.
func Open(dir string, limit int64) (*Cache, error) {
	entries := filepath.Join(dir, formatDir, "entries")
	// The folder is private, as it holds answers.
	if err := os.MkdirAll(entries, 0o700); err != nil {
		return nil, err
	}
	entries, err := filepath.Abs(entries)
	if err == nil {
		entries, err = filepath.EvalSymlinks(entries)
	}
	if err != nil {
		return nil, err
	}
	lockeddir.Sweep(filepath.Dir(entries), workPrefix, lockeddir.RemoveAll)
	work, err := lockeddir.Make(filepath.Dir(entries), workPrefix)
	if err != nil {
		return nil, err
	}
	return &Cache{entries: entries, work: work, limit: limit, busy: map[Key]chan struct{}{}}, nil
}

// WorkDir returns a folder for temporary files, which Close removes. If the user has cleared the cache,
// the folder is created again. If that fails, the caller gets the error when it uses the folder.
func (c *Cache) WorkDir() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, err := os.Lstat(c.work.Path); errors.Is(err, fs.ErrNotExist) && os.MkdirAll(c.entries, 0o700) == nil {
		if work, err := lockeddir.Make(filepath.Dir(c.entries), workPrefix); err == nil {
			_ = c.work.Remove()
			c.work = work
		}
	}
	return c.work.Path
}

// Close trims the cache if this process has added to it, and it may be over its limit.
func (c *Cache) Close() error {
	if c.added.Load() > 0 && !c.addToTotal(0) {
		c.trim()
	}
	return c.work.Remove()
}

// Entry is a folder of files that stays until it is released.
type Entry struct {
	// Dir holds the files. It must not be changed.
	Dir  string
	lock *os.File
	// verified holds the metadata that the files had when they last matched the manifest.
	verified atomic.Pointer[map[string]fileMetadata]
}

// Release lets the entry be evicted.
func (e *Entry) Release() { e.lock.Close() }

// InPlace reports whether the entry is still where it was: a user may clear the cache.
func (e *Entry) InPlace() bool {
	held, err1 := e.lock.Stat()
	named, err2 := os.Stat(filepath.Dir(e.Dir))
	return err1 == nil && err2 == nil && os.SameFile(held, named)
}

// IsIntact is [Entry.InPlace], and also reads every file to see that none has changed.
func (e *Entry) IsIntact() bool { return matchesManifest(filepath.Dir(e.Dir)) && e.InPlace() }

// Get returns the entry for key, which the caller must release. If there is none, build fills a staging
// folder that is then renamed to become the entry. If build fails, nothing is stored.
func (c *Cache) Get(ctx context.Context, key Key, build func(dir string) error) (*Entry, error) {
	unlock, err := c.lockKey(ctx, key)
	if err != nil {
		return nil, err
	}
	defer unlock()
	// Another process may win the rename, and a third evict what it put there.
	for range 5 {
		if entry, err := c.open(key); entry != nil || err != nil {
			return entry, err
		}
		if entry, err := c.add(key, build); entry != nil || err != nil {
			return entry, err
		}
	}
	return nil, fmt.Errorf("cannot store %s; delete it", c.path(key))
}

// Lookup returns the entry for key, or nil if there is none. It does not read the files, so the caller must pass
// the entry to [Cache.Verify] before it trusts what they gave, and must then release it.
func (c *Cache) Lookup(key Key) *Entry {
	entry, _ := lockEntry(c.path(key), syscall.LOCK_SH)
	return entry
}

// Verify reports whether an entry is intact, and records its use. If it is damaged, Verify evicts and releases it.
func (c *Cache) Verify(entry *Entry) bool {
	if !entry.IsUnchanged() { // It reads every file, and saves the next check from doing so.
		c.evict(entry)
		return false
	}
	now := time.Now()
	_ = os.Chtimes(filepath.Dir(entry.Dir), now, now)
	return true
}

// lockKey waits until no other goroutine is working on key, so that an entry is built only once.
func (c *Cache) lockKey(ctx context.Context, key Key) (unlock func(), err error) {
	for {
		c.mu.Lock()
		unlocked, taken := c.busy[key]
		if !taken {
			unlocked = make(chan struct{})
			c.busy[key] = unlocked
		}
		c.mu.Unlock()
		if !taken {
			return func() {
				c.mu.Lock()
				delete(c.busy, key)
				c.mu.Unlock()
				close(unlocked)
			}, nil
		}
		select {
		case <-unlocked:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (c *Cache) path(key Key) string { return filepath.Join(c.entries, string(key)) }

// open locks and verifies a stored entry. It returns nil if the entry is absent, or if it was damaged and
// has been evicted.
func (c *Cache) open(key Key) (*Entry, error) {
	path := c.path(key)
	entry, err := lockEntry(path, syscall.LOCK_SH)
	if errors.Is(err, fs.ErrNotExist) {
		// A dangling symbolic link would block the name. Unlink never removes a folder.
		_ = syscall.Unlink(path)
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if c.Verify(entry) {
		return entry, nil
	}
	return nil, nil
}

// add builds and stores an entry. It returns nil if another process stored the entry first.
func (c *Cache) add(key Key, build func(dir string) error) (*Entry, error) {
	// It is there unless the user has cleared the cache.
	if err := os.MkdirAll(c.entries, 0o700); err != nil {
		return nil, err
	}
	staging, err := os.MkdirTemp(c.WorkDir(), "draft-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(staging)
	if err := os.Mkdir(filepath.Join(staging, filesDir), 0o755); err != nil {
		return nil, err
	}
	if err := build(filepath.Join(staging, filesDir)); err != nil {
		return nil, err
	}
	size, err := finalize(staging)
	if err != nil {
		return nil, err
	}
	entry, err := lockEntry(staging, syscall.LOCK_SH)
	if err != nil {
		return nil, err
	}
	if err := os.Rename(staging, c.path(key)); err != nil {
		entry.Release()
		if errors.Is(err, fs.ErrExist) {
			return nil, nil
		}
		return nil, err
	}
	entry.Dir = filepath.Join(c.path(key), filesDir)
	c.addToTotal(size)
	if c.added.Add(size) > c.limit/10 {
		c.trim()
	}
	return entry, nil
}

// lockEntry opens the entry at path and locks it with flock(2), in the mode how.
func lockEntry(path string, how int) (*Entry, error) {
	lock, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if err := flock(lock, how); err != nil {
		lock.Close()
		return nil, &fs.PathError{Op: "lock", Path: path, Err: err}
	}
	return &Entry{Dir: filepath.Join(path, filesDir), lock: lock}, nil
}

func flock(file *os.File, how int) (err error) {
	for err = syscall.EINTR; errors.Is(err, syscall.EINTR); {
		err = syscall.Flock(int(file.Fd()), how)
	}
	return err
}
