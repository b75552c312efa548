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
	const appArmorSetting = "kernel.apparmor_restrict_unprivileged_userns"
	switch {
	case inContainer():
		return "Start the container with: docker run --security-opt seccomp=unconfined " +
			"--security-opt apparmor=unconfined --security-opt systempaths=unconfined ..."
	case sysctl(appArmorSetting) == "1":
		return "Install the judge's Debian package and run /usr/bin/judge, which its AppArmor profile " +
			"/etc/apparmor.d/judge allows user namespaces (see docs/install.md). " +
			"Or allow them to every program: sudo sysctl -w " + appArmorSetting + "=0"
	case sysctl("kernel.unprivileged_userns_clone") == "0":
		return "Run: sudo sysctl -w kernel.unprivileged_userns_clone=1"
	case sysctl("user.max_user_namespaces") == "0":
		return "Run: sudo sysctl -w user.max_user_namespaces=15000"
	}
	return "Use Linux 5.12 or later, with user namespaces allowed."
}

// sysctl returns the value of a kernel setting, or "" if the kernel has none of that name.
func sysctl(name string) string {
	value, _ := os.ReadFile("/proc/sys/" + strings.ReplaceAll(name, ".", "/"))
	return strings.TrimSpace(string(value))
}

func inContainer() bool { return exists("/.dockerenv") || exists("/run/.containerenv") }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
