package cache

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestAWriteIsNoticedAfterTheMetadataIsTrusted(t *testing.T) {
	c, err := Open(t.TempDir(), 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	write := func(dir, text string) error { return os.WriteFile(filepath.Join(dir, "file"), []byte(text), 0o644) }
	entry, err := c.Get(t.Context(), KeyOf("a"), func(dir string) error { return write(dir, "right") })
	if err != nil {
		t.Fatal(err)
	}
	defer entry.Release()
	for ; entry.verified.Load() == nil; time.Sleep(timestampStep / 10) {
		if !entry.IsUnchanged() {
			t.Fatal("a sound entry counts as changed")
		}
	}
	if err := write(entry.Dir, "wrong"); err != nil {
		t.Fatal(err)
	}
	if entry.IsUnchanged() {
		t.Error("a write of the same size was missed")
	}
}
