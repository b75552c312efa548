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

// Unzip unpacks a submission, within the contest's limits and without litter.
func (c *Contest) Unzip(data []byte) (files []problems.File, err error) {
	// Twice the limits leave room for folders and litter. What is left is checked again.
	files, err = upload.Unzip(data, archive.Limits{Entries: 2 * MaxFiles, Size: 2 * c.Config.SubmissionSize})
	if errors.As(err, new(archive.LimitError)) {
		return nil, c.TooLarge()
	}
	if err != nil {
		return nil, refusal.Newf(refusal.Invalid, "the zip cannot be used: %v", err)
	}
	return files, nil
}
