package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/onlinejudge/onlinejudge/judge"
)

// reportLife is how long a large report that nobody fetched stays in the object store.
const reportLife = 10 * time.Minute

// queues are the consumers of the work queue: one for each set of languages that some worker has.
type queues struct {
	// epoch is in each name, so that an acknowledgement meant for an earlier stream finds no consumer.
	epoch string
	// doubted says that the NATS server may have lost them.
	doubted bool
	made    map[string]bool
}

func newID[T ~string]() T { return T(rand.Text()[:16]) }

func (q *queues) nameFor(languages []string) string {
	return q.epoch + "-" + judge.NewBlob([]byte(strings.Join(languages, " "))).Hash[:16]
}

func (c *Cluster) distrustQueues() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.queues.doubted = true
}

// renewQueues starts from an empty stream. Each job then gets a new ticket.
func (c *Cluster) renewQueues(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 2*lease)
	defer cancel()
	if err := c.js.DeleteStream(ctx, jobStream); err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
		return err
	}
	_, err := c.js.CreateStream(ctx, jetstream.StreamConfig{
		Name: jobStream, Subjects: []string{jobPrefix + "*"}, Retention: jetstream.WorkQueuePolicy, Storage: jetstream.MemoryStorage,
	})
	for _, bucket := range []jetstream.ObjectStoreConfig{{Bucket: fileBucket}, {Bucket: reportBucket, TTL: reportLife, Storage: jetstream.MemoryStorage}} {
		if err == nil {
			_, err = c.js.CreateOrUpdateObjectStore(ctx, bucket)
		}
	}
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.queues = queues{epoch: newID[string](), made: map[string]bool{}}
	return nil
}

// queueFor returns "" if the consumer cannot be made just now.
func (c *Cluster) queueFor(languages []string) string {
	c.mu.Lock()
	name, made := c.queues.nameFor(languages), c.queues.made
	exists := made[name]
	c.mu.Unlock()
	if exists {
		return name
	}
	ctx, cancel := context.WithTimeout(context.Background(), replyTimeout)
	defer cancel()
	_, err := c.js.CreateOrUpdateConsumer(ctx, jobStream, jetstream.ConsumerConfig{
		Durable: name, FilterSubject: jobPrefix + name, AckPolicy: jetstream.AckExplicitPolicy, AckWait: lease, MaxAckPending: -1, MaxWaiting: 1 << 16,
	})
	if err != nil {
		c.Log.Warn("cannot make a queue", "error", err)
		c.distrustQueues()
		return ""
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	made[name] = true
	return name
}

// supervise notices lost workers, and puts tickets in the queues.
func (c *Cluster) supervise(ctx context.Context) {
	tick := time.NewTicker(retryPause)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-c.wake:
		case <-tick.C:
			if c.review() && c.conn.IsConnected() {
				if err := c.renewQueues(ctx); err != nil {
					c.Log.Warn("cannot make the work queue", "error", err)
				}
			}
		}
		c.publish(ctx, c.route())
	}
}

func (c *Cluster) signal() { nudge(c.wake) }

// nudge leaves a value in a channel of capacity one, and never waits.
func nudge(channel chan<- struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}

// pool is the workers that share a queue.
type pool struct {
	queue       string
	members     []*member
	slots, load int
}

type issue struct {
	queue  string
	ticket ticket
}

// route gives each job that is in no live queue to the least loaded pool that can
// take it. A pool gets little more than it can start, so the order stays the caller's.
func (c *Cluster) route() (issues []issue) {
	c.mu.Lock()
	defer c.mu.Unlock()
	pools := map[string]*pool{}
	for _, m := range c.members {
		if c.queues.made[m.queue] && !c.queues.doubted && !m.isResting() {
			if pools[m.queue] == nil {
				pools[m.queue] = &pool{queue: m.queue}
			}
			p := pools[m.queue]
			p.members, p.slots = append(p.members, m), p.slots+m.Slots
		}
	}
	var loose []*pending
	for _, job := range c.order {
		if p := pools[job.queue]; p != nil {
			p.load++
		} else if !job.isHeld() {
			loose = append(loose, job)
		}
	}
	for _, job := range loose {
		var best *pool
		willing := func(m *member) bool { return c.mayTake(m, job) }
		for _, p := range pools {
			if p.load <= p.slots+p.slots/4 && slices.ContainsFunc(p.members, willing) && (best == nil || (p.load+1)*best.slots < (best.load+1)*p.slots) {
				best = p
			}
		}
		if best != nil {
			best.load++
			job.queue, job.ticket.Issue, job.ticket.Losses = best.queue, job.ticket.Issue+1, job.losses
			issues = append(issues, issue{best.queue, job.ticket})
		}
	}
	return issues
}

func covers(languages, needs []string) bool {
	return !slices.ContainsFunc(needs, func(need string) bool { return !slices.Contains(languages, need) })
}

func (c *Cluster) publish(ctx context.Context, issues []issue) {
	for _, i := range issues {
		data, _ := json.Marshal(i.ticket)
		if _, err := c.js.Publish(ctx, jobPrefix+i.queue, data); err != nil {
			if ctx.Err() == nil {
				c.Log.Warn("cannot queue a job", "error", err)
			}
			c.distrustQueues()
			return
		}
	}
}
