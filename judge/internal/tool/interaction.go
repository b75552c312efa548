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
	// crashEOFDelay is how long after a solution crashes the interactor is sent end of file. If the interactor
	// rejects within that time, the cause is output that it had already read, and not the crash.
	crashEOFDelay = 500 * time.Millisecond
	// closedOutputEOFDelay replaces crashEOFDelay once the interactor has closed its output. The interactor is
	// then probably exiting, which is what made the solution fail.
	closedOutputEOFDelay = 5 * time.Second
	// minDrainTime and minDrainSize bound what is read from an interactor after the solution has exited. Once
	// the interactor has passed both, it gets a broken pipe. On a busy host, only the size protects it.
	minDrainTime = 2 * time.Second
	minDrainSize = 4 << 20
)

// Interaction is a finished run of a solution against an interactor.
type Interaction struct {
	Solution sandbox.Outcome
	// Stderr is the solution's.
	Stderr string

	interactor sandbox.Outcome
	result     Result
	failure    error // set if the interactor itself failed
	// endedFirst says that the interactor ended without seeing the solution end.
	endedFirst bool
	brokenPipe bool
}

// runEnd is the result of waiting for one of the two processes.
type runEnd struct {
	outcome sandbox.Outcome
	err     error
}

// Interact runs the solution, whose streams it sets, against the interactor. recorder may be nil.
//
// The judge keeps the solution's ends of both pipes open, and so decides when the
// interactor sees end of file. It cannot do the same for the solution, because an
// interactor may close its output on purpose to end the solution's input.
func (t Tool) Interact(
	ctx context.Context, pool *sandbox.Pool, testDir *TestDir, solution sandbox.Spec, testArgs []string,
	recorder *Recorder,
) (d Interaction, err error) {
	interactor, interactorErr, err := t.spec(testDir, outputFile, testArgs)
	if err != nil {
		return d, err
	}
	interactor.Limits.Wall += solution.Limits.Wall
	solutionStdin, interactorStdout, err1 := recorder.pipe(true)
	interactorStdin, solutionStdout, err2 := recorder.pipe(false)
	defer recorder.wait()
	defer closeAll(solutionStdin, interactorStdout, interactorStdin, solutionStdout)
	if err := errors.Join(err1, err2); err != nil {
		return d, err
	}
	solutionErr := &spool.Ends{Size: 2 * messageKept}
	solution.Stdin = solutionStdin
	solution.Stdout = solutionStdout
	solution.Stderr = solutionErr
	interactor.Stdin = interactorStdin
	interactor.Stdout = interactorStdout

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var interactorEnd <-chan runEnd
	onInteractorError := func(err error) { cancel(t.wrapStartError(err)) }
	solution.Peer, interactorEnd = start(ctx, onInteractorError, pool, interactor)
	interactorStdout.Close()
	solutionCtx, killSolution := context.WithCancel(ctx)
	defer killSolution()
	_, solutionEnd := start(solutionCtx, cancel, pool, solution)

	var solutionRun, interactorRun runEnd
	select {
	case interactorRun = <-interactorEnd:
		d.endedFirst = true
		go func() { _, _ = io.Copy(io.Discard, interactorStdin) }()
		result, _ := t.parseResult(interactorRun.outcome, interactorErr.String(), testDir)
		if result.Verdict != problems.AC {
			// The verdict is settled, and many solutions loop forever at end of file.
			defer time.AfterFunc(crashEOFDelay, killSolution).Stop()
		}
		solutionRun = <-solutionEnd
		if solutionRun.err != nil && ctx.Err() == nil {
			solutionRun = runEnd{outcome: sandbox.Outcome{ExitCode: -1, Signal: syscall.SIGKILL}}
		}
	case solutionRun = <-solutionEnd:
		delay := eofDelay(solutionRun.outcome, solutionStdin)
		go drainAndClose(solutionStdin)
		interactorRun, d.endedFirst = awaitInteractor(interactorEnd, delay, solutionStdout)
	}
	d.Solution = solutionRun.outcome
	d.Stderr = solutionErr.String()
	d.interactor = interactorRun.outcome
	if solutionRun.err != nil || interactorRun.err != nil {
		return d, context.Cause(ctx)
	}
	d.brokenPipe = d.interactor.Signal == syscall.SIGPIPE ||
		strings.Contains(strings.ToLower(interactorErr.String()), "broken pipe")
	d.result, d.failure = t.parseResult(d.interactor, interactorErr.String(), testDir)
	return d, nil
}

// start starts a process, and returns a channel that receives its end. If the sandbox fails, start calls
// cancel, so that the other process does not wait for this one.
func start(
	ctx context.Context, cancel func(error), pool *sandbox.Pool, spec sandbox.Spec,
) (*sandbox.Process, <-chan runEnd) {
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

// eofDelay returns how long to wait, after the solution has exited, before closing the interactor's input.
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

// hasNoWriter reports whether every write end of the pipe is closed.
func hasNoWriter(pipe *os.File) bool {
	events := []unix.PollFd{{Fd: int32(pipe.Fd()), Events: unix.POLLIN}}
	for {
		if _, err := unix.Poll(events, 0); !errors.Is(err, unix.EINTR) {
			return events[0].Revents&unix.POLLHUP != 0
		}
	}
}

// awaitInteractor waits for the interactor to exit, and closes its input after delay. endedFirst says that
// it exited before that.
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

// drainAndClose discards what the interactor still writes, up to minDrainTime and minDrainSize, and then
// closes the pipe.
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

// Result decides the verdict. It returns the interactor's result, or solutionFailed if the caller must
// derive the verdict from how the solution ended. An error means that the interactor failed.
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
		return Result{
			Verdict: problems.WA, Message: "the program exited while the interactor still had more to say",
		}, false, nil
	}
	return d.result, false, d.failure
}
