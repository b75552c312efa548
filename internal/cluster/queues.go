package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/onlinejudge/onlinejudge/judge"
)

// reportTTL is how long a large report that nobody fetched stays in the object store.
const reportTTL = 10 * time.Minute

// queues are the consumers of the work queue: one for each set of languages that some worker has.
type queues struct {
	// epoch is in each name, so that an acknowledgement meant for an earlier stream finds no consumer.
	epoch string
	// stale is set when the NATS server may have lost the queues.
	stale   bool
	created map[string]bool
}

func newID[T ~string]() T { return T(rand.Text()[:16]) }

func (q *queues) nameFor(languages []string) string {
	return q.epoch + "-" + judge.NewBlob([]byte(strings.Join(languages, " "))).Hash[:16]
}

func (c *Cluster) markQueuesStale() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.queues.stale = true
}

// recreateQueues replaces the work queue with an empty one. Each job then gets a new ticket.
func (c *Cluster) recreateQueues(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 2*lease)
	defer cancel()
	if err := c.js.DeleteStream(ctx, jobStream); err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
		return err
	}
	_, err := c.js.CreateStream(ctx, jetstream.StreamConfig{
		Name:      jobStream,
		Subjects:  []string{jobPrefix + "*"},
		Retention: jetstream.WorkQueuePolicy,
		Storage:   jetstream.MemoryStorage,
	})
	buckets := []jetstream.ObjectStoreConfig{
		{Bucket: fileBucket},
		{Bucket: reportBucket, TTL: reportTTL, Storage: jetstream.MemoryStorage},
	}
	for _, bucket := range buckets {
		if err == nil {
			_, err = c.js.CreateOrUpdateObjectStore(ctx, bucket)
		}
	}
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.queues = queues{epoch: newID[string](), created: map[string]bool{}}
	return nil
}

// queueFor returns the name of the consumer for these languages, creating it if needed. It returns "" if that
// fails.
func (c *Cluster) queueFor(languages []string) string {
	c.mu.Lock()
	name := c.queues.nameFor(languages)
	made := c.queues.created
	exists := made[name]
	c.mu.Unlock()
	if exists {
		return name
	}
	ctx, cancel := context.WithTimeout(context.Background(), replyTimeout)
	defer cancel()
	_, err := c.js.CreateOrUpdateConsumer(ctx, jobStream, jetstream.ConsumerConfig{
		Durable:       name,
		FilterSubject: jobPrefix + name,
		AckPolicy:     jetstream.AckExplicitPolicy,
		AckWait:       lease,
		MaxAckPending: -1,
		MaxWaiting:    1 << 16,
	})
	if err != nil {
		c.Log.Warn("cannot make a queue", "error", err)
		c.markQueuesStale()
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
			if c.expireLeases() && c.conn.IsConnected() {
				if err := c.recreateQueues(ctx); err != nil {
					c.Log.Warn("cannot make the work queue", "error", err)
				}
			}
		}
		c.publish(ctx, c.route())
	}
}

func (c *Cluster) signal() { notify(c.wake) }

// notify signals a channel of capacity one without blocking.
func notify(channel chan<- struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}
