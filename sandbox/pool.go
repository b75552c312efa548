package sandbox

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	// The helper is this program, entered from that package's init.
	_ "github.com/onlinejudge/onlinejudge/sandbox/internal/helper"
	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

// Pool starts runs. It is safe for concurrent use, and keeps as many helpers as
// there were ever runs at once: bounding that is up to the caller.
type Pool struct {
	host    Host
	setup   wire.Setup
	release func() // undoes the changes that the level made to this process's cgroup
	// maxWait, which only tests set, replaces the usual bound on a run's wait for a core.
	maxWait time.Duration

	mu   sync.Mutex
	idle []*helper
	// servers are the idle helpers that hold a fork server, the longest idle first.
	servers []*helper
	closed  bool
	busy    sync.WaitGroup
}

// Host tells what the pool enforces.
func (p *Pool) Host() Host { return p.host }

// Run starts a process and waits for it.
func (p *Pool) Run(ctx context.Context, spec Spec) (Outcome, error) {
	process, err := p.start(ctx, spec)
	if err != nil {
		return Outcome{}, err
	}
	return process.await()
}

// Start starts a process, which is killed when ctx ends.
func (p *Pool) Start(ctx context.Context, spec Spec) (*Process, error) {
	started, err := p.start(ctx, spec)
	if err != nil {
		return nil, err
	}
	return &Process{run: started, wait: inBackground(started)}, nil
}

// Close waits for the runs in progress, then ends the helpers.
func (p *Pool) Close() error {
	p.mu.Lock()
	wasClosed := p.closed
	p.closed = true
	p.mu.Unlock()
	if wasClosed {
		return nil
	}
	p.busy.Wait()
	var ending sync.WaitGroup
	for _, h := range slices.Concat(p.idle, p.servers) {
		ending.Go(h.end)
	}
	ending.Wait()
	sweep(p.setup)
	p.release()
	return nil
}

// dispatch hands a run to a helper. One that died while idle is replaced.
func (p *Pool) dispatch(run *wire.Run, stdio []int) (*helper, error) {
	server := serverKey(run)
	for {
		h, err := p.acquire(server)
		if err != nil {
			return nil, err
		}
		h.server = server
		if err = h.conn.Send(wire.Request{Run: run}, stdio...); err == nil {
			h.used = true
			return h, nil
		}
		p.discard(h)
		if !h.used {
			return nil, err
		}
	}
}

// acquire returns an idle helper, or starts one. It prefers one that holds the server with that key.
// The caller must call putBack or discard.
func (p *Pool) acquire(server string) (*helper, error) {
	p.mu.Lock()
	if p.closed {
		p.mu.Unlock()
		return nil, errors.New("sandbox: the pool is closed")
	}
	p.busy.Add(1)
	if h := p.takeServer(server); h != nil {
		p.mu.Unlock()
		return h, nil
	}
	if last := len(p.idle) - 1; last >= 0 {
		h := p.idle[last]
		p.idle = p.idle[:last]
		p.mu.Unlock()
		return h, nil
	}
	p.mu.Unlock()
	h, err := launch(p.setup)
	if err != nil {
		p.busy.Done()
	}
	return h, err
}

func (p *Pool) putBack(h *helper) {
	p.mu.Lock()
	if h.server == "" {
		p.idle = append(p.idle, h)
	} else {
		p.keepServer(h)
	}
	p.mu.Unlock()
	p.busy.Done()
}

func (p *Pool) discard(h *helper) {
	h.end()
	sweep(p.setup)
	p.busy.Done()
}
