package cluster

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
)

// receive takes the workers' messages one at a time, so a job's events come before its result.
func (c *Cluster) receive(message *nats.Msg) {
	switch message.Subject {
	case heartbeatSubject:
		serveRequest(c, message, c.onHeartbeat)
	case claimSubject:
		serveRequest(c, message, c.onClaim)
	case eventSubject:
		serveRequest(c, message, c.onEvent)
	case resultSubject:
		serveRequest(c, message, c.onResult)
	}
}

// serveRequest decodes a request, calls handle and sends its reply.
func serveRequest[Request heartbeat | claim | progress | result, Reply any](
	c *Cluster, message *nats.Msg, handle func(Request) Reply,
) {
	var request Request
	// A heartbeat of another protocol version may not decode in full. Its Protocol field is enough to refuse it.
	if err := json.Unmarshal(message.Data, &request); err != nil && message.Subject != heartbeatSubject {
		c.Log.Warn("a worker sent a message that cannot be read", "subject", message.Subject, "error", err)
		return
	}
	reply := handle(request)
	// Reply only to inboxes. Otherwise a worker could make the server publish to subjects forbidden to the worker.
	if strings.HasPrefix(message.Reply, workerInbox+".") || strings.HasPrefix(message.Reply, nats.InboxPrefix) {
		data, _ := json.Marshal(reply)
		_ = message.Respond(data) // If this fails, the worker asks again.
	}
}

func (c *Cluster) onClaim(cl claim) claimReply {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.renewLeasesAfterStall()
	p := c.jobs[cl.Ticket.ID]
	m := c.members[cl.Worker]
	switch {
	case c.jobClaimedBy(cl) != nil: // The worker repeats its claim, as the first reply was lost.
		return claimReply{Order: &p.payload}
	case p == nil || p.ticket.Issue != cl.Ticket.Issue:
		return claimReply{}
	case p.isHeld() && time.Since(p.renewed) < lease/2:
		// JetStream redelivered the ticket, though its holder is still working.
		c.requeue(p)
		return claimReply{}
	case m == nil || !c.mayTake(m, p):
		c.requeue(p)
		return claimReply{Yield: true}
	}
	c.recordLoss(p)
	if p.outcome != nil {
		return claimReply{}
	}
	p.holder = &cl
	p.lost = false
	p.renewed = time.Now()
	return claimReply{Order: &p.payload}
}

// jobClaimedBy returns the job whose latest claim is cl, or nil. c.mu must be held.
func (c *Cluster) jobClaimedBy(cl claim) *pendingJob {
	if p := c.jobs[cl.Ticket.ID]; p != nil && p.holder != nil && p.holder.ID == cl.ID {
		return p
	}
	return nil
}

func (c *Cluster) onEvent(e progress) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	p := c.jobClaimedBy(e.Claim)
	if p != nil && p.payload.Events {
		p.events = append(p.events, e.Event)
		p.signal()
	}
	return p != nil
}

// onResult handles a worker's result, and reports whether the worker must acknowledge the ticket. It must not
// while another worker holds the job.
func (c *Cluster) onResult(r result) (acknowledge bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	p := c.jobClaimedBy(r.Claim)
	m := c.members[r.Claim.Worker]
	switch {
	case p == nil:
	case r.Released:
		p.holder = nil
		c.signal()
	case m == nil:
		c.finish(p, &jobOutcome{result: r, worker: "that had been lost"})
	case r.Failure != nil && c.retryOnAnotherWorker(p, m, r.Failure):
		return true
	default:
		m.Done++
		if r.Failure == nil {
			c.suspendFailedWorkers(p, m.id)
			if !m.isSuspended() {
				m.lastFailure = ""
			}
		}
		c.finish(p, &jobOutcome{result: r, worker: m.Name})
	}
	return c.jobs[r.Claim.Ticket.ID] == nil
}
