package contest

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"path"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/archive"
	"github.com/onlinejudge/onlinejudge/internal/files/junk"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Zip packs files, as the Contest API carries a submission.
func Zip(files []problems.File) ([]byte, error) {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, file := range files {
		entry, err := w.CreateHeader(&zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)})
		if err == nil {
			_, err = entry.Write(file.Data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return b.Bytes(), err
}

// Unzip unpacks a submission, within the contest's limits and without litter.
func (c *Contest) Unzip(data []byte) (files []problems.File, err error) {
	// Twice the limits leave room for folders and litter. What is left is checked again.
	tree, err := archive.Read(bytes.NewReader(data), int64(len(data)), archive.Limits{Entries: 2 * MaxFiles, Size: 2 * c.Config.SubmissionSize})
	if err == nil {
		err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
			switch hidden := name != "." && junk.Is(path.Base(name)); {
			case err == nil && hidden && entry.IsDir():
				return fs.SkipDir
			case err != nil || hidden || entry.IsDir():
				return err
			case !entry.Type().IsRegular():
				return errors.New("it holds a link; pack the files themselves")
			}
			content, err := fs.ReadFile(tree, name)
			files = append(files, problems.File{Name: name, Data: content})
			return err
		})
	}
	if errors.As(err, new(archive.LimitError)) {
		return nil, c.TooLarge()
	}
	if err != nil {
		return nil, refuse(Invalid, "the zip cannot be used: %v", err)
	}
	return files, nil
}
