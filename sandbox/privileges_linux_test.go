package sandbox

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestARunInheritsNothingFromTheJudge(t *testing.T) {
	t.Setenv("JUDGE_SECRET", "hidden")
	file, err := os.Open(publicFile(t, publicDir(t), "answer", "42"))
	must(t, err)
	defer file.Close()
	// Unlike the descriptors that Go opens, this one stays open across exec.
	inherited, err := unix.FcntlInt(file.Fd(), unix.F_DUPFD, 50)
	must(t, err)
	defer unix.Close(inherited)

	atEachVariant(t, func(t *testing.T, pool *Pool) {
		var names []string
		for variable := range strings.FieldsSeq(succeed(t, pool, act("environ")).stdout) {
			name, _, _ := strings.Cut(variable, "=")
			names = append(names, name)
		}
		if slices.Sort(names); !slices.Equal(names, []string{"GODEBUG", "GOMAXPROCS", "HOME", "TMPDIR"}) {
			t.Errorf("the run has the variables %v", names)
		}
		if end := succeed(t, pool, act("descriptors")); end.stdout != "[0 1 2]" {
			t.Errorf("the run has the descriptors %s", end.stdout)
		}
	})
}

func hasCapability(status string, capability int) bool {
	var set uint64
	_, err := fmt.Sscanf(field(status, "CapPrm"), "%x", &set)
	return err == nil && set>>capability&1 == 1
}

func TestARunHasNoPrivileges(t *testing.T) {
	atEachVariant(t, func(t *testing.T, pool *Pool) {
		level := pool.host.Level
		status := succeed(t, pool, act("copy", "/proc/self/status", "/proc/self/fd/1")).stdout
		if field(status, "NoNewPrivs") != "1" {
			t.Error("the run can gain privileges")
		}
		if level == None {
			if own := field(procFile(os.Getpid(), "status"), "CapPrm"); field(status, "CapPrm") != own {
				t.Errorf("without isolation a run should have the judge's capabilities %s:\n%s", own, status)
			}
			if slices.Contains(levelsToTest(t), Namespaces) {
				succeed(t, pool, act("unshare"))
			}
			return
		}
		for capability := range 64 {
			kept := capability == unix.CAP_DAC_OVERRIDE && level == Landlock && canChangeUser()
			if hasCapability(status, capability) != kept {
				t.Errorf("capability %d: held should be %v", capability, kept)
			}
		}
		if field(status, "Seccomp") != "2" || canChangeUser() && field(status, "Uid") == "0" {
			t.Errorf("the run is root, or has no filter:\n%s", status)
		}
		if attempt(t, pool, act("unshare")) {
			t.Error("the run made a user namespace")
		}
	})
}
