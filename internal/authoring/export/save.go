package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/lockeddir"
)

// file is one file of the package.
type file struct {
	name     string
	open     func() (io.ReadCloser, error)
	runnable bool
}

func (f file) mode() fs.FileMode {
	if f.runnable {
		return 0o755
	}
	return 0o644
}

// stagePrefix starts the name of the hidden folder in which an export writes its files.
const stagePrefix = ".unfinished-"

// oldStage is the name that the first release gave that folder.
const oldStage = ".unfinished"

// CheckTarget returns an error unless an export may be written to target.
func CheckTarget(target string) error {
	if isZip(target) {
		return checkZipTarget(target)
	}
	return checkFolderTarget(target)
}

// checkFolderTarget removes the files of any export to dir that was killed. It then
// returns an error unless dir is an empty folder or absent.
func checkFolderTarget(dir string) error {
	if dir == "" {
		return invalidError{errors.New("the folder's name is empty: name a new folder")}
	}
	lockeddir.Sweep(dir, stagePrefix, lockeddir.RemoveAll)
	if entries, _ := os.ReadDir(dir); len(entries) == 1 && entries[0].IsDir() {
		_ = os.RemoveAll(filepath.Join(dir, oldStage)) // If it stays, checkEmpty names it.
	}
	return checkEmpty(dir, "")
}

// checkEmpty returns an error if dir holds anything but the entry named own.
func checkEmpty(dir, own string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return invalidError{fmt.Errorf("%s cannot hold the package (%w): name a new or empty folder", dir, err)}
	}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name == own:
		case strings.HasPrefix(name, stagePrefix):
			return invalidError{fmt.Errorf("another export is writing to %s, in %s: name another folder", dir, name)}
		default:
			return invalidError{fmt.Errorf("%s is not empty, as it holds %s: name a new or empty folder", dir, name)}
		}
	}
	return nil
}

// save writes the files into a hidden folder within dir, and moves them up once all are whole.
func save(ctx context.Context, dir string, files []file) (err error) {
	if err := checkFolderTarget(dir); err != nil {
		return err
	}
	_, absent := os.Lstat(dir)
	defer func() {
		if err != nil && absent != nil {
			_ = os.Remove(dir) // This fails, as it should, if another export is using the folder.
		}
	}()
	var stage *lockeddir.Dir
	err = os.MkdirAll(dir, 0o755)
	if err == nil {
		stage, err = lockeddir.Make(dir, stagePrefix)
	}
	if err != nil {
		return invalidError{fmt.Errorf("%s cannot be written (%w): name another folder", dir, err)}
	}
	defer func() { err = errors.Join(err, stage.Remove()) }()
	// Another export may have started since the first check.
	if err := checkEmpty(dir, filepath.Base(stage.Path)); err != nil {
		return err
	}
	for _, f := range files {
		if err := errors.Join(ctx.Err(), f.write(stage.Path)); err != nil {
			return fmt.Errorf("writing %s: %w", filepath.Join(dir, f.name), err)
		}
	}
	return moveEntries(stage.Path, dir)
}

// moveEntries moves all that is in one folder to another. After an error, none of it is left in the other.
func moveEntries(from, to string) error {
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	for i, entry := range entries {
		if err := os.Rename(filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())); err != nil {
			for _, moved := range entries[:i] {
				_ = os.RemoveAll(filepath.Join(to, moved.Name())) // The first error is the one to report.
			}
			return err
		}
	}
	return nil
}

func (f file) write(root string) error {
	if !filepath.IsLocal(f.name) {
		return errors.New("the name leads outside the package")
	}
	source, err := f.open()
	if err != nil {
		return err
	}
	defer source.Close()
	name := filepath.Join(root, f.name)
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	target, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, f.mode())
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
