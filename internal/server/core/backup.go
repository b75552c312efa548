package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/filecopy"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// draftPrefix starts the name of a backup that is being written, or whose writer was killed.
const draftPrefix = ".unfinished-backup-"

// Backup copies a folder, on which a server may be running, to the new folder to. That appears only once it
// is whole and on the disk. Until then it is a draft, to which complete adds the files from outside the folder.
// event is as in [Words].
func Backup(ctx context.Context, event, dir, to string, complete func(draft string) error) error {
	to = filepath.Clean(to)
	data := folder.DataIn(dir)
	if _, err := os.Stat(filepath.Join(data, store.File)); err != nil {
		return refusal.Newf(refusal.Invalid, "%v; name the folder of a %s that has been served", err, event)
	}
	if _, err := os.Lstat(to); err == nil {
		return refusal.Newf(refusal.Invalid, "%s already exists; name a new folder for the backup", to)
	}
	draft, err := os.MkdirTemp(filepath.Dir(to), draftPrefix)
	if err != nil {
		return refusal.Newf(refusal.Invalid, "cannot write beside %s: %v; choose another place", to, errors.Unwrap(err))
	}
	defer os.RemoveAll(draft)
	if err := copyFolder(ctx, dir, draft, filepath.Base(data)); err != nil {
		return err
	}
	if err := complete(draft); err != nil {
		return err
	}
	database := filepath.Join(draft, filepath.Base(data), store.File)
	if err := os.Mkdir(filepath.Dir(database), 0o700); err != nil {
		return err
	}
	if err := store.Copy(ctx, data, database); err != nil {
		return err
	}
	for _, name := range append([]string{timeLimitsFile}, folder.ProvidedFiles...) {
		err := filecopy.Create(filepath.Join(filepath.Dir(database), name), filepath.Join(data, name), 0o600)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := cmp.Or(syncTree(draft), ctx.Err()); err != nil {
		return err
	}
	if err := os.Rename(draft, to); err != nil {
		return err
	}
	_ = syncFile(filepath.Dir(to)) // The copy is whole, even in a folder that may not be opened.
	return nil
}

// syncTree writes a folder and all in it to the disk.
func syncTree(dir string) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			_ = syncFile(path) // Some file systems cannot sync a folder.
		case entry.Type().IsRegular():
			return syncFile(path)
		}
		return nil
	})
}

func syncFile(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// copyFolder leaves out the server's own folder, which is named data, and other backups, finished or not.
func copyFolder(ctx context.Context, from, to, data string) error {
	return fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		if err != nil {
			return fmt.Errorf("copy %s: %w", from, err)
		}
		if ctx.Err() != nil || name == "." {
			return ctx.Err()
		}
		source := filepath.Join(from, name)
		copied := filepath.Join(to, name)
		isDraft := strings.HasPrefix(entry.Name(), draftPrefix)
		switch {
		case info.IsDir() && (name == data || isDraft || folder.HasDatabase(source)):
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
