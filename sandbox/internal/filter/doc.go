// Package filter holds the seccomp programs of the sandbox, for Linux.
//
// It assembles them itself because unknown calls must fail with ENOSYS, which
// makes a C library fall back to an older call, and because one program has an
// operand that the kernel fills in.
package filter
