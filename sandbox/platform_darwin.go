package sandbox

import (
	"errors"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

func configure(level Level, _ *wire.Setup) (release func(), err error) {
	if level != None {
		return nil, errors.New("it needs Linux")
	}
	return func() {}, nil
}

func remedy(Level) string { return "Run the judge in a Linux virtual machine." }

func killLeftovers(string) {}

func sweepCgroups([]string) {}

func helperCommand(*wire.Setup) (*exec.Cmd, error) {
	self, err := os.Executable()
	return &exec.Cmd{Path: self, SysProcAttr: &syscall.SysProcAttr{}}, err
}

func newInputFile() (int, error) {
	file, err := os.CreateTemp("", "judge-input-")
	if err != nil {
		return 0, err
	}
	defer file.Close()
	if err := os.Remove(file.Name()); err != nil {
		return 0, err
	}
	return unix.FcntlInt(file.Fd(), unix.F_DUPFD_CLOEXEC, 0)
}

// sealInputFile has nothing to do: the copy is private, and the run is trusted.
func sealInputFile(int) error { return nil }

func newPipe() (ends [2]int, err error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err = unix.Pipe(ends[:]); err == nil {
		unix.CloseOnExec(ends[0])
		unix.CloseOnExec(ends[1])
	}
	return ends, err
}

func startHelper(process *exec.Cmd) error { return process.Start() }
