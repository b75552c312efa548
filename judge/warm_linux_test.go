package judge_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/internal/warm"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// isWarm is a Python expression. Only a cold run leads its process group.
const isWarm = "(__import__('os').getpid() != __import__('os').getpgid(0))"

// searchRun runs the program as a search does, with n as its argument and its input. It reports whether the result
// is a warm run's.
func searchRun(t *testing.T, e *judge.Engine, program problems.Program, n int) (judge.Execution, bool) {
	t.Helper()
	testenv.Need(t, "python3")
	ctx, scope := warm.Allow(t.Context())
	command := problems.Command{Program: program, Args: []string{strconv.Itoa(n), "", "é x"}}
	limits := problems.Limits{Time: roomy.Time, Memory: 64 * mib, Output: mib}
	run, err := e.Run(ctx, command, judge.NewBlob(fmt.Appendln(nil, n)), limits)
	must(t, err)
	return run, scope.Used()
}

// warmUp runs the program with 0 until a run is warm.
func warmUp(t *testing.T, e *judge.Engine, program problems.Program) {
	t.Helper()
	for range 60 {
		if _, used := searchRun(t, e, program, 0); used {
			return
		}
	}
	t.Fatalf("no run was warm:\n%s", program.Files[0].Data)
}

func TestAWarmRunPrintsWhatAColdOneDoes(t *testing.T) {
	const source = `import atexit, io, os, random, sys, threading
import helper
n = int(sys.argv[1])
random.seed(n)
helper.calls.append(n)
print(__name__, __file__, sys.argv, sys.path[0], helper.calls, random.random(), set("abcdef"), sys.flags)
print([name for name in globals() if name.startswith("__")], sys.stdin.seekable(), os.path.exists("/dev/fd/3"))
print(sorted(os.environ))
print([input, open(0, closefd=False).read, open("/dev/stdin").read, sys.stdin.buffer.read][n % 4](), flush=True)
atexit.register(print, "at exit")
def depth(k): return k and depth(k - 1) + 1
class Last:
    def __del__(self): print("destroyed")
if n == 1:
    sys.setrecursionlimit(10**6)
    threading.stack_size(256 << 20)
    threading.Thread(target=lambda: print(depth(20000))).start()
elif n == 2:
    out = open(1, "w", closefd=False)
    out.write("never flushed")
elif n == 3:
    sys.stdout = io.TextIOWrapper(open(1, "wb", closefd=False))
elif n == 4:
    print("lost")
    os._exit(0)
elif n == 5:
    last = Last()
    exit()
elif n == 6:
    sys.exit(42)
`
	program := file("main.py", source)
	program.Entry = "main.py"
	program.Files = append(program.Files, problems.File{Name: "helper.py", Data: []byte("calls = []\n")})
	e := open(t, judge.Options{})
	warmUp(t, e, program)
	for n := 1; n <= 6; n++ {
		command := problems.Command{Program: program, Args: []string{strconv.Itoa(n), "", "é x"}}
		want, err := e.Run(t.Context(), command, judge.NewBlob(fmt.Appendln(nil, n)), roomy)
		must(t, err)
		got, used := searchRun(t, e, program, n)
		for try := 0; !used && try < 20; try++ {
			got, used = searchRun(t, e, program, n)
		}
		if !used || string(got.Stdout) != string(want.Stdout) || got.ExitCode != want.ExitCode {
			t.Errorf("case %d, warm %t: exit code %d and\n%s\nwant %d and\n%s%s", n, used, got.ExitCode, got.Stdout,
				want.ExitCode, want.Stdout, want.Stderr)
		}
	}
}

func TestAWarmRunHasNoModuleThatAColdOneLacks(t *testing.T) {
	e := open(t, judge.Options{})
	program := file("main.py", "import collections  # not typing\ndef unused():\n    import typing\n"+
		"if input() == '1':\n    print(collections.abc.Sized)\n")
	warmUp(t, e, program)
	cold, err := e.Run(t.Context(), problems.Command{Program: program}, judge.NewBlob([]byte("1\n")), roomy)
	must(t, err)
	for range 6 {
		if run, _ := searchRun(t, e, program, 1); run.OK() != cold.OK() {
			t.Fatalf("in a search: %+v\ncold: %+v", run, cold)
		}
	}
}

func TestAnUnseededProgramGetsNewRandomNumbersWhenWarm(t *testing.T) {
	e := open(t, judge.Options{})
	program := file("gen.py", "import random\nprint(random.getrandbits(128))\n")
	warmUp(t, e, program)
	seen := map[string]bool{}
	for range 10 {
		run, _ := searchRun(t, e, program, 0)
		seen[string(run.Stdout)] = true
	}
	if len(seen) != 10 {
		t.Errorf("10 runs printed %v", seen)
	}
}

func TestAWarmRunThatIsNotCleanIsRepeatedCold(t *testing.T) {
	misdeeds := []string{
		`open("left", "w").close()`,
		`os.fork() or time.sleep(30)`,
		`os.kill(os.getppid(), signal.SIGKILL)`,
		`open(f"/proc/{os.getppid()}/mem", "r+b")`,
		`b"x" * (100 << 20)`,
		`print("x" * (2 << 20))`,
		`os.kill(os.getppid(), signal.SIGSTOP)`,
	}
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		for _, misdeed := range misdeeds {
			t.Run(misdeed, func(t *testing.T) {
				t.Parallel()
				program := file("main.py", fmt.Sprintf(
					"import os, signal, time\nif input() == '1' and %s:\n    %s\nprint(os.path.exists('left'))\n",
					isWarm, misdeed))
				warmUp(t, e, program)
				searchRun(t, e, program, 0) // This one is due for comparison, and the next is not.
				if run, used := searchRun(t, e, program, 1); used || !run.OK() || string(run.Stdout) != "False\n" {
					t.Errorf("warm %t: %+v", used, run)
				}
			})
		}
	})
}

func TestAProgramThatDiffersWhenWarmGoesCold(t *testing.T) {
	e := open(t, judge.Options{})
	// The module is one that no start-up file of a Python is likely to have imported already.
	hidesLibrary := file("main.py", "import graphlib\nprint(graphlib.CycleError)\n")
	hidesLibrary.Entry = "main.py"
	hidesLibrary.Files = append(hidesLibrary.Files,
		problems.File{Name: "graphlib.py", Data: []byte("CycleError = False\n")})
	for _, program := range []problems.Program{file("main.py", "print("+isWarm+")\n"), hidesLibrary} {
		for range 7 {
			if run, used := searchRun(t, e, program, 0); used || string(run.Stdout) != "False\n" {
				t.Fatalf("warm %t: %+v", used, run)
			}
		}
	}
}
