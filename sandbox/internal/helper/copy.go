package helper

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/onlinejudge/onlinejudge/internal/files/filecopy"
)

var errTooLarge = errors.New("the files are larger than the disk limit")

// copyTree copies the folders and regular files in from into the folder to, and
// leaves out links and everything else. No process may be changing from. The
// copies belong to user, unless that is 0. Sparse files and hard links can make
// a tree far larger than its use of the disk, so a budget that is not negative caps it.
func copyTree(to, from string, user int, budget int64) error {
	var total int64
	return filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == from {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		target := filepath.Join(to, path[len(from):])
		switch {
		case info.IsDir():
			err = os.MkdirAll(target, 0o755)
		case !info.Mode().IsRegular():
			return nil
		case budget >= 0 && total+info.Size() > budget:
			return errTooLarge
		default:
			total += info.Size()
			if budget >= 0 && info.Mode()&0o400 == 0 {
				_ = os.Chmod(path, 0o400) // a run may deny its own user the right to read
			}
			err = filecopy.Overwrite(target, path, 0o644|info.Mode().Perm()&0o111)
		}
		if err == nil && user != 0 {
			err = os.Lchown(target, user, user)
		}
		return err
	})
}
