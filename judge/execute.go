package judge

import (
	"context"
	"time"

	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/judge/internal/spool"
	"github.com/onlinejudge/onlinejudge/judge/internal/workfiles"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

const (
	scratchSize  = 64 << 20
	maxProcesses = 128
	// outputMargin is added to twice the answer's size to give the default output limit.
	outputMargin = 16 << 20
	// stderrKept is how many bytes are kept from each end of standard error.
	stderrKept = 4 << 10
)

// execution is a finished run with what it wrote.
type execution struct {
	sandbox.Outcome
	stdout *spool.Spool
	stderr *spool.Ends
	// files is nil unless the test has files. outputFile names the one that holds the output, if any.
	files      *workfiles.Folder
	outputFile string
}

func (x *execution) close() {
	if x.stdout != nil {
		x.stdout.Close()
	}
	x.files.Remove()
}

// runLimits converts a problem's limits to the sandbox's.
func runLimits(limits problems.Limits, answerSize int64) sandbox.Limits {
	if limits.Output == 0 {
		limits.Output = 2*answerSize + outputMargin
	}
	bounds := sandbox.Limits{
		CPU: limits.Time, Wall: 2*limits.Time + time.Second, Memory: limits.Memory,
		Output: limits.Output, Disk: scratchSize, Processes: maxProcesses,
		TotalOutput: limits.TotalOutput, ReadOnly: limits.ReadOnly,
	}
	if limits.TotalOutput && !limits.ReadOnly {
		bounds.Disk += limits.Output // All of the output may go to files.
	}
	return bounds
}

// execute runs spec on the input and stores the result in *run. The caller must hold a slot and close run.
func (e *Engine) execute(ctx context.Context, spec sandbox.Spec, input Blob, run *execution) error {
	return runner.Retry(ctx, func() error { return e.executeOnce(ctx, spec, input, run) })
}

// executeOnce is [Engine.execute] without another try after a failure of the sandbox.
func (e *Engine) executeOnce(ctx context.Context, spec sandbox.Spec, input Blob, run *execution) (err error) {
	run.close()
	*run = execution{stdout: spool.New(e.cache.WorkDir()), stderr: &spool.Ends{Size: stderrKept}}
	spec.Stdout = run.stdout
	spec.Stderr = run.stderr
	if spec.Stdin, err = e.blobs.open(input); err == nil {
		run.Outcome, err = e.runner.Pool.Run(ctx, spec)
	}
	return err
}

// runTimed calls attempt, which fills in *outcome, and makes sure that other jobs
// do not push the program over its time limit.
//
// Programs that share cores and caches slow each other, to as little as half
// speed. So among others a program gets twice its time; if it needs more than
// its limit and less than twice that, it runs again alone. Waiting for a core
// needs no second run, as the sandbox leaves it out of the wall clock.
func (e *Engine) runTimed(
	ctx context.Context, limits sandbox.Limits, outcome *sandbox.Outcome, attempt func(sandbox.Limits) error,
) error {
	lenient := limits
	if e.runner.Slots > 1 {
		lenient.CPU *= 2
	}
	overlapped, err := e.runner.WithSlotOverlap(ctx, func() error { return attempt(lenient) })
	if err != nil {
		return err
	}
	slow := outcome.CPU > limits.CPU && outcome.Exceeded != sandbox.CPULimit
	if overlapped && slow {
		return e.runner.WithAllSlots(ctx, func() error { return attempt(limits) })
	}
	if slow {
		outcome.Exceeded = sandbox.CPULimit
	}
	return nil
}
