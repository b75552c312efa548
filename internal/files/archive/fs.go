package archive

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

// Limits on following links.
const (
	maxLinks    = 40
	maxLinkSize = 4096
)

// ErrOutside is the error for a link that leads out of the archive.
var ErrOutside = errors.New("a link leads outside the zip")

// node is a file, a link or a folder, and its own [fs.FileInfo].
type node struct {
	name     string
	parent   *node
	file     *entry // nil for a folder
	children map[string]*node
}

func newFolder(name string, parent *node) *node {
	return &node{name: name, parent: parent, children: map[string]*node{}}
}

func (n *node) Name() string { return n.name }
func (n *node) IsDir() bool  { return n.file == nil }
func (n *node) Sys() any     { return nil }
func (n *node) isLink() bool { return n.Mode()&fs.ModeSymlink != 0 }

func (n *node) Size() int64 {
	if n.IsDir() {
		return 0
	}
	return int64(n.file.size)
}

func (n *node) Mode() fs.FileMode {
	if n.IsDir() {
		return fs.ModeDir | 0o555
	}
	return n.file.mode&(fs.ModeSymlink|0o111) | 0o444
}

func (n *node) ModTime() time.Time {
	if n.IsDir() {
		return time.Time{}
	}
	return n.file.modified
}

func (n *node) target() (string, error) {
	file := &handle{node: n}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxLinkSize))
	names, _ := textenc.DecodeZipNames([]string{string(text)})
	return strings.ReplaceAll(names[0], `\`, "/"), err
}

// resolve finds the node at name, following links. It follows one in the last element only if followLast is set.
func (a *Archive) resolve(name string, followLast bool) (*node, error) {
	at, links := a.root, 0
	for ahead := strings.Split(name, "/"); len(ahead) > 0; {
		part := ahead[0]
		ahead = ahead[1:]
		next := at.children[part]
		switch {
		case part == "" || part == ".":
		case part == ".." && at.parent == nil:
			return nil, ErrOutside
		case part == "..":
			at = at.parent
		case next == nil:
			return nil, fs.ErrNotExist
		case !next.isLink() || len(ahead) == 0 && !followLast:
			at = next
		default:
			target, err := next.target()
			links++
			switch {
			case err != nil:
				return nil, err
			case links > maxLinks:
				return nil, errors.New("links go round in a circle")
			case absoluteName.MatchString(target):
				return nil, ErrOutside
			}
			ahead = append(strings.Split(target, "/"), ahead...)
		}
	}
	return at, nil
}

// find is resolve for the methods of [fs.FS]. The node that it returns has the name asked for, even if that is a
// link to it.
func (a *Archive) find(op, name string, followLast bool) (*node, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: op, Path: name, Err: fs.ErrInvalid}
	}
	found, err := a.resolve(name, followLast)
	if err != nil {
		return nil, &fs.PathError{Op: op, Path: name, Err: err}
	}
	named := *found
	named.name = path.Base(name)
	return &named, nil
}

// Open implements [fs.FS]. A file yields no more than the size that the zip
// states for it, and fails at its end unless its checksum is right.
func (a *Archive) Open(name string) (fs.File, error) {
	found, err := a.find("open", name, true)
	if err != nil {
		return nil, err
	}
	return &handle{node: found}, nil
}

// Lstat implements [fs.ReadLinkFS].
func (a *Archive) Lstat(name string) (fs.FileInfo, error) {
	found, err := a.find("lstat", name, false)
	if err != nil {
		return nil, err
	}
	return found, nil
}

// ReadLink implements [fs.ReadLinkFS].
func (a *Archive) ReadLink(name string) (string, error) {
	found, err := a.find("readlink", name, false)
	if err != nil {
		return "", err
	}
	if !found.isLink() {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: fs.ErrInvalid}
	}
	return found.target()
}

// handle is an open file or folder. It unpacks nothing until it is read.
type handle struct {
	node   *node
	data   io.ReadCloser
	unread []string
	listed bool
}

func (h *handle) Stat() (fs.FileInfo, error) { return h.node, nil }

func (h *handle) Read(p []byte) (n int, err error) {
	if h.node.IsDir() {
		return 0, &fs.PathError{Op: "read", Path: h.node.name, Err: errors.New("is a folder")}
	}
	if h.data == nil {
		h.data, err = h.node.file.open()
	}
	if err == nil {
		n, err = h.data.Read(p)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("the zip's entry %.200q is damaged (%w): download or make the zip again", h.node.file.name, err)
	}
	return n, err
}

func (h *handle) Close() error {
	if h.data == nil {
		return nil
	}
	return h.data.Close()
}

func (h *handle) ReadDir(count int) ([]fs.DirEntry, error) {
	if !h.node.IsDir() {
		return nil, &fs.PathError{Op: "readdir", Path: h.node.name, Err: errors.New("not a folder")}
	}
	if !h.listed {
		h.unread = slices.Sorted(maps.Keys(h.node.children))
		h.listed = true
	}
	if count <= 0 {
		count = len(h.unread)
	} else if len(h.unread) == 0 {
		return nil, io.EOF
	}
	entries := make([]fs.DirEntry, min(count, len(h.unread)))
	for i := range entries {
		entries[i] = fs.FileInfoToDirEntry(h.node.children[h.unread[i]])
	}
	h.unread = h.unread[len(entries):]
	return entries, nil
}
