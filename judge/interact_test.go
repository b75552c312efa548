package judge_test

import (
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// asksForDouble wants the answer in reply to the input.
	asksForDouble = `cat "$1"; read reply; [ "$reply" = "$(cat "$2")" ] && exit 42; exit 43`
	doubles       = `read n; echo $((2*n))`
)

// talkOf is an interactive job between two scripts, with the input 21 and the answer 42.
func talkOf(protocol problems.Protocol, interactor, solution string) judge.Job {
	job := jobOf(script(solution), "21\n", "42\n")
	job.Interactor = new(shellTool(protocol, interactor))
	return job
}

func TestWhoeverFailsFirstTakesTheBlame(t *testing.T) {
	e := open(t, judge.Options{Jobs: 4})
	for _, tt := range []struct {
		name, interactor, solution string
		times                      int
		want                       problems.Verdict
	}{
		{"right", asksForDouble, doubles, 100, problems.AC},
		{"wrong", asksForDouble, "read n; echo 1", 100, problems.WA},
		{"rejected, then dies at the end of its input", asksForDouble, "read n; echo 1; read n || kill -ABRT $$", 100, problems.WA},
		{"rejected, then writes on", asksForDouble, "echo 1; head -c 200000 /dev/zero", 20, problems.WA},
		{"rejected by one that is slow to leave", "read n; exec >&-; sleep 1; exit 43", "echo 1; read n || exit 1", 4, problems.WA},
		{"leaves early", asksForDouble, "exit 0", 100, problems.WA},
		{"leaves one that writes on", "while :; do printf %1000s; done", "exit 0", 4, problems.WA},
		{"leaves before a late farewell", "read n; sleep 2.2; echo good; sleep 0.1; echo bye; exit 42", "echo 1", 1, problems.AC},
		{"leaves before a late and long farewell", "read n; sleep 2.2; seq 200000 && exit 42", "echo 1", 1, problems.AC},
		{"crashes first", asksForDouble, "read n; kill -SEGV $$", 24, problems.RTE},
		{"crashes, and so does the interactor", "read n || kill -ABRT $$", "exit 1", 8, problems.RTE},
		{"accepted, then crashes", asksForDouble, doubles + "; read n; exit 1", 100, problems.RTE},
		{"reads to the end of its input", `seq 3; exec >&-; read n; [ $n = 3 ] && exit 42`, "wc -l", 20, problems.AC},
	} {
		t.Run(tt.name, func(t *testing.T) {
			job := repeatedTests(talkOf(problems.ICPC, tt.interactor, tt.solution), tt.times)
			for _, test := range expect(t, e, job, tt.want).Tests {
				if test.Verdict != tt.want {
					t.Fatalf("got %+v", test)
				}
			}
		})
	}
}

func TestADeadlockIsTheSolutionsTimeLimit(t *testing.T) {
	job := repeatedTests(talkOf(problems.ICPC, "read n; exit 43", "read n"), 8)
	job.Limits.Time = 100 * time.Millisecond
	for _, test := range expect(t, open(t, judge.Options{Jobs: 8}), job, problems.TLE).Tests {
		contains(t, string(test.Verdict)+test.Message, "TLE", "wall-clock")
	}
}

func TestASlowInteractorCostsTheSolutionNothing(t *testing.T) {
	// The inner shell works until it has had two seconds of CPU, well past the solution's wall clock.
	job := talkOf(problems.ICPC, "sh -c 'ulimit -t 2; while :; do :; done'; "+asksForDouble, doubles)
	job.Limits.Time, job.Interactor.Time = 100*time.Millisecond, time.Minute
	expect(t, open(t, judge.Options{Jobs: 2}), repeatedTests(job, 2), problems.AC)
}

func TestABrokenInteractorGivesNoVerdict(t *testing.T) {
	e := open(t, judge.Options{})
	for want, interactor := range map[string]string{"wants 42 to accept": "exit 0", "SIGSEGV": "kill -SEGV $$"} {
		for range 25 {
			expectToolFailure(t, e, talkOf(problems.ICPC, interactor, "read n || exit 1"), "the interactor", want)
			expectToolFailure(t, e, talkOf(problems.ICPC, interactor, "exit 0"), "the interactor", want)
		}
	}
	expectToolFailure(t, e, talkOf(problems.Testlib, "echo FAIL bad test >&2; exit 3", doubles), "FAIL bad test")
	for _, hang := range []string{"sleep 100", "while :; do :; done"} {
		job := talkOf(problems.ICPC, hang, doubles)
		job.Limits.Time, job.Interactor.Time = 100*time.Millisecond, 200*time.Millisecond
		expectToolFailure(t, e, job, "the interactor", "limit of")
	}
}

func TestACrashStandsThoughTheInteractorThenHangs(t *testing.T) {
	job := talkOf(problems.ICPC, "until read n; do :; done", "exit 1")
	job.Interactor.Time = 300 * time.Millisecond
	expect(t, open(t, judge.Options{}), job, problems.RTE)
}

func TestATestlibInteractorsFileGoesToTheChecker(t *testing.T) {
	e := open(t, judge.Options{})
	for solution, want := range map[string]problems.Verdict{doubles: problems.AC, "echo 1": problems.WA, "exit 0": problems.WA} {
		job := talkOf(problems.Testlib, `cat "$1"; read reply || exit 2; echo "$reply" > "$2"`, solution)
		job.Checker = problems.Checker{Kind: problems.Custom, Tools: []problems.Tool{shellTool(problems.Testlib, `cmp "$2" "$3" && exit 0; exit 1`)}}
		expect(t, e, job, want)
		if job.Checker = (problems.Checker{}); strings.Contains(solution, "echo") {
			expect(t, e, job, problems.AC)
		}
	}
}
