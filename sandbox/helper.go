package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

// helper is the pool's handle on one helper process.
type helper struct {
	process *exec.Cmd
	conn    *wire.Conn[wire.Request, wire.Reply]
	used    bool
	// server is the key of the fork server that it holds, if any. expiry ends such a helper once it has been idle.
	server string
	expiry *time.Timer
}

// launch starts a helper process and waits until it has set itself up.
func launch(setup wire.Setup) (*helper, error) {
	process, err := helperCommand(&setup)
	if err != nil {
		return nil, err
	}
	for _, file := range process.ExtraFiles {
		defer file.Close()
	}
	parentEnd, childEnd, err := socketPair()
	if err != nil {
		return nil, err
	}
	process.Args = []string{wire.HelperName}
	// The helper has one goroutine and no signal handlers.
	process.Env = []string{"GOMAXPROCS=1", "GODEBUG=asyncpreemptoff=1", "GORACE=atexit_sleep_ms=0"}
	process.Dir = "/"
	process.ExtraFiles = append([]*os.File{childEnd}, process.ExtraFiles...)
	// Ctrl-C must reach the judge alone, which then ends its helpers in order.
	process.SysProcAttr.Setsid = true
	err = startHelper(process)
	childEnd.Close()
	if err != nil {
		unix.Close(parentEnd)
		return nil, fmt.Errorf("start a helper: %w", err)
	}
	h := &helper{process: process, conn: wire.NewConn[wire.Request, wire.Reply](parentEnd)}
	if err = h.conn.Send(wire.Request{Setup: &setup}); err == nil {
		_, err = h.receive()
	}
	if err != nil {
		h.end()
		return nil, err
	}
	return h, nil
}

func socketPair() (parentEnd int, childEnd *os.File, err error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fds, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err != nil {
		return 0, nil, os.NewSyscallError("socketpair", err)
	}
	unix.CloseOnExec(fds[0])
	unix.CloseOnExec(fds[1])
	return fds[0], os.NewFile(uintptr(fds[1]), "helper"), nil
}

func (h *helper) receive() (wire.Reply, error) {
	reply, _, err := h.conn.Receive()
	if err != nil {
		return reply, fmt.Errorf("the sandbox's helper died: %w", err)
	}
	if reply.Error != "" {
		return reply, errors.New(reply.Error)
	}
	return reply, nil
}

// end closes the helper's socket, and waits until the helper has cleaned up and exited.
func (h *helper) end() {
	unix.Close(h.conn.FD)
	_ = h.process.Wait()
}
