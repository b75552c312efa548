// Package mark finds the processes that a killed helper left, on a Linux host
// where no PID namespace took them with it.
//
// The mark is a random value of the limit on file locks, which the kernel
// ignores. Every descendant of the helper inherits it, any process may read it,
// and unlike a process id it is never reused for an unrelated process.
package mark
