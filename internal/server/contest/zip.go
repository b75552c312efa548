package contest

import (
	"archive/zip"
	"bytes"
	"errors"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/archive"
	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Zip packs files, as the Contest API carries a submission.
func Zip(files []problems.File) ([]byte, error) {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, file := range files {
		entry, err := w.CreateHeader(&zip.FileHeader{
			Name:     file.Name,
			Method:   zip.Deflate,
			Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC),
		})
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

// Unzip unpacks a submission that came as a zip with no name.
func (c *Contest) Unzip(data []byte) ([]problems.File, error) {
	return c.Unpack([]problems.File{{Name: "submission.zip", Data: data}})
}

// Unpack replaces the archives among a submission's files with their content, within the contest's limits and
// without litter.
func (c *Contest) Unpack(sent []problems.File) ([]problems.File, error) {
	// These leave room for folders and litter, such as a repository and build output.
	limits := archive.Limits{
		Entries: 20 * MaxFiles,
		Size:    c.Config.SubmissionSize + max(c.Config.SubmissionSize, 8<<20),
	}
	files, err := upload.Unpack(sent, limits, c.Config.SubmissionSize)
	if errors.As(err, new(archive.LimitError)) || errors.Is(err, upload.ErrTooLarge) {
		return nil, c.TooLarge()
	}
	if err != nil {
		return nil, refusal.New(refusal.Invalid, "the archive cannot be used: "+c.reword(err.Error()))
	}
	return files, nil
}
