package problems

import (
	"io"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/textenc"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// textData is test data written in a problem's own description.
type textData string

func (t textData) Open() (io.ReadCloser, error) {
	return io.NopCloser(textenc.Clean(strings.NewReader(string(t)))), nil
}

// fileData is test data in a file.
type fileData struct {
	path filetree.Path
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
