package filetree

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

// HasExtension reports whether name has one of the lower-case extensions, in any letter case.
func HasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// IsNote reports whether name is that of a README or a similar text beside programs.
func IsNote(name string) bool {
	return HasExtension(name, ".md", ".txt") || strings.EqualFold(name, "README")
}

// IsEmptyFolder reports whether dir is a folder that holds nothing but junk files.
func IsEmptyFolder(dir Path) bool {
	entries, err := dir.List()
	return err == nil && len(entries) == 0
}

// ReadText returns a small text file as UTF-8 with LF, however it was saved.
func ReadText(file Path) (string, error) {
	data, err := file.ReadAtMost(strictyaml.MaxSize + 1)
	if err != nil {
		return "", err
	}
	if len(data) > strictyaml.MaxSize {
		return "", fmt.Errorf("%s is over the limit of 2 MiB for such a file: shorten it", file)
	}
	return string(textenc.CleanBytes(textenc.DecodeFile(file.String(), data))), nil
}

// FindContents returns the file that holds the data of file, and its size. Git may check out a link as a small
// text file with the target's path: if that path ends in ext, FindContents follows it. For a Git LFS pointer it
// returns [fs.ErrNotExist].
func FindContents(file Path, ext string) (found Path, size int64, err error) {
	const maxPointerSize, maxLinks = 255, 8
	for range maxLinks {
		info, err := file.Stat()
		if err != nil {
			return file, 0, err
		}
		if info.Size() > maxPointerSize {
			return file, info.Size(), nil
		}
		data, err := file.ReadAtMost(maxPointerSize)
		text := string(data)
		isPath := strings.HasSuffix(text, ext) && !strings.ContainsAny(text, " \n\x00") && !path.IsAbs(text)
		switch {
		case strings.HasPrefix(text, "version https://git-lfs."):
			return file, 0, fs.ErrNotExist
		case !isPath ||
			!strings.HasPrefix(text, "../") && (text == file.Base() || !file.Dir().Join(text).Exists()):
			return file, info.Size(), err
		}
		file = file.Dir().Join(text)
	}
	return file, 0, fmt.Errorf("%s stands for a link, and the links go round in a circle: put the data in its place",
		file)
}
