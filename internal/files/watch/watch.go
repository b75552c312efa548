// Package watch notices when files are saved. It polls, which works on every file system and however an editor
// saves.
package watch

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/junk"
)

const (
	interval = 100 * time.Millisecond
	// maxEntries bounds the work of one poll of a folder.
	maxEntries = 10_000
	// missingPolls is how long a file must stay away to count as deleted. Some editors move the old file away before
	// they write the new one.
	missingPolls = 10
)

// Snapshot is the state of some files, and of the files in some folders, at one time.
type Snapshot struct {
	paths []string
	files map[string]fs.FileInfo
}

// Take looks at the paths, which need not exist. Within folders it ignores junk, such as editors' swap files, and
// the files that this process's output is redirected to.
func Take(paths ...string) Snapshot {
	s := Snapshot{paths, map[string]fs.FileInfo{}}
	stdout, _ := os.Stdout.Stat() // A nil result is the same as no file.
	stderr, _ := os.Stderr.Stat()
	add := func(path string) {
		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() && !os.SameFile(info, stdout) && !os.SameFile(info, stderr) {
			s.files[path] = info
		}
	}
	for _, root := range paths {
		add(root)
		entries := 0
		// What cannot be listed is left out, and so is all of a path that is no folder.
		_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, _ error) error {
			switch entries++; {
			case entries > maxEntries:
				return fs.SkipAll
			case name == ".":
			case !junk.Is(entry.Name()):
				add(filepath.Join(root, name))
			case entry.IsDir():
				return fs.SkipDir
			}
			return nil
		})
	}
	return s
}

// AwaitChange returns true once the files differ from the snapshot and have stopped changing, or false if ctx ends.
func (s Snapshot) AwaitChange(ctx context.Context) bool {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	last, unchanged := s, 0
	for {
		select {
		case <-ctx.Done():
			return false
		case <-ticker.C:
		}
		now := Take(s.paths...)
		if unchanged++; !now.equal(last) {
			last, unchanged = now, 0
		}
		if !now.equal(s) && unchanged > 0 && (!s.lostAny(now) || unchanged >= missingPolls) {
			return true
		}
	}
}

func (s Snapshot) equal(other Snapshot) bool {
	return maps.EqualFunc(s.files, other.files, func(a, b fs.FileInfo) bool {
		return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
	})
}

func (s Snapshot) lostAny(now Snapshot) bool {
	return slices.ContainsFunc(s.paths, func(path string) bool { return s.files[path] != nil && now.files[path] == nil })
}
