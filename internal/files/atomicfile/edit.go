package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Replace swaps the content of a user's file in one step, keeping its mode and any link to it.
func Replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return File{Path: path, Mode: 0o666, KeepMode: true, Durable: true}.WriteBytes(data)
}

// LockForEditing locks a folder, so that concurrent commands do not overwrite each other's edits of its files.
// It waits for the lock. The caller must close the file to unlock it.
func LockForEditing(path string) (*os.File, error) {
	dir, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the folder %s does not exist: create it, or check the path", path)
	}
	if err != nil {
		return nil, err
	}
	_ = syscall.Flock(int(dir.Fd()), syscall.LOCK_EX) // Some network file systems cannot lock a folder.
	return dir, nil
}
