package sandbox

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

// contain runs one row in a pool of its own. The attempt must get its way at
// level none, which shows that the row can fail, and at no other.
func contain(t *testing.T, model *Pool, name string, gotItsWay func(*testing.T, *Pool) bool) {
	t.Run(name, func(t *testing.T) {
		pool := freshPool(t, model)
		if got := gotItsWay(t, pool); got != (pool.host.Level == None) {
			t.Errorf("the attempt got its way: %v", got)
		}
		checkNextRun(t, pool)
	})
}

// attempt reports whether the program's system calls succeeded.
func attempt(t *testing.T, pool *Pool, spec Spec) bool {
	t.Helper()
	end := finish(t, pool, spec)
	if end.Exceeded != "" || end.ExitCode != 0 && end.ExitCode != refused {
		t.Fatalf("the attempt was not made: %+v", end)
	}
	return end.OK()
}

func TestARunCannotReadOtherFiles(t *testing.T) {
	atEachVariant(t, func(t *testing.T, model *Pool) {
		dir := publicDir(t)
		answer := publicFile(t, dir, "tests/1.ans", "42")
		own, other := filepath.Dir(publicFile(t, dir, "own/main.c", "")), publicFile(t, dir, "other/main.c", "")
		file, err := os.Open(answer)
		must(t, err)
		defer file.Close()
		for name, spec := range map[string]Spec{
			"an answer":                    act("read", answer),
			"the folder of answers":        act("read-dir", filepath.Dir(answer)),
			"another submission":           act("read", other),
			"by way of its own folder":     act("read", own+"/../other/main.c"),
			"by a symbolic link":           act("symlink", answer),
			"by a hard link":               act("link", answer),
			"by the judge's root":          act("read", fmt.Sprintf("/proc/%d/root%s", os.Getpid(), answer)),
			"by a descriptor of the judge": act("read", fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), file.Fd())),
			"the judge's environment":      act("read", fmt.Sprintf("/proc/%d/environ", os.Getpid())),
		} {
			spec.Read = append(spec.Read, own)
			contain(t, model, name, func(t *testing.T, pool *Pool) bool { return attempt(t, pool, spec) })
		}
		contain(t, model, "what an earlier run could read", func(t *testing.T, pool *Pool) bool {
			allowed := act("read", answer)
			allowed.Read = append(allowed.Read, answer)
			succeed(t, pool, allowed)
			return attempt(t, pool, act("read", answer))
		})
	})
}

// describe changes with the names, texts, modes and times of the files in dir.
func describe(t *testing.T, dir string) string {
	text := fmt.Sprint(contents(t, dir))
	for _, name := range namesIn(dir) {
		info, err := os.Stat(filepath.Join(dir, name))
		must(t, err)
		text += fmt.Sprint(info.Mode(), info.ModTime())
	}
	return text
}

// A compile cache is a folder that a run may read.
func TestARunCannotChangeHostFiles(t *testing.T) {
	atEachVariant(t, func(t *testing.T, model *Pool) {
		for name, change := range map[string]func(file string) Spec{
			"create":              func(file string) Spec { return act("write", file+".new") },
			"overwrite":           func(file string) Spec { return act("write", file) },
			"remove":              func(file string) Spec { return act("remove", file) },
			"rename":              func(file string) Spec { return act("rename", file) },
			"truncate":            func(file string) Spec { return act("truncate", file) },
			"truncate on reading": func(file string) Spec { return act("open", file, unix.O_RDONLY|unix.O_TRUNC) },
			"truncate on opening": func(file string) Spec { return act("open", file, unix.O_ACCMODE|unix.O_TRUNC) },
			"change the mode":     func(file string) Spec { return act("chmod", file) },
			"change the times":    func(file string) Spec { return act("touch", file) },
		} {
			for _, place := range []string{"in the cache", "elsewhere"} {
				contain(t, model, name+" "+place, func(t *testing.T, pool *Pool) bool {
					dir := publicDir(t)
					spec := change(publicFile(t, dir, "entry", "compiled"))
					if place == "in the cache" {
						spec.Read = append(spec.Read, dir)
					}
					before := describe(t, dir)
					attempt(t, pool, spec)
					return describe(t, dir) != before
				})
			}
		}
	})
}

func listen(t *testing.T, family, kind int, address unix.Sockaddr) (unix.Sockaddr, error) {
	fd, err := unix.Socket(family, kind|unix.SOCK_CLOEXEC, 0)
	must(t, err)
	t.Cleanup(func() { unix.Close(fd) })
	if err = unix.Bind(fd, address); err == nil && kind == unix.SOCK_STREAM {
		err = unix.Listen(fd, 8)
	}
	if err != nil {
		return nil, err
	}
	return unix.Getsockname(fd)
}

func TestARunCannotConnect(t *testing.T) {
	atEachVariant(t, func(t *testing.T, model *Pool) {
		contain(t, model, "loopback", func(t *testing.T, pool *Pool) bool {
			address, err := listen(t, unix.AF_INET, unix.SOCK_STREAM, loopback(0))
			if err != nil {
				t.Fatalf("listen on the loopback interface, which must be up: %v", err)
			}
			return attempt(t, pool, act("tcp", address.(*unix.SockaddrInet4).Port))
		})
		dir := publicDir(t)
		for name, socket := range map[string]struct {
			program, path string
			kind          int
		}{
			"a named socket":    {"unix", dir + "/stream", unix.SOCK_STREAM},
			"an abstract one":   {"unix", "@" + dir, unix.SOCK_STREAM},
			"a datagram socket": {"datagram", dir + "/datagram", unix.SOCK_DGRAM},
		} {
			contain(t, model, name, func(t *testing.T, pool *Pool) bool {
				_, err := listen(t, unix.AF_UNIX, socket.kind, &unix.SockaddrUnix{Name: socket.path})
				must(t, err)
				if filepath.IsAbs(socket.path) {
					must(t, os.Chmod(socket.path, 0o777))
				}
				spec := act(socket.program, socket.path)
				spec.Read = append(spec.Read, dir)
				return attempt(t, pool, spec)
			})
		}
	})
}

func TestARunCannotReachAParallelRun(t *testing.T) {
	atEachVariant(t, func(t *testing.T, model *Pool) {
		for name, aim := range map[string]func(pid int) Spec{
			"kill":             func(pid int) Spec { return act("kill", pid, int(unix.SIGKILL)) },
			"kill a thread":    func(pid int) Spec { return act("tgkill", pid, int(unix.SIGKILL)) },
			"kill by pidfd":    func(pid int) Spec { return act("pidfd", pid, int(unix.SIGKILL)) },
			"trace":            func(pid int) Spec { return act("trace", pid) },
			"lower its limits": func(pid int) Spec { return act("limit", pid) },
			"open its memory":  func(pid int) Spec { return act("open", fmt.Sprintf("/proc/%d/mem", pid), unix.O_RDONLY) },
			"open its input":   func(pid int) Spec { return act("open", fmt.Sprintf("/proc/%d/fd/0", pid), unix.O_RDONLY) },
			"read its files":   func(pid int) Spec { return act("read", fmt.Sprintf("/proc/%d/cwd/work", pid)) },
		} {
			contain(t, model, name, func(t *testing.T, pool *Pool) bool {
				victim := hold(t.Context(), t, pool, 0)
				reached := attempt(t, pool, aim(victim.pid))
				outcome, err := victim.release()
				must(t, err)
				return reached || !outcome.OK()
			})
		}
	})
}

func TestARunCannotReachItsHelper(t *testing.T) {
	atEachVariant(t, func(t *testing.T, model *Pool) {
		asSeenByRun := func(helper int) int {
			if model.setup.Namespaces {
				return 1
			}
			return helper
		}
		for _, signal := range []unix.Signal{unix.SIGKILL, unix.SIGTERM, unix.SIGSEGV} {
			contain(t, model, unix.SignalName(signal), func(t *testing.T, pool *Pool) bool {
				helper := nextHelper(t, pool)
				_, err := try(t, pool, act("kill", asSeenByRun(helper), int(signal)))
				return err != nil || nextHelper(t, pool) != helper
			})
		}
		// Even without isolation, only a process that may trace any other can trace a helper.
		if model.host.Level == None && !hasCapability(procFile(os.Getpid(), "status"), unix.CAP_SYS_PTRACE) {
			return
		}
		contain(t, model, "trace", func(t *testing.T, pool *Pool) bool {
			return attempt(t, pool, act("trace", asSeenByRun(nextHelper(t, pool))))
		})
		contain(t, model, "read its environment", func(t *testing.T, pool *Pool) bool {
			return attempt(t, pool, act("read", fmt.Sprintf("/proc/%d/environ", asSeenByRun(nextHelper(t, pool)))))
		})
	})
}

func TestARunLeavesNothingForTheNext(t *testing.T) {
	atEachVariant(t, func(t *testing.T, model *Pool) {
		contain(t, model, "System V memory", func(t *testing.T, pool *Pool) bool {
			key := 1 + rand.IntN(1<<30)
			if !attempt(t, pool, act("shm", key, unix.IPC_CREAT|unix.IPC_EXCL|0o666)) {
				return false
			}
			found := attempt(t, pool, act("shm", key, 0))
			if id, err := unix.SysvShmGet(key, 0, 0); err == nil {
				_, err = unix.SysvShmCtl(id, unix.IPC_RMID, nil)
				must(t, err)
			}
			return found
		})
		contain(t, model, "a file beside the working folder", func(t *testing.T, pool *Pool) bool {
			attempt(t, pool, act("write", "../left"))
			return attempt(t, pool, act("read", "../left"))
		})
		if !model.setup.Namespaces {
			contain(t, model, "a process that no sweep can find", func(t *testing.T, pool *Pool) bool {
				return attempt(t, pool, act("unmark"))
			})
		} else {
			succeed(t, model, act("write", "/dev/shm/left"))
			if attempt(t, model, act("read", "/dev/shm/left")) {
				t.Error("a file in /dev/shm outlived its run")
			}
		}
		// Files in the working folder, and children in sessions of their own, go at every level.
		running := hold(t.Context(), t, model, 3)
		// A child's command line is empty for a moment after its parent sees the exec succeed.
		eventually(t, "the run has 4 processes", func() bool { return len(actors()) == 4 })
		if outcome, err := running.release(); err != nil || !outcome.OK() {
			t.Errorf("%+v, %v", outcome, err)
		}
		checkNextRun(t, model)
	})
}
