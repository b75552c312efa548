// Package archive reads a zip, tar, 7z or RAR archive as a read-only [fs.FS]. It writes nothing to disk.
//
// An archive is checked whole when it is opened, so one that opens holds no
// name that escapes, nothing encrypted, and no more than its limits allow.
// Links are followed, and never out of the archive.
package archive

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

// LimitError is the error for an archive that passes its [Limits].
type LimitError struct{ error }

// Limits bound one archive.
type Limits struct {
	// Entries counts files, links and folders.
	Entries int
	// Size is the bytes of all files once unpacked.
	Size int64
}

// Archive is an open archive. It is safe for concurrent use.
type Archive struct {
	root   *node
	used   Limits
	closer io.Closer
	// encoding is that of the names that are not UTF-8, or "".
	encoding string
}

// Open opens the zip at path. An Archive that is never closed lets go of its
// file once nothing refers to it. Errors leave naming the archive to the caller.
func Open(path string, limits Limits) (*Archive, error) { return openWith(Read, path, limits) }

// OpenAny is [Open] for every format that [ReadAny] knows.
func OpenAny(path string, limits Limits) (*Archive, error) { return openWith(ReadAny, path, limits) }

func openWith(read func(io.ReaderAt, int64, Limits) (*Archive, error), path string, limits Limits) (*Archive, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	var a *Archive
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("it is not a regular file: name a zip")
	}
	if err == nil {
		a, err = read(file, info.Size(), limits)
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	a.closer = file
	a.WarnOfNames(path)
	return a, nil
}

// Used returns how many entries and bytes the archive holds. To bound nested zips, the caller subtracts this from
// the limits that it gives the next.
func (a *Archive) Used() Limits { return a.used }

// Close releases the file that [Open] opened.
func (a *Archive) Close() error {
	if a.closer == nil {
		return nil
	}
	return a.closer.Close()
}

// entry is a file, a link or a folder as an archive lists it.
type entry struct {
	// name is the whole path.
	name     string
	mode     fs.FileMode
	size     uint64
	modified time.Time
	// open returns a file's content or a link's target.
	open func() (io.ReadCloser, error)
}

// newArchive checks the entries, and arranges them as a tree.
func newArchive(entries []entry, limits Limits) (*Archive, error) {
	a := &Archive{root: newFolder(".", nil)}
	a.encoding = decodeNames(entries)
	for i := range entries {
		if err := a.add(&entries[i], limits); err != nil {
			return nil, err
		}
	}
	return a, nil
}

func (a *Archive) add(file *entry, limits Limits) error {
	parts, err := splitName(file.name)
	if err != nil {
		return err
	}
	if file.size > uint64(max(limits.Size-a.used.Size, 0)) {
		return limits.tooLarge()
	}
	a.used.Size += int64(file.size)
	isFolder := strings.HasSuffix(file.name, "/") || file.mode.IsDir()
	at := a.root
	for i, part := range parts {
		isFile := i == len(parts)-1 && !isFolder
		next, exists := at.children[part]
		switch {
		case exists && (isFile || !next.IsDir()):
			return fmt.Errorf("it holds %.200q twice: make the archive again", strings.Join(parts[:i+1], "/"))
		case exists:
		case a.used.Entries >= limits.Entries:
			return limits.tooMany()
		case isFile:
			next = &node{name: part, parent: at, file: file}
			a.used.Entries++
		default:
			next = newFolder(part, at)
			a.used.Entries++
		}
		at.children[part] = next
		at = next
	}
	return nil
}

func (l Limits) tooMany() error {
	return LimitError{fmt.Errorf("it holds more than the limit of %d files and folders: "+
		"split it, or unpack it yourself", l.Entries)}
}

func (l Limits) tooLarge() error {
	return LimitError{fmt.Errorf("it unpacks to more than the limit of %s: split it, or unpack it yourself",
		units.FormatSize(l.Size))}
}
