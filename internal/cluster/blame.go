package cluster

import (
	"fmt"
	"slices"
	"time"
)

const (
	// maxFailures is how many workers may fail on one job before the fault is taken to be the job's.
	maxFailures = 3
	// restTime is how long a worker is given no job, once another has judged one that it failed on.
	restTime = 30 * time.Second
)

func (m *member) isResting() bool { return time.Now().Before(m.restUntil) }

// isUntried reports whether the worker could take the job now, and has not failed on it.
func (m *member) isUntried(p *pending) bool {
	return p.failures[m.id] == nil && !m.isResting() && covers(m.Languages, p.needs)
}

// anyUntried is for a caller that holds the lock, as is all of this file.
func (c *Cluster) anyUntried(p *pending) bool {
	for _, m := range c.members {
		if m.isUntried(p) {
			return true
		}
	}
	return false
}

// mayTake lets a worker have a job that it failed on only if no other is left.
func (c *Cluster) mayTake(m *member, p *pending) bool {
	return m.isUntried(p) || p.failures[m.id] != nil && !m.isResting() && !c.anyUntried(p)
}

// passOn reports whether a job that a worker failed on goes to another. A machine with a full
// disk or a broken compiler fails at once, and would otherwise use up most of the queue.
func (c *Cluster) passOn(p *pending, m *member, f *failure) bool {
	if f.Invalid || f.Unreadable != "" { // The fault is the job's or the server's.
		return false
	}
	if p.failures[m.id] = f; len(p.failures) >= maxFailures || !c.anyUntried(p) {
		return false
	}
	c.Log.Warn("a worker failed on a job, which goes to another", "worker", m.Name, "error", f)
	p.holder = nil
	c.reissue(p)
	return true
}

// blame rests the workers that failed on a job which this one has judged.
func (c *Cluster) blame(p *pending, able workerID) {
	for id, f := range p.failures {
		if m := c.members[id]; m != nil && id != able && !m.isResting() {
			m.restUntil, m.fault = time.Now().Add(restTime), f.Message
		}
	}
}

func (c *Cluster) faultWarnings() (warnings []string) {
	for _, m := range c.members {
		if m.fault != "" {
			warnings = append(warnings, fmt.Sprintf("the worker %s failed on a job that another could judge; mend or stop it: %.300s", m.Name, m.fault))
		}
	}
	slices.Sort(warnings)
	return warnings
}
