package cluster

import (
	"context"
	"encoding/json"
	"slices"
)

// pool is the workers that share a queue.
type pool struct {
	queue       string
	members     []*member
	slots, load int
}

type routedTicket struct {
	queue  string
	ticket ticket
}

// route assigns each job that is in no live queue to the least loaded pool that can take it. A pool gets only
// a few more jobs than it has slots, so that jobs start in about the order of their submission.
func (c *Cluster) route() (tickets []routedTicket) {
	c.mu.Lock()
	defer c.mu.Unlock()
	pools := map[string]*pool{}
	for _, m := range c.members {
		if c.queues.created[m.queue] && !c.queues.stale && !m.isSuspended() {
			if pools[m.queue] == nil {
				pools[m.queue] = &pool{queue: m.queue}
			}
			p := pools[m.queue]
			p.members = append(p.members, m)
			p.slots += m.Slots
		}
	}
	var unqueued []*pendingJob
	for _, job := range c.jobsByAge {
		if p := pools[job.queue]; p != nil {
			p.load++
		} else if !job.isHeld() {
			unqueued = append(unqueued, job)
		}
	}
	for _, job := range unqueued {
		var best *pool
		eligible := func(m *member) bool { return c.mayTake(m, job) }
		for _, p := range pools {
			hasRoom := p.load <= p.slots+p.slots/4
			lessLoaded := best == nil || (p.load+1)*best.slots < (best.load+1)*p.slots
			if hasRoom && lessLoaded && slices.ContainsFunc(p.members, eligible) {
				best = p
			}
		}
		if best != nil {
			best.load++
			job.queue = best.queue
			job.ticket.Issue++
			job.ticket.Losses = job.losses
			tickets = append(tickets, routedTicket{best.queue, job.ticket})
		}
	}
	return tickets
}

func containsAll(languages, needs []string) bool {
	return !slices.ContainsFunc(needs, func(need string) bool { return !slices.Contains(languages, need) })
}

func (c *Cluster) publish(ctx context.Context, tickets []routedTicket) {
	for _, i := range tickets {
		data, _ := json.Marshal(i.ticket)
		if _, err := c.js.Publish(ctx, jobPrefix+i.queue, data); err != nil {
			if ctx.Err() == nil {
				c.Log.Warn("cannot queue a job", "error", err)
			}
			c.markQueuesStale()
			return
		}
	}
}
