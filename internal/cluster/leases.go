package cluster

import (
	"maps"
	"slices"
	"strings"
	"time"
)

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
	for _, m := range c.members {
		if time.Since(m.lastHeartbeat) > lease {
			c.Log.Warn("a worker was lost", "worker", m.Name)
			c.removeMember(m, false)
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
		message := "no worker has " + strings.Join(p.languages, " and ") + "; install that on one"
		c.finish(p, &jobOutcome{err: &failure{Message: message, NoToolchain: true}})
	}
}
