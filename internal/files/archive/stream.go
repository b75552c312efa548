package archive

// This file has what is common to the formats that can only be read from start to end.

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
)

// maxInMemory bounds the unpacked size of an archive that is not a zip.
const maxInMemory = 512 << 20

// causeError states its own cause and remedy. Any other error of a format's reader means that the archive is damaged.
type causeError struct{ error }

var errEncrypted = causeError{errors.New("it is encrypted: make the archive again without a password")}

// format is a kind of archive, which has its mark at an offset.
type format struct {
	name   string
	offset int
	mark   string
	unpack func(*unpacker, *io.SectionReader) error
}

var formats = []format{
	{"tar", tarMarkOffset, tarMark, (*unpacker).plainTar},
	{"gzip", 0, "\x1f\x8b", (*unpacker).gzipTar},
	{"bzip2", 0, "BZh", (*unpacker).bzip2Tar},
	{"7-Zip", 0, "7z\xbc\xaf", (*unpacker).sevenZip},
	{"RAR", 0, "Rar!", (*unpacker).rar},
	{"xz", 0, "\xfd7zXZ", nil},
	{"Zstandard", 0, "\x28\xb5\x2f\xfd", nil},
}

func headOf(r io.ReaderAt) []byte {
	head := make([]byte, tarBlock)
	n, _ := r.ReadAt(head, 0) // a short file has a short head
	return head[:n]
}

// formatOf returns nil for a zip, and for what is no archive.
func formatOf(head []byte) *format {
	if bytes.HasPrefix(head, []byte("PK\x03\x04")) {
		return nil
	}
	for i, f := range formats {
		if bytes.HasPrefix(head[min(f.offset, len(head)):], []byte(f.mark)) {
			return &formats[i]
		}
	}
	return nil
}

// ReadAny is [Read] for a zip, a tar that may be compressed with gzip or bzip2, a 7z or a RAR archive. The content
// tells the format. All but a zip are unpacked into memory at once, and may unpack to 512 MiB at most.
func ReadAny(r io.ReaderAt, size int64, limits Limits) (*Archive, error) {
	f := formatOf(headOf(r))
	if f == nil || f.unpack == nil {
		return Read(r, size, limits)
	}
	limits.Size = min(limits.Size, maxInMemory)
	u := &unpacker{limits: limits, byName: map[string]entry{}}
	err := f.unpack(u, io.NewSectionReader(r, 0, size))
	switch {
	case err == nil:
		return newArchive(u.entries, limits)
	case errors.As(err, new(LimitError)), errors.As(err, new(causeError)):
		return nil, err
	}
	return nil, fmt.Errorf("the %s archive is cut short or damaged (%w): download or make it again", f.name, err)
}

// unpacker collects entries in memory, and stops at the first that passes the limits.
type unpacker struct {
	limits  Limits
	entries []entry
	byName  map[string]entry
	size    uint64
}

// add reads the content of the entry, which must have the stated size.
func (u *unpacker) add(e entry, content io.Reader) error {
	if err := u.check(e); err != nil {
		return err
	}
	// The buffer grows with what is really there, whatever size is stated.
	data, err := io.ReadAll(io.LimitReader(content, int64(e.size)+1))
	if err != nil {
		return err
	}
	if uint64(len(data)) != e.size {
		return fmt.Errorf("%.200q does not have its stated size", e.name)
	}
	e.open = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
	u.keep(e)
	return nil
}

func (u *unpacker) addLink(name, target string) error {
	return u.add(entry{name: name, mode: fs.ModeSymlink, size: uint64(len(target))}, bytes.NewBufferString(target))
}

// addCopy adds a hard link to an earlier entry.
func (u *unpacker) addCopy(name, original string) error {
	e, found := u.byName[path.Clean(original)]
	switch {
	case !found:
		return fmt.Errorf("%.200q is a link to %.200q, which it does not hold", name, original)
	case path.Clean(name) == path.Clean(original): // The file was named twice to tar.
		return nil
	}
	e.name = name
	if err := u.check(e); err != nil {
		return err
	}
	u.keep(e)
	return nil
}

func (u *unpacker) check(e entry) error {
	const maxName = 4096
	switch {
	case len(e.name) > maxName:
		return fmt.Errorf("the name %.200q is longer than %d bytes", e.name, maxName)
	case len(u.entries) > u.limits.Entries: // The top folder may be listed, and does not count.
		return u.limits.tooMany()
	case e.size > uint64(max(u.limits.Size, 0))-u.size:
		return u.limits.tooLarge()
	}
	return nil
}

func (u *unpacker) keep(e entry) {
	u.entries = append(u.entries, e)
	u.byName[path.Clean(e.name)] = e
	u.size += e.size
}
