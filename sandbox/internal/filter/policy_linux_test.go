package filter

import (
	"encoding/binary"
	"slices"
	"testing"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/mark"
)

const (
	x32Bit     = 0x4000_0000
	highestNum = 1023
	firstPID   = 4321
)

// interpret returns what the program decides of a call. The interpreter loads
// words as big-endian, so each word of seccomp_data is stored that way.
func interpret(t *testing.T, p Program) func(arch, call uint32, args ...uint32) action {
	var instructions []bpf.Instruction
	for _, i := range p {
		instructions = append(instructions, bpf.RawInstruction{Op: i.Code, Jt: i.Jt, Jf: i.Jf, K: i.K}.Disassemble())
	}
	vm, err := bpf.NewVM(instructions)
	if err != nil {
		t.Fatal(err)
	}
	return func(arch, call uint32, args ...uint32) action {
		words := [16]uint32{call, arch}
		for i, arg := range args {
			words[4+2*i] = arg
		}
		data, _ := binary.Append(nil, binary.BigEndian, words)
		result, err := vm.Run(data)
		if err != nil {
			t.Fatal(err)
		}
		return action(result)
	}
}

func landlockProgram(confinesSignals bool) Program {
	p, pid := ForLandlock(confinesSignals)
	if pid != nil {
		*pid = firstPID
	}
	return p
}

type decision struct {
	name string
	want action
	call uint32
	args []uint32
}

func checkDecisions(t *testing.T, p Program, decisions []decision) {
	t.Helper()
	decide := interpret(t, p)
	for _, d := range decisions {
		if got := decide(nativeArch, d.call, d.args...); got != d.want {
			t.Errorf("%s: got %#x, want %#x", d.name, got, d.want)
		}
	}
}

func TestAForeignArchitectureIsRefused(t *testing.T) {
	arches := []uint32{unix.AUDIT_ARCH_I386, unix.AUDIT_ARCH_ARM, unix.AUDIT_ARCH_X86_64, unix.AUDIT_ARCH_AARCH64}
	for _, p := range []Program{Base(), InNamespaces(), landlockProgram(true), landlockProgram(false)} {
		decide := interpret(t, p)
		for _, arch := range slices.DeleteFunc(slices.Clone(arches), func(arch uint32) bool { return arch == nativeArch }) {
			for call := range uint32(highestNum) {
				if got := decide(arch, call); got != unknown {
					t.Fatalf("call %d of architecture %#x gets %#x", call, arch, got)
				}
			}
		}
	}
}

func TestX32NumbersAreRefused(t *testing.T) {
	decide := interpret(t, Base())
	for call := range uint32(highestNum) {
		if got := decide(nativeArch, x32Bit|call); got != unknown {
			t.Errorf("x32 call %d gets %#x", call, got)
		}
	}
}

func TestBaseAllowsOnlyWhatProgramsNeed(t *testing.T) {
	checkDecisions(t, Base(), []decision{
		{"read", allow, unix.SYS_READ, nil},
		{"a thread", allow, unix.SYS_CLONE, []uint32{unix.CLONE_VM | unix.CLONE_THREAD | unix.CLONE_SIGHAND}},
		{"a user namespace", forbid, unix.SYS_CLONE, []uint32{unix.CLONE_NEWUSER | uint32(unix.SIGCHLD)}},
		{"a socket", forbid, unix.SYS_SOCKET, []uint32{unix.AF_UNIX, unix.SOCK_STREAM}},
		{"a stream pair", allow, unix.SYS_SOCKETPAIR, []uint32{unix.AF_UNIX, unix.SOCK_STREAM | unix.SOCK_CLOEXEC}},
		{"a packet pair", allow, unix.SYS_SOCKETPAIR, []uint32{unix.AF_UNIX, unix.SOCK_SEQPACKET}},
		{"a datagram pair", forbid, unix.SYS_SOCKETPAIR, []uint32{unix.AF_UNIX, unix.SOCK_DGRAM}},
		{"its own limits", allow, unix.SYS_PRLIMIT64, []uint32{0}},
		{"another's limits", forbid, unix.SYS_PRLIMIT64, []uint32{1}},
		{"another's affinity", forbid, unix.SYS_SCHED_SETAFFINITY, []uint32{1}},
		{"descriptor flags", allow, unix.SYS_FCNTL, []uint32{0, unix.F_SETFL}},
		{"a descriptor's owner", forbid, unix.SYS_FCNTL, []uint32{0, unix.F_SETOWN}},
		{"a lease", forbid, unix.SYS_FCNTL, []uint32{0, unix.F_SETLEASE}},
		{"bytes in a pipe", allow, unix.SYS_IOCTL, []uint32{0, unix.TIOCINQ}},
		{"typing at a terminal", returnErrno | action(unix.ENOTTY), unix.SYS_IOCTL, []uint32{0, unix.TIOCSTI}},
		{"tracing", forbid, unix.SYS_PTRACE, nil},
	})
	decide := interpret(t, Base())
	for _, call := range []uint32{
		unix.SYS_CONNECT, unix.SYS_BIND, unix.SYS_UNSHARE, unix.SYS_SETNS, unix.SYS_IO_URING_SETUP, unix.SYS_BPF,
		unix.SYS_SHMGET, unix.SYS_MSGGET, unix.SYS_SEMGET, unix.SYS_MQ_OPEN, unix.SYS_ADD_KEY, unix.SYS_MEMFD_CREATE,
		unix.SYS_PROCESS_VM_READV, unix.SYS_PIDFD_GETFD, unix.SYS_PERF_EVENT_OPEN, unix.SYS_USERFAULTFD,
		unix.SYS_OPEN_BY_HANDLE_AT, unix.SYS_OPENAT2, unix.SYS_TRUNCATE, unix.SYS_FCHMODAT2, unix.SYS_MKNODAT, highestNum,
	} {
		if got := decide(nativeArch, call); got != unknown {
			t.Errorf("call %d gets %#x", call, got)
		}
	}
}

func TestBesideLandlockClosesWhatLandlockLeavesOpen(t *testing.T) {
	for _, confinesSignals := range []bool{true, false} {
		checkDecisions(t, landlockProgram(confinesSignals), []decision{
			{"read", allow, unix.SYS_READ, nil},
			{"a session", forbid, unix.SYS_SETSID, nil},
			{"a group", forbid, unix.SYS_SETPGID, nil},
			{"clone3", unknown, unix.SYS_CLONE3, nil},
			{"a mode", returnErrno, unix.SYS_FCHMODAT, nil},
			{"the stack limit", allow, unix.SYS_PRLIMIT64, []uint32{0, unix.RLIMIT_STACK}},
			{"the mark", forbid, unix.SYS_PRLIMIT64, []uint32{0, mark.Resource}},
			{"the mark, by the older call", forbid, unix.SYS_SETRLIMIT, []uint32{mark.Resource}},
			{"truncating to write", allow, unix.SYS_OPENAT, []uint32{0, 0, unix.O_WRONLY | unix.O_TRUNC}},
			{"truncating to read", forbid, unix.SYS_OPENAT, []uint32{0, 0, unix.O_RDONLY | unix.O_TRUNC | unix.O_CLOEXEC}},
		})
	}
}

func TestOnlyTheFirstProcessGetsSignalsWhereLandlockCannotConfineThem(t *testing.T) {
	decisions := []decision{{"by descriptor", forbid, unix.SYS_PIDFD_SEND_SIGNAL, nil}}
	for _, call := range []uint32{unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL, unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO} {
		decisions = append(decisions,
			decision{"the first process", allow, call, []uint32{firstPID}},
			decision{"another", forbid, call, []uint32{firstPID + 1}},
			decision{"the group", forbid, call, []uint32{0}},
			decision{"everyone", forbid, call, []uint32{allBits}},
		)
	}
	checkDecisions(t, landlockProgram(false), decisions)
	checkDecisions(t, landlockProgram(true), []decision{{"left to Landlock", allow, unix.SYS_KILL, []uint32{firstPID + 1}}})
}

func TestNamespacesAddOnlyLocalSockets(t *testing.T) {
	checkDecisions(t, InNamespaces(), []decision{
		{"a local socket", allow, unix.SYS_SOCKET, []uint32{unix.AF_UNIX, unix.SOCK_STREAM}},
		{"an internet socket", forbid, unix.SYS_SOCKET, []uint32{unix.AF_INET, unix.SOCK_STREAM}},
		{"a socket to the hypervisor", forbid, unix.SYS_SOCKET, []uint32{unix.AF_VSOCK, unix.SOCK_STREAM}},
		{"a larger buffer", unknown, unix.SYS_SETSOCKOPT, []uint32{3, unix.SOL_SOCKET, unix.SO_SNDBUF}},
	})
}
