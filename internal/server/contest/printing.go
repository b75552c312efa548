package contest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/printout"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// A printout is stored as "printing" before its command starts, and gets its result afterwards. One that is still
// "printing" at a start may or may not be on paper. It is then marked as failed, and a person decides.

const (
	printTimeout = time.Minute
	// printGrace is how long a running command may go on once the server is stopping.
	printGrace = 3 * time.Second
)

var errPrintInterrupted = errors.New(
	"the server stopped while this was being printed; look in the printer's tray before you retry")

// printer sends printouts to the print command, one at a time and oldest first.
type printer struct {
	timeout time.Duration
	// woken has a value when the queue may have grown.
	woken chan struct{}
}

func newPrinter() *printer { return &printer{timeout: printTimeout, woken: make(chan struct{}, 1)} }

func (p *printer) wake() {
	select {
	case p.woken <- struct{}{}:
	default:
	}
}

func (c *Contest) runPrinter(ctx context.Context) {
	for _, p := range c.State().Printouts {
		if p.Status == store.PrintoutPrinting {
			c.finishPrintout(ctx, p, errPrintInterrupted)
		}
	}
	for c.State().HasPrinter && ctx.Err() == nil {
		if p, started := c.startPrintout(ctx); started {
			c.finishPrintout(ctx, p, c.runPrintCommand(ctx, p))
			continue
		}
		select {
		case <-c.printer.woken:
		case <-ctx.Done():
		}
	}
}

// startPrintout marks the oldest queued printout as printing, if there is one.
func (c *Contest) startPrintout(ctx context.Context) (p store.Printout, started bool) {
	isQueued := func(p store.Printout) bool { return p.Status == store.PrintoutQueued }
	if !slices.ContainsFunc(c.State().Printouts, isQueued) {
		return p, false
	}
	stored := c.changeUntilStored(ctx, "the status of a printout", func(e *edit) {
		i := slices.IndexFunc(e.Printouts, isQueued)
		started = i >= 0 // It may have been cancelled meanwhile.
		if started {
			p = e.Printouts[i]
			p.Status = store.PrintoutPrinting
			p.Failure = ""
			p.Attempts++
			e.updatePrintout(p)
		}
	})
	return p, stored && started
}

// runPrintCommand gives up after the printer's timeout, or printGrace after ctx has ended.
func (c *Contest) runPrintCommand(ctx context.Context, p store.Printout) error {
	printing, interrupt := context.WithCancelCause(context.WithoutCancel(ctx))
	defer interrupt(nil)
	stopWatching := context.AfterFunc(ctx, func() {
		time.AfterFunc(printGrace, func() { interrupt(errPrintInterrupted) })
	})
	defer stopWatching()
	printing, cancel := context.WithTimeoutCause(printing, c.printer.timeout, fmt.Errorf(
		"the print command was stopped after %s; look in the printer's tray before you retry", c.printer.timeout))
	defer cancel()
	job, err := c.printJob(printing, p)
	if err != nil {
		return err
	}
	return printout.Print(printing, c.PrintCommand, job)
}

func (c *Contest) printJob(ctx context.Context, p store.Printout) (printout.Job, error) {
	state := c.State()
	body, err := c.DB.PrintoutBody(ctx, p.ID)
	return printout.Job{
		ID: p.ID, Attempt: p.Attempts, Name: p.Name, Body: body,
		TeamID: p.Team, TeamName: state.TeamName(p.Team), TeamLabel: state.TeamLabel(p.Team),
	}, err
}

// finishPrintout stores the result of the command. failure is nil if that succeeded.
func (c *Contest) finishPrintout(ctx context.Context, p store.Printout, failure error) {
	if failure != nil {
		c.Log.Warn("a printout failed", "id", p.ID, "team", p.Team, "error", failure)
	}
	c.changeUntilStored(ctx, "the status of a printout", func(e *edit) {
		finished := e.Printouts[p.ID-1]
		finished.Status = store.PrintoutPrinted
		if failure != nil {
			finished.Status = store.PrintoutFailed
			finished.Failure = failure.Error()
		}
		e.updatePrintout(finished)
	})
}
