// Package upload decides which of the files that someone handed in are the program. Every command and the
// server do that with [Choose] or [ChooseProgram].
//
// The files come from [Gather], which lists folders and archives without unpacking them to disk, or from
// [Read] and [Unpack]. File names, and so errors, may hold the sender's text.
package upload

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems"
)

// MaxFileSize bounds a file that is read from a folder or an archive. Larger ones are only listed.
const MaxFileSize = 16 << 20

// File is one file of an upload. It can be read until the folder or archive that holds it is closed.
type File struct {
	// Name is the slash path as the sender named it, without what a course site added.
	// An archive within the upload counts as a folder.
	Name string
	Size int64
	// SentAs is Name with a suffix that the site may have added to a resubmission, such as main-1.c.
	// It is empty if there was no such suffix.
	SentAs string
	// Earlier holds the files of the attachments that this file's attachment replaces.
	Earlier []File

	// The content is at path in tree or, if tree is nil, in data.
	tree tree
	path string
	data []byte
	// err is why the file cannot be read, as the rest of a sentence that starts with Name.
	err error
	// unopened is why the file, which is an archive, was listed in place of its content.
	unopened error
	// leftovers names what came in the same upload and is no source, such as a compiled program.
	leftovers []string
}

// InMemory wraps files that the caller has already read, within limits of its own.
func InMemory(files []problems.File) []File {
	wrapped := make([]File, len(files))
	for i, file := range files {
		wrapped[i] = File{Name: file.Name, Size: int64(len(file.Data)), data: file.Data}
	}
	return wrapped
}

// Unreadable returns a file whose Read fails with the cause.
func Unreadable(name string, cause error) File {
	return File{Name: name, err: fmt.Errorf("cannot be read: %w", cause)}
}

func (f File) open() (io.ReadCloser, error) {
	if f.tree == nil {
		return io.NopCloser(bytes.NewReader(f.data)), nil
	}
	return f.tree.open(f.path)
}

func sortByName(files []File) {
	slices.SortStableFunc(files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
}

// Read returns the content. It is safe for concurrent use.
func (f File) Read() ([]byte, error) { return f.read(MaxFileSize) }

func (f File) read(limit int64) ([]byte, error) {
	if err := f.check(limit); err != nil {
		return nil, err
	}
	if f.tree == nil {
		return f.data, nil
	}
	file, err := f.open()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	defer file.Close()
	data := make([]byte, f.Size)
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	// Reading past the end makes a zip test its checksum.
	extra, err := io.Copy(io.Discard, io.LimitReader(file, 1))
	if extra > 0 {
		return nil, fmt.Errorf("%s changed while it was being graded: grade again", f.Name)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return data, nil
}

// check returns an error if the file is known to be unreadable, or is too large to read.
func (f File) check(limit int64) error {
	switch {
	case f.err != nil:
		return fmt.Errorf("%s %w", f.Name, f.err)
	case f.tree != nil && f.Size > limit:
		return fmt.Errorf("%s is over the limit of %s: ask for the sources alone", f.Name, units.FormatSize(limit))
	}
	return nil
}
