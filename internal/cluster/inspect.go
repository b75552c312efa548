package cluster

import (
	"context"
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
)

const (
	// maxInspectedOutput is how much of a program's output a worker sends back.
	maxInspectedOutput = 64 << 10
	// inspectionHeartbeat is the heartbeat's period while a worker runs an inspection.
	inspectionHeartbeat = 200 * time.Millisecond
)

// jobReport is a report as a worker sends it. Only that of an inspection has the other fields.
type jobReport struct {
	judge.Report
	Output   []byte               `json:"output,omitempty"`
	Stderr   string               `json:"stderr,omitempty"`
	Dialogue []judge.DialogueLine `json:"dialogue,omitempty"`
}

// Inspect is [judge.Engine.Inspect] on a worker. It returns only the first 64 KiB of the output.
func (c *Cluster) Inspect(ctx context.Context, job judge.Job) (judge.Inspection, error) {
	r, err := c.report(ctx, job, nil, true)
	return judge.Inspection{Report: r.Report, Output: r.Output, Stderr: r.Stderr, Dialogue: r.Dialogue}, err
}

// runJob has the engine judge a job, or inspect it.
func (s *workerSession) runJob(
	ctx context.Context, job judge.Job, onEvent func(judge.Event), inspect bool,
) (jobReport, error) {
	if !inspect {
		report, err := s.Engine.Judge(ctx, job, onEvent)
		return jobReport{Report: report}, err
	}
	// A server cancels an inspection to make room for a submission, and only a heartbeat's reply tells of that.
	running, stop := context.WithCancel(ctx)
	var beating sync.WaitGroup
	defer beating.Wait()
	defer stop()
	beating.Go(func() {
		for sleep(running, inspectionHeartbeat) {
			_, _ = s.sendHeartbeat(context.WithoutCancel(ctx), false) // The usual heartbeat deals with a failure.
		}
	})
	i, err := s.Engine.Inspect(ctx, job)
	return jobReport{i.Report, i.Output[:min(len(i.Output), maxInspectedOutput)], i.Stderr, i.Dialogue}, err
}
