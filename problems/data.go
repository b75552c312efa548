package problems

import (
	"bytes"
	"io"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// textData is test data written in a problem's own description.
type textData string

func (t textData) Open() (io.ReadCloser, error) {
	return io.NopCloser(textenc.Clean(strings.NewReader(string(t)))), nil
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

func (f fileData) Open() (io.ReadCloser, error) {
	file, err := f.path.Open()
	if err != nil {
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{textenc.Clean(file), file}, nil
}

// rawData is a file that is not text, and so is not cleaned.
type rawData struct {
	path filetree.Path
}

func (r rawData) Open() (io.ReadCloser, error) { return r.path.Open() }
