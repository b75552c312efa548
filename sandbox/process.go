package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/internal/warm"
	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

// A run's wall clock depends on the progress of its peer, which the pool forwards. That stops while the
// calling process is suspended. The pool wakes every wakePeriod, and takes a gap of maxStall as a suspension.
const (
	wakePeriod = 250 * time.Millisecond
	maxStall   = time.Second
)

// maxWait is how long a run with that wall limit may wait for a core.
func maxWait(wall time.Duration) time.Duration {
	const factor = 30
	return factor * min(max(wall, time.Second), math.MaxInt64/factor)
}

// shortRun is how long the pool waits for the helper's reply before it starts to read the run's output.
const shortRun = 2 * time.Millisecond

var errStalled = errors.New("sandbox: the judge was suspended or held up while the run's wall clock ran out")

// Process is a run that has been started.
type Process struct {
	run  *run
	wait func() (Outcome, error)
}

// Wait returns once every process of the run is gone and its output is written.
// If the run's context ended first, the error is the context's.
func (p *Process) Wait() (Outcome, error) { return p.wait() }

func inBackground(r *run) func() (Outcome, error) {
	wait := sync.OnceValues(r.await)
	go func() { _, _ = wait() }()
	return wait
}

// run is the pool's side of a run in progress.
type run struct {
	ctx     context.Context
	pool    *Pool
	helper  *helper
	program string
	streams *streams
	group   int
	stalled bool
	peer    atomic.Pointer[run]

	mu       sync.Mutex
	stopping bool // also set when finished; no more requests about this run may be sent
}

func (p *Pool) start(ctx context.Context, spec Spec) (*run, error) {
	if err := errors.Join(ctx.Err(), spec.validate()); err != nil {
		return nil, err
	}
	streams, err := openStreams(spec)
	if err != nil {
		return nil, fmt.Errorf("sandbox: %w", err)
	}
	h, err := p.dispatch(&wire.Run{
		Args: spec.Args, Env: spec.Env, Read: spec.Read,
		CopyIn: spec.CopyIn, CopyOut: spec.CopyOut, Limits: wire.Limits(spec.Limits),
		MaxWait: cmp.Or(p.maxWait, maxWait(spec.Limits.Wall)),
		Drained: streams.drained(), Piped: streams.piped, Step: (*wire.Step)(spec.Step),
		Server: warm.ServerOf(ctx),
	}, streams.childFDs[:])
	if err != nil {
		streams.close()
		return nil, fmt.Errorf("sandbox: %w", err)
	}
	r := &run{ctx: ctx, pool: p, helper: h, program: spec.Args[0], streams: streams}
	if spec.Peer != nil {
		r.peer.Store(spec.Peer.run)
		spec.Peer.run.peer.Store(r)
	}
	return r, nil
}

// await copies the run's output until the helper sends the result, and then returns the helper to the
// pool.
func (r *run) await() (Outcome, error) {
	defer r.streams.close()
	cancel := context.AfterFunc(r.ctx, r.stop)
	result, err := r.awaitResult()
	cancel()
	r.mu.Lock()
	r.stopping = true
	r.mu.Unlock()

	if err != nil {
		if r.group > 1 {
			_ = unix.Kill(-r.group, unix.SIGKILL)
		}
		r.pool.discard(r.helper)
	} else {
		r.pool.putBack(r.helper)
		err = r.streams.drain()
	}
	switch {
	case r.ctx.Err() != nil:
		return Outcome{}, r.ctx.Err()
	case err != nil:
		return Outcome{}, fmt.Errorf("sandbox: %w", err)
	case result.ExecError != 0:
		return Outcome{}, fmt.Errorf("%w %s: %w", ErrCannotExecute, r.program, result.ExecError)
	case result.Exceeded == wire.Wall && r.stalled && r.peer.Load() != nil:
		return Outcome{}, errStalled
	}
	return r.outcome(result), nil
}

func (r *run) awaitResult() (*wire.Result, error) {
	// Most runs end at once and their output fits the pipe, so it can wait for the reply.
	_, _ = unix.Poll([]unix.PollFd{{Fd: int32(r.helper.conn.FD), Events: unix.POLLIN}}, int(shortRun.Milliseconds()))
	for lastWake := time.Now(); ; {
		events := [3]unix.PollFd{
			r.streams.outputs[0].event(),
			r.streams.outputs[1].event(),
			{Fd: int32(r.helper.conn.FD), Events: unix.POLLIN},
		}
		if _, err := unix.Poll(events[:], int(wakePeriod.Milliseconds())); err != nil && !errors.Is(err, unix.EINTR) {
			return nil, os.NewSyscallError("poll", err)
		}
		for i := range r.streams.outputs {
			if output := &r.streams.outputs[i]; events[i].Revents != 0 {
				output.copySome()
				if output.overflowed || output.err != nil {
					r.stop()
				}
			}
		}
		now := time.Now()
		if now.Sub(lastWake) > maxStall {
			r.stalled = true
		}
		lastWake = now
		if events[2].Revents == 0 {
			continue
		}
		reply, err := r.helper.receive()
		if err != nil || reply.Result != nil {
			return reply.Result, err
		}
		if reply.Progress == nil {
			r.group = reply.Group
		} else if peer := r.peer.Load(); peer != nil {
			peer.sendPeerProgress(reply.Progress)
		}
	}
}

// sendPeerProgress passes the progress of the run's peer on to its helper.
func (r *run) sendPeerProgress(progress *wire.Progress) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.stopping {
		_ = r.helper.conn.Send(wire.Request{Peer: progress}) // a dead helper shows when its reply is read
	}
}

// stop asks the helper to kill the run.
func (r *run) stop() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.stopping {
		r.stopping = true
		_ = r.helper.conn.Send(wire.Request{}) // a dead helper shows when its reply is read
	}
}

func (r *run) outcome(result *wire.Result) Outcome {
	o := Outcome{
		Exceeded: Limit(result.Exceeded), ExitCode: result.Status.ExitStatus(),
		CPU: result.CPU, Wall: result.Wall, Memory: result.Memory,
	}
	if result.Status.Signaled() {
		o.Signal = result.Status.Signal()
	}
	if s := r.streams; s.outputs[0].overflowed || s.outputs[1].overflowed || result.Written > s.outputLeft {
		o.Exceeded = OutputLimit
	}
	return o
}
