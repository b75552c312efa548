// Package archive reads a zip as a read-only [fs.FS], without unpacking it.
//
// An archive is checked whole when it is opened, so one that opens holds no
// name that escapes, nothing encrypted, and no more than its limits allow.
// Links are followed, and never out of the archive.
package archive

import (
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"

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

// Archive is an open zip. It is safe for concurrent use.
type Archive struct {
	root   *node
	used   Limits
	closer io.Closer
	// encoding is that of the names that are not UTF-8, or "".
	encoding string
}

const (
	encryptedFlag = 1
	bzip2Method   = 12
)

// Open opens the zip at path. An Archive that is never closed lets go of its
// file once nothing refers to it. Errors leave naming the archive to the caller.
func Open(path string, limits Limits) (*Archive, error) {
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
		a, err = Read(file, info.Size(), limits)
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	a.closer = file
	a.WarnOfNames(path)
	return a, nil
}

// Read is [Open] for a zip of size bytes in r, such as one from within another.
func Read(r io.ReaderAt, size int64, limits Limits) (*Archive, error) {
	guard := &directoryGuard{ReaderAt: r, limits: limits}
	reader, err := zip.NewReader(guard, size)
	guard.done = true
	switch {
	case guard.exceeded():
		return nil, limits.tooMany()
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return nil, explainUnreadable(r, err)
	}
	reader.RegisterDecompressor(bzip2Method, func(r io.Reader) io.ReadCloser {
		return io.NopCloser(bzip2.NewReader(r))
	})
	names, encoding := entryNames(reader.File)
	a := &Archive{root: newFolder(".", nil), encoding: encoding}
	for i, file := range reader.File {
		if err := a.add(file, names[i], limits); err != nil {
			return nil, err
		}
	}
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

func (a *Archive) add(file *zip.File, name string, limits Limits) error {
	parts, err := splitName(name)
	switch {
	case err != nil:
		return err
	case file.Flags&encryptedFlag != 0:
		return fmt.Errorf("the entry %.200q is encrypted: make the zip again without a password", name)
	case file.Method != zip.Store && file.Method != zip.Deflate && file.Method != bzip2Method:
		return fmt.Errorf("the entry %.200q uses compression method %d, which is not supported: "+
			"unpack the zip, or make it again with Deflate", name, file.Method)
	case file.UncompressedSize64 > uint64(max(limits.Size-a.used.Size, 0)):
		return LimitError{fmt.Errorf("it unpacks to more than the limit of %s: split it, or unpack it yourself",
			units.FormatSize(limits.Size))}
	}
	a.used.Size += int64(file.UncompressedSize64)
	isFolder := strings.HasSuffix(name, "/") || file.Mode().IsDir()
	at := a.root
	for i, part := range parts {
		isFile := i == len(parts)-1 && !isFolder
		next, exists := at.children[part]
		switch {
		case exists && (isFile || !next.IsDir()):
			return fmt.Errorf("it holds %.200q twice: make the zip again", strings.Join(parts[:i+1], "/"))
		case exists:
		case a.used.Entries >= limits.Entries:
			return limits.tooMany()
		case isFile:
			next = &node{name: part, parent: at, file: file, entry: name}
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

// directoryGuard counts the entries while package zip reads a zip's directory, and fails the read once there are
// far too many. Package zip would otherwise load them all before any check.
type directoryGuard struct {
	io.ReaderAt
	limits  Limits
	headers int
	done    bool
}

func (g *directoryGuard) exceeded() bool {
	// The search for the directory reads the last 65 KiB, which may hold anything.
	const slack = 20_000
	return g.headers-slack > g.limits.Entries
}

func (g *directoryGuard) ReadAt(p []byte, offset int64) (int, error) {
	n, err := g.ReaderAt.ReadAt(p, offset)
	if !g.done {
		g.headers += bytes.Count(p[:n], []byte("PK\x01\x02"))
		if g.exceeded() {
			return 0, fs.ErrInvalid
		}
	}
	return n, err
}

func explainUnreadable(r io.ReaderAt, cause error) error {
	if _, isSystem := errors.AsType[*fs.PathError](cause); isSystem {
		return cause
	}
	head := make([]byte, 8)
	n, _ := r.ReadAt(head, 0) // a short file has a short head
	kinds := map[string]string{
		"Rar!": "RAR", "7z\xbc\xaf": "7-Zip", "\x1f\x8b": "gzip", "\xfd7zXZ": "xz", "BZh": "bzip2",
	}
	for mark, kind := range kinds {
		if bytes.HasPrefix(head[:n], []byte(mark)) {
			return fmt.Errorf("it is a %s archive, not a zip: unpack it, or pack it as a zip", kind)
		}
	}
	if n == 0 || bytes.HasPrefix(head, []byte("PK")) {
		return errors.New("the zip is cut short or damaged: download or make it again")
	}
	return errors.New("it is not a zip: check that the download finished, and that it is the right file")
}
