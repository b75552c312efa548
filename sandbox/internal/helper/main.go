// Package helper is the small process that starts and supervises runs.
//
// Importing it lets a program serve as its own helper: started under
// [wire.HelperName], the program never gets past this package's init. A helper
// lives as long as its pool and does one run at a time, on one thread. It is
// the parent of each run and inherits its orphans, so nothing escapes reaping.
//
// Each run gets a workspace, which decides what files it can see, and a meter, which measures
// it. Both are reused for later runs when nothing of the earlier run remains in them.
package helper

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/internal/files/lockeddir"
	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

func init() {
	if len(os.Args) != 1 || os.Args[0] != wire.HelperName {
		return
	}
	// The seccomp filter and the no-new-privileges flag belong to a thread.
	runtime.LockOSThread()
	h := &helper{conn: wire.NewConn[wire.Reply, wire.Request](wire.HelperFD)}
	err := h.serve()
	h.tearDown()
	if err != nil {
		_ = h.conn.Send(wire.Reply{Error: err.Error()})
	}
	unix.Exit(0)
}

type helper struct {
	wire.Setup
	conn *wire.Conn[wire.Reply, wire.Request]
	home *lockeddir.Dir
	platform
}

// serve returns when the pool is gone or at the first failure, after which the
// helper's state cannot be trusted.
func (h *helper) serve() error {
	for {
		request, stdio, err := h.conn.Receive()
		if err != nil {
			return err
		}
		var reply wire.Reply
		switch {
		case request.Setup != nil:
			err = h.setUp(*request.Setup)
		case request.Run != nil && len(stdio) == 3 && request.Run.Server != nil:
			reply.Result, err = h.runForked(request.Run, stdio)
		case request.Run != nil && len(stdio) == 3:
			reply.Result, err = h.run(request.Run, stdio)
		case request.Run != nil:
			err = errors.New("the run's descriptors did not arrive: too many open files")
		default:
			continue
		}
		if err == nil {
			err = h.conn.Send(reply)
		}
		if err != nil {
			return err
		}
	}
}

func (h *helper) setUp(setup wire.Setup) (err error) {
	h.Setup = setup
	unix.Umask(0o022)
	if err := closeInheritedOnExec(); err != nil {
		return err
	}
	if h.home, err = lockeddir.Make(h.TempDir, wire.HomePrefix); err != nil {
		return fmt.Errorf("%w (set TMPDIR to a folder that you can write)", err)
	}
	if err := unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{}); err != nil {
		return fmt.Errorf("turn off core dumps: %w", err)
	}
	return h.setUpPlatform()
}

func (h *helper) tearDown() {
	if h.home != nil {
		h.tearDownPlatform()
		_ = h.home.Remove()
	}
}

// closeInheritedOnExec marks all inherited descriptors close-on-exec, so that runs do not get files that
// the judge's own parent left open.
func closeInheritedOnExec() error {
	dir, err := os.Open(descriptorDir)
	if err != nil {
		return err
	}
	defer dir.Close()
	names, err := dir.Readdirnames(-1)
	for _, name := range names {
		if fd, _ := strconv.Atoi(name); fd > unix.Stderr {
			unix.CloseOnExec(fd)
		}
	}
	return err
}
