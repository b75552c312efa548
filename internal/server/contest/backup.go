package contest

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/onlinejudge/onlinejudge/internal/files/filecopy"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// Backup copies a contest folder, on which a server may be running, to the new folder to.
// That appears only once it is whole.
func Backup(ctx context.Context, dir, to string) error {
	to = filepath.Clean(to)
	data := folder.DataIn(dir)
	if _, err := os.Stat(filepath.Join(data, store.File)); err != nil {
		return refusal.Newf(refusal.Invalid, "%v; name the folder of a contest that has been served", err)
	}
	if _, err := os.Lstat(to); err == nil {
		return refusal.Newf(refusal.Invalid, "%s already exists; name a new folder for the backup", to)
	}
	draft, err := os.MkdirTemp(filepath.Dir(to), ".backup-")
	if err != nil {
		return refusal.Newf(refusal.Invalid, "cannot write beside %s: %v; choose another place", to, errors.Unwrap(err))
	}
	defer os.RemoveAll(draft)
	if err := copyFolder(dir, draft, filepath.Base(data)); err != nil {
		return err
	}
	database := filepath.Join(draft, filepath.Base(data), store.File)
	if err := os.Mkdir(filepath.Dir(database), 0o700); err != nil {
		return err
	}
	if err := store.Copy(ctx, data, database); err != nil {
		return err
	}
	for _, name := range folder.ProvidedFiles {
		err := filecopy.Create(filepath.Join(filepath.Dir(database), name), filepath.Join(data, name), 0o600)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return os.Rename(draft, to)
}

// copyFolder leaves out the server's own folder, which is named data, the copy itself, and earlier backups.
func copyFolder(from, to, data string) error {
	target, err := os.Stat(to)
	if err != nil {
		return err
	}
	return fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		if err != nil || name == "." {
			return err
		}
		source := filepath.Join(from, name)
		copied := filepath.Join(to, name)
		switch {
		case info.IsDir() && (name == data || os.SameFile(info, target) || folder.HasDatabase(source)):
			return fs.SkipDir
		case info.IsDir():
			return os.Mkdir(copied, info.Mode().Perm()|0o700)
		case info.Mode()&fs.ModeSymlink != 0 && name != data:
			link, err := os.Readlink(source)
			return errors.Join(err, os.Symlink(link, copied))
		case info.Mode().IsRegular():
			return filecopy.Create(copied, source, info.Mode().Perm())
		}
		return nil
	})
}
