package vfork

import (
	"fmt"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// call and failure are laid out as the assembly expects.
type call struct {
	trap uintptr
	args [6]uintptr
}

type failure struct {
	errno uintptr
	left  uintptr // calls not completed, the failed one included
}

// cloneArgs is struct clone_args of clone3(2), with the fields that stay zero left blank.
type cloneArgs struct {
	flags, _, _, parentTID, exitSignal uint64
	_                                  [5]uint64
	cgroup                             uint64
}

// spawn makes the system call trap, which must be a vfork. The child makes the
// n calls in order; when one fails it fills in failed and exits.
//
//go:noescape
func spawn(trap, a1, a2, a3 uintptr, calls *call, n uintptr, failed *failure) (result int)

// Plan lists what a child does before its program starts. The process must have
// no signal handlers, since one would run in the child on the parent's stack.
type Plan struct {
	// Cgroup, unless 0, is a descriptor of the version 2 cgroup to start in.
	Cgroup int
	// PID, unless nil, is given the child's id before the first call.
	PID *uint32

	calls []call
	names []string
	kept  []unsafe.Pointer
}

// Error is the failure of one step in the child.
type Error struct {
	Step  string
	Errno syscall.Errno
}

// ExecStep is the [Error.Step] of the last call, which executes the program.
const ExecStep = "execute"

func (e *Error) Error() string { return e.Step + ": " + e.Errno.Error() }

// Add appends a system call. step names it in errors.
func (p *Plan) Add(step string, trap uintptr, args ...uintptr) {
	c := call{trap: trap}
	copy(c.args[:], args)
	p.calls = append(p.calls, c)
	p.names = append(p.names, step)
}

// Pointer turns value into an argument that stays valid for the plan's life.
// Storing it moves the value to the heap, where nothing is relocated.
func Pointer[T any](p *Plan, value *T) uintptr {
	p.kept = append(p.kept, unsafe.Pointer(value))
	return uintptr(unsafe.Pointer(value))
}

// String turns text into a C string argument.
func (p *Plan) String(text string) uintptr {
	return Pointer(p, &append([]byte(text), 0)[0])
}

// Start runs the plan and then the program. It returns once the program has
// replaced the child. After an error there is no child left.
func (p *Plan) Start(args, env []string) (int, error) {
	argv, err := syscall.SlicePtrFromStrings(args)
	if err != nil {
		return 0, fmt.Errorf("an argument holds a NUL byte: %w", err)
	}
	envp, err := syscall.SlicePtrFromStrings(env)
	if err != nil {
		return 0, fmt.Errorf("a variable holds a NUL byte: %w", err)
	}
	p.Add(ExecStep, unix.SYS_EXECVE, Pointer(p, argv[0]), Pointer(p, &argv[0]), Pointer(p, &envp[0]))

	var failed failure
	trap, a1, a2, a3 := p.clone()
	pid := spawn(trap, a1, a2, a3, &p.calls[0], uintptr(len(p.calls)), &failed)
	runtime.KeepAlive(p)
	if pid < 0 {
		return 0, &Error{Step: "create a process", Errno: syscall.Errno(-pid)}
	}
	if failed.errno != 0 {
		_, _ = unix.Wait4(pid, nil, 0, nil)
		return 0, &Error{Step: p.names[len(p.names)-int(failed.left)], Errno: syscall.Errno(failed.errno)}
	}
	return pid, nil
}

// clone picks clone3 only for a cgroup, because container runtimes forbid it.
func (p *Plan) clone() (trap, a1, a2, a3 uintptr) {
	flags := uintptr(unix.CLONE_VM | unix.CLONE_VFORK)
	if p.PID != nil {
		flags |= unix.CLONE_PARENT_SETTID
	}
	if p.Cgroup == 0 {
		return unix.SYS_CLONE, flags | uintptr(unix.SIGCHLD), 0, Pointer(p, p.PID)
	}
	args := &cloneArgs{
		flags:      uint64(flags) | unix.CLONE_INTO_CGROUP,
		parentTID:  uint64(Pointer(p, p.PID)),
		exitSignal: uint64(unix.SIGCHLD),
		cgroup:     uint64(p.Cgroup),
	}
	return unix.SYS_CLONE3, Pointer(p, args), unsafe.Sizeof(*args), 0
}
