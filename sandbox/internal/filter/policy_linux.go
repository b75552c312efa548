package filter

import (
	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/mark"
)

const (
	namespaceFlags = unix.CLONE_NEWNS | unix.CLONE_NEWCGROUP | unix.CLONE_NEWUTS | unix.CLONE_NEWIPC |
		unix.CLONE_NEWUSER | unix.CLONE_NEWPID | unix.CLONE_NEWNET
	socketTypeMask = 0xf
	// Requests of ioctl(2) that package unix lacks.
	fionRead = 0x541b
	fionBIO  = 0x5421
	fionClEx = 0x5450
	fioClEx  = 0x5451
)

// Base is the program that a helper installs on itself and every run inherits.
// It is an allow-list. Among what it leaves out are sockets, System V and POSIX
// IPC, keyrings, memfd, io_uring, tracing, extended attributes and fallocate:
// ways to reach out, to leave state for the next run, or to hold unseen memory.
func Base() Program { return withBase(begin()) }

// InNamespaces is [Base] for a helper that has namespaces of its own. It adds local
// sockets, which Python's multiprocessing needs: the run can name none but its own.
func InNamespaces() Program {
	p := begin()
	p.when(allow, unix.SYS_SOCKET, 0, allBits, unix.AF_UNIX)
	p.when(allow, unix.SYS_SETSOCKOPT, 2, allBits, unix.SO_REUSEADDR)
	p.always(allow, unix.SYS_BIND, unix.SYS_LISTEN, unix.SYS_ACCEPT, unix.SYS_ACCEPT4, unix.SYS_CONNECT)
	return withBase(p)
}

func withBase(p Program) Program {
	p.always(allow, common...)
	p.always(allow, legacy...)
	p.always(allow, privileged...)

	p.when(allow, unix.SYS_CLONE, 0, namespaceFlags, 0)
	// A datagram pair could send to any named socket.
	p.when(allow, unix.SYS_SOCKETPAIR, 1, socketTypeMask, unix.SOCK_STREAM)
	p.when(allow, unix.SYS_SOCKETPAIR, 1, socketTypeMask, unix.SOCK_SEQPACKET)
	// These may name only the caller: the helper can have the same user id.
	p.when(allow, unix.SYS_PRLIMIT64, 0, allBits, 0)
	p.when(allow, unix.SYS_SCHED_SETAFFINITY, 0, allBits, 0)
	p.always(forbid, unix.SYS_CLONE, unix.SYS_SOCKET, unix.SYS_SOCKETPAIR, unix.SYS_PRLIMIT64,
		unix.SYS_SCHED_SETAFFINITY, unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SETPRIORITY, unix.SYS_PTRACE)

	// A descriptor's owner receives signals, and a lease stalls other readers of a file.
	for _, command := range []uint32{unix.F_SETOWN, unix.F_SETOWN_EX, unix.F_SETLEASE} {
		p.when(forbid, unix.SYS_FCNTL, 1, allBits, command)
	}
	p.always(allow, unix.SYS_FCNTL)
	for _, request := range []uint32{fionRead, fionBIO, fionClEx, fioClEx} {
		p.when(allow, unix.SYS_IOCTL, 1, allBits, request)
	}
	p.always(returnErrno|action(unix.ENOTTY), unix.SYS_IOCTL)
	p.always(returnErrno|action(unix.EOPNOTSUPP), unix.SYS_FALLOCATE, unix.SYS_GETXATTR, unix.SYS_LGETXATTR,
		unix.SYS_FGETXATTR, unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR,
		unix.SYS_LISTXATTR, unix.SYS_LLISTXATTR, unix.SYS_FLISTXATTR)
	p.decide(unknown)
	return p
}

// ForLandlock is the program of a run that shares the host's files and
// process ids. It closes what Landlock leaves open.
//
// If the kernel cannot confine signals, the run may signal only its first
// process, whose id must be stored in *pid before the program is installed.
func ForLandlock(confinesSignals bool) (p Program, pid *uint32) {
	p = begin()
	// The run stays in one process group, so that one signal ends all of it.
	p.always(forbid, unix.SYS_SETSID, unix.SYS_SETPGID)
	// It keeps the mark by which it is found should the helper die.
	p.when(forbid, unix.SYS_SETRLIMIT, 0, allBits, mark.Resource)
	p.when(forbid, unix.SYS_PRLIMIT64, 1, allBits, mark.Resource)
	// The flags of clone3 cannot be inspected.
	p.always(unknown, unix.SYS_CLONE3)
	// Landlock does not cover metadata. Compilers set it on their output.
	p.always(returnErrno, metadata...)
	p.always(returnErrno, legacyMetadata...)
	// Its early versions let a file that may only be read be truncated.
	for _, open := range opens {
		p.when(forbid, open.call, open.flags, unix.O_ACCMODE|unix.O_TRUNC, unix.O_TRUNC)
		p.when(forbid, open.call, open.flags, unix.O_ACCMODE|unix.O_TRUNC, unix.O_ACCMODE|unix.O_TRUNC)
	}
	if confinesSignals {
		p.decide(allow)
		return p, nil
	}
	p.always(forbid, unix.SYS_PIDFD_SEND_SIGNAL)
	senders := []uint32{
		unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL, unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO,
	}
	for i, call := range senders {
		p.emit(unix.BPF_JMP|unix.BPF_JEQ|unix.BPF_K, call, uint8(len(senders)-i), 0)
	}
	p.decide(allow)
	p.load(offsetArgs)
	index := len(p)
	p.skipUnless(0, 1)
	p.decide(allow)
	p.decide(forbid)
	return p, &p[index].K
}

// opener is a call that opens a file, and the argument that holds its flags.
type opener struct{ call, flags uint32 }
