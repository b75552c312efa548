package testenv

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// CrowdOneCore confines this process, with all that it starts from now on, to one core,
// and keeps that core busy with the given number of endless loops. Both end with the test.
func CrowdOneCore(t testing.TB, loops int) {
	t.Helper()
	var allowed, one unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		t.Fatal(err)
	}
	for core := 0; one.Count() == 0; core++ {
		if allowed.IsSet(core) {
			one.Set(core)
		}
	}
	setAffinity(&one)
	t.Cleanup(func() { setAffinity(&allowed) })
	for range loops {
		// The loop also ends once this process is gone, however that ended.
		loop := exec.Command("/bin/sh", "-c", "while kill -0 $PPID; do :; done")
		// The kernel may share a core out by session, so each loop gets its own.
		loop.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		if err := loop.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			_ = loop.Process.Kill()
			_ = loop.Wait()
		})
	}
}

// setAffinity applies to every thread. The second pass catches those that began during the first.
func setAffinity(cores *unix.CPUSet) {
	for range 2 {
		threads, _ := os.ReadDir("/proc/self/task")
		for _, thread := range threads {
			id, _ := strconv.Atoi(thread.Name())
			_ = unix.SchedSetaffinity(id, cores)
		}
	}
}
