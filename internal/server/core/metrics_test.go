package core

import (
	"os"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/queue"
	"github.com/onlinejudge/onlinejudge/problems"
)

// The expected text is what Prometheus's own client prints for the same events.
func TestMetricsAreInPrometheusFormat(t *testing.T) {
	var m metrics
	for _, wait := range []time.Duration{10 * time.Millisecond, 2 * time.Second, time.Hour} {
		m.addWait(wait)
	}
	m.addVerdicts(problems.WA, 1)
	m.addVerdicts(problems.WA, 1)
	m.addVerdicts(problems.AC, 0)
	want, err := os.ReadFile("testdata/metrics.txt")
	if err != nil {
		t.Fatal(err)
	}
	if got := m.format([]queue.Task{{}, {Running: true}, {}}); string(got) != string(want) {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
