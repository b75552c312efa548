package cache

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/filecopy"
)

// pinPrefix starts the name of a pin, which goes on with the entry's key, a dot and a random suffix.
const pinPrefix = "pin-"

// Pin makes a hard link to a file of the entry in the process's own folder, and returns its
// path. The entry is not evicted until the caller deletes the link or the cache is closed.
// Unlike a held [Entry], a pin takes no descriptor.
func (c *Cache) Pin(entry *Entry, name string) (string, error) {
	key := filepath.Base(filepath.Dir(entry.Dir))
	file := filepath.Join(entry.Dir, name)
	pin := filepath.Join(c.WorkDir(), pinPrefix+key+"."+rand.Text())
	if err := os.Link(file, pin); err == nil || errors.Is(err, fs.ErrNotExist) {
		return pin, err
	}
	return pin, filecopy.Create(pin, file, 0o666) // The file system has no hard links.
}

// pinned returns the keys that any process has pinned.
func (c *Cache) pinned() map[Key]bool {
	keys := map[Key]bool{}
	pins, _ := fs.Glob(os.DirFS(filepath.Dir(c.entries)), workPrefix+"*/"+pinPrefix+"*")
	for _, pin := range pins {
		key, _, _ := strings.Cut(strings.TrimPrefix(filepath.Base(pin), pinPrefix), ".")
		keys[Key(key)] = true
	}
	return keys
}
