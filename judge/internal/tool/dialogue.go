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
	// grace is how long the end of a crashed solution is kept from the interactor.
	// One that rejects in that time did so for what it had already been told.
	grace = 500 * time.Millisecond
	// parting takes the place of grace once the interactor has closed its output:
	// it is then most likely on its way out, and the solution failed for that.
	parting = 5 * time.Second
	// An interactor that passes both of these in writing to a solution that has gone gets a broken pipe.
	lastWordsTime = 2 * time.Second
	lastWordsSize = 64 << 10
)

// Dialogue is a finished run of a solution against an interactor.
type Dialogue struct {
	Solution sandbox.Outcome
	// Stderr is the solution's.
	Stderr string

	interactor sandbox.Outcome
	ruling     Ruling
	failure    error // of the interactor
	// unprompted says that the interactor ended without seeing the solution end.
	unprompted bool
	brokenPipe bool
}

type ending struct {
	outcome sandbox.Outcome
	err     error
}

// Talk runs the solution, whose streams it sets, against the interactor.
//
// The judge keeps the solution's ends of both pipes, and so decides when the
// interactor learns that the solution has gone. It cannot do the same the other
// way round, as an interactor may close its output to end the solution's input.
func (t Tool) Talk(ctx context.Context, pool *sandbox.Pool, desk *Desk, solution sandbox.Spec, testArgs []string) (d Dialogue, err error) {
	interactor, interactorErr, err := t.spec(desk, outputFile, testArgs)
	if err != nil {
		return d, err
	}
	interactor.Limits.Wall += solution.Limits.Wall
	questions, asker, err1 := os.Pipe()
	replies, replier, err2 := os.Pipe()
	defer closeAll(questions, asker, replies, replier)
	if err := errors.Join(err1, err2); err != nil {
		return d, err
	}
	solutionErr := &spool.Ends{Size: 2 * messageEnds}
	solution.Stdin, solution.Stdout, solution.Stderr = questions, replier, solutionErr
	interactor.Stdin, interactor.Stdout = replies, asker

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var interactorEnd <-chan ending
	solution.Peer, interactorEnd = start(ctx, func(err error) { cancel(t.own(err)) }, pool, interactor)
	asker.Close()
	solutionCtx, dismiss := context.WithCancel(ctx)
	defer dismiss()
	_, solutionEnd := start(solutionCtx, cancel, pool, solution)

	var ofSolution, ofInteractor ending
	select {
	case ofInteractor = <-interactorEnd:
		d.unprompted = true
		go func() { _, _ = io.Copy(io.Discard, replies) }()
		if ruling, _ := t.read(ofInteractor.outcome, interactorErr.String(), desk); ruling.Verdict != problems.AC {
			// Nothing that the solution does can matter now, and many spin at the end of their input.
			defer time.AfterFunc(grace, dismiss).Stop()
		}
		if ofSolution = <-solutionEnd; ofSolution.err != nil && ctx.Err() == nil {
			ofSolution = ending{outcome: sandbox.Outcome{ExitCode: -1, Signal: syscall.SIGKILL}}
		}
	case ofSolution = <-solutionEnd:
		patience := patienceAfter(ofSolution.outcome, questions)
		go discardLastWords(questions)
		ofInteractor, d.unprompted = awaitInteractor(interactorEnd, patience, replier)
	}
	d.Solution, d.Stderr, d.interactor = ofSolution.outcome, solutionErr.String(), ofInteractor.outcome
	if ofSolution.err != nil || ofInteractor.err != nil {
		return d, context.Cause(ctx)
	}
	d.brokenPipe = d.interactor.Signal == syscall.SIGPIPE || strings.Contains(strings.ToLower(interactorErr.String()), "broken pipe")
	d.ruling, d.failure = t.read(d.interactor, interactorErr.String(), desk)
	return d, nil
}

// start calls cancel if the sandbox fails, as the other side would wait in vain.
func start(ctx context.Context, cancel func(error), pool *sandbox.Pool, spec sandbox.Spec) (*sandbox.Process, <-chan ending) {
	end := make(chan ending, 1)
	process, err := pool.Start(ctx, spec)
	go func() {
		var outcome sandbox.Outcome
		if err == nil {
			outcome, err = process.Wait()
		}
		if err != nil && ctx.Err() == nil {
			cancel(err)
		}
		end <- ending{outcome, err}
	}()
	return process, end
}

// patienceAfter is how long the end of the solution is kept from the interactor.
func patienceAfter(solution sandbox.Outcome, questions *os.File) time.Duration {
	switch {
	case solution.OK():
		return 0
	case hasNoWriter(questions):
		return parting
	case solution.Exceeded == "":
		return grace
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

func awaitInteractor(end <-chan ending, patience time.Duration, replier *os.File) (e ending, unprompted bool) {
	if patience > 0 {
		select {
		case e = <-end:
			return e, true
		case <-time.After(patience):
		}
	}
	replier.Close()
	return <-end, false
}

// discardLastWords reads from a pipe for a while, and then breaks it.
func discardLastWords(pipe *os.File) {
	defer pipe.Close()
	buffer := make([]byte, 64<<10)
	for start, size := time.Now(), 0; time.Since(start) < lastWordsTime || size < lastWordsSize; {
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

// Blame returns the interactor's ruling, or else says that the way the solution
// ended is its verdict. An error is a failure of the interactor.
func (d Dialogue) Blame() (ruling Ruling, solutionFailed bool, err error) {
	// A solution that ran out of wall-clock time may have waited for an interactor that hung.
	hung := d.interactor.Exceeded != "" && d.Solution.Exceeded == sandbox.WallLimit
	switch {
	case d.failure != nil && (d.unprompted || hung):
		return Ruling{}, false, d.failure
	case d.unprompted && d.ruling.Verdict != problems.AC:
		return d.ruling, false, nil
	case !d.Solution.OK():
		return Ruling{}, true, nil
	case d.failure != nil && d.brokenPipe && d.interactor.Exceeded == "":
		return Ruling{Verdict: problems.WA, Message: "the program exited while the interactor still had more to say"}, false, nil
	}
	return d.ruling, false, d.failure
}
