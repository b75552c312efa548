package core

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/files/archive"
	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// MaxFiles bounds the files of one submission.
	MaxFiles = 100
	// MaxFileName bounds the bytes of a file's path.
	MaxFileName = 200
)

// Uploads checks and unpacks the files that are sent to a server.
type Uploads struct {
	// MaxSize bounds the bytes of one submission, once it is unpacked.
	MaxSize int64
	Wording Wording
}

// TooLarge is the refusal of a submission that passes the size limit.
func (u Uploads) TooLarge() error {
	return refusal.Newf(refusal.TooLarge, "a submission may have %s in at most %d files; send only the source",
		units.FormatSize(u.MaxSize), MaxFiles)
}

// CheckFiles sorts files by name, and checks their size and names.
func (u Uploads) CheckFiles(files []problems.File) error {
	slices.SortFunc(files, func(a, b problems.File) int { return strings.Compare(a.Name, b.Name) })
	var size int64
	for i, file := range files {
		size += int64(len(file.Data))
		clashes := func(other problems.File) bool { return strings.HasPrefix(file.Name+"/", other.Name+"/") }
		switch {
		case size > u.MaxSize || len(files) > MaxFiles:
			return u.TooLarge()
		case !IsUsableName(file.Name):
			return refusal.Newf(refusal.Invalid, "the file name %.60q is not usable; rename the file", file.Name)
		case slices.ContainsFunc(files[:i], clashes):
			return refusal.Newf(refusal.Invalid, "the name %q is used twice; send one such file", file.Name)
		}
	}
	if size == 0 {
		return refusal.New(refusal.Invalid, "the submission is empty; choose a file, or paste the source")
	}
	return nil
}

// IsUsableName reports whether a file may be stored under the path.
func IsUsableName(name string) bool {
	return fs.ValidPath(name) && name != "." && len(name) <= MaxFileName &&
		!strings.ContainsFunc(name, unicode.IsControl)
}

// Unpack replaces the archives among a submission's files with their content, within the limits and
// without litter.
func (u Uploads) Unpack(sent []problems.File) ([]problems.File, error) {
	// These leave room for folders and litter, such as a repository and build output.
	limits := archive.Limits{
		Entries: 20 * MaxFiles,
		Size:    u.MaxSize + max(u.MaxSize, 8<<20),
	}
	files, err := upload.Unpack(sent, limits, u.MaxSize)
	if errors.As(err, new(archive.LimitError)) || errors.Is(err, upload.ErrTooLarge) {
		return nil, u.TooLarge()
	}
	if err != nil {
		return nil, refusal.New(refusal.Invalid, "the archive cannot be used: "+u.Wording.Reword(err.Error()))
	}
	return files, nil
}
