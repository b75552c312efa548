package reuse

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/internal/files/system"
	"github.com/onlinejudge/onlinejudge/judge"
)

// packageRecords change when the system's package manager, or pip for the system's Python, installs something.
var packageRecords = []string{
	"/var/lib/dpkg/status", "/var/lib/rpm/rpmdb.sqlite", "/var/lib/pacman/local", "/lib/apk/db/installed",
	"/usr/lib*/python3*/*-packages", "/usr/local/lib*/python3*/*-packages",
}

// processorModel finds the lines of /proc/cpuinfo that name the processor, on x86 and on ARM.
const processorModel = `(?m)^(model name|CPU implementer|CPU part)\s*:.*$`

// HostKey hashes what a result depends on outside its job and its programs: the judge's own build, the machine,
// the system's libraries, and how the engine runs programs.
func HostKey(engine *judge.Engine) string {
	host := engine.Host()
	// With more jobs, a program runs more slowly.
	settings := fmt.Sprint(host.Level, " ", host.MaxStack, " ", engine.Jobs())
	return KeyOf(slices.Concat(judgeBuild(), machine(), installedSoftware()), settings)
}

func judgeBuild() []string {
	path, _ := os.Executable()
	// On Linux the link leads to the running program, even if another has since taken its name.
	facts := []string{path, stampOf(path), stampOf("/proc/self/exe")}
	if info, ok := debug.ReadBuildInfo(); ok {
		facts = append(facts, info.String())
	}
	return facts
}

// machine uses the host's name only where it finds no processor, as each container has a name of its own.
func machine() []string {
	var kernel unix.Utsname
	_ = unix.Uname(&kernel) // It fails only on a bad address.
	facts := regexp.MustCompile(processorModel).FindAllString(startOf("/proc/cpuinfo"), 2)
	if len(facts) == 0 {
		facts = []string{unix.ByteSliceToString(kernel.Nodename[:])}
	}
	return append(facts, unix.ByteSliceToString(kernel.Release[:]), unix.ByteSliceToString(kernel.Version[:]),
		startOf("/etc/machine-id"), fmt.Sprint(runtime.NumCPU()))
}

// installedSoftware stands for the libraries and the scripts' interpreters, which no program's fingerprint covers.
func installedSoftware() (stamps []string) {
	for _, path := range slices.Concat(system.Paths(), system.Existing(packageRecords)) {
		stamps = append(stamps, path, stampOf(path))
	}
	return stamps
}

// stampOf returns the size and the date of a file or folder, or "" if there is none.
func stampOf(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

// startOf returns the first 4 KiB of a file, or "" if it cannot be read.
func startOf(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, 4<<10))
	return string(data)
}
