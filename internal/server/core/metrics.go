package core

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/queue"
	"github.com/onlinejudge/onlinejudge/problems"
)

// MetricsFormat is the media type of Prometheus's text format, in which [Server.Metrics] writes.
const MetricsFormat = "text/plain; version=0.0.4; charset=utf-8"

// waitBounds are the upper bounds of the histogram's buckets, in seconds.
var waitBounds = [...]float64{0.01, 0.04, 0.16, 0.64, 2.56, 10.24, 40.96, 163.84, 655.36, math.Inf(1)}

// metrics counts waits and verdicts. Its zero value is ready, and it is safe for concurrent use.
type metrics struct {
	mu sync.Mutex
	// waitsWithin[i] counts all waits of at most waitBounds[i].
	waitsWithin [len(waitBounds)]int
	waitSeconds float64
	verdicts    map[problems.Verdict]int
}

func (m *metrics) addWait(wait time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.waitSeconds += wait.Seconds()
	for i, bound := range waitBounds {
		if wait.Seconds() <= bound {
			m.waitsWithin[i]++
		}
	}
}

func (m *metrics) addVerdicts(verdict problems.Verdict, count int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.verdicts == nil {
		m.verdicts = map[problems.Verdict]int{}
	}
	m.verdicts[verdict] += count
}

func (m *metrics) format(tasks []queue.Task) []byte {
	m.mu.Lock()
	defer m.mu.Unlock()
	var text bytes.Buffer
	describe := func(name, kind, help string) {
		fmt.Fprintf(&text, "# HELP %s %s\n# TYPE %[1]s %[3]s\n", name, help, kind)
	}
	running := 0
	for _, task := range tasks {
		if task.Running {
			running++
		}
	}

	describe("judge_queue_depth", "gauge", "Submissions that wait to be judged.")
	fmt.Fprintln(&text, "judge_queue_depth", len(tasks)-running)

	describe("judge_running", "gauge", "Submissions that are being judged.")
	fmt.Fprintln(&text, "judge_running", running)

	describe("judge_verdicts_total", "counter", "Verdicts since the server started.")
	for _, verdict := range slices.Sorted(maps.Keys(m.verdicts)) {
		fmt.Fprintf(&text, "judge_verdicts_total{verdict=%q} %d\n", verdict, m.verdicts[verdict])
	}

	describe("judge_wait_seconds", "histogram", "Time from entering the queue to the start of judging.")
	for i, bound := range waitBounds {
		fmt.Fprintf(&text, "judge_wait_seconds_bucket{le=\"%v\"} %d\n", bound, m.waitsWithin[i])
	}
	fmt.Fprintln(&text, "judge_wait_seconds_sum", m.waitSeconds)
	fmt.Fprintln(&text, "judge_wait_seconds_count", m.waitsWithin[len(waitBounds)-1])
	return text.Bytes()
}

// Metrics returns the figures of the queue, in [MetricsFormat].
func (s *Server[S]) Metrics() []byte { return s.metrics.format(s.Queue.List()) }

// StartCounting makes the metrics list a verdict, with 0, before it is first given.
func (s *Server[S]) StartCounting(verdict problems.Verdict) { s.metrics.addVerdicts(verdict, 0) }
