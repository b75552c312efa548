package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// file is one file of the package.
type file struct {
	name     string
	open     func() (io.ReadCloser, error)
	runnable bool
}

// CheckTarget returns an error unless dir is an empty folder or absent.
func CheckTarget(dir string) error {
	entries, err := os.ReadDir(dir)
	switch {
	case dir == "":
		return refusal{errors.New("the folder's name is empty: name a new folder")}
	case len(entries) > 0:
		return refusal{fmt.Errorf("%s is not empty: name a new or empty folder", dir)}
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return refusal{fmt.Errorf("%s cannot hold the package (%w): name a new or empty folder", dir, err)}
	}
	return nil
}

// save writes the files into a hidden folder within dir, and moves them up once all are whole.
func save(ctx context.Context, dir string, files []file) (err error) {
	if err := CheckTarget(dir); err != nil {
		return err
	}
	var made []string
	defer func() {
		for i := len(made) - 1; i >= 0 && err != nil; i-- {
			_ = os.RemoveAll(made[i]) // the first error is the one to report
		}
	}()
	_, absent := os.Lstat(dir)
	stage := filepath.Join(dir, ".unfinished")
	if err = os.MkdirAll(dir, 0o755); err == nil {
		err = os.Mkdir(stage, 0o755)
	}
	if err != nil {
		return refusal{fmt.Errorf("%s cannot be written (%w): name another folder", dir, err)}
	}
	if made = []string{stage}; absent != nil {
		made = []string{dir}
	}
	for _, f := range files {
		if err := errors.Join(ctx.Err(), f.write(stage)); err != nil {
			return fmt.Errorf("writing %s: %w", filepath.Join(dir, f.name), err)
		}
	}
	entries, err := os.ReadDir(stage)
	for _, entry := range entries {
		target := filepath.Join(dir, entry.Name())
		if err := os.Rename(filepath.Join(stage, entry.Name()), target); err != nil {
			return err
		}
		made = append(made, target)
	}
	return errors.Join(err, os.Remove(stage))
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
	name, mode := filepath.Join(root, f.name), fs.FileMode(0o644)
	if f.runnable {
		mode = 0o755
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	target, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
