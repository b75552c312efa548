package upload

import (
	"bytes"
	"errors"
	"io/fs"
	"path"

	"github.com/onlinejudge/onlinejudge/internal/files/archive"
	"github.com/onlinejudge/onlinejudge/internal/files/junk"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Unzip reads all files of a zip into memory, apart from hidden ones and those that editors leave behind.
// A zip that passes the limits gives an [archive.LimitError].
func Unzip(data []byte, limits archive.Limits) ([]problems.File, error) {
	tree, err := archive.Read(bytes.NewReader(data), int64(len(data)), limits)
	if err != nil {
		return nil, err
	}
	var files []problems.File
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		isJunk := name != "." && junk.Is(path.Base(name))
		switch {
		case err != nil:
			return err
		case isJunk && entry.IsDir():
			return fs.SkipDir
		case isJunk || entry.IsDir():
			return nil
		case !entry.Type().IsRegular():
			return errors.New("it holds a link; pack the files themselves")
		}
		content, err := fs.ReadFile(tree, name)
		files = append(files, problems.File{Name: name, Data: content})
		return err
	})
	return files, err
}
