package core

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/onlinejudge/onlinejudge/internal/server/queue"
	"github.com/onlinejudge/onlinejudge/problems"
)

type metrics struct {
	registry *prometheus.Registry
	waiting  prometheus.Histogram
	verdicts *prometheus.CounterVec
}

func newMetrics(q *queue.Queue) *metrics {
	m := &metrics{
		registry: prometheus.NewRegistry(),
		waiting: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name:    "judge_wait_seconds",
			Help:    "Time from entering the queue to the start of judging.",
			Buckets: prometheus.ExponentialBuckets(0.01, 4, 9),
		}),
		verdicts: prometheus.NewCounterVec(prometheus.CounterOpts{Name: "judge_verdicts_total",
			Help: "Verdicts since the server started."}, []string{"verdict"}),
	}
	tasks := func(name, help string, running bool) prometheus.Collector {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() (count float64) {
			for _, t := range q.List() {
				if t.Running == running {
					count++
				}
			}
			return count
		})
	}
	m.registry.MustRegister(m.waiting, m.verdicts,
		tasks("judge_queue_depth", "Submissions that wait to be judged.", false), tasks("judge_running",
			"Submissions that are being judged.", true))
	return m
}

// Metrics are the figures of the queue, for Prometheus.
func (s *Server[S]) Metrics() prometheus.Gatherer { return s.metrics.registry }

// StartCounting makes the metrics list a verdict, with 0, before it is first given.
func (s *Server[S]) StartCounting(verdict problems.Verdict) {
	s.metrics.verdicts.WithLabelValues(string(verdict))
}
