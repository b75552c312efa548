package cache

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// requestOften asks for one entry as often as it takes, and reports whether it was chosen.
func requestOften(c *Cache, key Key) bool {
	chosen := false
	for range requestsToBuild {
		chosen = c.Request([]Key{key}) == 0 || chosen
	}
	return chosen
}

func TestTheBestEntryThatRecursIsChosenAcrossProcesses(t *testing.T) {
	dir := t.TempDir()
	var got []int
	for _, keys := range [][]Key{{"ab", "a"}, {"ac", "a"}, {"ab", "a"}, {"xy", "x"}, {"xy", "x"}, {"xy", "x"}, {"x"}} {
		got = append(got, openCache(t, dir, 1<<30).Request(keys))
	}
	if want := []int{-1, -1, 1, -1, -1, 0, -1}; !slices.Equal(got, want) {
		t.Errorf("chose %v, want %v", got, want)
	}
}

func TestAClassAtOnceGetsOnlyAsManyEntriesAsFit(t *testing.T) {
	c := openCache(t, t.TempDir(), 4*bytesPerOptional)
	var chosen atomic.Int32
	var students sync.WaitGroup
	for i := range 300 {
		students.Go(func() {
			if c.Request([]Key{Key(fmt.Sprint(i % 20))}) == 0 {
				chosen.Add(1)
			}
		})
	}
	students.Wait()
	if chosen.Load() != 4 {
		t.Errorf("%d entries were chosen, want 4", chosen.Load())
	}
	if requestOften(openCache(t, t.TempDir(), bytesPerOptional-1), "a") {
		t.Error("a small cache chose an entry")
	}
}

func TestAnOptionalEntryIsReplacedOnlyWhenIdle(t *testing.T) {
	c := openCache(t, t.TempDir(), bytesPerOptional)
	requestOften(c, "old")
	get(t, c, "old", "text")
	if requestOften(c, "new") {
		t.Fatal("an entry in use was replaced")
	}
	idle := time.Now().Add(-2 * minIdle)
	must(t, os.Chtimes(c.path("old"), idle, idle))
	if !requestOften(c, "new") || c.Lookup("old") != nil {
		t.Error("an idle entry was not replaced")
	}
}

func TestDamagedCountsStartAgain(t *testing.T) {
	c := openCache(t, t.TempDir(), 1<<30)
	for _, damage := range []string{"", "null", `{"requests": [[`} {
		must(t, os.WriteFile(filepath.Join(filepath.Dir(c.entries), demandFile), []byte(damage), 0o600))
		if !requestOften(c, "a") {
			t.Errorf("nothing was chosen after %q", damage)
		}
	}
}

func TestManyShortProcessesKeepToTheLimit(t *testing.T) {
	const limit = 50 * blockSize
	dir := t.TempDir()
	for i := range 30 {
		c, err := Open(dir, limit)
		must(t, err)
		get(t, c, Key(fmt.Sprint(i)), "text")
		must(t, c.Close())
		entries, err := os.ReadDir(c.entries)
		must(t, err)
		if size := int64(len(entries)) * storedSize(c.path(Key(fmt.Sprint(i)))); size > limit {
			t.Fatalf("after %d processes the cache holds %d bytes", i+1, size)
		}
	}
}
