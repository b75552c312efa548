package problems

import (
	"bytes"
	"io"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// textData is test data written in a problem's own description.
type textData string

func (t textData) Open() (io.ReadCloser, error) { return t.openFor(Checker{}) }

func (t textData) openFor(checker Checker) (io.ReadCloser, error) {
	return io.NopCloser(checker.Clean(strings.NewReader(string(t)))), nil
}

// randomData is an input drawn from a problem's format.
type randomData struct {
	format Format
	seed   uint64
	size   float64
}

func (r randomData) Open() (io.ReadCloser, error) {
	input, err := r.format.Generate(r.seed, r.size)
	if err != nil {
		return nil, err
	}
	return io.NopCloser(bytes.NewReader(input)), nil
}

// fileData is test data in a file.
type fileData struct {
	path filetree.Path
}

// optionalFile returns nil for a nil path.
func optionalFile(path *filetree.Path) Data {
	if path == nil {
		return nil
	}
	return fileData{*path}
}

func (f fileData) Open() (io.ReadCloser, error) { return f.openFor(Checker{}) }

func (f fileData) openFor(checker Checker) (io.ReadCloser, error) {
	file, err := f.path.Open()
	if err != nil {
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{checker.Clean(file), file}, nil
}

// writtenData is test data that a person wrote, and that is cleaned as it is read.
type writtenData interface {
	openFor(checker Checker) (io.ReadCloser, error)
}

// checkerData is written data that is cleaned for a test's checker.
type checkerData struct {
	written writtenData
	checker Checker
}

func (c checkerData) Open() (io.ReadCloser, error) { return c.written.openFor(c.checker) }

// cleanedFor returns data that is not written, or nil, as it is.
func cleanedFor(checker Checker, data Data) Data {
	if written, ok := data.(writtenData); ok {
		return checkerData{written, checker}
	}
	return data
}

// rawData is a file that is not text, and so is not cleaned.
type rawData struct {
	path filetree.Path
}

func (r rawData) Open() (io.ReadCloser, error) { return r.path.Open() }
