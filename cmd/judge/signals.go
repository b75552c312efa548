package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// signalError is the cause of a context that a signal ended.
type signalError struct{ signal syscall.Signal }

func (e signalError) Error() string { return "stopped by signal: " + e.signal.String() }

// watchSignals returns a context that ends on a signal, so that commands clean
// up on their way out. A signal that comes a second later ends the process.
func watchSignals() context.Context {
	// A write to a closed pipe then fails like any other. Ignoring the signal
	// would do that too, but children would inherit it.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // It is ignored under nohup.
		signal.Notify(signals, syscall.SIGHUP)
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	go func() {
		received := <-signals
		cancel(signalError{received.(syscall.Signal)})
		time.Sleep(time.Second) // Tools such as timeout send their signal twice.
		signal.Stop(signals)
	}()
	return ctx
}
