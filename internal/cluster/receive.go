package cluster

import (
	"encoding/json"
	"strings"

	"github.com/nats-io/nats.go"
)

// receive takes the workers' messages one at a time, so a job's events come before its result.
func (c *Cluster) receive(message *nats.Msg) {
	switch message.Subject {
	case beatSubject:
		answer(c, message, c.onBeat)
	case claimSubject:
		answer(c, message, c.onClaim)
	case eventSubject:
		answer(c, message, c.onEvent)
	case resultSubject:
		answer(c, message, c.onResult)
	}
}

func answer[Request beat | claim | progress | result, Reply any](c *Cluster, message *nats.Msg, handle func(Request) Reply) {
	var request Request
	// Of a beat in another protocol, the field that says so is enough.
	if err := json.Unmarshal(message.Data, &request); err != nil && message.Subject != beatSubject {
		c.Log.Warn("a worker sent a message that cannot be read", "subject", message.Subject, "error", err)
		return
	}
	reply := handle(request)
	// A reply to any other subject would lend the worker this login's rights.
	if strings.HasPrefix(message.Reply, workerInbox+".") || strings.HasPrefix(message.Reply, nats.InboxPrefix) {
		data, _ := json.Marshal(reply)
		_ = message.Respond(data) // The worker asks again.
	}
}

// onClaim returns nil for a ticket that is void.
func (c *Cluster) onClaim(cl claim) *order {
	c.mu.Lock()
	defer c.mu.Unlock()
	p := c.jobs[cl.Ticket.ID]
	switch {
	case p == nil || p.ticket.Issue != cl.Ticket.Issue:
		return nil
	case p.holder != nil && p.holder.ID == cl.ID: // The first reply went astray.
		return &p.order
	case c.members[cl.Worker] == nil: // It was given up for lost, so the job needs a ticket for another.
		p.queue = ""
		c.signal()
		return nil
	}
	if c.lose(p); p.end != nil {
		return nil
	}
	p.holder, p.lost = &cl, false
	return &p.order
}

// held returns the job if this is its latest claim. The caller holds the lock.
func (c *Cluster) held(cl claim) *pending {
	if p := c.jobs[cl.Ticket.ID]; p != nil && p.holder != nil && p.holder.ID == cl.ID {
		return p
	}
	return nil
}

func (c *Cluster) onEvent(e progress) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	p := c.held(e.Claim)
	if p != nil && p.order.Events {
		p.events = append(p.events, e.Event)
		p.signal()
	}
	return p != nil
}

// onResult reports whether the worker is to acknowledge the ticket, which it must not while another holds the job.
func (c *Cluster) onResult(r result) (over bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch p, m := c.held(r.Claim), c.members[r.Claim.Worker]; {
	case p == nil:
	case r.Released:
		p.holder = nil
		c.signal()
	case m == nil:
		c.finish(p, &ending{result: r, worker: "that had been lost"})
	default:
		m.Done++
		c.finish(p, &ending{result: r, worker: m.Name})
	}
	return c.jobs[r.Claim.Ticket.ID] == nil
}
