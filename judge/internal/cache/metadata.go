package cache

import (
	"io/fs"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"
)

// timestampStep is the coarsest resolution of file times that is supported. A file that is younger than
// this could be written again and keep its change time.
const timestampStep = 2 * time.Second

// fileMetadata is the metadata that changes when a file is written or replaced.
type fileMetadata struct {
	inode   uint64
	size    int64
	changed unix.Timespec
}

// IsUnchanged is [Entry.IsIntact], but reads the files only if their metadata has
// changed since it last read them. It misses only damage that bypasses the file system.
func (e *Entry) IsUnchanged() bool {
	if verified := e.verified.Load(); verified != nil && stillHolds(*verified) {
		return e.InPlace()
	}
	metadata, reliable := readMetadata(e.Dir)
	if !e.IsIntact() {
		return false
	}
	if reliable {
		e.verified.Store(&metadata)
	}
	return true
}

// stillHolds reports whether each path has the same metadata. No folder need be listed, as a new file changes
// its folder's.
func stillHolds(metadata map[string]fileMetadata) bool {
	for path, before := range metadata {
		if now, err := metadataOf(path); err != nil || now != before {
			return false
		}
	}
	return true
}

func metadataOf(path string) (fileMetadata, error) {
	var stat unix.Stat_t
	err := unix.Lstat(path, &stat)
	return fileMetadata{stat.Ino, stat.Size, stat.Ctim}, err
}

// readMetadata returns the metadata of the files below dir, by path. reliable says that the files are old
// enough for any later write to change it.
func readMetadata(dir string) (metadata map[string]fileMetadata, reliable bool) {
	metadata = map[string]fileMetadata{}
	reliable = true
	recent := time.Now().Add(-timestampStep)
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		file, err := metadataOf(path)
		metadata[path] = file
		reliable = reliable && time.Unix(file.changed.Unix()).Before(recent)
		return err
	})
	if err != nil {
		return nil, false
	}
	return metadata, reliable
}
