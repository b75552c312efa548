package cluster

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// pins lists the test files that engines hold in a cache.
func pins(cache string) []string {
	found, _ := filepath.Glob(filepath.Join(cache, "v1", "process-*", "pin-*"))
	return found
}

// copying has two large tests. Only the second differs with the number.
func copying(t *testing.T, c *Cluster, number int) judge.Job {
	shared, own := strings.Repeat("shared\n", 5000), strings.Repeat(fmt.Sprintln(number), 10000)
	return jobOf(t, c.Engine, script("cat"), shared, shared, own, own)
}

func TestAWorkerFetchesDamagedTestsAgain(t *testing.T) {
	t.Parallel()
	c, cache := startCluster(t, Options{}), t.TempDir()
	run(t, workerOn(t, "w", openEngine(t, cache)), tokenOf(t, c))
	job := copying(t, c, 1)
	job.Tests[0].Answer, job.Tests[1].Answer = judge.NewBlob([]byte("5000")), judge.NewBlob([]byte("10000"))
	job.Submission = script("wc -l")
	for range 3 {
		mustJudge(t, c, job, problems.AC)
		if len(pins(cache)) != 2 {
			t.Fatalf("the worker holds %q", pins(cache))
		}
		for _, path := range pins(cache) {
			if err := os.Truncate(path, 2); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestReplacedVersionsAreReleasedOnceTheirJobsEnd(t *testing.T) {
	t.Parallel()
	c, cache := startCluster(t, Options{}), t.TempDir()
	engine, old := openEngine(t, cache), copying(t, c, 0)
	old.FailFast = true
	started, resume := make(chan struct{}), make(chan struct{})
	run(t, workerOn(t, "w", scripted{engine, func(ctx context.Context, job judge.Job) (judge.Report, error) {
		if job.FailFast {
			close(started)
			<-resume
		}
		return engine.Judge(ctx, job, nil)
	}}), tokenOf(t, c))
	var waiting sync.WaitGroup
	waiting.Go(func() { mustJudge(t, c, old, problems.AC) })
	<-started
	for i := range 5 {
		mustJudge(t, c, copying(t, c, i+1), problems.AC)
	}
	close(resume)
	waiting.Wait()

	bucket, err := c.js.ObjectStore(t.Context(), fileBucket)
	if err != nil {
		t.Fatal(err)
	}
	objects, err := bucket.List(t.Context())
	if err != nil || len(objects) != 3 || len(pins(cache)) != 2 {
		t.Errorf("want one job and its two tests, but the store has %d objects (%v) and the worker %q", len(objects), err, pins(cache))
	}
	stream, err := c.js.Stream(t.Context(), streamOf(fileBucket))
	if err != nil {
		t.Fatal(err)
	}
	if subjects := stream.CachedInfo().State.NumSubjects; subjects != 6 {
		t.Errorf("the stream has %d subjects, want the data and the description of each object", subjects)
	}
	mustJudge(t, c, copying(t, c, 1), problems.AC)
}
