package cluster

import (
	"fmt"
	"slices"
	"time"
)

const (
	// maxFailures is how many workers may fail on one job before the fault is taken to be the job's.
	maxFailures = 3
	// suspensionTime is how long a worker gets no jobs after it failed on a job that another worker then judged.
	suspensionTime = 30 * time.Second
)

func (m *member) isSuspended() bool { return time.Now().Before(m.suspendedUntil) }

// isFreshFor reports whether the worker could take the job now, and has not failed on it.
func (m *member) isFreshFor(p *pendingJob) bool {
	return p.failures[m.id] == nil && !m.isSuspended() && containsAll(m.Languages, p.languages)
}

// hasFreshWorker reports whether any worker is fresh for the job. c.mu must be held.
func (c *Cluster) hasFreshWorker(p *pendingJob) bool {
	for _, m := range c.members {
		if m.isFreshFor(p) {
			return true
		}
	}
	return false
}

// mayTake reports whether the worker may have the job. A worker that failed on it may only if no fresh worker
// is left. c.mu must be held.
func (c *Cluster) mayTake(m *member, p *pendingJob) bool {
	if m.isFreshFor(p) {
		return true
	}
	return p.failures[m.id] != nil && !m.isSuspended() && !c.hasFreshWorker(p)
}

// retryOnAnotherWorker records a worker's failure, and reports whether it queued the job for another worker. A
// machine with a full disk or a broken compiler fails at once, and would otherwise fail most of the queue.
// c.mu must be held.
func (c *Cluster) retryOnAnotherWorker(p *pendingJob, m *member, f *failure) bool {
	if f.Invalid || f.Unreadable != "" { // The fault is the job's or the server's.
		return false
	}
	p.failures[m.id] = f
	if len(p.failures) >= maxFailures || !c.hasFreshWorker(p) {
		return false
	}
	c.Log.Warn("a worker failed on a job, which goes to another", "worker", m.Name, "error", f)
	p.holder = nil
	c.requeue(p)
	return true
}

// suspendFailedWorkers suspends the workers that failed on a job which another has now judged. c.mu must be
// held.
func (c *Cluster) suspendFailedWorkers(p *pendingJob, succeeded workerID) {
	for id, f := range p.failures {
		if m := c.members[id]; m != nil && id != succeeded && !m.isSuspended() {
			m.suspendedUntil = time.Now().Add(suspensionTime)
			m.lastFailure = f.Message
		}
	}
}

func (c *Cluster) failureWarnings() (warnings []string) {
	for _, m := range c.members {
		if m.lastFailure != "" {
			const format = "the worker %s failed on a job that another could judge; mend or stop it: %.300s"
			warnings = append(warnings, fmt.Sprintf(format, m.Name, m.lastFailure))
		}
	}
	slices.Sort(warnings)
	return warnings
}
