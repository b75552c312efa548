package cluster

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// counting has one test of the size, which its submission passes.
func counting(t *testing.T, c *Cluster, size int) judge.Job {
	return jobOf(t, c.Engine, script("wc -c"), strings.Repeat("1234567\n", size/8), fmt.Sprint(size))
}

func TestATransferGoesOnAfterASlowSpellAndACut(t *testing.T) {
	t.Parallel()
	const size = 12 << 20
	c := startCluster(t, Options{})
	link, token := linkTo(t, c)
	link.Rate.Store(100 << 10) // A chunk of an object then takes over a second.
	run(t, workerOn(t, "w", openEngine(t, "")), token)
	var waiting sync.WaitGroup
	job := counting(t, c, size)
	waiting.Go(func() { mustJudge(t, c, job, problems.AC) })
	eventually(t, "two chunks have crossed", func() bool { return link.Received.Load() > 256<<10 })
	link.Rate.Store(8 << 20)
	eventually(t, "half has crossed", func() bool { return link.Received.Load() > size/2 })
	link.Cut()
	link.Restore()
	waiting.Wait()
	if crossed := link.Received.Load(); crossed > size+2*pieceSize {
		t.Errorf("%d bytes crossed for a test of %d", crossed, size)
	}
}

func TestAFetchThatKeepsFailingEnds(t *testing.T) {
	t.Parallel()
	c := startCluster(t, Options{})
	if err := c.files.fetch(t.Context(), "absent", "file", 1, io.Discard); err == nil || !strings.Contains(err.Error(), "the rights of the NATS login") {
		t.Errorf("got %v", err)
	}
}
