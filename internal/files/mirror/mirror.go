// Package mirror copies files from anywhere on the disk into one folder, each beneath its absolute path, so that the
// paths by which they name each other still hold. The loaders of problems report the files that they use to [Record],
// and pass the absolute paths that they find in files through [Resolve].
package mirror

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/filecopy"
)

// markerFile is in the top folder of a mirror. Its name has the version of the layout.
const markerFile = "judge-mirror-1.txt"

const markerText = "Files that the contest uses from elsewhere, each beneath the path that it had.\n" +
	"While this note is here, an absolute path in a catalogue in this folder leads to the copy.\n"

// maxLinks is the kernel's limit on the links in one path.
const maxLinks = 40

// Resolve returns where an absolute path leads that is written in a file of the folder dir: to the copy, if dir is in
// a mirror that holds one, and otherwise to the path itself.
func Resolve(dir, path string) string {
	dir, _ = filepath.EvalSymlinks(dir) // A folder that is missing is in no mirror.
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if marker := filepath.Join(dir, markerFile); exists(marker) && !isShared(dir) && exists(dir+path) {
			NoteProbe(marker) // A mirror of this mirror needs it too.
			return dir + path
		}
	}
	note(func(t *Trace) { t.HasAbsolute = true })
	return path
}

// isShared reports whether dir is a folder such as /tmp, where anyone could have put a marker.
func isShared(dir string) bool {
	info, err := os.Stat(dir)
	return err == nil && info.Mode()&fs.ModeSticky != 0
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Mirror is the top folder of a mirror. It is created with the first file.
type Mirror string

// Path returns where the copy of an absolute path is, or would be.
func (m Mirror) Path(original string) string { return filepath.Join(string(m), original) }

// Has reports whether an absolute path has been copied.
func (m Mirror) Has(original string) bool { return exists(m.Path(original)) }

// Add copies what is at an absolute path, with the links on the way to it. Of a folder it copies no contents.
// It ignores a path that leads nowhere.
func (m Mirror) Add(path string) error {
	if !exists(path) {
		return nil
	}
	if err := m.create(); err != nil {
		return err
	}
	_, err := m.follow("/", path, 0)
	if errors.Is(err, fs.ErrNotExist) { // The path is a broken link.
		return nil
	}
	return err
}

func (m Mirror) create() error {
	marker := filepath.Join(string(m), markerFile)
	if exists(marker) {
		return nil
	}
	if err := os.Mkdir(string(m), 0o700); err != nil {
		return err
	}
	return os.WriteFile(marker, []byte(markerText), 0o600)
}

// follow walks path from the folder dir as the kernel would, and copies each step. Neither dir nor the result has a
// link in it.
func (m Mirror) follow(dir, path string, links int) (string, error) {
	if links > maxLinks {
		return "", fmt.Errorf("the links at %s go round in a circle: %w", dir, fs.ErrNotExist)
	}
	if filepath.IsAbs(path) {
		dir = "/"
	}
	for name := range strings.SplitSeq(path, "/") {
		next := filepath.Join(dir, name)
		info, err := os.Lstat(next)
		switch {
		case err != nil:
		case info.Mode()&fs.ModeSymlink != 0:
			next, err = m.followLink(next, links+1)
		case m.Has(next):
		case info.IsDir():
			err = os.Mkdir(m.Path(next), 0o700)
		case info.Mode().IsRegular():
			err = filecopy.Create(m.Path(next), next, info.Mode().Perm())
		}
		if err != nil {
			return "", err
		}
		dir = next
	}
	return dir, nil
}

// followLink copies a link and its target, and returns the target.
func (m Mirror) followLink(link string, links int) (string, error) {
	written, err := os.Readlink(link)
	if err != nil {
		return "", err
	}
	target, err := m.follow(filepath.Dir(link), written, links)
	if err != nil || m.Has(link) {
		return target, err
	}
	return target, Link(m.Path(link), m.Path(target))
}

// Link makes a symbolic link to target that still holds when a folder that has both is moved.
func Link(link, target string) error {
	relative, err := filepath.Rel(filepath.Dir(link), target)
	if err != nil {
		return err
	}
	return os.Symlink(relative, link)
}
