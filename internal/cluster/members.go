package cluster

import (
	"cmp"
	"fmt"
	"maps"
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
	id            workerID
	queue         string
	lastHeartbeat time.Time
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
		delete(c.members, b.ID)
		return reply
	case b.Leaving:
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
		m = &member{Worker: b.Worker, id: b.ID}
		c.members[b.ID] = m
		delete(c.refusals, b.Name)
	}
	m.queue = reply.Consumer
	m.lastHeartbeat = time.Now()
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

// renewLeasesAfterStall renews all leases if the server was paused or disconnected, so that the heartbeats it
// missed do not expire healthy workers. c.mu must be held.
func (c *Cluster) renewLeasesAfterStall() {
	now := time.Now()
	if now.Sub(c.lastStallCheck) > heartbeatPeriod || !c.conn.IsConnected() {
		for _, m := range c.members {
			m.lastHeartbeat = now
		}
		for _, p := range c.jobsByAge {
			p.renewed = now
		}
	}
	c.lastStallCheck = now
}

// expireLeases drops the workers and claims whose leases have expired, and logs new warnings. It reports
// whether the queues must be recreated.
func (c *Cluster) expireLeases() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.renewLeasesAfterStall()
	for id, m := range c.members {
		if time.Since(m.lastHeartbeat) > lease {
			c.Log.Warn("a worker was lost", "worker", m.Name)
			delete(c.members, id)
		}
	}
	maps.DeleteFunc(c.refusals, func(_ string, r refusal) bool { return time.Since(r.at) > refusalTTL })
	for _, p := range slices.Clone(c.jobsByAge) {
		if p.isHeld() && (c.members[p.holder.Worker] == nil || time.Since(p.renewed) > lease) {
			c.recordLoss(p)
		}
		c.checkUnserved(p)
	}
	warned := map[string]bool{}
	for _, warning := range c.warnings(nil) {
		warned[warning] = true
		if !c.warned[warning] {
			c.Log.Warn(warning)
		}
	}
	c.warned = warned
	return c.queues.stale
}

// checkUnserved fails a job whose languages no worker has had for LanguageTimeout. c.mu must be held.
func (c *Cluster) checkUnserved(p *pendingJob) {
	switch {
	case len(c.members) == 0 || c.hasWorkerFor(p.languages):
		p.unservedSince = time.Time{}
	case p.unservedSince.IsZero():
		p.unservedSince = time.Now()
	case c.LanguageTimeout > 0 && time.Since(p.unservedSince) > c.LanguageTimeout:
		c.finish(p, &jobOutcome{
			err: &failure{
				Message:     "no worker has " + strings.Join(p.languages, " and ") + "; install that on one",
				NoToolchain: true,
			},
		})
	}
}

func (c *Cluster) hasWorkerFor(needs []string) bool {
	for _, m := range c.members {
		if containsAll(m.Languages, needs) {
			return true
		}
	}
	return false
}

// Status describes the workers. waiting lists the languages of the jobs that the caller has not submitted yet,
// so that Status can warn of those that no worker has.
func (c *Cluster) Status(waiting []string) (s status.Cluster) {
	c.mu.Lock()
	defer c.mu.Unlock()
	busy := map[workerID]int{}
	for _, p := range c.jobsByAge {
		if p.isHeld() {
			busy[p.holder.Worker]++
		}
	}
	for _, id := range slices.Sorted(maps.Keys(c.members)) {
		worker := c.members[id].Worker
		worker.Busy = busy[id]
		s.Workers = append(s.Workers, worker)
	}
	slices.SortStableFunc(s.Workers, func(a, b status.Worker) int { return strings.Compare(a.Name, b.Name) })
	s.Warnings = c.warnings(waiting)
	for _, name := range slices.Sorted(maps.Keys(c.refusals)) {
		s.Warnings = append(s.Warnings, "the worker "+name+" was turned away, as "+c.refusals[name].reason)
	}
	return s
}

func (c *Cluster) warnings(waiting []string) (warnings []string) {
	if !c.conn.IsConnected() {
		return []string{"the link to the NATS server is down, so nothing is being judged"}
	}
	if len(c.members) == 0 {
		if len(waiting)+len(c.jobsByAge) > 0 {
			return []string{
				"jobs are waiting and there is no worker; start one with: judge worker --token-file " + c.TokenPath(),
			}
		}
		return nil
	}
	warnings = c.failureWarnings()
	unavailable := map[string]bool{}
	for _, language := range waiting {
		unavailable[language] = !c.hasWorkerFor([]string{language})
	}
	for _, p := range c.jobsByAge {
		if !p.unservedSince.IsZero() {
			unavailable[strings.Join(p.languages, " and ")] = true
		}
	}
	for _, needs := range slices.Sorted(maps.Keys(unavailable)) {
		if unavailable[needs] {
			warnings = append(warnings, "a job is waiting that no worker can take; start a worker that has "+needs)
		}
	}
	bySpeed := slices.SortedFunc(maps.Values(c.members), func(a, b *member) int {
		return cmp.Or(cmp.Compare(a.Calibration, b.Calibration), strings.Compare(a.Name, b.Name))
	})
	fastest := bySpeed[0]
	slowest := bySpeed[len(bySpeed)-1]
	if ratio := float64(slowest.Calibration) / float64(max(fastest.Calibration, 1)); ratio >= speedWarningRatio {
		warnings = append(warnings, fmt.Sprintf("the worker %s takes %.1f times as long as %s, "+
			"so a program near the time limit may pass on one and fail on the other; use machines that are alike",
			slowest.Name, ratio, fastest.Name))
	}
	return warnings
}
