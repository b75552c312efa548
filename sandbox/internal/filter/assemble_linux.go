package filter

import "golang.org/x/sys/unix"

// Offsets in struct seccomp_data.
const (
	offsetNumber = 0
	offsetArch   = 4
	offsetArgs   = 16
)

type action uint32

const (
	allow       action = unix.SECCOMP_RET_ALLOW
	returnErrno action = unix.SECCOMP_RET_ERRNO // skip the call; with no errno added, it seems to succeed
	forbid      action = unix.SECCOMP_RET_ERRNO | action(unix.EPERM)
	unknown     action = unix.SECCOMP_RET_ERRNO | action(unix.ENOSYS)
)

const allBits = ^uint32(0)

// Program is a list of rules, of which the first that matches decides.
type Program []unix.SockFilter

func (p *Program) emit(code uint16, k uint32, ifTrue, ifFalse uint8) {
	*p = append(*p, unix.SockFilter{Code: code, K: k, Jt: ifTrue, Jf: ifFalse})
}

func (p *Program) load(offset uint32) { p.emit(unix.BPF_LD|unix.BPF_W|unix.BPF_ABS, offset, 0, 0) }
func (p *Program) decide(a action)    { p.emit(unix.BPF_RET|unix.BPF_K, uint32(a), 0, 0) }

func (p *Program) skipUnless(value uint32, count uint8) {
	p.emit(unix.BPF_JMP|unix.BPF_JEQ|unix.BPF_K, value, 0, count)
}

// begin starts a program. It refuses other architectures, whose numbers mean other calls, and loads the
// call's number.
func begin() Program {
	var p Program
	p.load(offsetArch)
	p.emit(unix.BPF_JMP|unix.BPF_JEQ|unix.BPF_K, nativeArch, 1, 0)
	p.decide(unknown)
	p.load(offsetNumber)
	return p
}

// always decides the given calls whatever their arguments.
func (p *Program) always(a action, calls ...uint32) {
	for _, call := range calls {
		p.skipUnless(call, 1)
		p.decide(a)
	}
}

// when decides the call if its argument, masked, equals value. It sees the low
// 32 bits, which is all that the kernel reads of the arguments tested here.
func (p *Program) when(a action, call, argument, mask, value uint32) {
	p.skipUnless(call, 5)
	p.load(offsetArgs + 8*argument)
	p.emit(unix.BPF_ALU|unix.BPF_AND|unix.BPF_K, mask, 0, 0)
	p.skipUnless(value, 1)
	p.decide(a)
	p.load(offsetNumber)
}

// Header is the argument of seccomp(2) that installs the program.
func (p Program) Header() *unix.SockFprog {
	return &unix.SockFprog{Len: uint16(len(p)), Filter: &p[0]}
}
