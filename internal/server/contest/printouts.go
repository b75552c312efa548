package contest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/printout"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems"
)

// The limits on printing. A team may send PagesPerPeriod pages in any PrintPeriod.
const (
	MaxPrintSize   = 128 << 10
	MaxPrintPages  = 20
	PagesPerPeriod = 30
	PrintPeriod    = 15 * time.Minute
)

// ErrPrintTooLarge is the refusal of a printout that passes the size limit.
var ErrPrintTooLarge = refusal.Newf(refusal.TooLarge, "a printout may have %s; print only the part that you need",
	units.FormatSize(MaxPrintSize))

// ErrNoPrinter is the refusal to print on a server that has no print command.
var ErrNoPrinter = refusal.New(refusal.NotFound, "this contest has no printer")

// CheckPrinting refuses unless the viewer is a team that may print at this moment. It may before the start and
// during a pause.
func (v View) CheckPrinting() error {
	switch err := v.CheckAdmitted(); {
	case err != nil:
		return err
	case !v.HasPrinter:
		return ErrNoPrinter
	case v.Phase() != Waiting && v.Countdown().Left == 0:
		return refusal.New(refusal.Forbidden, "the contest has ended, and so has printing")
	}
	return nil
}

// ShownPrintouts are all of them for the staff and the jury, and its own for a team. The oldest is first.
func (v View) ShownPrintouts() (shown []store.Printout) {
	if v.Viewer.RunsRoom() {
		return v.Printouts
	}
	team := v.Viewer.TeamID()
	for _, p := range v.Printouts {
		if p.Team == team {
			shown = append(shown, p)
		}
	}
	return shown
}

// Print stores a text file as a printout, and queues it. It returns once the printout is on disk.
func (c *Contest) Print(team store.Account, file problems.File) error {
	if !core.IsUsableName(file.Name) {
		return refusal.Newf(refusal.Invalid, "the file name %.60q is not usable; rename the file", file.Name)
	}
	return c.addPrintout(team, file.Name, []problems.File{file})
}

// PrintSubmission is [Contest.Print] for the files of one of the team's submissions.
func (c *Contest) PrintSubmission(ctx context.Context, team store.Account, id int) error {
	files, err := c.Files(ctx, c.View(team), id)
	if err != nil {
		return err
	}
	name := fmt.Sprint("submission ", id)
	if len(files) == 1 {
		name += ", " + files[0].Name
	}
	return c.addPrintout(team, name, files)
}

func (c *Contest) addPrintout(team store.Account, name string, files []problems.File) error {
	if err := c.View(team).CheckPrinting(); err != nil {
		return err
	}
	body, err := printoutBody(files)
	if err != nil {
		return err
	}
	defer c.printer.wake()
	return c.change(func(e *edit) error {
		p := store.Printout{
			ID: len(e.Printouts) + 1, Team: team.TeamID(), At: e.Now, Name: name, Pages: printout.Pages(body),
			Status: store.PrintoutQueued,
		}
		if err := e.viewOf(team).checkPrintRate(p.Pages); err != nil {
			return err
		}
		e.Printouts = append(e.Printouts, p)
		e.Tx.AddPrintout(p, body)
		return nil
	})
}

// printoutBody lays the files out, and refuses them if they pass a limit.
func printoutBody(files []problems.File) (string, error) {
	size := 0
	for _, file := range files {
		size += len(file.Data)
	}
	if size > MaxPrintSize {
		return "", ErrPrintTooLarge
	}
	body, err := printout.Body(files)
	switch pages := printout.Pages(body); {
	case err != nil:
		return "", refusal.New(refusal.Invalid, err.Error())
	case strings.TrimSpace(body) == "":
		return "", refusal.New(refusal.Invalid, "there is nothing to print; choose a file that has text, or paste some")
	case pages > MaxPrintPages:
		return "", refusal.Newf(refusal.TooLarge,
			"that is %d pages, and a printout may have %d; print only the part that you need", pages, MaxPrintPages)
	}
	return body, nil
}

// checkPrintRate refuses pages that would take the viewer's team past PagesPerPeriod.
func (v View) checkPrintRate(pages int) error {
	for _, p := range slices.Backward(v.ShownPrintouts()) {
		pages += p.Pages
		if wait := p.At.Add(PrintPeriod).Sub(v.Now); wait > 0 && pages > PagesPerPeriod {
			return refusal.Newf(refusal.TooMany, "a team may print %d pages in %.0f minutes; try again in %s",
				PagesPerPeriod, PrintPeriod.Minutes(), (wait + time.Second - 1).Truncate(time.Second))
		}
	}
	return nil
}

// PrintoutText is a printout as the printer gets it. Only its team and the jury may read it.
func (c *Contest) PrintoutText(ctx context.Context, v View, id int) (string, error) {
	if id < 1 || id > len(v.Printouts) || !v.Viewer.IsJury() && v.Printouts[id-1].Team != v.Viewer.TeamID() {
		return "", refusal.New(refusal.NotFound, "you have no printout with that number")
	}
	job, err := c.printJob(ctx, v.Printouts[id-1])
	return job.Text(), err
}

// printoutMoves lists the statuses to which the staff may move a printout from each status.
var printoutMoves = map[store.PrintoutStatus][]store.PrintoutStatus{
	store.PrintoutQueued:    {store.PrintoutCancelled},
	store.PrintoutFailed:    {store.PrintoutQueued, store.PrintoutDelivered, store.PrintoutCancelled},
	store.PrintoutPrinted:   {store.PrintoutDelivered, store.PrintoutQueued, store.PrintoutCancelled},
	store.PrintoutDelivered: {store.PrintoutPrinted, store.PrintoutQueued},
	store.PrintoutCancelled: {store.PrintoutQueued},
}

// PrintoutMoves lists the statuses that [Contest.MarkPrintout] takes for a printout, the usual one first.
func (s *State) PrintoutMoves(p store.Printout) []store.PrintoutStatus {
	return slices.DeleteFunc(slices.Clone(printoutMoves[p.Status]), func(to store.PrintoutStatus) bool {
		return to == store.PrintoutQueued && !s.HasPrinter
	})
}

// MarkPrintout marks a printout as delivered or not, cancels it, or queues it again. version is the one that the
// actor saw: if the printout has changed since, it refuses, so that two people's retries print one copy.
func (c *Contest) MarkPrintout(actor store.Account, id, version int, status store.PrintoutStatus) error {
	defer c.printer.wake()
	return c.change(func(e *edit) error {
		if err := CheckRunsRoom(actor); err != nil {
			return err
		}
		if id < 1 || id > len(e.Printouts) {
			return refusal.New(refusal.NotFound, "there is no printout with that number")
		}
		p := e.Printouts[id-1]
		switch {
		case p.Version != version:
			return refusal.Newf(refusal.Conflict,
				"printout %d has changed meanwhile, and is now %s; look at the queue again", id, p.Status)
		case !slices.Contains(e.PrintoutMoves(p), status):
			return refusal.Newf(refusal.Conflict, "printout %d is %s, and cannot become %.20q; use the page's buttons",
				id, p.Status, status)
		case status == store.PrintoutQueued:
			e.LogAction(actor, "queued printout %d again", id)
		case status == store.PrintoutCancelled:
			e.LogAction(actor, "cancelled printout %d", id)
		}
		p.Status = status
		e.updatePrintout(p)
		return nil
	})
}

func (e *edit) updatePrintout(p store.Printout) {
	p.Version++
	e.Printouts = slices.Clone(e.Printouts)
	e.Printouts[p.ID-1] = p
	e.Tx.UpdatePrintout(p)
}
