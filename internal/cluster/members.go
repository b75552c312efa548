package cluster

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/cluster/status"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

const (
	// speedWarningRatio is the ratio of two workers' speeds that is worth a warning. Calibrations of
	// one machine differ by less.
	speedWarningRatio = 1.3
	// refusalTTL is how long the jury is shown that a worker was refused.
	refusalTTL  = 10 * time.Minute
	maxRefusals = 100
	maxSlots    = 1024
)

var weakestFirst = []sandbox.Level{sandbox.None, sandbox.Landlock, sandbox.Namespaces, sandbox.Full}

// member is a worker that has been admitted, and heard from within the lease.
type member struct {
	status.Worker
	id    workerID
	queue string
	// lastHeartbeat starts the lease, and moves on after a stall of the server. lastHeard does not.
	lastHeartbeat, lastHeard time.Time
	joined                   time.Time
	// isReturned is true if the worker has taken the place of a former member.
	isReturned bool
	// lastFailure is the worker's error on a job that another could judge. It is cleared when the worker judges a
	// job after its suspension.
	lastFailure    string
	suspendedUntil time.Time
}

type refusal struct {
	reason string
	at     time.Time
}

// refusalReason says why the worker may not join, or returns "" if it may.
func (c *Cluster) refusalReason(b heartbeat) string {
	switch {
	case b.Protocol != protocol:
		return fmt.Sprintf("it speaks protocol %d and the server speaks %d; install the same version of judge on both",
			b.Protocol, protocol)
	case b.ID != c.localID && slices.Index(weakestFirst, b.Isolation) < slices.Index(weakestFirst, c.Isolation):
		return fmt.Sprintf(`its isolation is %.20q and the server asks for %s or better; `+
			`run "judge doctor" on it, or lower the server's --workers-isolation`,
			b.Isolation, c.Isolation)
	case len(b.Languages) == 0 || b.Slots < 1 || b.Slots > maxSlots:
		return `it has no language or no job slot; run "judge doctor" on it`
	}
	return c.describeMismatch(b.Settings)
}

// onHeartbeat admits, refuses or removes the worker, and renews the leases of its claims.
func (c *Cluster) onHeartbeat(b heartbeat) (reply heartbeatReply) {
	b.Name = fmt.Sprintf("%.100s", b.Name)
	reply.Refusal = c.refusalReason(b)
	if reply.Refusal == "" && !b.Leaving {
		reply.Consumer = c.queueFor(b.Languages)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.signal()
	m := c.members[b.ID]
	switch {
	case b.Leaving && m != nil:
		c.Log.Info("a worker left", "worker", m.Name)
		m.lastHeard = time.Now()
		c.removeMember(m, true)
		return reply
	case b.Leaving:
		if i := c.absentIndex(b.ID); i >= 0 {
			c.absent[i].Left = true
		}
		return reply
	case reply.Refusal != "":
		c.Log.Warn("a worker was turned away", "worker", b.Name, "reason", reply.Refusal)
		if len(c.refusals) < maxRefusals {
			c.refusals[b.Name] = refusal{reply.Refusal, time.Now()}
		}
		return reply
	case m == nil:
		c.Log.Info("a worker joined",
			"worker", b.Name, "slots", b.Slots, "languages", strings.Join(b.Languages, " "), "isolation", b.Isolation)
		m = c.addMember(b)
		delete(c.refusals, b.Name)
	}
	m.queue = reply.Consumer
	m.lastHeartbeat = time.Now()
	m.lastHeard = m.lastHeartbeat
	if m.isSuspended() {
		reply.Consumer = ""
	}
	for _, cl := range b.Claims {
		p := c.jobClaimedBy(cl)
		if p == nil {
			reply.Void = append(reply.Void, cl.ID)
			continue
		}
		p.renewed = m.lastHeartbeat
		if p.lost {
			// The worker came back before another took the job, so the job did not crash it.
			p.lost = false
			p.losses--
		}
	}
	return reply
}

func (c *Cluster) hasWorkerFor(needs []string) bool {
	for _, m := range c.members {
		if containsAll(m.Languages, needs) {
			return true
		}
	}
	return false
}
