// Package lockeddir makes folders that belong to a living process. The owner holds
// a lock on its folder, so that anyone can tell what a killed process left.
package lockeddir

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

const suffixLength = 16

// Dir is a locked folder. [Sweep] leaves it alone until Handle is closed or the process ends.
type Dir struct {
	Path string
	// Handle is the open folder, which holds the lock.
	Handle *os.File
}

// Make creates a private folder in parent, named prefix and a random suffix.
func Make(parent, prefix string) (*Dir, error) {
	for {
		path := filepath.Join(parent, fmt.Sprintf("%s%0*x", prefix, suffixLength, rand.Uint64()))
		if err := os.Mkdir(path, 0o700); err != nil {
			return nil, err
		}
		handle, err := lock(path)
		if err == nil {
			return &Dir{Path: path, Handle: handle}, nil
		}
		// A sweep can take the folder between its creation and its lock.
		if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, errors.Join(err, os.Remove(path))
		}
	}
}

// Remove deletes the folder with all that is in it.
func (d *Dir) Remove() error {
	return errors.Join(RemoveAll(d.Path), d.Handle.Close())
}

// Sweep calls remove on each folder that [Make] created with this parent and prefix for this user, and whose
// process has ended. It ignores errors, as the next sweep tries again.
func Sweep(parent, prefix string, remove func(path string) error) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		suffix, ok := strings.CutPrefix(entry.Name(), prefix)
		if !ok || len(suffix) != suffixLength || strings.Trim(suffix, "0123456789abcdef") != "" {
			continue
		}
		path := filepath.Join(parent, entry.Name())
		handle, err := lock(path)
		if err != nil {
			continue
		}
		if info, err := handle.Stat(); err == nil && int(info.Sys().(*syscall.Stat_t).Uid) == os.Geteuid() {
			_ = remove(path)
		}
		handle.Close()
	}
}

// lock opens and locks the folder at path without waiting. It fails if the folder was removed meanwhile.
func lock(path string) (*os.File, error) {
	handle, err := os.OpenFile(path, os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return nil, err
	}
	err = syscall.Flock(int(handle.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if err == nil {
		_, err = os.Lstat(path)
	}
	if err != nil {
		handle.Close()
		return nil, fmt.Errorf("lock %s: %w", path, err)
	}
	return handle, nil
}

// RemoveAll is [os.RemoveAll], and also removes folders that deny access to their owner.
func RemoveAll(path string) error {
	if os.RemoveAll(path) == nil {
		return nil
	}
	if parent, err := os.OpenRoot(filepath.Dir(path)); err == nil {
		grantAccess(parent, filepath.Base(path))
		parent.Close()
	}
	return os.RemoveAll(path)
}

// grantAccess gives the owner full access to a folder and those beneath it. It descends by descriptor, as a tree
// may be deeper than a path can be long.
func grantAccess(parent *os.Root, name string) {
	_ = parent.Chmod(name, 0o700)
	dir, err := parent.OpenRoot(name)
	if err != nil {
		return
	}
	defer dir.Close()
	entries, _ := fs.ReadDir(dir.FS(), ".")
	for _, entry := range entries {
		if entry.IsDir() {
			grantAccess(dir, entry.Name())
		}
	}
}
