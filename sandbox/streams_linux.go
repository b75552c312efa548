package sandbox

import (
	"os"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

func newInputFile() (int, error) {
	return unix.MemfdCreate(wire.InputName, unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
}

func sealInputFile(fd int) error {
	const seals = unix.F_SEAL_WRITE | unix.F_SEAL_GROW | unix.F_SEAL_SHRINK | unix.F_SEAL_SEAL
	_, err := unix.FcntlInt(uintptr(fd), unix.F_ADD_SEALS, seals)
	return os.NewSyscallError("seal the input", err)
}

// newPipe returns a pipe that a run of another user can open as /dev/stdout.
func newPipe() (ends [2]int, err error) {
	if err = unix.Pipe2(ends[:], unix.O_CLOEXEC); err == nil {
		_ = unix.Fchmod(ends[1], 0o622)
	}
	return ends, err
}
