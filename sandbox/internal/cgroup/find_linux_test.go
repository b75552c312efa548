package cgroup

import (
	"path/filepath"
	"strings"
	"testing"
)

func mountLine(root, point, kind, options string) string {
	return "30 25 0:26 " + root + " " + point + " rw,nosuid shared:4 - " + kind + " cgroup " + options + "\n"
}

var (
	version2 = "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n" + mountLine("/", "/cg", "cgroup2", "rw,nsdelegate")
	version1 = mountLine("/", "/cg/unified", "cgroup2", "rw") + mountLine("/", "/cg/cpuset", "cgroup", "rw,cpuset") +
		mountLine("/", "/cg/cpu,cpuacct", "cgroup", "rw,cpu,cpuacct") + mountLine("/", "/cg/memory", "cgroup", "rw,memory")
	container = mountLine("/docker/ab", "/cg/memory", "cgroup", "rw,memory")
)

// An empty want stands for an error.
var lookups = []struct{ name, controller, membership, mounts, want string }{
	{"version 2", unified, "0::/user.slice/a.scope\n", version2, "/cg/user.slice/a.scope"},
	{"the root", unified, "0::/\n", version2, "/cg"},
	{"a colon in a name", unified, "0::/a:b\n", version2, "/cg/a:b"},
	{"no version 1 controller", "memory", "0::/a\n", version2, ""},
	{"version 1", "memory", "5:cpuset:/x\n4:memory:/a\n0::/y\n", version1, "/cg/memory/a"},
	{"version 2 beside it", unified, "4:memory:/a\n0::/y\n", version1, "/cg/unified/y"},
	{"controllers that share a mount", "cpuacct", "3:cpu,cpuacct:/a\n", version1, "/cg/cpu,cpuacct/a"},
	{"a name that starts another", "cpu", "5:cpuset:/x\n3:cpu,cpuacct:/a\n", version1, "/cg/cpu,cpuacct/a"},
	{"a controller that is not mounted", "pids", "2:pids:/\n", version1, ""},
	{"a mounted subtree", "memory", "4:memory:/docker/ab\n", container, "/cg/memory"},
	{"beneath a mounted subtree", "memory", "4:memory:/docker/ab/job\n", container, "/cg/memory/job"},
	{"beside a mounted subtree", "memory", "4:memory:/docker/abc\n", container, ""},
	{"a later mount that fits", "memory", "4:memory:/a\n", container + version1, "/cg/memory/a"},
	{"a process outside its namespace", unified, "0::/../other\n", version2, ""},
	{"a mount from outside the namespace", unified, "0::/\n", mountLine("/../..", "/cg", "cgroup2", "rw"), ""},
	{"escapes", unified, "0::/a b\\c/d\n", mountLine(`/a\040b\134c`, `/my\011cg`, "cgroup2", "rw"), "/my\tcg/d"},
	{"nothing", unified, "", "", ""},
}

func TestLocateFindsTheCgroupOfTheProcess(t *testing.T) {
	for _, c := range lookups {
		if got, err := locate(c.controller, c.membership, c.mounts); got != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%s: got %q, %v, want %q", c.name, got, err, c.want)
		}
	}
}

func FuzzLocateStaysBeneathAMount(f *testing.F) {
	for _, c := range lookups {
		f.Add(c.controller, c.membership, c.mounts)
	}
	f.Fuzz(func(t *testing.T, controller, membership, mounts string) {
		dir, err := locate(controller, membership, mounts)
		if err != nil {
			return
		}
		for mount := range strings.Lines(mounts) {
			_, point, ok := hierarchy(controller, mount)
			if rest, err := filepath.Rel(point, dir); ok && err == nil && filepath.IsLocal(rest) {
				return
			}
		}
		t.Errorf("%q is beneath no mount of the controller", dir)
	})
}
