package sandbox

import (
	"os"
	"strings"
)

// remedy says how to get a level that failed, from what the host looks like.
func remedy(level Level) string {
	switch level {
	case Landlock:
		return "Use Linux 5.13 or later, with landlock in the kernel's lsm= list."
	case Namespaces:
		return namespaceRemedy()
	}
	return cgroupRemedy(inContainer(), exists("/sys/fs/cgroup/memory/tasks"), os.Geteuid() == 0)
}

func cgroupRemedy(container, version1, root bool) string {
	const (
		asRoot     = "With version 1 cgroups only root may create one. Run: sudo judge ..."
		privileged = "the container with: docker run --privileged --cgroupns=private ..., " +
			"and the judge as its only process."
	)
	switch {
	case container && version1 && !root:
		return asRoot + " If that is not enough, start " + privileged
	case container:
		return "Start " + privileged
	case version1:
		return asRoot
	case exists("/run/systemd/system"):
		return "Run: sudo loginctl enable-linger $USER, log in again, then: " +
			"systemd-run --user --scope -p Delegate=yes judge ..."
	}
	return "Start the judge as root, with a cgroup file system that has the memory and pids controllers."
}

func namespaceRemedy() string {
	for _, setting := range []struct{ name, blocked, allowed string }{
		{"kernel.apparmor_restrict_unprivileged_userns", "1", "0"},
		{"kernel.unprivileged_userns_clone", "0", "1"},
		{"user.max_user_namespaces", "0", "15000"},
	} {
		value, _ := os.ReadFile("/proc/sys/" + strings.ReplaceAll(setting.name, ".", "/"))
		if strings.TrimSpace(string(value)) == setting.blocked && !inContainer() {
			return "Run: sudo sysctl -w " + setting.name + "=" + setting.allowed
		}
	}
	if inContainer() {
		return "Start the container with: docker run --security-opt seccomp=unconfined " +
			"--security-opt apparmor=unconfined --security-opt systempaths=unconfined ..."
	}
	return "Use Linux 5.12 or later, with user namespaces allowed."
}

func inContainer() bool { return exists("/.dockerenv") || exists("/run/.containerenv") }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
