package helper

// This file applies the limits on a run's working folder that go beyond its size.

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

// prepareScratch takes the working folder with the run's starting files in it. For a read-only run it removes
// the rights to write. For a limit on total output it dates the files to the epoch, so that any change shows.
func prepareScratch(dir string, limits wire.Limits) error {
	if !limits.ReadOnly && !limits.TotalOutput {
		return nil
	}
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil && limits.ReadOnly && info.Mode()&0o222 != 0 {
			err = os.Chmod(path, info.Mode()&^0o222)
		}
		if err == nil && !entry.IsDir() {
			err = os.Chtimes(path, time.Time{}, time.Unix(0, 0))
		}
		return err
	})
}

// writtenSize returns the total size of the files that the run created or changed since [prepareScratch].
// It passes over a folder that the run has made unreadable, which the disk limit still bounds.
func writtenSize(dir string) (size int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil && info.ModTime().Unix() != 0 {
				size += info.Size()
			}
		}
		return nil
	})
	return size
}
