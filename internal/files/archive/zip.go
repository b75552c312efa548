package archive

import (
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"io/fs"
)

const (
	encryptedFlag = 1
	bzip2Method   = 12
)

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
	entries := make([]entry, len(reader.File))
	for i, file := range reader.File {
		name, found := unicodePath(&file.FileHeader)
		if !found {
			name = file.Name
		}
		switch {
		case file.Flags&encryptedFlag != 0:
			return nil, fmt.Errorf("the entry %.200q is encrypted: make the zip again without a password", name)
		case file.Method != zip.Store && file.Method != zip.Deflate && file.Method != bzip2Method:
			return nil, fmt.Errorf("the entry %.200q uses compression method %d, which is not supported: "+
				"unpack the zip, or make it again with Deflate", name, file.Method)
		}
		entries[i] = entry{name, file.Mode(), file.UncompressedSize64, file.Modified, file.Open}
	}
	return newArchive(entries, limits)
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
	head := headOf(r)
	if f := formatOf(head); f != nil {
		return fmt.Errorf("it is a %s archive, not a zip: unpack it, or pack it as a zip", f.name)
	}
	if len(head) == 0 || bytes.HasPrefix(head, []byte("PK")) {
		return errors.New("the zip is cut short or damaged: download or make it again")
	}
	return errors.New("it is not a zip: check that the download finished, and that it is the right file")
}
