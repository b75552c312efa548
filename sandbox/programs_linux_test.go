package sandbox

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	actFlag = "-act"
	// refused is the exit status of a program whose system call failed.
	refused = 3
)

type arguments []string

func (a arguments) int(i int) int { return number(a[i]) }

func (a arguments) duration(i int) time.Duration {
	d, _ := time.ParseDuration(a[i])
	return d
}

// The test binary turns into one of the programs before any test starts.
func init() {
	if len(os.Args) < 3 || os.Args[1] != actFlag {
		return
	}
	program := programs[os.Args[2]]
	if program == nil {
		program = attempts[os.Args[2]]
	}
	if err := program(os.Args[3:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		unix.Exit(refused)
	}
	unix.Exit(0)
}

// programs each end by themselves, whatever the sandbox does.
var programs = map[string]func(arguments) error{
	"exit": func(a arguments) error {
		_, _, errno := unix.RawSyscall(unix.SYS_EXIT_GROUP, uintptr(a.int(0)), 0, 0)
		return errno
	},
	"raise":    func(a arguments) error { return raise(unix.Signal(a.int(0))) },
	"sleep":    func(a arguments) error { return stay(a.duration(0)) },
	"spin":     func(a arguments) error { return spin(a.duration(0), a.int(1)) },
	"delegate": func(a arguments) error { return delegate(a[0], a.int(1), a[2:]...) },
	"allocate": func(a arguments) error { return allocate(a.int(0), a.duration(1)) },
	"map":      func(a arguments) error { return mapResident(a.int(0), a.int(1), a.duration(2)) },
	"stack":    func(a arguments) error { return growStack(a.int(0)) },
	"threads":  func(a arguments) error { return startThreads(a.int(0)) },
	"fork":     func(a arguments) error { return forkLoop(a.int(0), a.duration(1)) },
	"print":    func(a arguments) error { return writeZeros(os.Stdout, a.int(0)) },
	"complain": func(a arguments) error { return writeZeros(os.Stderr, a.int(0)) },
	"fill":     func(a arguments) error { return fill(a.int(0), a.int(1)) },
	"copy":     func(a arguments) error { return copyPath(a[0], a[1]) },
	"count":    func(a arguments) error { return count(a[0]) },
	"reread":   func(arguments) error { return reread() },
	"converse": func(a arguments) error { return converse(a.int(0), a[1] == "first") },
	"hold":     func(a arguments) error { return holdOn(a.int(0)) },
	"leave":    func(a arguments) error { return leave(a[0], a[1]) },
	"own":      func(a arguments) error { return ownPool(a[0]) },
	"list":     func(arguments) error { _, err := fmt.Print(strings.Join(namesIn("."), " ")); return err },
	"environ":  func(arguments) error { _, err := fmt.Print(strings.Join(os.Environ(), " ")); return err },
}

// untilSampled, given as a duration, makes a program stop itself. [succeedSampled] continues it.
const untilSampled time.Duration = -1

func stay(d time.Duration) error {
	if d == untilSampled {
		return unix.Kill(os.Getpid(), unix.SIGSTOP)
	}
	return sleep(d)
}

func sleep(d time.Duration) error {
	left := unix.NsecToTimespec(d.Nanoseconds())
	for {
		if err := unix.Nanosleep(&left, &left); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}

// raise does what abort does in C, without the handler of the Go runtime.
func raise(signal unix.Signal) error {
	var defaultAction [4]uint64
	_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(signal), uintptr(unsafe.Pointer(&defaultAction)), 0, 8, 0, 0)
	return unix.Tgkill(os.Getpid(), unix.Gettid(), signal)
}

func ownCPU() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &now)
	return time.Duration(now.Nano())
}

// spin prints the CPU time that it used, in nanoseconds.
func spin(total time.Duration, threads int) error {
	burn := func() {
		for ownCPU() < total {
			for start := time.Now(); time.Since(start) < 100*time.Microsecond; {
				continue
			}
		}
	}
	for range threads - 1 {
		go burn()
	}
	burn()
	_, err := fmt.Println(ownCPU().Nanoseconds())
	return err
}

func spawn(attributes *syscall.SysProcAttr, program ...string) (int, error) {
	return syscall.ForkExec(os.Args[0], append([]string{os.Args[0], actFlag}, program...),
		&syscall.ProcAttr{Env: os.Environ(), Files: []uintptr{0, 1, 2}, Sys: attributes})
}

// delegate runs children "together" or "in-turn". Those run "unwaited" go in
// turn, and the kernel discards them, so their time is added to no parent's.
func delegate(how string, children int, program ...string) error {
	if how == "unwaited" {
		signal.Ignore(unix.SIGCHLD)
	}
	for i := range children {
		if _, err := spawn(nil, program...); err != nil {
			return err
		}
		for done := how == "together" && i < children-1; !done; {
			_, err := unix.Wait4(-1, nil, 0, nil)
			done = errors.Is(err, unix.ECHILD)
		}
	}
	return nil
}

// allocate prints its resident memory that no file backs, in KiB.
func allocate(size int, keep time.Duration) error {
	memory, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return err
	}
	for i := 0; i < size; i += 4096 {
		memory[i] = 1
	}
	if err := stay(keep); err != nil {
		return err
	}
	status, err := os.ReadFile("/proc/self/status")
	fmt.Println(field(string(status), "RssAnon"))
	return err
}

// mapResident makes all of a file resident, or of new shared memory if fd is -1.
func mapResident(fd, size int, keep time.Duration) error {
	flags := unix.MAP_PRIVATE | unix.MAP_POPULATE
	if fd < 0 {
		flags = unix.MAP_SHARED | unix.MAP_ANON | unix.MAP_POPULATE
	}
	if _, err := unix.Mmap(fd, 0, size, unix.PROT_READ, flags); err != nil {
		return err
	}
	return stay(keep)
}

// growStack has the kernel write ever further below the first thread's stack,
// which goroutines do not use.
func growStack(size int) error {
	maps, err := os.ReadFile("/proc/self/maps")
	if err != nil {
		return err
	}
	before, _, _ := strings.Cut(string(maps), "[stack]")
	var bottom uintptr
	if _, err := fmt.Sscanf(before[strings.LastIndexByte(before, '\n')+1:], "%x-", &bottom); err != nil {
		return err
	}
	for depth := uintptr(4096); depth <= uintptr(size); depth += 4096 {
		if _, _, errno := unix.RawSyscall(unix.SYS_GETCWD, bottom-depth, 4096, 0); errno != 0 {
			return fmt.Errorf("%d bytes down: %w", depth, errno)
		}
	}
	return nil
}

func startThreads(count int) error {
	for range count {
		go func() {
			runtime.LockOSThread()
			time.Sleep(patience)
		}()
	}
	time.Sleep(patience / 4)
	return nil
}

// forkLoop tries count times, and does not stop at a refusal.
func forkLoop(count int, keep time.Duration) error {
	for range count {
		forkSleeper()
	}
	time.Sleep(keep)
	return nil
}

// forkSleeper makes a child of one thread, which must stay out of the Go runtime.
//
//go:nosplit
//go:norace
func forkSleeper() {
	pause := syscall.Timespec{Sec: int64(patience / time.Second)}
	if pid, _, errno := syscall.RawSyscall6(unix.SYS_CLONE, uintptr(unix.SIGCHLD), 0, 0, 0, 0, 0); pid == 0 && errno == 0 {
		_, _, _ = syscall.RawSyscall6(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&pause)), 0, 0, 0, 0, 0)
		_, _, _ = syscall.RawSyscall6(unix.SYS_EXIT_GROUP, 0, 0, 0, 0, 0, 0)
	}
}

func writeZeros(to io.Writer, size int) error {
	for block := make([]byte, min(size, 64<<10)); size > 0; size -= len(block) {
		if _, err := to.Write(block[:min(size, len(block))]); err != nil {
			return err
		}
	}
	return nil
}

func fill(files, size int) error {
	for i := range files {
		file, err := os.Create(fmt.Sprint("file", i))
		if err != nil {
			return err
		}
		if err := errors.Join(writeZeros(file, size), file.Close()); err != nil {
			return err
		}
	}
	return nil
}

func copyPath(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o644)
}

func count(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	size, err := io.Copy(io.Discard, file)
	fmt.Println(size)
	return err
}

// reread prints its input, then the same from the third byte on.
func reread() error {
	first, err1 := io.ReadAll(os.Stdin)
	_, err2 := os.Stdin.Seek(2, io.SeekStart)
	second, err3 := io.ReadAll(os.Stdin)
	fmt.Printf("%s %s", first, second)
	return errors.Join(err1, err2, err3)
}

// converse answers each number with the next, and logs the last that it heard.
func converse(rounds int, first bool) error {
	heard := 0
	for range rounds {
		if first {
			fmt.Println(heard + 1)
		}
		if _, err := fmt.Scanln(&heard); err != nil {
			return err
		}
		if !first {
			fmt.Println(heard + 1)
		}
	}
	_, err := fmt.Fprint(os.Stderr, heard)
	return err
}

// holdOn makes a file and children, says so, and waits for the end of its input.
// Each child leaves the session, where that is allowed.
func holdOn(children int) error {
	_ = unix.Prctl(unix.PR_SET_PTRACER, unix.PR_SET_PTRACER_ANY, 0, 0, 0) // only Yama knows it
	if err := os.WriteFile("work", []byte("private"), 0o666); err != nil {
		return err
	}
	for range children {
		if _, err := spawn(&syscall.SysProcAttr{Setsid: true}, "sleep", patience.String()); err != nil {
			if _, err := spawn(nil, "sleep", patience.String()); err != nil {
				return err
			}
		}
	}
	fmt.Println("ready")
	_, err := io.Copy(io.Discard, os.Stdin)
	return err
}
