package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// shift is a worker's time on one connection.
type shift struct {
	*Worker
	id    workerID
	conn  *nats.Conn
	js    jetstream.JetStream
	files fetcher
	// remote is false in the server's own process, whose log has the verdicts already.
	remote bool
	// floor is held exclusively by a job that has been through two lost workers, so
	// that if it is what kills them, it takes no other job along a third time.
	floor sync.RWMutex

	mu sync.Mutex
	// queue is nil while the server does not answer.
	queue  jetstream.Consumer
	claims map[claim]context.CancelFunc
	// problems are the editions whose tests the engine holds for this worker.
	problems editions
}

func (w *Worker) newShift(conn *nats.Conn, id workerID) (*shift, error) {
	js, err := jetstream.New(conn)
	return &shift{Worker: w, id: id, conn: conn, js: js, files: fetcher{js: js}, claims: map[claim]context.CancelFunc{}}, err
}

// run fails only if the server turns the worker away.
func (s *shift) run(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	var slots sync.WaitGroup
	defer func() {
		stop()
		slots.Wait()
		_, _ = s.report(context.WithoutCancel(ctx), true) // Else the server notices within the lease.
	}()
	for range s.Slots {
		slots.Go(func() { s.pull(ctx) })
	}
	for wait := time.Duration(0); pause(ctx, wait); {
		reply, err := s.report(ctx, false)
		if reply.Refusal != "" {
			return fmt.Errorf("%w: the server turned this worker away, as %s", ErrRefused, reply.Refusal)
		}
		if wait = beatPeriod; err != nil {
			wait = retryPause
		}
	}
	return nil
}

// report sends one beat, and acts on the reply.
func (s *shift) report(ctx context.Context, leaving bool) (admission, error) {
	b := beat{Protocol: protocol, ID: s.id, Worker: s.Worker.Worker, Settings: s.Settings, Leaving: leaving}
	s.mu.Lock()
	queue := s.queue
	for cl := range s.claims {
		b.Claims = append(b.Claims, cl)
	}
	s.mu.Unlock()
	reply, err := ask[admission](ctx, s.conn, beatSubject, b)
	if err != nil || reply.Consumer == "" {
		queue = nil
	} else if queue == nil || queue.CachedInfo().Name != reply.Consumer {
		if queue, err = s.js.Consumer(ctx, jobStream, reply.Consumer); err == nil && s.remote {
			s.Log.Info("taking jobs", "slots", s.Slots, "languages", s.Languages)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queue = queue
	for _, void := range reply.Void {
		for cl, cancel := range s.claims {
			if cl.ID == void {
				cancel()
			}
		}
	}
	return reply, err
}

// pull asks for one ticket at a time. Each request expires soon, as a worker
// that has been cut off would otherwise go on being sent tickets.
func (s *shift) pull(ctx context.Context) {
	const idle = 20 * time.Millisecond
	for ctx.Err() == nil {
		s.mu.Lock()
		queue := s.queue
		s.mu.Unlock()
		if queue == nil {
			pause(ctx, idle)
			continue
		}
		waiting, cancel := context.WithTimeout(ctx, beatPeriod)
		message, err := queue.Next(jetstream.FetchContext(waiting))
		cancel()
		if err == nil {
			s.handle(ctx, message)
		} else if !errors.Is(err, nats.ErrTimeout) && !errors.Is(err, context.DeadlineExceeded) {
			pause(ctx, retryPause)
		}
	}
}

// handle leaves it to the lease to make up for an acknowledgement that does not arrive.
func (s *shift) handle(ctx context.Context, message jetstream.Msg) {
	cl := claim{ID: newID[claimID](), Worker: s.id}
	meta, err := message.Metadata()
	if err != nil || json.Unmarshal(message.Data(), &cl.Ticket) != nil {
		_ = message.Term()
		return
	}
	renewing, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		for pause(renewing, beatPeriod) {
			_ = message.InProgress()
		}
	}()
	if cl.Ticket.Losses+int(meta.NumDelivered) >= maxLosses {
		s.floor.Lock()
		defer s.floor.Unlock()
	} else {
		s.floor.RLock()
		defer s.floor.RUnlock()
	}
	switch s.perform(ctx, cl) {
	case finished:
		_ = message.Ack()
	case released:
		_ = message.Nak()
	case yielded:
		_ = message.Ack()
		pause(ctx, retryPause)
	case superseded:
	}
}

// fate is what became of a claim.
type fate uint8

const (
	finished fate = iota
	released
	// yielded means that the job is to go to another worker, under a new ticket.
	yielded
	// superseded means that another worker has the job, and this same ticket.
	superseded
)

func (s *shift) perform(ctx context.Context, cl claim) fate {
	// A claim that is not made within the lease may be on a ticket that another has been given.
	claiming, cancel := context.WithTimeout(ctx, lease-beatPeriod)
	defer cancel()
	var g grant
	err := persist(claiming, func() (err error) {
		g, err = ask[grant](claiming, s.conn, claimSubject, cl)
		return err
	})
	switch {
	case err != nil:
		return s.release(ctx, cl)
	case g.Yield:
		return yielded
	case g.Order == nil:
		return finished
	}
	working, untrack := s.track(ctx, cl)
	defer untrack()
	report, failed := s.judge(working, cl, *g.Order)
	var over bool
	err = persist(working, func() (err error) {
		over, err = s.post(working, cl, report, failed)
		return err
	})
	switch {
	case err != nil:
		return s.release(ctx, cl)
	case over:
		return finished
	}
	return superseded
}

// track returns a context that ends when the server says that the claim is void.
func (s *shift) track(ctx context.Context, cl claim) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.claims[cl] = cancel
	return ctx, func() {
		cancel()
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.claims, cl)
	}
}

// release gives a job back. Only a worker that is stopping knows that no other has the ticket.
func (s *shift) release(ctx context.Context, cl claim) fate {
	over, err := ask[bool](context.WithoutCancel(ctx), s.conn, resultSubject, result{Claim: cl, Released: true})
	switch {
	case over:
		return finished
	case err == nil && ctx.Err() != nil:
		return released
	}
	return superseded
}
