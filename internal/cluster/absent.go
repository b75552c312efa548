package cluster

import (
	"fmt"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/cluster/status"
)

// maxAbsent bounds the workers that are listed as lost or as having left.
const maxAbsent = 100

// absentWorker is a former member, which the jury is shown until it returns.
type absentWorker struct {
	status.Absent
	id workerID
}

// removeMember lists a member as absent, unless it has already been started again. c.mu must be held.
func (c *Cluster) removeMember(m *member, left bool) {
	delete(c.members, m.id)
	// A worker that restarts has a new id, and may join before its old lease expires.
	for _, other := range c.members {
		if !left && other.Name == m.Name && other.joined.After(m.lastHeard) && !other.isReturned {
			other.Done += m.Done
			other.isReturned = true
			return
		}
	}
	if len(c.absent) == maxAbsent {
		oldest := max(slices.IndexFunc(c.absent, func(a absentWorker) bool { return a.Left }), 0)
		c.absent = slices.Delete(c.absent, oldest, oldest+1)
	}
	c.absent = append(c.absent, absentWorker{status.Absent{Worker: m.Worker, Since: m.lastHeard, Left: left}, m.id})
}

// addMember admits a worker. It takes the place and the count of an absent one that has its id, or else its name.
// c.mu must be held.
func (c *Cluster) addMember(b heartbeat) *member {
	m := &member{Worker: b.Worker, id: b.ID, joined: time.Now()}
	c.members[b.ID] = m
	i := c.absentIndex(b.ID)
	if i < 0 {
		i = slices.IndexFunc(c.absent, func(a absentWorker) bool { return a.Name == b.Name })
	}
	if i >= 0 {
		m.Done = c.absent[i].Done
		m.isReturned = true
		c.absent = slices.Delete(c.absent, i, i+1)
	}
	return m
}

// absentIndex returns -1 for a worker that is not listed as absent. c.mu must be held.
func (c *Cluster) absentIndex(id workerID) int {
	return slices.IndexFunc(c.absent, func(a absentWorker) bool { return a.id == id })
}

// lossWarnings names the lost workers. c.mu must be held.
func (c *Cluster) lossWarnings() (warnings []string) {
	for _, a := range c.absent {
		if !a.Left {
			warnings = append(warnings, fmt.Sprintf(
				"the worker %s is lost; check its power and its network, and that judge worker runs on it", a.Name))
		}
	}
	return warnings
}
