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

func (c *Cluster) onClaim(cl claim) grant {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.excuseSilence()
	p, m := c.jobs[cl.Ticket.ID], c.members[cl.Worker]
	switch {
	case c.held(cl) != nil: // The first reply went astray.
		return grant{Order: &p.order}
	case p == nil || p.ticket.Issue != cl.Ticket.Issue:
		return grant{}
	case p.isHeld() && time.Since(p.renewed) < lease/2: // The ticket came again, though its holder is at work.
		c.reissue(p)
		return grant{}
	case m == nil || !c.mayTake(m, p):
		c.reissue(p)
		return grant{Yield: true}
	}
	if c.lose(p); p.end != nil {
		return grant{}
	}
	p.holder, p.lost, p.renewed = &cl, false, time.Now()
	return grant{Order: &p.order}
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
	case r.Failure != nil && c.passOn(p, m, r.Failure):
		return true
	default:
		if m.Done++; r.Failure == nil {
			c.blame(p, m.id)
			if !m.isResting() {
				m.fault = ""
			}
		}
		c.finish(p, &ending{result: r, worker: m.Name})
	}
	return c.jobs[r.Claim.Ticket.ID] == nil
}
