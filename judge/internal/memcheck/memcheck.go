// Package memcheck knows how to run a C or C++ program under the tools that find memory errors, and how to read
// what they report. It runs nothing itself.
//
// No one tool finds everything. The sanitizers see invalid accesses and undefined behaviour, but LeakSanitizer needs
// ptrace, which the sandbox forbids, and GCC has no MemorySanitizer. Valgrind sees leaks and uninitialised values,
// but no overflow of a local or global array.
package memcheck

import (
	"fmt"
	"slices"
	"strings"
)

// Tool is a way to check a run.
type Tool string

// The tools.
const (
	Sanitizers Tool = "the sanitizers"
	Valgrind   Tool = "valgrind"
)

// Finding is the first error that a tool saw.
type Finding struct {
	// What says in plain words what the program did.
	What string
	// Stack has the innermost frame first.
	Stack []Frame
	// IsCrash marks a signal. The tool's own needs, such as larger stack frames, can cause one.
	IsCrash bool
}

// Frame is a line of a source.
type Frame struct {
	File string
	Line int
}

// Flags returns what the named compiler needs to build a program for the tool. They come after all others.
// Optimisation would remove the very accesses that are wrong, and warnings have been dealt with by then.
func (t Tool) Flags(compiler string) []string {
	flags := []string{"-w", "-O0", "-g", "-gdwarf-4", "-fno-omit-frame-pointer", "-fno-sanitize=all"}
	if t == Valgrind {
		return flags
	}
	// A null pointer with a length of 0, as in memcpy or qsort, is harmless.
	flags = append(flags, "-fsanitize=address,undefined", "-fno-sanitize=nonnull-attribute", "-fno-sanitize-recover=all")
	if strings.Contains(compiler, "clang") {
		return flags
	}
	// As shared libraries, GCC's two sanitizers do not both heed log_path.
	return append(flags, "-static-libasan", "-static-libubsan")
}

// HindersCheck lists the flags that must be left out of such a build: they hide malloc or the lines.
var HindersCheck = []string{"-static", "-s"}

// script runs a command with its output discarded, and then prints the logs that its processes have left. So
// nothing that the program does with its own streams reaches the reader of the logs.
const script = `logs=$PWD/.memcheck; mkdir "$logs" || exit
(%s) >/dev/null
status=$?
cat "$logs"/log.* 2>/dev/null
exit $status`

// The commands for script. Valgrind does not count the padding of a struct that is written to a file.
const (
	sanitizerCommand = `options="log_path='$logs/log':stack_trace_format='#%n %s:%l'"
export UBSAN_OPTIONS="$options:print_stacktrace=1"
export ASAN_OPTIONS="$options:detect_leaks=0:allocator_may_return_null=1:detect_stack_use_after_return=1:\
handle_abort=1:handle_sigill=1:detect_odr_violation=0:print_legend=0"
exec "$@"`
	valgrindCommand = `printf '{\npadding\nMemcheck:Param\n%s\nobj:*\n}\n' 'write(buf)' 'pwrite64(buf)' \
'writev(vector[...])' 'writev(vector[0])' 'writev(vector[1])' >"$logs/allowed"
ulimit -S -s 8192
valgrind=$1; shift
exec "$valgrind" --command-line-only=yes -q --vgdb=no --xml=yes --xml-file="$logs/log.%p" \
--suppressions="$logs/allowed" --leak-check=full --show-leak-kinds=definite --errors-for-leak-kinds=definite \
--exit-on-first-error=yes --error-exitcode=1 --read-inline-info=no --num-callers=40 "$@"`
)

// SanitizerCommand wraps the command of a program that was built for [Sanitizers].
func SanitizerCommand(args []string) []string { return wrap(sanitizerCommand, args) }

// ValgrindCommand wraps the command of a program that was built for [Valgrind], and may use so large a stack.
func ValgrindCommand(valgrind string, stack int64, args []string) []string {
	// Valgrind takes a frame that is larger than it expects for a switch to another stack.
	stack = min(stack, 1<<30)
	sizes := []string{valgrind, fmt.Sprint("--main-stacksize=", stack), fmt.Sprint("--max-stackframe=", stack)}
	return wrap(valgrindCommand, slices.Concat(sizes, args))
}

func wrap(command string, args []string) []string {
	return append([]string{"/bin/sh", "-c", fmt.Sprintf(script, command), "sh"}, args...)
}

// Read returns the finding in what the tool's command printed, or nil. An error means that the tool did not work.
func (t Tool) Read(log string) (*Finding, error) {
	if t == Valgrind {
		return readValgrind(log)
	}
	return readSanitizers(log)
}
