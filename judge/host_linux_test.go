package judge_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// apart runs the test again in a process of its own, and reports whether this is that process.
func apart(t *testing.T, attributes *syscall.SysProcAttr) bool {
	t.Helper()
	const marker = "JUDGE_TEST_APART"
	if os.Getenv(marker) != "" {
		return true
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	child.Env, child.SysProcAttr = append(os.Environ(), marker+"=1"), attributes
	output, err := child.CombinedOutput()
	switch failed := (*exec.ExitError)(nil); {
	case errors.As(err, &failed):
		t.Fatalf("%v\n%s", err, output)
	case err != nil:
		t.Skipf("needs a mount namespace: %v", err)
	case !strings.Contains(string(output), "--- PASS: "+t.Name()):
		t.Skipf("%s", output)
	}
	return false
}

func ownMounts() *syscall.SysProcAttr {
	if os.Geteuid() == 0 {
		return &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNS}
	}
	return &syscall.SysProcAttr{
		Cloneflags: syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS, AmbientCaps: []uintptr{unix.CAP_SYS_ADMIN},
		UidMappings: []syscall.SysProcIDMap{{ContainerID: os.Geteuid(), HostID: os.Geteuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: os.Getegid(), HostID: os.Getegid(), Size: 1}},
	}
}

// smallDisk mounts 1 MiB, in a process that has [ownMounts].
func smallDisk(t *testing.T) string {
	t.Helper()
	dir := publicDir(t)
	if err := unix.Mount("tmpfs", dir, "tmpfs", 0, "size=1m,mode=755"); err != nil {
		t.Skipf("needs to mount a tmpfs: %v", err)
	}
	t.Cleanup(func() { must(t, unix.Unmount(dir, unix.MNT_DETACH)) })
	return dir
}

func TestAFullOrReadOnlyCacheIsAnErrorAndNoVerdict(t *testing.T) {
	if !apart(t, ownMounts()) {
		return
	}
	options := toyOptions(t)
	options.CacheDir = smallDisk(t)
	e := open(t, options)
	contains(t, expectFailure(t, e, hello(script("yes | head -c 2000000"))).Error(), "no space left")

	// The source fits on the disk, and what the compiler makes of it does not.
	job := hello(file("a.toy", "echo hello #"+strings.Repeat(" ", 400<<10)))
	contains(t, expectFailure(t, e, job).Error(), "no space left")

	must(t, unix.Mount("", options.CacheDir, "", unix.MS_REMOUNT|unix.MS_RDONLY, ""))
	contains(t, expectFailure(t, e, job).Error(), "read-only")
	if _, err := start(t, options); err == nil || !strings.Contains(err.Error(), "JUDGE_CACHE_DIR") {
		t.Errorf("a new engine gave %v, want advice on the cache", err)
	}

	must(t, unix.Mount("", options.CacheDir, "", unix.MS_REMOUNT, "size=16m"))
	expect(t, e, job, problems.AC)
}

func TestAFullTemporaryFolderIsNoCompileError(t *testing.T) {
	testenv.Need(t, "gcc")
	if !apart(t, ownMounts()) {
		return
	}
	options := judge.Options{CacheDir: t.TempDir(), LanguageFile: languageFile(t, "  - {id: go}"), Isolation: sandbox.Landlock}
	disk := smallDisk(t)
	t.Setenv("TMPDIR", disk)
	err := expectFailure(t, open(t, options), hello(file("wide.c", "char cells[4 << 20] = {1};\n"+helloC)))
	contains(t, err.Error(), "no space left", filepath.Base(disk))
}

func TestAHardStackLimitIsObeyedAndReported(t *testing.T) {
	if !apart(t, nil) {
		return
	}
	must(t, unix.Setrlimit(unix.RLIMIT_STACK, &unix.Rlimit{Cur: 4 * mib, Max: 4 * mib}))
	e := open(t, judge.Options{})
	report := expect(t, e, jobOf(script("ulimit -s"), "", "4096"), problems.AC)
	contains(t, strings.Join(report.Notes, "\n"), "stack at 4 MiB")
	if got := e.Host().MaxStack; got != 4*mib {
		t.Errorf("the host's cap is given as %d", got)
	}
}
