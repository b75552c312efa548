// Package sandbox runs one process at a time under limits, apart from the host.
//
// A [Pool] keeps helper processes, which are the calling program executed
// again: importing this package is all that the program must do for that. A run
// sees the system's programs and libraries, the paths that its [Spec] lists, and
// an empty working folder. It has no network. How much of that holds depends on
// the [Level] that the host allows.
package sandbox

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

// Spec describes a run. Its paths are absolute and clean.
type Spec struct {
	// Args starts with the path of the program.
	Args []string
	// Env is the whole environment, but for HOME and TMPDIR, which name the working folder.
	Env []string
	// Read lists more files and folders that the run may read, at the same paths.
	// When the caller is root, the run is another user, who must be able to read them.
	Read []string
	// CopyIn, if set, is a folder whose files start out in the working folder.
	CopyIn string
	// CopyOut, if set, is a folder that receives the regular files of the working
	// folder after an exit, with any code, within the limits.
	CopyOut string
	// Stdin is read to its end before the start. A nil stream is empty, or is
	// discarded. A pipe, as an *os.File, goes to the process itself, and no
	// limit applies to it.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Limits         Limits
	// Peer, if set, is the run at the other end of this one's pipes. While one of
	// the two works or waits for a core, the other's wall clock stands still.
	Peer *Process
	// Step, if set, times the run in steps. The run starts a step by reading from Stdin, which must not
	// be a pipe. The times in Limits apply until the first step, and those of Step to each one.
	Step *Step
}

// Step bounds the time of one step of a run. Steps are noticed at the next sample, so one may get up to
// a sampling period more.
type Step struct{ CPU, Wall time.Duration }

// Limits bound a run, with all its threads and child processes. All numbers must be positive.
type Limits struct {
	// Wall does not count the time that the run waits for a core. A run that waits
	// for 30 times that long, and for at least 30 s, ends with an error.
	CPU, Wall time.Duration
	// Memory bounds resident memory, Output standard output, and Disk the files
	// that the run writes, all in bytes. The stack may grow to Memory.
	Memory, Output, Disk int64
	// Processes counts threads too.
	Processes int
	// TotalOutput makes Output bound the sum of standard output, standard error, and the files that the run
	// leaves new or changed in its working folder.
	TotalOutput bool
	// ReadOnly denies the run the right to create, change and delete files in its working folder. It is a rule
	// for honest programs and no barrier, as the run owns that folder.
	ReadOnly bool
}

// Limit names one of the [Limits], in words.
type Limit string

// The limits.
const (
	CPULimit     = Limit(wire.CPU)
	WallLimit    = Limit(wire.Wall)
	MemoryLimit  = Limit(wire.Memory)
	OutputLimit  = Limit("output")
	DiskLimit    = Limit(wire.Disk)
	ProcessLimit = Limit(wire.Processes)
)

// Outcome is how a run ended.
type Outcome struct {
	// Exceeded is the limit that the run passed, or empty.
	Exceeded Limit
	// ExitCode is -1 when Signal ended the first process.
	ExitCode int
	Signal   syscall.Signal
	// Wall is all the time that passed, also in waiting for a core.
	CPU, Wall time.Duration
	// Memory is the peak, in bytes.
	Memory int64
}

// OK reports an exit with status 0 within all the limits.
func (o Outcome) OK() bool { return o.Exceeded == "" && o.ExitCode == 0 }

// ErrCannotExecute marks a program that the kernel refused to start. Any other
// error of a run is a failure of the sandbox, and the run may be tried again.
var ErrCannotExecute = errors.New("cannot execute")

func (s Spec) validate() error {
	l := s.Limits
	if l.CPU <= 0 || l.Wall <= 0 || l.Memory <= 0 || l.Output <= 0 || l.Disk <= 0 || l.Processes <= 0 {
		return fmt.Errorf("sandbox: every limit must be positive: %+v", l)
	}
	if len(s.Args) == 0 {
		return errors.New("sandbox: no program to run")
	}
	for _, text := range slices.Concat(s.Args, s.Env) {
		if strings.ContainsRune(text, 0) {
			return fmt.Errorf("sandbox: the argument or variable %q holds a NUL byte", text)
		}
	}
	folders := slices.DeleteFunc([]string{s.CopyIn, s.CopyOut}, func(path string) bool { return path == "" })
	for _, path := range slices.Concat(s.Read, folders) {
		if !filepath.IsAbs(path) || path != filepath.Clean(path) || path == "/" {
			return fmt.Errorf("sandbox: %q must be a clean, absolute path below the root", path)
		}
	}
	return nil
}
