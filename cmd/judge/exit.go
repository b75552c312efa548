package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"

	"github.com/onlinejudge/onlinejudge/internal/authoring/stress"
	"github.com/onlinejudge/onlinejudge/internal/cluster"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/judge"
)

const (
	exitOK         = 0
	exitFailed     = 1 // a verdict or a check
	exitInvalid    = 2 // bad usage or input
	exitJudgeError = 3 // the judge itself
	exitSignal     = 128
)

// errFailed ends a command whose output has already said what failed.
var errFailed = errors.New("a verdict or a check failed")

// errStopped ends a server that shut down cleanly after a signal. The exit code is 0.
var errStopped = errors.New("stopped")

// invalidError marks an error in the user's usage or input, which exits with exitInvalid.
type invalidError struct{ error }

func (e invalidError) Unwrap() error { return e.error }

func invalid(err error) error {
	if err == nil {
		return nil
	}
	return invalidError{err}
}

func invalidf(format string, args ...any) error { return invalid(fmt.Errorf(format, args...)) }

func isInvalid(err error) bool {
	if r, refused := errors.AsType[*refusal.Error](err); refused {
		return r.Reason != refusal.NoSpace
	}
	kinds := []error{judge.ErrInvalid, stress.ErrCannotStress, cluster.ErrSetup, cluster.ErrRefused}
	return errors.As(err, new(invalidError)) ||
		slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) })
}

// finish reports an error and returns the exit code.
func finish(err error) int {
	var stopped signalError
	code := exitJudgeError
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, errFailed):
		return exitFailed
	case errors.Is(err, syscall.EPIPE) && errors.Is(err, errStdout):
		return exitSignal + int(syscall.SIGPIPE)
	case errors.As(err, &stopped):
		code = exitSignal + int(stopped.signal)
	case isInvalid(err):
		code = exitInvalid
	}
	fmt.Fprintln(os.Stderr, "judge:", escape.Text(err.Error()))
	return code
}
