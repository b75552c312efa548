package helper

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

// clockTick is the unit of times in /proc, fixed by the kernel's ABI.
const clockTick = 10 * time.Millisecond

// processTree finds the helper's descendants in a proc file system.
type processTree struct {
	proc string
	// depths remembers, of each process seen at the last look, how far below the
	// helper it was born, or 0 if it is no descendant.
	depths map[int]int
}

func (h *helper) newProcessTree() *processTree { return &processTree{proc: h.proc} }

// list reads parents before their children, so that a child which is waited for
// meanwhile is not counted both by itself and in its parent.
func (t *processTree) list() ([]process, error) {
	pids, err := t.descendants()
	var processes []process
	for _, pid := range pids {
		if p, ok := t.read(pid); ok {
			processes = append(processes, p)
		}
	}
	return processes, err
}

// descendants lists parents before their children.
func (t *processTree) descendants() ([]int, error) {
	dir, err := os.Open(t.proc)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	names, err := dir.Readdirnames(-1)
	before := t.depths
	t.depths = map[int]int{0: 0}
	var pids []int
	for _, name := range names {
		if pid, _ := strconv.Atoi(name); t.depth(pid, before) > 0 {
			pids = append(pids, pid)
		}
	}
	slices.SortFunc(pids, func(a, b int) int { return t.depths[a] - t.depths[b] })
	return pids, err
}

// depth returns how many generations below the helper a process is, or 0 if it is not a descendant. before
// holds the depths from the previous listing.
func (t *processTree) depth(pid int, before map[int]int) int {
	if depth, known := t.depths[pid]; known {
		return depth
	}
	depth, known := before[pid]
	if !known {
		stat := t.stat(pid)
		if stat == nil {
			return 0
		}
		if parent := int(stat.field(4)); parent == os.Getpid() {
			depth = 1
		} else if above := t.depth(parent, before); above > 0 {
			depth = above + 1
		} else if _, settled := t.depths[parent]; !settled {
			return 0 // its parent has just died: ask again once it is adopted
		}
	}
	t.depths[pid] = depth
	return depth
}

func (t *processTree) read(pid int) (process, bool) {
	stat := t.stat(pid)
	if stat == nil {
		return process{}, false
	}
	status := t.file(pid, "status")
	if !bytes.Contains(status, []byte("RssAnon:")) {
		// The first thread has exited, and the others may still hold memory.
		threads, _ := os.ReadDir(filepath.Join(t.proc, strconv.Itoa(pid), "task"))
		if len(threads) > 0 {
			status = t.file(pid, "task/"+threads[len(threads)-1].Name()+"/status")
		}
	}
	inMemoryFiles := sizeOf(status, "RssShmem:")
	shared := t.sharedMemory(pid, inMemoryFiles)
	return process{
		pid:     pid,
		cpu:     time.Duration(stat.field(14)+stat.field(15)) * clockTick,
		waited:  time.Duration(stat.field(16)+stat.field(17)) * clockTick,
		threads: int(stat.field(20)),
		private: sizeOf(status, "RssAnon:") + shared + sizeOf(status, "VmSwap:"),
		mapped:  sizeOf(status, "RssFile:") + inMemoryFiles - shared,
	}, true
}

// sharedMemory returns how much of resident, the pages of in-memory files, the run may have allocated
// itself. The rest is its input, or a program that lies on a tmpfs.
func (t *processTree) sharedMemory(pid int, resident int64) (size int64) {
	if resident == 0 {
		return 0
	}
	maps := t.file(pid, "maps")
	if len(maps) == 0 {
		// It has exited since its status was read, or else it hides its mappings.
		return min(resident, sizeOf(t.file(pid, "status"), "RssShmem:"))
	}
	for line := range strings.Lines(string(maps)) {
		span, rest, _ := strings.Cut(line, " ")
		if len(rest) < 4 || rest[3] != 's' || strings.HasSuffix(rest, " /memfd:"+wire.InputName+" (deleted)\n") {
			continue
		}
		var start, end int64
		if _, err := fmt.Sscanf(span, "%x-%x", &start, &end); err != nil {
			return resident
		}
		size += end - start
	}
	return min(size, resident)
}

// withoutSharing counts once the pages that forked processes share. It is slow.
func (t *processTree) withoutSharing(processes []process) (total int64) {
	for _, p := range processes {
		if rollup := t.file(p.pid, "smaps_rollup"); len(rollup) > 0 {
			total += sizeOf(rollup, "Pss_Anon:") + sizeOf(rollup, "Pss_Shmem:") + sizeOf(rollup, "SwapPss:")
		} else if now, ok := t.read(p.pid); ok {
			total += now.private
		}
	}
	return total
}

// file reads one of the process's files in /proc. It returns nothing once the process has gone.
func (t *processTree) file(pid int, name string) []byte {
	data, _ := os.ReadFile(filepath.Join(t.proc, strconv.Itoa(pid), name))
	return data
}

// statLine is the part of /proc/pid/stat after the program's name.
type statLine [][]byte

func (t *processTree) stat(pid int) statLine { return parseStat(t.file(pid, "stat")) }

func parseStat(data []byte) statLine {
	if fields := bytes.Fields(data[bytes.LastIndexByte(data, ')')+1:]); len(fields) >= 20 {
		return fields
	}
	return nil
}

func (s statLine) isRunnable() bool { return string(s[0]) == "R" }

// field is numbered as in proc_pid_stat(5).
func (s statLine) field(number int) int64 {
	value, _ := strconv.ParseInt(string(s[number-3]), 10, 64)
	return value
}

// sizeOf reads a line such as "RssAnon:   12 kB", in bytes.
func sizeOf(text []byte, key string) int64 {
	for line := range bytes.Lines(text) {
		if rest, ok := bytes.CutPrefix(line, []byte(key)); ok {
			value, _ := strconv.ParseInt(string(bytes.Trim(rest, " \tkB\n")), 10, 64)
			return value << 10
		}
	}
	return 0
}

// ownPeak is a bound on the peak memory that a child inherits from the helper.
func ownPeak() int64 {
	status, _ := os.ReadFile("/proc/self/status")
	return sizeOf(status, "VmHWM:") + 1<<20
}
