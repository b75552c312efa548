package cluster

import (
	"context"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

func TestAWorkerSendsBackWhatAnInspectedProgramWrote(t *testing.T) {
	t.Parallel()
	c := startCluster(t, Options{})
	worker := workerOn(t, "only", openEngine(t, ""))
	worker.Slots = 1
	run(t, worker, tokenOf(t, c))

	// One that is cancelled leaves the only slot to the next.
	ctx, cancel := context.WithCancel(t.Context())
	endless := jobOf(t, c.Engine, script("sleep 1000"), "1", "1")
	endless.Limits.Time *= 30
	ended := make(chan error)
	go func() {
		_, err := c.Inspect(ctx, endless)
		ended <- err
	}()
	eventually(t, "the worker has the job", func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		return len(c.jobsByAge) == 1 && c.jobsByAge[0].isHeld()
	})
	cancel()
	if <-ended == nil {
		t.Error("a cancelled inspection gave no error")
	}

	got, err := c.Inspect(t.Context(), jobOf(t, c.Engine, script("cat; echo aside >&2; seq 100000"), "7\n", "7\n"))
	if err != nil || got.Report.Verdict != problems.WA || got.Stderr != "aside\n" {
		t.Errorf("got %s with the stderr %q, and the error %v", got.Report.Verdict, got.Stderr, err)
	}
	if len(got.Output) != maxInspectedOutput || !strings.HasPrefix(string(got.Output), "7\n1\n2\n") {
		t.Errorf("got %d bytes of output, from %.20q", len(got.Output), got.Output)
	}
}
