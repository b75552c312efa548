package mark

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// Resource is the limit that holds the mark.
const Resource = unix.RLIMIT_LOCKS

// killTimeout bounds the wait for a process that is stuck in the kernel.
const killTimeout = 2 * time.Second

// valueOf derives a mark from the random name of a helper's folder. It lies far
// above any limit that a person would set.
func valueOf(home string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(filepath.Base(home)))
	return hash.Sum64()>>2 | 1<<62
}

// Set marks this process and its future children as belonging to the folder home.
// It does nothing on a host that has lowered the hard limit.
func Set(home string) {
	value := valueOf(home)
	_ = unix.Setrlimit(Resource, &unix.Rlimit{Cur: value, Max: value})
}

// Kill ends the processes that belong to home, whose helper must be dead.
func Kill(home string) {
	mark := fmt.Appendf(nil, " %d ", valueOf(home))
	for deadline := time.Now().Add(killTimeout); killMarked(mark) && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
}

// killMarked kills the process group of each marked process, and reports whether any was still alive.
func killMarked(mark []byte) (alive bool) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		// Read the group before the mark, in case the process id is reused in between. A helper
		// leads its own session, so the group of a marked process holds no unrelated process.
		group, err := unix.Getpgid(pid)
		if err != nil || group <= 1 || !bytes.Contains(read(pid, "limits"), mark) {
			continue
		}
		status := read(pid, "status")
		if !bytes.Contains(status, []byte("\nState:\tZ")) || !bytes.Contains(status, []byte("\nThreads:\t1\n")) {
			if unix.Kill(-group, unix.SIGKILL) == nil {
				alive = true
			}
		}
	}
	return alive
}

func read(pid int, name string) []byte {
	data, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name))
	return data
}
