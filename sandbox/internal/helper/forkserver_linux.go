package helper

// This file forks runs from a server. Package warm explains how the processes cooperate.

import (
	"errors"
	"fmt"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

// These are plain elapsed times, as running out of them is no verdict.
const (
	// maxServerStart allows for large libraries, and for a busy host.
	maxServerStart = 10 * time.Second
	// maxForkedTime ends a forked run, which by then has little to gain over a cold one.
	maxForkedTime = time.Second
)

var errNotClean = errors.New("the forked run did not end quickly and cleanly")

// reusableWorkspace is a workspace that can tell whether its runs have left any trace.
type reusableWorkspace interface {
	// watch must be called before the first run.
	watch() error
	isUntouched() bool
}

// forkServer is a run that stays, and forks other runs. Its descriptor 3 is a socket of packets. A request holds
// a run's arguments, each ended by a NUL, and carries its three streams. The reply holds three decimal numbers: the
// wait status, the CPU time in microseconds, and the highest peak memory of any run, in KiB. The server adopts the
// run's orphans, and must exit without a reply if there are any. It sends a reply of zeros once it has started.
type forkServer struct {
	*activeRun
	folders reusableWorkspace
	socket  int
}

// runForked takes over the descriptors in stdio. The first call starts the server, and the pool then sends the helper
// only runs for that server. An error ends the helper, and the server with it.
func (h *helper) runForked(run *wire.Run, stdio []int) (*wire.Result, error) {
	for _, fd := range stdio {
		defer unix.Close(fd)
	}
	if h.server == nil {
		if err := h.startServer(*run, stdio); err != nil {
			return nil, fmt.Errorf("start the fork server: %w", err)
		}
		if _, err := h.server.awaitReply(maxServerStart); err != nil {
			return nil, err
		}
	}
	return h.server.fork(run, stdio)
}

// startServer lends the server the first run's streams, so that its runtime sets itself up for streams of that kind.
func (h *helper) startServer(run wire.Run, stdio []int) error {
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(ends[1])
	run.Args = run.Server
	r := &activeRun{helper: h, limits: run.Limits}
	if err := r.prepare(&run); err != nil {
		return err
	}
	folders, ok := r.workspace.(reusableWorkspace)
	if !ok {
		return errors.New("this level of isolation has none")
	}
	if err := folders.watch(); err != nil {
		return err
	}
	if r.pid, err = r.workspace.start(&run, append(stdio, ends[1])); err != nil {
		return err
	}
	h.server = &forkServer{activeRun: r, folders: folders, socket: ends[0]}
	return nil
}

func (s *forkServer) fork(run *wire.Run, stdio []int) (*wire.Result, error) {
	if !s.Namespaces {
		if err := s.conn.Send(wire.Reply{Group: s.pid}); err != nil {
			return nil, err
		}
	}
	if len(s.Cgroups) == 0 {
		s.meter = s.newSamplingMeter(run.Limits)
	}
	started := time.Now()
	request := []byte(strings.Join(run.Args, "\x00") + "\x00")
	err := unix.Sendmsg(s.socket, request, unix.UnixRights(stdio...), nil, unix.MSG_NOSIGNAL|unix.MSG_DONTWAIT)
	if err != nil {
		return nil, fmt.Errorf("send a run to the fork server: %w", err)
	}
	result, err := s.awaitReply(min(run.Limits.CPU, run.Limits.Wall, maxForkedTime))
	if err != nil {
		return nil, err
	}
	result.Wall = time.Since(started)
	// Only a cgroup remembers what happened since the last sample.
	isClean := s.folders.isUntouched() && (len(s.Cgroups) == 0 || s.isWithinLimits())
	if !isClean || !result.Status.Exited() || result.CPU > run.Limits.CPU || result.Memory > run.Limits.Memory {
		return nil, errNotClean
	}
	return result, nil
}

// awaitReply samples the run until the server replies or dies. A message from the pool can only be to stop.
func (s *forkServer) awaitReply(timeout time.Duration) (*wire.Result, error) {
	for deadline := time.Now().Add(timeout); ; {
		events := []unix.PollFd{{Fd: int32(s.socket), Events: unix.POLLIN}, {Fd: int32(s.conn.FD), Events: unix.POLLIN}}
		if err := poll(events, samplePeriod); err != nil && !errors.Is(err, unix.EINTR) {
			return nil, fmt.Errorf("wait for the forked run: %w", err)
		}
		if events[0].Revents != 0 {
			return s.readReply()
		}
		if events[1].Revents != 0 || time.Now().After(deadline) || !s.folders.isUntouched() || !s.isWithinLimits() {
			return nil, errNotClean
		}
	}
}

// isWithinLimits checks memory and processes, of the run and the server together.
func (s *forkServer) isWithinLimits() bool {
	used, err := s.meter.sample(usage{})
	return err == nil && !used.outOfMemory && !used.tooManyProcesses
}

func (s *forkServer) readReply() (*wire.Result, error) {
	var reply [64]byte
	n, err := unix.Read(s.socket, reply[:])
	var status syscall.WaitStatus
	var microseconds, kibibytes int64
	if err == nil {
		_, err = fmt.Sscan(string(reply[:n]), &status, &microseconds, &kibibytes)
	}
	if err != nil {
		return nil, fmt.Errorf("the fork server is gone: %w", err)
	}
	cpu := time.Duration(microseconds) * time.Microsecond
	return &wire.Result{Status: status, CPU: cpu, Memory: kibibytes << 10}, nil
}
