package cache

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openCache(t *testing.T, dir string, limit int64) *Cache {
	t.Helper()
	c, err := Open(dir, limit)
	must(t, err)
	t.Cleanup(func() { must(t, c.Close()) })
	return c
}

// writing returns a build function that puts text in the entry's one file.
func writing(text string) func(dir string) error {
	return func(dir string) error { return os.WriteFile(filepath.Join(dir, "file"), []byte(text), 0o644) }
}

// get returns the text stored under key, and stores ifMissing if there is none.
func get(t *testing.T, c *Cache, key Key, ifMissing string) string {
	t.Helper()
	entry, err := c.Get(t.Context(), key, writing(ifMissing))
	must(t, err)
	defer entry.Release()
	data, err := os.ReadFile(filepath.Join(entry.Dir, "file"))
	must(t, err)
	return string(data)
}

func TestKeysKeepTheirPartsApart(t *testing.T) {
	if KeyOf("ab", "c") == KeyOf("a", "bc") || KeyOf("a") == KeyOf("a", "") {
		t.Error("different lists have one key")
	}
}

func TestAnEntryIsSharedUntilItIsDamaged(t *testing.T) {
	dir := t.TempDir()
	first := openCache(t, dir, 1<<20)
	second := openCache(t, dir, 1<<20)
	get(t, first, "key", "old")
	if got := get(t, second, "key", "new"); got != "old" {
		t.Errorf("an intact entry was built again: %q", got)
	}
	must(t, writing("bad")(filepath.Join(first.path("key"), filesDir)))
	if got := get(t, second, "key", "new"); got != "new" {
		t.Errorf("a damaged entry was used: %q", got)
	}
}

func TestAFailedBuildStoresNothing(t *testing.T) {
	c := openCache(t, t.TempDir(), 1<<20)
	failure := errors.New("the build failed")
	_, err := c.Get(t.Context(), "key", func(dir string) error { return errors.Join(writing("half")(dir), failure) })
	if !errors.Is(err, failure) {
		t.Errorf("got the error %v, want that of the build", err)
	}
	if got := get(t, c, "key", "whole"); got != "whole" {
		t.Errorf("the entry holds %q", got)
	}
}

func TestConcurrentCallersBuildOnce(t *testing.T) {
	c := openCache(t, t.TempDir(), 1<<20)
	var builds atomic.Int32
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			entry, err := c.Get(t.Context(), "key", func(dir string) error {
				builds.Add(1)
				return writing("text")(dir)
			})
			if err != nil {
				t.Error(err)
				return
			}
			entry.Release()
		})
	}
	callers.Wait()
	if n := builds.Load(); n != 1 {
		t.Errorf("the entry was built %d times", n)
	}
}

func TestOnlyUnusedEntriesAreEvicted(t *testing.T) {
	c := openCache(t, t.TempDir(), 1)
	locked, err := c.Get(t.Context(), "locked", writing("old"))
	must(t, err)
	defer locked.Release()
	pinned, err := c.Get(t.Context(), "pinned", writing("old"))
	must(t, err)
	_, err = c.Pin(pinned, "file")
	must(t, err)
	pinned.Release()
	get(t, c, "unused", "old")

	c.trim()
	for key, want := range map[Key]string{"locked": "old", "pinned": "old", "unused": "new"} {
		if got := get(t, c, key, "new"); got != want {
			t.Errorf("the %s entry holds %q, want %q", key, got, want)
		}
	}
}
