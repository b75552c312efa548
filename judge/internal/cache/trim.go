package cache

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/lockeddir"
)

// totalFile holds the size of all entries at the last trim, plus those added since, as a line of text. It saves a
// short process from reading every manifest. The number in its name is the version of that format.
const totalFile = "total-1"

// addToTotal adds to the recorded size of the cache, and reports whether that is known to be within the limit.
func (c *Cache) addToTotal(size int64) (fits bool) {
	err := c.updateState(totalFile, func(old []byte) []byte {
		text, whole := strings.CutSuffix(string(old), "\n")
		total, err := strconv.ParseInt(text, 10, 64)
		if err != nil || !whole || total < 0 {
			return nil
		}
		fits = total <= c.limit-size
		return fmt.Appendln(nil, total+size)
	})
	return fits && err == nil
}

// trim evicts the least recently used entries if the cache is over its limit. It frees a fiftieth of the limit
// more than it must, so that the next few entries need no trim. It ignores errors, as the next trim tries again.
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
	goal := c.limit
	if total > c.limit {
		goal -= c.limit / 50
	}
	for _, oldest := range all {
		if total <= goal {
			break
		}
		key := Key(filepath.Base(oldest.path))
		if pinned[key] {
			continue
		}
		entry, err := lockEntry(oldest.path, syscall.LOCK_EX|syscall.LOCK_NB)
		if err != nil {
			continue
		}
		// Whoever held it when the pins were listed may have pinned and released it since.
		if pinned = c.pinned(); pinned[key] {
			entry.Release()
			continue
		}
		c.evict(entry)
		total -= oldest.size
	}
	_ = c.updateState(totalFile, func([]byte) []byte { return fmt.Appendln(nil, total) })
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
