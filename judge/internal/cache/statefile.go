package cache

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
)

// updateState replaces the content of a small file that all of the cache's processes share. The file is locked
// meanwhile. change must accept any content, as the file may be new or damaged.
func (c *Cache) updateState(name string, change func(old []byte) []byte) error {
	file, err := os.OpenFile(filepath.Join(filepath.Dir(c.entries), name), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := flock(file, syscall.LOCK_EX); err != nil {
		return err
	}
	old, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	data := change(old)
	if _, err := file.WriteAt(data, 0); err != nil {
		return err
	}
	return file.Truncate(int64(len(data)))
}
