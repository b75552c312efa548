package tool

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/onlinejudge/onlinejudge/judge/internal/spool"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

const (
	// grace is how long the end of a crashed solution is kept from the interactor.
	// One that rejects in that time did so for what it had already been told.
	grace = 500 * time.Millisecond
	// lastWords is how long an interactor may write to a solution that has gone.
	lastWords = 2 * time.Second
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
// The judge keeps an end of each pipe, and so decides when one side learns that
// the other has gone. That makes the order of their failures a fact and not a race.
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

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	interactorEnd := start(ctx, cancel, pool, interactor)
	asker.Close()
	solutionEnd := start(ctx, cancel, pool, solution)

	var ofSolution, ofInteractor ending
	select {
	case ofInteractor = <-interactorEnd:
		d.unprompted = true
		go func() { _, _ = io.Copy(io.Discard, replies) }()
		ofSolution = <-solutionEnd
	case ofSolution = <-solutionEnd:
		go discardFor(lastWords, questions)
		ofInteractor, d.unprompted = awaitInteractor(interactorEnd, ofSolution.outcome, replier)
	}
	d.Solution, d.Stderr, d.interactor = ofSolution.outcome, solutionErr.String(), ofInteractor.outcome
	if err := errors.Join(ofSolution.err, ofInteractor.err); err != nil {
		return d, err
	}
	d.brokenPipe = d.interactor.Signal == syscall.SIGPIPE || strings.Contains(interactorErr.String(), "Broken pipe")
	d.ruling, d.failure = t.read(d.interactor, interactorErr.String(), desk)
	return d, nil
}

// start calls cancel if the sandbox fails, as the other side would wait in vain.
func start(ctx context.Context, cancel func(), pool *sandbox.Pool, spec sandbox.Spec) <-chan ending {
	end := make(chan ending, 1)
	process, err := pool.Start(ctx, spec)
	go func() {
		var outcome sandbox.Outcome
		if err == nil {
			outcome, err = process.Wait()
		}
		if err != nil {
			cancel()
		}
		end <- ending{outcome, err}
	}()
	return end
}

func awaitInteractor(end <-chan ending, solution sandbox.Outcome, replier *os.File) (e ending, unprompted bool) {
	if !solution.OK() && solution.Exceeded == "" {
		select {
		case e = <-end:
			return e, true
		case <-time.After(grace):
		}
	}
	replier.Close()
	return <-end, false
}

// discardFor reads from a pipe for a while, and then breaks it.
func discardFor(period time.Duration, pipe *os.File) {
	defer pipe.Close()
	buffer := make([]byte, 64<<10)
	for start := time.Now(); time.Since(start) < period; {
		if _, err := pipe.Read(buffer); err != nil {
			return
		}
	}
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		if file != nil {
			file.Close()
		}
	}
}

// WasKeptWaiting reports that the solution's wall clock ran out while the
// interactor was at work, which is no fault of the solution.
func (d Dialogue) WasKeptWaiting() bool {
	return d.Solution.Exceeded == sandbox.WallLimit && d.interactor.Exceeded == "" && d.interactor.CPU > d.Solution.Wall/4
}

// Blame returns the interactor's ruling, or else says that the way the solution
// ended is its verdict. An error is a failure of the interactor.
func (d Dialogue) Blame() (ruling Ruling, solutionFailed bool, err error) {
	switch {
	case d.failure != nil && (d.unprompted || d.interactor.Exceeded != ""):
		return Ruling{}, false, d.failure
	case d.unprompted && d.ruling.Verdict != problems.AC:
		return d.ruling, false, nil
	case !d.Solution.OK():
		return Ruling{}, true, nil
	case d.failure != nil && d.brokenPipe:
		return Ruling{Verdict: problems.WA, Message: "the program exited while the interactor still had more to say"}, false, nil
	}
	return d.ruling, false, d.failure
}
