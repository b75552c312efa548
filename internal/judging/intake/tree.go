package intake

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

// tree is a folder or a zip. It is no [fs.FS], as that refuses names that are not UTF-8.
type tree interface {
	readDir(path string) ([]fs.DirEntry, error)
	readLink(path string) (string, error)
	open(path string) (io.ReadCloser, error)
}

// entry is a file, a folder or a link.
type entry struct {
	tree tree
	// path is as the tree spells it, and name is its last part in UTF-8.
	path, name string
	mode       fs.FileMode
	size       int64
}

func (e entry) isDir() bool { return e.mode.IsDir() }

func (e entry) file(name string) File {
	return File{Name: name, Size: e.size, tree: e.tree, path: e.path}
}

// children lists a folder in order, without following links.
func (e entry) children() ([]entry, error) {
	found, err := e.tree.readDir(e.path)
	if err != nil {
		return nil, err
	}
	entries := make([]entry, len(found))
	for i, item := range found {
		info, err := item.Info()
		if err != nil {
			return nil, err
		}
		name := textenc.DecodeFile(fmt.Sprintf("the name %q", item.Name()), []byte(item.Name()))
		entries[i] = entry{e.tree, path.Join(e.path, item.Name()), norm.NFC.String(string(name)), info.Mode(), info.Size()}
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.path, b.path) })
	return entries, nil
}

func rootOf(t tree) entry { return entry{tree: t, path: ".", mode: fs.ModeDir} }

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

// zipTree gets its archive anew for each use.
type zipTree func() (*archive.Archive, error)

func (t zipTree) readDir(path string) ([]fs.DirEntry, error) {
	zip, err := t()
	if err != nil {
		return nil, err
	}
	return fs.ReadDir(zip, path)
}

func (t zipTree) readLink(path string) (string, error) {
	zip, err := t()
	if err != nil {
		return "", err
	}
	return zip.ReadLink(path)
}

func (t zipTree) open(path string) (io.ReadCloser, error) {
	zip, err := t()
	if err != nil {
		return nil, err
	}
	return zip.Open(path)
}

// innerZip opens a student's own zip in memory. Only the garbage collector
// keeps it between uses, so a class's zips are never all held at once.
func innerZip(file File, limits archive.Limits) zipTree {
	var mutex sync.Mutex
	var kept weak.Pointer[archive.Archive]
	return func() (*archive.Archive, error) {
		mutex.Lock()
		defer mutex.Unlock()
		if zip := kept.Value(); zip != nil {
			return zip, nil
		}
		data, err := file.read(maxZipSize)
		if err != nil {
			return nil, err
		}
		zip, err := archive.Read(bytes.NewReader(data), file.Size, limits)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
		zip.WarnOfNames(file.Name)
		kept = weak.Make(zip)
		return zip, nil
	}
}
