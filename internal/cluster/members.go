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
	// unevenFrom is the ratio of two workers' speeds that is worth a warning. Calibrations of one machine differ by less.
	unevenFrom = 1.3
	// refusalLife is how long the jury is shown that a worker was turned away.
	refusalLife = 10 * time.Minute
	maxRefusals = 100
	maxSlots    = 1024
)

var weakestFirst = []sandbox.Level{sandbox.None, sandbox.Landlock, sandbox.Namespaces, sandbox.Full}

// member is a worker that has been admitted, and heard from within the lease.
type member struct {
	status.Worker
	id    workerID
	queue string
	heard time.Time
	// fault is its failure on a job that another could judge. It stands until the worker has rested and judged one.
	fault     string
	restUntil time.Time
}

type refusal struct {
	reason string
	at     time.Time
}

func (c *Cluster) refusalOf(b beat) string {
	switch {
	case b.Protocol != protocol:
		return fmt.Sprintf("it speaks protocol %d and the server speaks %d; install the same version of judge on both", b.Protocol, protocol)
	case b.ID != c.localID && slices.Index(weakestFirst, b.Isolation) < slices.Index(weakestFirst, c.Isolation):
		return fmt.Sprintf(`its isolation is %.20q and the server asks for %s or better; run "judge doctor" on it, or lower the server's --workers-isolation`, b.Isolation, c.Isolation)
	case len(b.Languages) == 0 || b.Slots < 1 || b.Slots > maxSlots:
		return `it has no language or no job slot; run "judge doctor" on it`
	}
	return c.objectionTo(b.Settings)
}

func (c *Cluster) onBeat(b beat) (reply admission) {
	b.Name = fmt.Sprintf("%.100s", b.Name)
	if reply.Refusal = c.refusalOf(b); reply.Refusal == "" && !b.Leaving {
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
		if len(c.turnedAway) < maxRefusals {
			c.turnedAway[b.Name] = refusal{reply.Refusal, time.Now()}
		}
		return reply
	case m == nil:
		c.Log.Info("a worker joined", "worker", b.Name, "slots", b.Slots, "languages", strings.Join(b.Languages, " "), "isolation", b.Isolation)
		m = &member{Worker: b.Worker, id: b.ID}
		c.members[b.ID] = m
		delete(c.turnedAway, b.Name)
	}
	m.queue, m.heard = reply.Consumer, time.Now()
	if m.isResting() {
		reply.Consumer = ""
	}
	for _, cl := range b.Claims {
		p := c.held(cl)
		if p == nil {
			reply.Void = append(reply.Void, cl.ID)
			continue
		}
		if p.renewed = m.heard; p.lost { // It is back before another took the job, which therefore did not kill it.
			p.lost, p.losses = false, p.losses-1
		}
	}
	return reply
}

// excuseSilence starts every lease anew if it was the server that could not hear, as
// when its process was paused. The caller holds the lock.
func (c *Cluster) excuseSilence() {
	now := time.Now()
	if now.Sub(c.listened) > beatPeriod || !c.conn.IsConnected() {
		for _, m := range c.members {
			m.heard = now
		}
		for _, p := range c.order {
			p.renewed = now
		}
	}
	c.listened = now
}

// review drops the workers that have fallen silent, and reports whether the queues need renewing.
func (c *Cluster) review() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.excuseSilence()
	for id, m := range c.members {
		if time.Since(m.heard) > lease {
			c.Log.Warn("a worker was lost", "worker", m.Name)
			delete(c.members, id)
		}
	}
	maps.DeleteFunc(c.turnedAway, func(_ string, r refusal) bool { return time.Since(r.at) > refusalLife })
	for _, p := range slices.Clone(c.order) {
		if p.isHeld() && (c.members[p.holder.Worker] == nil || time.Since(p.renewed) > lease) {
			c.lose(p)
		}
		c.reviewWait(p)
	}
	warned := map[string]bool{}
	for _, warning := range c.warnings(nil) {
		if warned[warning] = true; !c.warned[warning] {
			c.Log.Warn(warning)
		}
	}
	c.warned = warned
	return c.queues.doubted
}

func (c *Cluster) reviewWait(p *pending) {
	switch {
	case len(c.members) == 0 || c.canTake(p.needs):
		p.stranded = time.Time{}
	case p.stranded.IsZero():
		p.stranded = time.Now()
	case c.Patience > 0 && time.Since(p.stranded) > c.Patience:
		c.finish(p, &ending{err: &failure{Message: "no worker has " + strings.Join(p.needs, " and ") + "; install that on one", NoToolchain: true}})
	}
}

func (c *Cluster) canTake(needs []string) bool {
	for _, m := range c.members {
		if covers(m.Languages, needs) {
			return true
		}
	}
	return false
}

// Status takes the languages of the jobs that the caller is holding back, to warn of those that no worker has.
func (c *Cluster) Status(waiting []string) (s status.Cluster) {
	c.mu.Lock()
	defer c.mu.Unlock()
	busy := map[workerID]int{}
	for _, p := range c.order {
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
	for _, name := range slices.Sorted(maps.Keys(c.turnedAway)) {
		s.Warnings = append(s.Warnings, "the worker "+name+" was turned away, as "+c.turnedAway[name].reason)
	}
	return s
}

func (c *Cluster) warnings(waiting []string) (warnings []string) {
	if !c.conn.IsConnected() {
		return []string{"the link to the NATS server is down, so nothing is being judged"}
	}
	if len(c.members) == 0 {
		if len(waiting)+len(c.order) > 0 {
			return []string{"jobs are waiting and there is no worker; start one with: judge worker --token-file " + c.TokenPath()}
		}
		return nil
	}
	warnings = c.faultWarnings()
	lacking := map[string]bool{}
	for _, language := range waiting {
		lacking[language] = !c.canTake([]string{language})
	}
	for _, p := range c.order {
		if !p.stranded.IsZero() {
			lacking[strings.Join(p.needs, " and ")] = true
		}
	}
	for _, needs := range slices.Sorted(maps.Keys(lacking)) {
		if lacking[needs] {
			warnings = append(warnings, "a job is waiting that no worker can take; start a worker that has "+needs)
		}
	}
	bySpeed := slices.SortedFunc(maps.Values(c.members), func(a, b *member) int {
		return cmp.Or(cmp.Compare(a.Calibration, b.Calibration), strings.Compare(a.Name, b.Name))
	})
	fastest, slowest := bySpeed[0], bySpeed[len(bySpeed)-1]
	if ratio := float64(slowest.Calibration) / float64(max(fastest.Calibration, 1)); ratio >= unevenFrom {
		warnings = append(warnings, fmt.Sprintf("the worker %s takes %.1f times as long as %s, so a program near the time limit may pass on one and fail on the other; use machines that are alike",
			slowest.Name, ratio, fastest.Name))
	}
	return warnings
}
