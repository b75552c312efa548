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

// workerSession holds a worker's state for one NATS connection.
type workerSession struct {
	*Worker
	id    workerID
	conn  *nats.Conn
	js    jetstream.JetStream
	files fetcher
	// remote is false in the server's own process, whose log has the verdicts already.
	remote bool
	// exclusive is write-locked by a job that has already lost two workers, and read-locked by all others. Such a
	// job runs alone, so that if it crashes this worker too, no other job is lost with it.
	exclusive sync.RWMutex

	mu sync.Mutex
	// queue is nil while the server does not answer.
	queue  jetstream.Consumer
	claims map[claim]context.CancelFunc
	// problems are the versions whose tests the engine holds for this worker.
	problems problemVersions
}

func (w *Worker) newSession(conn *nats.Conn, id workerID) (*workerSession, error) {
	js, err := jetstream.New(conn)
	return &workerSession{
		Worker: w,
		id:     id,
		conn:   conn,
		js:     js,
		files:  fetcher{js: js},
		claims: map[claim]context.CancelFunc{},
	}, err
}

// run judges jobs and sends heartbeats until ctx ends. It fails only if the server refuses the worker.
func (s *workerSession) run(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	var slots sync.WaitGroup
	defer func() {
		stop()
		slots.Wait()
		_, _ = s.sendHeartbeat(context.WithoutCancel(ctx), true) // If this fails, the lease expires instead.
	}()
	for range s.Slots {
		slots.Go(func() { s.pull(ctx) })
	}
	for wait := time.Duration(0); sleep(ctx, wait); {
		reply, err := s.sendHeartbeat(ctx, false)
		if reply.Refusal != "" {
			return fmt.Errorf("%w: the server turned this worker away, as %s", ErrRefused, reply.Refusal)
		}
		wait = heartbeatPeriod
		if err != nil {
			wait = retryPause
		}
	}
	return nil
}

// sendHeartbeat sends one heartbeat, switches to the queue that the reply names, and cancels void claims.
func (s *workerSession) sendHeartbeat(ctx context.Context, leaving bool) (heartbeatReply, error) {
	b := heartbeat{Protocol: protocol, ID: s.id, Worker: s.Worker.Worker, Settings: s.Settings, Leaving: leaving}
	s.mu.Lock()
	queue := s.queue
	for cl := range s.claims {
		b.Claims = append(b.Claims, cl)
	}
	s.mu.Unlock()
	reply, err := sendRequest[heartbeatReply](ctx, s.conn, heartbeatSubject, b)
	if err != nil || reply.Consumer == "" {
		queue = nil
	} else if queue == nil || queue.CachedInfo().Name != reply.Consumer {
		queue, err = s.js.Consumer(ctx, jobStream, reply.Consumer)
		if err == nil && s.remote {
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
func (s *workerSession) pull(ctx context.Context) {
	const idle = 20 * time.Millisecond
	for ctx.Err() == nil {
		s.mu.Lock()
		queue := s.queue
		s.mu.Unlock()
		if queue == nil {
			sleep(ctx, idle)
			continue
		}
		waiting, cancel := context.WithTimeout(ctx, heartbeatPeriod)
		message, err := queue.Next(jetstream.FetchContext(waiting))
		cancel()
		if err == nil {
			s.handle(ctx, message)
		} else if !errors.Is(err, nats.ErrTimeout) && !errors.Is(err, context.DeadlineExceeded) {
			sleep(ctx, retryPause)
		}
	}
}

// handle judges the job of one ticket. It ignores failed acknowledgements: JetStream then redelivers the
// ticket, and the server rejects the claim if the job has ended.
func (s *workerSession) handle(ctx context.Context, message jetstream.Msg) {
	cl := claim{ID: newID[claimID](), Worker: s.id}
	meta, err := message.Metadata()
	if err != nil || json.Unmarshal(message.Data(), &cl.Ticket) != nil {
		_ = message.Term()
		return
	}
	renewing, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		for sleep(renewing, heartbeatPeriod) {
			_ = message.InProgress()
		}
	}()
	if cl.Ticket.Losses+int(meta.NumDelivered) >= maxLosses {
		s.exclusive.Lock()
		defer s.exclusive.Unlock()
	} else {
		s.exclusive.RLock()
		defer s.exclusive.RUnlock()
	}
	switch s.claimAndJudge(ctx, cl) {
	case finished:
		_ = message.Ack()
	case released:
		_ = message.Nak()
	case yielded:
		_ = message.Ack()
		sleep(ctx, retryPause)
	case superseded:
	}
}

// claimOutcome says how a claim ended, and so what to do with its ticket.
type claimOutcome uint8

const (
	finished claimOutcome = iota
	released
	// yielded means that the job is to go to another worker, under a new ticket.
	yielded
	// superseded means that another worker has the job, and this same ticket.
	superseded
)

func (s *workerSession) claimAndJudge(ctx context.Context, cl claim) claimOutcome {
	// A claim that is not made within the lease may be on a ticket that another has been given.
	claiming, cancel := context.WithTimeout(ctx, lease-heartbeatPeriod)
	defer cancel()
	var g claimReply
	err := retry(claiming, func() (err error) {
		g, err = sendRequest[claimReply](claiming, s.conn, claimSubject, cl)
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
	report, judgeErr := s.judge(working, cl, *g.Order)
	var acknowledge bool
	err = retry(working, func() (err error) {
		acknowledge, err = s.sendResult(working, cl, report, judgeErr)
		return err
	})
	switch {
	case err != nil:
		return s.release(ctx, cl)
	case acknowledge:
		return finished
	}
	return superseded
}

// track returns a context that ends when the server says that the claim is void.
func (s *workerSession) track(ctx context.Context, cl claim) (context.Context, func()) {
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

// release gives a job back unjudged. It asks for redelivery only if this worker is stopping: otherwise another
// worker may already have the ticket.
func (s *workerSession) release(ctx context.Context, cl claim) claimOutcome {
	request := result{Claim: cl, Released: true}
	acknowledge, err := sendRequest[bool](context.WithoutCancel(ctx), s.conn, resultSubject, request)
	switch {
	case acknowledge:
		return finished
	case err == nil && ctx.Err() != nil:
		return released
	}
	return superseded
}
