package helper

import (
	"errors"
	"time"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

// waitPeriod is how often the state of a run's threads is read. A shorter run is never read.
const waitPeriod = 50 * time.Millisecond

var errHostBusy = errors.New("the host is too busy to time the program, " +
	"which spent nearly all its time waiting for a core; " +
	"stop other work or use fewer jobs, then try again")

// thread is one reading of one of a run's threads.
type thread struct {
	id int
	// runnable says that it is on a core or in the queue for one.
	runnable bool
	// delay is all the time that it has spent in that queue, or 0 if the host does not record it.
	delay time.Duration
}

// wallClock counts the time that the wall limit applies to: the elapsed time, less
// the time that the run waited for a core, and less the time that its peer was busy.
//
// The wait is measured in two ways, and the larger counts. The kernel's run-queue delay
// is exact, but is lost for a thread that starts and ends between two readings. Sampling
// whether any thread is runnable covers those, and hosts that record no delay.
type wallClock struct {
	// read is the elapsed time at the last reading.
	read time.Duration
	// own and peer are the totals at the last reading.
	own, peer wire.Progress

	delays           map[int]time.Duration // by thread
	byDelay, byState time.Duration
	excluded         time.Duration
}

// reading is what a run looks like at one moment.
type reading struct {
	elapsed, cpu time.Duration
	threads      []thread
	// outputFull says that the run cannot write until the judge, which needs a core too, has read.
	outputFull bool
	peer       wire.Progress
}

// advance accounts for the time since the last reading. Of threads that wait together, the one that waited
// longest counts. Every total is capped at the elapsed time, so a run cannot earn time to sleep in later.
func (c *wallClock) advance(now reading) {
	ready := now.outputFull
	var longest time.Duration
	delays := make(map[int]time.Duration, len(now.threads))
	for _, t := range now.threads {
		ready = ready || t.runnable
		delays[t.id] = t.delay
		longest = max(longest, t.delay-c.delays[t.id])
	}
	c.delays = delays
	c.byDelay = min(c.byDelay+longest, now.elapsed)
	if ready {
		c.byState += max(now.elapsed-c.read-(now.cpu-c.own.CPU), 0)
	}

	own := wire.Progress{CPU: now.cpu, Wait: max(c.byDelay, c.byState)}
	c.excluded += own.Wait - c.own.Wait
	c.excluded += now.peer.CPU - c.peer.CPU + now.peer.Wait - c.peer.Wait
	c.excluded = min(c.excluded, now.elapsed)
	c.read = now.elapsed
	c.own = own
	c.peer = now.peer
}

// counted is the time on the clock at the last reading.
func (c *wallClock) counted() time.Duration { return c.read - c.excluded }

// isDue reports whether to take a reading: it is time for one, or the limit may have been passed.
func (c *wallClock) isDue(elapsed, limit time.Duration) bool {
	return elapsed-c.read >= waitPeriod || elapsed-c.excluded > limit
}
