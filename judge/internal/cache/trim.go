package cache

import (
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/lockeddir"
)

// trim evicts the least recently used entries until the rest fit the limit. It ignores errors, as the next
// trim tries again.
func (c *Cache) trim() {
	type stored struct {
		path string
		used time.Time
		size int64
	}
	c.added.Store(0)
	listing, _ := os.ReadDir(c.entries)
	var all []stored
	var total int64
	for _, item := range listing {
		if info, err := item.Info(); err == nil {
			path := filepath.Join(c.entries, item.Name())
			all = append(all, stored{path, info.ModTime(), storedSize(path)})
			total += all[len(all)-1].size
		}
	}
	slices.SortFunc(all, func(a, b stored) int { return a.used.Compare(b.used) })
	pinned := c.pinned()
	for _, oldest := range all {
		if total <= c.limit {
			return
		}
		if pinned[Key(filepath.Base(oldest.path))] {
			continue
		}
		if entry, err := lockEntry(oldest.path, syscall.LOCK_EX|syscall.LOCK_NB); err == nil {
			c.evict(entry)
			total -= oldest.size
		}
	}
}

// evict deletes and releases the entry. It renames the entry first, so that no process sees it half
// deleted.
func (c *Cache) evict(entry *Entry) {
	defer entry.Release()
	trash, err := os.MkdirTemp(c.WorkDir(), "evicted-")
	if err != nil {
		return
	}
	if entry.InPlace() {
		_ = os.Rename(filepath.Dir(entry.Dir), filepath.Join(trash, "entry"))
	}
	_ = lockeddir.RemoveAll(trash)
}
