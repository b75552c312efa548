package sandbox

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func procFile(pid int, name string) string {
	data, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name))
	return string(data)
}

// field is the first word after the key in a file such as /proc/pid/status.
func field(text, key string) string {
	_, rest, _ := strings.Cut(text, "\n"+key+":")
	if words := strings.Fields(rest); len(words) > 0 {
		return words[0]
	}
	return ""
}

func number(text string) int {
	n, _ := strconv.Atoi(strings.TrimSpace(text))
	return n
}

func parentOf(pid int) int { return number(field(procFile(pid, "status"), "PPid")) }

// isGone counts a process whose threads have all exited, reaped or not.
func isGone(pid int) bool {
	status := procFile(pid, "status")
	return status == "" || field(status, "State") == "Z" && field(status, "Threads") == "1"
}

func namesIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func processesWhere(matches func(pid int) bool) (pids []int) {
	for _, name := range namesIn("/proc") {
		if pid := number(name); pid > 0 && matches(pid) {
			pids = append(pids, pid)
		}
	}
	return pids
}

// actors are the living processes of this test binary's runs.
func actors() []int {
	return processesWhere(func(pid int) bool { return strings.HasPrefix(procFile(pid, "cmdline"), actor+"\x00") })
}

func childrenOf(parent int) []int {
	return processesWhere(func(pid int) bool { return parentOf(pid) == parent })
}

// nextHelper is the id of the helper that will take the pool's next run.
func nextHelper(t *testing.T, pool *Pool) int {
	succeed(t, pool, act("exit", 0))
	return pool.idle[len(pool.idle)-1].process.Process.Pid
}

func pipe(t *testing.T) (read, write *os.File) {
	read, write, err := os.Pipe()
	must(t, err)
	t.Cleanup(func() { read.Close(); write.Close() })
	return read, write
}

// held is a run of the program "hold", which lasts until its input is closed.
type held struct {
	*Process
	input       *os.File
	pid, helper int
}

func hold(ctx context.Context, t *testing.T, pool *Pool, children int) held {
	before := actors()
	stdin, input := pipe(t)
	output, stdout := pipe(t)
	spec := act("hold", children)
	spec.Stdin, spec.Stdout = stdin, stdout
	process, err := pool.Start(ctx, spec)
	must(t, err)
	stdout.Close()
	_, err = bufio.NewReader(output).ReadString('\n')
	must(t, err)
	for _, pid := range actors() {
		if parent := parentOf(pid); !slices.Contains(before, pid) && parentOf(parent) == os.Getpid() {
			return held{process, input, pid, parent}
		}
	}
	t.Fatal("the run is not among the host's processes")
	return held{}
}

func (h held) release() (Outcome, error) {
	h.input.Close()
	return h.Wait()
}
