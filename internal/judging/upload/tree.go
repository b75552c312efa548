package upload

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"syscall"
	"weak"

	"golang.org/x/text/unicode/norm"

	"github.com/onlinejudge/onlinejudge/internal/files/archive"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

// tree is a folder or an archive. It does not use [fs.FS], which refuses names that are not UTF-8.
type tree interface {
	readDir(path string) ([]fs.DirEntry, error)
	readLink(path string) (string, error)
	open(path string) (io.ReadCloser, error)
}

// Entry is a file, a folder or a link.
type Entry struct {
	tree tree
	// Path is as the folder or archive spells it, and Name is its last part in UTF-8.
	Path, Name string
	Mode       fs.FileMode
	Size       int64
}

// IsDir is false for a link to a folder.
func (e Entry) IsDir() bool { return e.Mode.IsDir() }

// File returns the entry as a file of that name. The entry must be a regular file.
func (e Entry) File(name string) File {
	return File{Name: name, Size: e.Size, tree: e.tree, path: e.Path}
}

// Children lists a folder in order, without following links.
func (e Entry) Children() ([]Entry, error) {
	found, err := e.tree.readDir(e.Path)
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(found))
	names := textenc.DecodeFolderNames(found)
	for i, item := range found {
		info, err := item.Info()
		if err != nil {
			return nil, err
		}
		entries[i] = Entry{
			tree: e.tree, Path: path.Join(e.Path, item.Name()), Name: norm.NFC.String(names[i]),
			Mode: info.Mode(), Size: info.Size(),
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	return entries, nil
}

func rootOf(t tree) Entry { return Entry{tree: t, Path: ".", Mode: fs.ModeDir} }

type diskTree struct{ root *os.Root }

func (t diskTree) readDir(path string) ([]fs.DirEntry, error) {
	dir, err := t.root.Open(path)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	return dir.ReadDir(-1)
}

func (t diskTree) readLink(path string) (string, error) { return t.root.Readlink(path) }

func (t diskTree) open(path string) (io.ReadCloser, error) {
	return t.root.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// archiveTree is a function that returns the archive. Each method calls it, so the archive need not stay in memory.
type archiveTree func() (*archive.Archive, error)

func (t archiveTree) readDir(path string) ([]fs.DirEntry, error) {
	opened, err := t()
	if err != nil {
		return nil, err
	}
	return fs.ReadDir(opened, path)
}

func (t archiveTree) readLink(path string) (string, error) {
	opened, err := t()
	if err != nil {
		return "", err
	}
	return opened.ReadLink(path)
}

func (t archiveTree) open(path string) (io.ReadCloser, error) {
	opened, err := t()
	if err != nil {
		return nil, err
	}
	return opened.Open(path)
}

// innerArchive opens a student's own archive in memory. Between uses it is held by a weak pointer, and is read
// again if it was collected. So a class's archives are never all in memory at once.
func innerArchive(file File, limits archive.Limits) archiveTree {
	var mutex sync.Mutex
	var kept weak.Pointer[archive.Archive]
	return func() (*archive.Archive, error) {
		mutex.Lock()
		defer mutex.Unlock()
		if opened := kept.Value(); opened != nil {
			return opened, nil
		}
		data, err := file.read(maxArchiveSize)
		if err != nil {
			return nil, err
		}
		opened, err := archive.ReadAny(bytes.NewReader(data), file.Size, limits)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
		opened.WarnOfNames(file.Name)
		kept = weak.Make(opened)
		return opened, nil
	}
}

// Limits on an archive that [Open] opens, which may hold a whole class.
const (
	maxOuterEntries = 500_000
	maxOuterSize    = 64 << 30
)

// Open returns the root of a folder or an archive. The caller must close it once its files have been read.
func Open(path string) (Entry, io.Closer, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Entry{}, nil, fmt.Errorf("%w: name the zip or the folder of submissions", err)
	}
	if info.IsDir() {
		root, err := os.OpenRoot(path)
		return rootOf(diskTree{root}), root, err
	}
	opened, err := archive.OpenAny(path, archive.Limits{Entries: maxOuterEntries, Size: maxOuterSize})
	if err != nil {
		return Entry{}, nil, fmt.Errorf("%s: %w", path, err)
	}
	return rootOf(archiveTree(func() (*archive.Archive, error) { return opened, nil })), opened, nil
}
