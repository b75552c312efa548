// Package wire is the protocol between a pool and its helpers.
//
// Each helper has a stream socket to the pool. A frame is a length and a gob
// value, and may carry descriptors.
//
//	pool                                 helper
//	Request{Setup}                 ->
//	                               <-    Reply{} or Reply{Error}
//	Request{Run} + stdin, out, err ->
//	                               <-    Reply{Group}, only outside a PID namespace
//	                               <-    Reply{Progress}, now and then, if the run has a peer
//	Request{Peer}, its progress    ->
//	Request{}, to kill the run     ->
//	                               <-    Reply{Result} or Reply{Error}
//
// Those two Requests are ignored between runs. When the socket closes,
// for whatever reason, the helper kills the run, cleans up and exits.
package wire

import (
	"syscall"
	"time"
)

// HelperName is the argv[0] that turns the program into a helper.
const HelperName = "judge-sandbox-helper"

// HelperFD is the helper's end of the socket.
const HelperFD = 3

// SocketTableFD is the host's /proc/net/unix, for a helper with namespaces.
const SocketTableFD = 4

// HomePrefix starts the name of each helper's temporary folder.
const HomePrefix = "judge-sandbox-"

// InputName is the name of the in-memory file that holds a run's input on Linux.
const InputName = "input"

// Request is a message to a helper.
type Request struct {
	Setup *Setup
	Run   *Run
	Peer  *Progress
}

// Progress is the time that a run has spent running or ready to run.
type Progress struct {
	// CPU is the time on a core, and Wait the time in the queue for one.
	CPU, Wait time.Duration
}

// Setup tells a new helper how to isolate its runs.
type Setup struct {
	// Namespaces says that the helper is PID 1 of fresh namespaces.
	Namespaces bool
	// LandlockABI is the version of Landlock to use; 0 for none.
	LandlockABI int
	// Cgroups are the folders beneath which to create cgroups: none, one for
	// version 2, or those of memory, pids and cpuacct for version 1.
	Cgroups []string
	// User is the user and group id of runs; 0 keeps the helper's.
	User int
	// System lists the paths that every run may read.
	System []string
	// TempDir is where the helper creates its folder.
	TempDir string
}

// Step is sandbox.Step.
type Step struct{ CPU, Wall time.Duration }

// Run asks for one process. The fields mean what they do in sandbox.Spec.
type Run struct {
	Args, Env, Read []string
	CopyIn, CopyOut string
	Limits          Limits
	// MaxWait is how long the run may wait for a core before the helper gives up.
	MaxWait time.Duration
	// Drained says, of standard output and standard error, whether the pool empties the pipe.
	Drained [2]bool
	// Piped says that a stream is the caller's own pipe, so that the run may have a peer.
	Piped bool
	Step  *Step
	// Server, if set, is the command of the fork server that starts the run. The helper then takes no other kind.
	Server []string
}

// Limits converts from sandbox.Limits.
type Limits struct {
	CPU, Wall            time.Duration
	Memory, Output, Disk int64
	Processes            int
	TotalOutput          bool
	ReadOnly             bool
}

// Limit converts to sandbox.Limit.
type Limit string

// The limits that a helper enforces.
const (
	CPU       Limit = "CPU time"
	Wall      Limit = "wall time"
	Memory    Limit = "memory"
	Disk      Limit = "disk"
	Processes Limit = "processes"
)

// Reply is a message from a helper.
type Reply struct {
	// Group is the process group of a run that has just started, for the pool
	// to kill should the helper die.
	Group    int
	Progress *Progress
	Result   *Result
	Error    string
}

// Result is how a run ended.
type Result struct {
	// ExecError is set when the kernel refused the program itself.
	ExecError syscall.Errno
	Status    syscall.WaitStatus
	Exceeded  Limit
	CPU, Wall time.Duration
	Memory    int64
	// Written is the size of the files that the run created or changed. It is measured only for TotalOutput.
	Written int64
}
