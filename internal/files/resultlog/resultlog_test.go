package resultlog

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// reopen returns a log as a new process would see it.
func reopen(dir, name string) *Log { return Open(dir, 1<<20).Log(name) }

func TestSeveralStoresAppendToOneLog(t *testing.T) {
	const writers, each = 4, 50
	dir := t.TempDir()
	var group sync.WaitGroup
	for writer := range writers {
		group.Go(func() {
			log := reopen(dir, "log")
			for i := writer * each; i < (writer+1)*each; i++ {
				Put(log, fmt.Sprint(i), -1)
				Put(log, fmt.Sprint(i), i)
			}
		})
	}
	group.Wait()
	log := reopen(dir, "log")
	for i := range writers * each {
		if got, found := Get[int](log, fmt.Sprint(i)); !found || got != i {
			t.Fatalf("%d: got %d, %v", i, got, found)
		}
	}
}

func TestDamageLosesOnlyItsOwnLine(t *testing.T) {
	dir := t.TempDir()
	log := reopen(dir, "log")
	for _, key := range []string{"changed", "whole", "cut"} {
		Put(log, key, "WA\n"+key)
	}
	data, err := os.ReadFile(log.path())
	if err != nil {
		t.Fatal(err)
	}
	data = bytes.Replace(data[:len(data)-1], []byte("WA"), []byte("AC"), 1)
	for _, name := range []string{"log", "other"} {
		if err := os.WriteFile(reopen(dir, name).path(), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	Put(reopen(dir, "log"), "later", "WA\nlater")
	for key, want := range map[string]bool{"changed": false, "whole": true, "cut": false, "later": true} {
		if got, found := Get[string](reopen(dir, "log"), key); found != want || found && got != "WA\n"+key {
			t.Errorf("%s: got %q, %v", key, got, found)
		}
	}
	if _, found := Get[string](reopen(dir, "other"), "whole"); found {
		t.Error("a line counts in a log of another name")
	}
}

func TestStartEmptyDropsOnlyEarlierResults(t *testing.T) {
	dir := t.TempDir()
	Put(reopen(dir, "log"), "old", 1)
	log := reopen(dir, "log")
	log.StartEmpty()
	Put(log, "new", 1)
	log.StartEmpty()
	_, hasOld := Get[int](reopen(dir, "log"), "old")
	_, hasNew := Get[int](reopen(dir, "log"), "new")
	if hasOld || !hasNew {
		t.Errorf("old: %v, new: %v", hasOld, hasNew)
	}
}

func TestCloseDeletesTheLeastRecentlyUsedLogs(t *testing.T) {
	dir := t.TempDir()
	value := strings.Repeat("x", 10_000)
	for i, name := range []string{"read", "unread"} {
		log := reopen(dir, name)
		Put(log, "key", value)
		if err := os.Chtimes(log.path(), time.Time{}, time.Unix(int64(1+i), 0)); err != nil {
			t.Fatal(err)
		}
	}
	store := Open(dir, 30_000)
	Get[string](store.Log("read"), "key")
	Put(store.Log("new"), "key", value)
	err := store.Close()
	left, _ := filepath.Glob(filepath.Join(store.dir, "*"))
	if err != nil || len(left) != 2 || filepath.Base(left[0]) != "new" || filepath.Base(left[1]) != "read" {
		t.Errorf("got %q, %v", left, err)
	}
}

func FuzzALineIsReadAfterAnyBytes(f *testing.F) {
	f.Add([]byte("\n0000 key {"))
	f.Fuzz(func(t *testing.T, before []byte) {
		log := &Log{name: "log"}
		data := fmt.Appendf(bytes.Clone(before), "\n%s key 1", log.checksum([]byte("key 1")))
		if got := log.parse(data)["key"]; string(got) != "1" {
			t.Errorf("got %q", got)
		}
	})
}
