package helper

import (
	"errors"
	"fmt"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

// workspace is the part of the file system that one run sees, including its scratch folder.
type workspace interface {
	// scratch is the helper's path to the run's working folder.
	scratch() string
	// start returns an execError when the kernel refuses the program itself.
	start(run *wire.Run, stdio []int) (pid int, err error)
	isFull() bool
	// clear leaves nothing of the run behind.
	clear() error
}

// meter measures one run.
type meter interface {
	// Both are given the kernel's totals over the processes reaped so far.
	sample(reaped usage) (usage, error)
	finish(reaped usage) (usage, error)
}

type usage struct {
	cpu              time.Duration
	memory           int64
	faults           int64 // page faults
	outOfMemory      bool
	tooManyProcesses bool // processes and threads
}

// execError means that the kernel refused to execute the program itself.
type execError struct{ syscall.Errno }

// isTransient reports whether exec failed because of a temporary condition of the host, and not because of
// the program.
func isTransient(errno syscall.Errno) bool {
	return errno == unix.EAGAIN || errno == unix.ENOMEM || errno == unix.ETXTBSY || errno == unix.ENFILE ||
		errno == unix.EMFILE
}

var errHostMemory = errors.New("the host ran out of memory and killed the run; use fewer jobs")

// activeRun is a run whose first process has started.
type activeRun struct {
	*helper
	spec      *wire.Run
	limits    wire.Limits
	workspace workspace
	meter     meter
	pid       int
	started   time.Time
	exited    bool
	reaped    usage
	result    wire.Result

	clock wallClock
	tree  *processTree
	peer  wire.Progress
	// drained are the run's ends of the pipes that the pool empties.
	drained []unix.PollFd

	// input is the standard input of a run that has steps, and inputRead how far it has been read.
	input     int
	inputRead int64

	killsBefore int64
}

// run takes over the descriptors in stdio. It closes the caller's own pipes as
// soon as the program has them, so that the other side sees the program close them.
func (h *helper) run(run *wire.Run, stdio []int) (*wire.Result, error) {
	r := &activeRun{helper: h, spec: run, limits: run.Limits, tree: h.newProcessTree()}
	err := r.start(run, stdio)
	if run.Step == nil {
		unix.Close(stdio[0])
	} else {
		r.input = stdio[0]
		defer unix.Close(r.input)
	}
	for i, fd := range stdio[1:] {
		if run.Drained[i] {
			r.drained = append(r.drained, unix.PollFd{Fd: int32(fd), Events: unix.POLLOUT})
			defer unix.Close(fd)
		} else {
			unix.Close(fd)
		}
	}
	if refused, ok := errors.AsType[execError](err); ok {
		return &wire.Result{ExecError: refused.Errno}, r.workspace.clear()
	}
	if err != nil {
		return nil, err
	}
	err = r.supervise()
	r.result.Wall = time.Since(r.started)
	r.killAndReapAll()
	if err != nil {
		return nil, err
	}
	return &r.result, r.finish(run.CopyOut)
}

func (r *activeRun) start(run *wire.Run, stdio []int) (err error) {
	if err := r.prepare(run); err != nil {
		return err
	}
	r.killsBefore = r.hostOOMKills()
	r.started = time.Now()
	r.pid, err = r.workspace.start(run, stdio)
	return err
}

// prepare sets up the run's workspace and meter.
func (r *activeRun) prepare(run *wire.Run) (err error) {
	if r.workspace, err = r.workspaceFor(run); err != nil {
		return fmt.Errorf("prepare the run's files: %w", err)
	}
	if run.CopyIn != "" {
		if err := copyTree(r.workspace.scratch(), run.CopyIn, r.User, -1); err != nil {
			return fmt.Errorf("copy files into the run's folder: %w", err)
		}
	}
	if err := prepareScratch(r.workspace.scratch(), run.Limits); err != nil {
		return fmt.Errorf("prepare the run's folder: %w", err)
	}
	r.meter, err = r.meterFor(run.Limits)
	return err
}

// supervise returns when the first process has exited, a limit is passed, or
// the pool wants the run ended.
func (r *activeRun) supervise() error {
	if !r.Namespaces {
		if err := r.conn.Send(wire.Reply{Group: r.pid}); err != nil {
			return err
		}
	}
	exit := openPidFD(r.pid)
	pause := samplePeriod
	if exit >= 0 {
		defer unix.Close(exit)
	} else {
		pause = time.Millisecond
	}
	for sampled := r.started; ; {
		events := []unix.PollFd{{Fd: int32(r.conn.FD), Events: unix.POLLIN}, {Fd: int32(exit), Events: unix.POLLIN}}
		if err := poll(events, pause); err != nil && !errors.Is(err, unix.EINTR) {
			return fmt.Errorf("wait for the run: %w", err)
		}
		r.reap()
		if r.exited {
			return nil
		}
		if events[0].Revents != 0 {
			request, _, err := r.conn.Receive()
			if err != nil || request.Peer == nil {
				return err
			}
			r.peer = *request.Peer
		}
		if time.Since(sampled) < samplePeriod {
			continue
		}
		sampled = time.Now()
		if err := r.sample(); err != nil || r.result.Exceeded != "" {
			return err
		}
	}
}

// sample measures the run, and records a limit that it has passed.
func (r *activeRun) sample() error {
	used, err := r.meter.sample(r.reaped)
	if err != nil {
		return err
	}
	r.renewLimitsOnStep(used)
	r.result.Exceeded = r.exceededLimit(used, r.workspace.isFull())
	elapsed := time.Since(r.started)
	if r.result.Exceeded != "" || !r.clock.isDue(elapsed, r.limits.Wall) {
		return nil
	}
	threads, err := r.tree.threads()
	if err != nil {
		return err
	}
	r.clock.advance(reading{
		elapsed: elapsed, cpu: used.cpu, threads: threads, outputFull: r.isOutputFull(), peer: r.peer,
	})
	switch {
	case r.clock.counted() > r.limits.Wall:
		r.result.Exceeded = wire.Wall
	case r.clock.own.Wait > r.spec.MaxWait:
		return errHostBusy
	case r.spec.Piped && r.canSend():
		return r.conn.Send(wire.Reply{Progress: &r.clock.own})
	}
	return nil
}

// canSend reports whether the pool's socket has room. A suspended pool reads nothing, and a helper that
// waited for it would stop enforcing the limits.
func (r *activeRun) canSend() bool {
	socket := []unix.PollFd{{Fd: int32(r.conn.FD), Events: unix.POLLOUT}}
	return poll(socket, 0) == nil && socket[0].Revents&unix.POLLOUT != 0
}

func (r *activeRun) isOutputFull() bool {
	if len(r.drained) == 0 || poll(r.drained, 0) != nil {
		return false
	}
	return slices.ContainsFunc(r.drained, func(pipe unix.PollFd) bool { return pipe.Revents == 0 })
}

// exceededLimit returns the limit that the usage passes, if any. The wall limit is checked in sample, as
// only a run that is still going can pass it.
func (r *activeRun) exceededLimit(used usage, diskFull bool) wire.Limit {
	switch {
	case used.outOfMemory:
		return wire.Memory
	case used.tooManyProcesses:
		return wire.Processes
	case diskFull:
		return wire.Disk
	case used.cpu > r.limits.CPU:
		return wire.CPU
	}
	return ""
}

// reap collects every child that has ended, and reports whether any remains.
func (r *activeRun) reap() bool {
	for {
		var status unix.WaitStatus
		var used unix.Rusage
		pid, err := unix.Wait4(-1, &status, unix.WNOHANG|waitAll, &used)
		if pid <= 0 {
			return !errors.Is(err, unix.ECHILD)
		}
		r.reaped.cpu += time.Duration(used.Utime.Nano() + used.Stime.Nano())
		r.reaped.memory = max(r.reaped.memory, used.Maxrss*maxRSSUnit)
		r.reaped.faults += used.Minflt + used.Majflt
		if pid == r.pid && !r.exited {
			r.exited = true
			r.result.Status = syscall.WaitStatus(status)
		}
	}
}

// killAndReapAll returns once every process of the run has been killed and reaped.
func (r *activeRun) killAndReapAll() {
	if !adoptsOrphans {
		r.kill(r.pid)
	}
	for r.reap() {
		r.kill(r.pid)
		time.Sleep(100 * time.Microsecond)
	}
}

// finish copies the run's files out, clears the workspace, and completes the result.
func (r *activeRun) finish(copyOut string) error {
	diskFull := r.workspace.isFull() || r.result.Status.Signal() == unix.SIGXFSZ
	if r.limits.TotalOutput {
		r.result.Written = writtenSize(r.workspace.scratch())
	}
	if copyOut != "" && !diskFull && r.result.Exceeded == "" && r.result.Status.Exited() {
		err := copyTree(copyOut, r.workspace.scratch(), 0, r.limits.Disk)
		diskFull = errors.Is(err, errTooLarge) || errors.Is(err, unix.ENAMETOOLONG)
		if err != nil && !diskFull {
			return fmt.Errorf("keep the run's files: %w", err)
		}
	}
	if err := r.workspace.clear(); err != nil {
		return fmt.Errorf("clear the run's folder: %w", err)
	}
	used, err := r.meter.finish(r.reaped)
	r.result.CPU = used.cpu
	r.result.Memory = used.memory
	if r.result.Exceeded == "" {
		r.renewLimitsOnStep(used)
		r.result.Exceeded = r.exceededLimit(used, diskFull)
	}
	// The kernel may have killed a child, as of a compiler, so any failure may be the host's doing.
	if r.result.Exceeded == "" && r.result.Status != 0 && r.hostOOMKills() != r.killsBefore {
		return errHostMemory
	}
	return err
}

// environment adds what depends on where the working folder is.
func environment(run *wire.Run, scratch string) []string {
	return append([]string{"HOME=" + scratch, "TMPDIR=" + scratch}, run.Env...)
}
