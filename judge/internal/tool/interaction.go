package tool

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/judge/internal/spool"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

const (
	// crashEOFDelay is how long the end of a crashed solution is kept from the interactor.
	// One that rejects in that time did so for what it had already been told.
	crashEOFDelay = 500 * time.Millisecond
	// closedOutputEOFDelay takes the place of grace once the interactor has closed its output:
	// it is then most likely on its way out, and the solution failed for that.
	closedOutputEOFDelay = 5 * time.Second
	// An interactor that passes both of these in writing to a solution that has gone gets a broken pipe.
	minDrainTime = 2 * time.Second
	minDrainSize = 64 << 10
)

// Interaction is a finished run of a solution against an interactor.
type Interaction struct {
	Solution sandbox.Outcome
	// Stderr is the solution's.
	Stderr string

	interactor sandbox.Outcome
	result     Result
	failure    error // of the interactor
	// endedFirst says that the interactor ended without seeing the solution end.
	endedFirst bool
	brokenPipe bool
}

type runEnd struct {
	outcome sandbox.Outcome
	err     error
}

// Interact runs the solution, whose streams it sets, against the interactor.
//
// The judge keeps the solution's ends of both pipes, and so decides when the
// interactor learns that the solution has gone. It cannot do the same the other
// way round, as an interactor may close its output to end the solution's input.
func (t Tool) Interact(ctx context.Context, pool *sandbox.Pool, testDir *TestDir, solution sandbox.Spec, testArgs []string) (d Interaction, err error) {
	interactor, interactorErr, err := t.spec(testDir, outputFile, testArgs)
	if err != nil {
		return d, err
	}
	interactor.Limits.Wall += solution.Limits.Wall
	solutionStdin, interactorStdout, err1 := os.Pipe()
	interactorStdin, solutionStdout, err2 := os.Pipe()
	defer closeAll(solutionStdin, interactorStdout, interactorStdin, solutionStdout)
	if err := errors.Join(err1, err2); err != nil {
		return d, err
	}
	solutionErr := &spool.Ends{Size: 2 * messageKept}
	solution.Stdin, solution.Stdout, solution.Stderr = solutionStdin, solutionStdout, solutionErr
	interactor.Stdin, interactor.Stdout = interactorStdin, interactorStdout

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var interactorEnd <-chan runEnd
	solution.Peer, interactorEnd = start(ctx, func(err error) { cancel(t.wrapStartError(err)) }, pool, interactor)
	interactorStdout.Close()
	solutionCtx, killSolution := context.WithCancel(ctx)
	defer killSolution()
	_, solutionEnd := start(solutionCtx, cancel, pool, solution)

	var solutionRun, interactorRun runEnd
	select {
	case interactorRun = <-interactorEnd:
		d.endedFirst = true
		go func() { _, _ = io.Copy(io.Discard, interactorStdin) }()
		if result, _ := t.parseResult(interactorRun.outcome, interactorErr.String(), testDir); result.Verdict != problems.AC {
			// Nothing that the solution does can matter now, and many spin at the end of their input.
			defer time.AfterFunc(crashEOFDelay, killSolution).Stop()
		}
		if solutionRun = <-solutionEnd; solutionRun.err != nil && ctx.Err() == nil {
			solutionRun = runEnd{outcome: sandbox.Outcome{ExitCode: -1, Signal: syscall.SIGKILL}}
		}
	case solutionRun = <-solutionEnd:
		delay := eofDelay(solutionRun.outcome, solutionStdin)
		go drainAndClose(solutionStdin)
		interactorRun, d.endedFirst = awaitInteractor(interactorEnd, delay, solutionStdout)
	}
	d.Solution, d.Stderr, d.interactor = solutionRun.outcome, solutionErr.String(), interactorRun.outcome
	if solutionRun.err != nil || interactorRun.err != nil {
		return d, context.Cause(ctx)
	}
	d.brokenPipe = d.interactor.Signal == syscall.SIGPIPE || strings.Contains(strings.ToLower(interactorErr.String()), "broken pipe")
	d.result, d.failure = t.parseResult(d.interactor, interactorErr.String(), testDir)
	return d, nil
}

// start calls cancel if the sandbox fails, as the other side would wait in vain.
func start(ctx context.Context, cancel func(error), pool *sandbox.Pool, spec sandbox.Spec) (*sandbox.Process, <-chan runEnd) {
	end := make(chan runEnd, 1)
	process, err := pool.Start(ctx, spec)
	go func() {
		var outcome sandbox.Outcome
		if err == nil {
			outcome, err = process.Wait()
		}
		if err != nil && ctx.Err() == nil {
			cancel(err)
		}
		end <- runEnd{outcome, err}
	}()
	return process, end
}

// eofDelay is how long the end of the solution is kept from the interactor.
func eofDelay(solution sandbox.Outcome, solutionStdin *os.File) time.Duration {
	switch {
	case solution.OK():
		return 0
	case hasNoWriter(solutionStdin):
		return closedOutputEOFDelay
	case solution.Exceeded == "":
		return crashEOFDelay
	}
	return 0
}

func hasNoWriter(pipe *os.File) bool {
	events := []unix.PollFd{{Fd: int32(pipe.Fd()), Events: unix.POLLIN}}
	for {
		if _, err := unix.Poll(events, 0); !errors.Is(err, unix.EINTR) {
			return events[0].Revents&unix.POLLHUP != 0
		}
	}
}

func awaitInteractor(end <-chan runEnd, delay time.Duration, solutionStdout *os.File) (e runEnd, endedFirst bool) {
	if delay > 0 {
		select {
		case e = <-end:
			return e, true
		case <-time.After(delay):
		}
	}
	solutionStdout.Close()
	return <-end, false
}

// drainAndClose reads from a pipe for a while, and then breaks it.
func drainAndClose(pipe *os.File) {
	defer pipe.Close()
	buffer := make([]byte, 64<<10)
	for start, size := time.Now(), 0; time.Since(start) < minDrainTime || size < minDrainSize; {
		n, err := pipe.Read(buffer)
		if err != nil {
			return
		}
		size += n
	}
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		if file != nil {
			file.Close()
		}
	}
}

// Result returns the interactor's ruling, or else says that the way the solution
// ended is its verdict. An error is a failure of the interactor.
func (d Interaction) Result() (result Result, solutionFailed bool, err error) {
	// A solution that ran out of wall-clock time may have waited for an interactor that hung.
	hung := d.interactor.Exceeded != "" && d.Solution.Exceeded == sandbox.WallLimit
	switch {
	case d.failure != nil && (d.endedFirst || hung):
		return Result{}, false, d.failure
	case d.endedFirst && d.result.Verdict != problems.AC:
		return d.result, false, nil
	case !d.Solution.OK():
		return Result{}, true, nil
	case d.failure != nil && d.brokenPipe && d.interactor.Exceeded == "":
		return Result{Verdict: problems.WA, Message: "the program exited while the interactor still had more to say"}, false, nil
	}
	return d.result, false, d.failure
}
