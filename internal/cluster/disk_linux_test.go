package cluster

import (
	"strings"
	"syscall"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

func TestJudgingGoesOnAfterTheServersDiskWasFull(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=3m"); err != nil {
		t.Skipf("needs root, to mount a small disk: %v", err)
	}
	t.Cleanup(func() { _ = syscall.Unmount(dir, syscall.MNT_DETACH) })
	c := startCluster(t, Options{Dir: dir})
	run(t, workerOn(t, "w", openEngine(t, "")), tokenOf(t, c))
	if report, err := c.Judge(t.Context(), counting(t, c, 4<<20), nil); err == nil || !strings.Contains(report.Message, "disk is full") {
		t.Errorf("got %s and the error %v", report.Verdict, err)
	}
	mustJudge(t, c, counting(t, c, 1<<20), problems.AC)
}
