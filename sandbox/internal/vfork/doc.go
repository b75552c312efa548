// Package vfork starts a Linux process that makes a list of system calls and
// then executes a program.
//
// The standard library cannot give a child hard resource limits, a version 1
// cgroup or a Landlock domain, and a Go program in between would cost several
// times the rest of a run. The child here shares the parent's memory, so it runs
// no Go code at all: a few lines of assembly walk the list.
package vfork
