package contest

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
)

// smallDisk mounts a file system of its own.
func smallDisk(t *testing.T) string {
	dir := t.TempDir()
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=2m"); err != nil {
		t.Skipf("needs root, to mount a small disk: %v", err)
	}
	t.Cleanup(func() {
		if err := syscall.Unmount(dir, syscall.MNT_DETACH); err != nil {
			t.Error(err)
		}
	})
	return dir
}

// heldBack notes the log line about a verdict that could not be stored.
type heldBack struct{ atomic.Bool }

func (h *heldBack) Write(line []byte) (int, error) {
	if strings.Contains(string(line), "cannot store a verdict") {
		h.Store(true)
	}
	return len(line), nil
}

func TestAFullDiskRefusesAndWorkResumesWhenThereIsRoom(t *testing.T) {
	t.Parallel()
	s, verdict := stageIn(t, smallDisk(t)), &heldBack{}
	s.writeFolder(startedAgo(time.Hour) + "submissions_per_minute: 3\n")
	s.must(s.reopen(func(o *Options) { o.Log = slog.New(slog.NewTextHandler(verdict, nil)) }))
	s.submit("red", "a", time.Minute, "WA")

	ballast := filepath.Join(s.dir, "ballast")
	if err := os.WriteFile(ballast, make([]byte, 2<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
		t.Fatalf("the disk is not full: %v", err)
	}
	s.run()
	s.await("a verdict that finds no room", verdict.Load)
	red := s.State().Account("red")
	for range 5 { // These must not use up the team's turns.
		s.wantRefusal(errorOf(s.Submit(red, s.upload("a", 0, "AC"))), refusal.NoSpace, "nothing was saved, as the server's disk is full")
	}
	s.wantRefusal(s.End(admin), refusal.NoSpace, "free some space")
	s.wantSession(s.StartSession(red), "red")
	s.wantBoard("", "blue 0/0, red 0/0?")

	s.must(os.Remove(ballast))
	s.submit("red", "a", 2*time.Minute, "AC")
	s.settle()
	s.wantRecorded()
	s.wantBoard("", "red 1/22*, blue 0/0")
	if s.wantHistory(1, "[WA]"); s.judges.count("WA") != 1 {
		t.Error("the verdict was not kept, but found again")
	}
}
