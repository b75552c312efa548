package helper

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

const (
	descriptorDir = "/dev/fd"
	samplePeriod  = 100 * time.Millisecond // each sample starts ps
	maxRSSUnit    = 1
	waitAll       = 0
	adoptsOrphans = false
)

type platform struct{}

func (*helper) setUpPlatform() error                            { return nil }
func (*helper) tearDownPlatform()                               {}
func (*helper) kill(group int)                                  { _ = unix.Kill(-group, unix.SIGKILL) }
func (h *helper) workspaceFor(run *wire.Run) (workspace, error) { return h.newPlainDir(run) }
func (h *helper) meterFor(limits wire.Limits) (meter, error)    { return h.newSamplingMeter(limits), nil }

func (*helper) runForked(*wire.Run, []int) (*wire.Result, error) { return nil, errors.ErrUnsupported }

func openPidFD(int) int { return -1 }
func ownPeak() int64    { return 0 }

// processRlimit adds nothing, as macOS has a low cap on a user's processes.
func processRlimit(int) []resourceLimit { return nil }

func poll(events []unix.PollFd, timeout time.Duration) error {
	_, err := unix.Poll(events, int(timeout.Milliseconds()))
	return err
}

// processTree finds the process group of the helper's child with ps.
type processTree struct {
	runnable map[int]bool // by process, at the last listing
}

func (*helper) newProcessTree() *processTree { return &processTree{} }

func (t *processTree) list() ([]process, error) {
	table, err := exec.Command("/bin/ps", "-A", "-o", "pid=,ppid=,pgid=,rss=,time=,state=").Output()
	if err != nil {
		return nil, fmt.Errorf("list processes with ps: %w", err)
	}
	t.runnable = map[int]bool{}
	groups, leader := map[int][]process{}, -1
	for line := range strings.Lines(string(table)) {
		var pid, parent, group int
		var kibibytes, minutes int64
		var seconds float64
		var state string
		_, err := fmt.Sscanf(line, "%d %d %d %d %d:%f %s", &pid, &parent, &group, &kibibytes, &minutes, &seconds,
			&state)
		if err != nil {
			continue
		}
		if parent == os.Getpid() && group == pid {
			leader = pid
		}
		cpu := time.Duration(minutes)*time.Minute + time.Duration(seconds*float64(time.Second))
		groups[group] = append(groups[group], process{pid: pid, cpu: cpu, threads: 1, private: kibibytes << 10})
		t.runnable[pid] = strings.HasPrefix(state, "R")
	}
	return groups[leader], nil
}

// threads takes each process for one thread. macOS records no run-queue delay.
func (t *processTree) threads() ([]thread, error) {
	processes, err := t.list()
	var threads []thread
	for _, p := range processes {
		threads = append(threads, thread{id: p.pid, runnable: t.runnable[p.pid]})
	}
	return threads, err
}

// withoutSharing cannot tell what is shared, so it counts the largest process.
func (*processTree) withoutSharing(processes []process) (largest int64) {
	for _, p := range processes {
		largest = max(largest, p.private)
	}
	return largest
}

// hostOOMKills is 0, as macOS publishes no count of the processes killed for want of memory.
func (*helper) hostOOMKills() int64 { return 0 }
