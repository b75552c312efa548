package build

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems"
)

// makeRunnable makes every file executable. A linker cannot do so at the level landlock, where chmod does
// nothing, and a cache entry must be the same whichever level made it.
func makeRunnable(dir string) error {
	return filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return os.Chmod(path, 0o755)
	})
}

// writeFiles writes the files into dir. All are executable, as any of them may be a script.
func writeFiles(dir string, files []problems.File) error {
	for _, file := range files {
		path := filepath.Join(dir, file.Name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, file.Data, 0o755); err != nil {
			return err
		}
	}
	return nil
}

// removeHidden drops the caches and settings that a compiler keeps in its home.
func removeHidden(dir string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, entry.Name())))
		}
	}
	return err
}
